/** Solutions as MIPLIB writes them: `=obj= value`, then a line of `name value` for each variable. */
import { InputError } from '../core/errors.js';
import type { Solution } from '../core/problem.js';
import { show } from '../core/schema.js';
import { MIB } from './limits.js';
import { linesOf } from './text-lines.js';
import { numberIn } from './text-numbers.js';
import { NameSet } from './writable-names.js';
import type { Pieces } from './write-file.js';

/** As in MPS. */
const LONGEST_LINE = MIB;
const PLAIN_NAME = /^[^\s\p{C}#"=][^\s\p{C}]*$/u;
/** A name, which is a JSON string or has no blanks; its value; then perhaps a comment, or SCIP's cost. */
const RECORD = /^("(?:[^"\\]|\\.)*"|\S+)\s+(\S+)(?:\s+(?:#.*|\(obj:[^)]*\)))?$/is;

function unquoted(name: string): string {
  try {
    return name.startsWith('"') ? (JSON.parse(name) as string) : name;
  } catch {
    return name; // Other programs quote nothing, and their names may start with a quotation mark.
  }
}

export function parseSol(text: string): Solution {
  const values = new Map<string, number>();
  let complete = false;
  for (const row of linesOf(text, LONGEST_LINE)) {
    const refusal = (reason: string): InputError => new InputError(reason, { line: row.line });
    const line = row.text.replace(/^objective\s+value:/i, '=obj= ');
    if (/^(#|solution\s+status:)/i.test(line)) continue;
    if (/^=infeas=$/i.test(line))
      throw refusal('the file holds no solution: it says the problem is infeasible');
    const [, word, number] = RECORD.exec(line) ?? [];
    if (!word) throw refusal(`expected a name and a value, but found ${show(line)}`);
    const value = numberIn(number, { line: row.line });
    if (word.toLowerCase() === '=obj=') {
      if (complete) throw refusal('a second objective value: a file may hold only one solution');
      complete = true;
      continue;
    }
    const name = unquoted(word);
    if (values.has(name)) throw refusal(`variable ${show(name)} is given twice`);
    values.set(name, value);
  }
  if (!complete && values.size === 0) throw new InputError('the file is empty, or has only comments');
  return { values: Object.fromEntries(values), ...(complete && { others: 0 }) };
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
