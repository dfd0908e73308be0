/** `.sol` files. We write them as MIPLIB does: `=obj= value`, then a line of `name value` for each variable. */
import { InputError } from '../../core/input/errors.js';
import type { LinearProblem, LinearSolution } from '../../core/linear/problem.js';
import { show } from '../../core/input/schema.js';
import { MIB } from '../files/limits.js';
import { NamedValues, unexpected, type SolAnswer } from './answer.js';
import { parseCbcSol } from './cbc.js';
import { parseGlpkSol } from './glpk.js';
import { parseHighsSol } from './highs.js';
import { linesOf, numberIn, type Line } from '../files/text-lines.js';
import { NameSet } from '../linear/writable-names.js';
import type { Pieces } from '../files/pieces.js';

/** As in MPS. */
const LONGEST_LINE = MIB;
const PLAIN_NAME = /^[^\s\p{C}#"=][^\s\p{C}]*$/u;
/** A name, which is a JSON string or has no blanks; its value; then perhaps a comment. */
const RECORD = /^("(?:[^"\\]|\\.)*"|\S+)\s+(\S+)(?:\s+#.*)?$/s;
/** SCIP adds the cost, and quotes nothing: its names may start with `#`. */
const SCIP_RECORD = /^(\S+)\s+(\S+)\s+\(obj:[^)]*\)$/i;
const SCIP_STATUS = /^solution\s+status:\s*/i;
/** SCIP turns a quadratic objective into a row, and lists the variable that it adds for it. */
const SCIP_OBJECTIVE_VARIABLE = /^(qmatrixvar|quadobjvar)$/;

function unquoted(name: string): string {
  try {
    return name.startsWith('"') ? (JSON.parse(name) as string) : name;
  } catch {
    return name; // Other programs quote nothing, and their names may start with a quotation mark.
  }
}

/** Also Gurobi's and SCIP's. */
function parseMiplibSol(lines: Line[], problem?: LinearProblem): SolAnswer {
  const values = new NamedValues();
  let status: string | undefined;
  let complete = false;
  for (const line of lines) {
    const text = line.text.replace(/^objective\s+value:/i, '=obj= ');
    const [, name, value] = SCIP_RECORD.exec(text) ?? [];
    const isAdded =
      SCIP_OBJECTIVE_VARIABLE.test(name) && problem?.quadratic && !problem.variableNames?.includes(name);
    if (name && !isAdded) values.add(name, value, line);
    if (name || text.startsWith('#')) continue;
    if (/^=infeas=$/i.test(text)) return { status: 'infeasible' };
    if (/^no solution available$/i.test(text)) return { status };
    if (SCIP_STATUS.test(text)) {
      status = text.replace(SCIP_STATUS, '');
      continue;
    }
    const [, word, number] = RECORD.exec(text) ?? [];
    if (!word) throw unexpected(line, 'a name and a value');
    if (word.toLowerCase() !== '=obj=') {
      values.add(unquoted(word), number, line);
      continue;
    }
    const place = { line: line.line };
    numberIn(number, place);
    if (complete) throw new InputError('a second objective value: a file may hold only one solution', place);
    complete = true;
  }
  if (complete || values.size > 0) return { status, solution: values.toSolution(complete) };
  if (status) return { status };
  throw new InputError('the file is empty, or has only comments');
}

/** The first lines tell which program wrote the file. */
export function parseSolAnswer(text: string, problem?: LinearProblem): SolAnswer {
  const lines = linesOf(text, LONGEST_LINE);
  const first = lines.findIndex((line) => !line.text.startsWith('#'));
  const body = first > 0 ? lines.slice(first) : lines;
  return (
    parseHighsSol(body) ?? parseGlpkSol(body) ?? parseCbcSol(body, problem) ?? parseMiplibSol(lines, problem)
  );
}

export function parseSol(text: string, problem?: LinearProblem): LinearSolution {
  const { status, solution } = parseSolAnswer(text, problem);
  if (solution) return solution;
  throw new InputError(
    `the file holds no solution${status ? `: its status is ${JSON.stringify(status)}` : ''}`,
  );
}

/** Names are quoted rather than replaced, since they must still match the problem's when read back. */
export function* solPieces(objective: number, x: Float64Array, nameOf: (column: number) => string): Pieces {
  yield `=obj= ${objective}\n`;
  const seen = new NameSet();
  for (let column = 0; column < x.length; column++) {
    const name = nameOf(column);
    if (!seen.add(name)) {
      throw new InputError(`two variables are called ${show(name)}; write .json, which goes by position`);
    }
    yield `${PLAIN_NAME.test(name) ? name : JSON.stringify(name)} ${x[column]}\n`;
  }
}
