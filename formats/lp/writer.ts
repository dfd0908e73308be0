/** A problem in the part of the CPLEX LP format that HiGHS, SCIP and CBC read alike. */
import { InputError } from '../../core/input/errors.js';
import type { PackedLinearProblem, PackedMatrix } from '../../core/linear/problem.js';
import { upperLabel } from '../linear/split-rows.js';
import { limitsOf } from '../linear/writable-limits.js';
import { indicatorsByRow, orderedSets, semiContinuousColumns } from '../linear/writable-logic.js';
import { writableNames, type NameRules, type Names, type Warn } from '../linear/writable-names.js';
import type { Pieces } from '../files/pieces.js';

const LINE_WIDTH = 100;
const FORBIDDEN = /[^\w!"#$%&(),.;?@`'{}|~\p{L}\p{M}\p{Nd}]/gu;
/** The first words of native/io/lp/headers.h, and the other words that some reader reserves. */
const RESERVED =
  /^(m(in|ax)(imi[sz]e|imum)?|subject|such|st\.?|s\.t\.|bounds?|gen(s|erals?|cons)?|int(s|egers?)?|bin(s|ary|aries)?|semis?|partial|[gs]\.c\.|[ps]\.i\.|sos|pwl(obj)?|lazy|user|scenario|end|free)$/i;
/** HiGHS takes a number from the start of a word, and so reads `inflow` as infinity times `low`. */
const BAD_START = /^([\d.;]|inf|nan|$)/i;

function repair(name: string): string {
  const legal = ungrouped(
    name.replace(FORBIDDEN, (found) => (found === '[' ? '(' : found === ']' ? ')' : '_')),
  );
  return BAD_START.test(legal) || RESERVED.test(legal) ? `_${legal}` : legal;
}

/** Parentheses that are unpaired, or that enclose a plain name, would seem to group terms. */
function ungrouped(name: string): string {
  if (!/[()]/.test(name)) return name;
  let depth = 0;
  for (const character of name) {
    if (character === '(') depth++;
    else if (character === ')' && --depth < 0) break;
  }
  return depth !== 0 ? name.replace(/[()]/g, '_') : name.replace(/^\([^,]*\)$/, '_$&');
}

/** CPLEX, Gurobi and GLPK all stop at this length. */
const NAME_RULES: NameRules = { variable: repair, row: repair, longestBytes: 255 };

function limit(value: number): string {
  return Number.isFinite(value) ? String(value) : value > 0 ? '+inf' : '-inf';
}

function signed(value: number): string {
  return `${value < 0 ? '-' : '+'} ${Math.abs(value)}`;
}

function term(value: number, name: string): string {
  return Math.abs(value) === 1 ? `${value < 0 ? '-' : '+'} ${name}` : `${signed(value)} ${name}`;
}

/** CBC trims bytes outside ASCII from the end of a line, so an empty comment shields them. */
function lineEndAfter(text: string): string {
  return text.charCodeAt(text.length - 1) > 0x7f ? ' \\\n' : '\n';
}

function nameLine(name: string): string {
  return ` ${name}${lineEndAfter(name)}`;
}

/** Some readers stop at a few hundred characters a line. */
function* wrapped(parts: Iterable<string>): Pieces {
  let width = 0;
  let last = '';
  for (const part of parts) {
    const breaks = width > 0 && width + part.length >= LINE_WIDTH;
    width = (breaks ? 2 : width) + 1 + part.length;
    yield breaks ? `${lineEndAfter(last)}   ${part}` : ` ${part}`;
    last = part;
  }
  yield lineEndAfter(last);
}

/** The terms of xᵀQx, in which an entry below the diagonal counts for the one above it too. */
function* quadraticParts({ rowStart, columns, values }: PackedMatrix, { variables }: Names): Pieces {
  yield '+ [';
  for (let row = 0; row < variables.length; row++) {
    for (let k = rowStart[row]; k < rowStart[row + 1]; k++) {
      const isSquare = columns[k] === row;
      const value = isSquare ? values[k] : 2 * values[k];
      if (!Number.isFinite(value)) {
        throw new InputError('.lp holds twice this entry, which is too large; write .mps or .json', {
          path: `quadratic.values[${k}]`,
        });
      }
      yield term(value, isSquare ? `${variables[row]}^2` : `${variables[columns[k]]} * ${variables[row]}`);
    }
  }
  yield '] / 2';
}

/** Every variable is listed, even at no cost, because a reader numbers them by first appearance. */
function* objectiveParts({ objective, quadratic, offset }: PackedLinearProblem, names: Names): Pieces {
  yield `${names.objective}:`;
  for (let column = 0; column < objective.length; column++)
    yield term(objective[column], names.variables[column]);
  if (quadratic) yield* quadraticParts(quadratic, names);
  if (offset !== 0) yield signed(offset);
}

function* rowLines(problem: PackedLinearProblem, { rows, variables }: Names): Pieces {
  const { rowStart, columns, values } = problem.matrix;
  const indicators = indicatorsByRow(problem);
  function* rowParts(row: number, label: string, side: string): Pieces {
    const indicator = indicators.get(row);
    yield indicator ? `${label}: ${variables[indicator.column]} = ${indicator.value} ->` : `${label}:`;
    for (let k = rowStart[row]; k < rowStart[row + 1]; k++) yield term(values[k], variables[columns[k]]);
    if (rowStart[row] === rowStart[row + 1] && variables.length > 0) yield `0 ${variables[0]}`;
    yield side;
  }
  const ranged: number[] = [];
  for (let row = 0; row < rows.length; row++) {
    const [lower, upper] = limitsOf(problem, 'row', row);
    const onlyUpper = lower === -Infinity && upper < Infinity;
    const side = lower === upper ? `= ${lower}` : onlyUpper ? `<= ${upper}` : `>= ${limit(lower)}`;
    if (lower !== upper && lower > -Infinity && upper < Infinity) ranged.push(row);
    yield* wrapped(rowParts(row, rows[row], side));
  }
  for (const row of ranged) yield* wrapped(rowParts(row, upperLabel(row), `<= ${problem.rowUpper[row]}`));
}

function boundLine(name: string, lower: number, upper: number): string {
  if (lower === upper) return ` ${name} = ${lower}\n`;
  if (upper < Infinity) return ` ${limit(lower)} <= ${name} <= ${upper}\n`;
  if (lower === -Infinity) return ` ${name} free\n`;
  return lower === 0 ? '' : ` ${name} >= ${lower}\n`;
}

/** A section that is left out if it has no lines. */
function* section(header: string, count: number, lineOf: (column: number) => string): Pieces {
  let opening = `${header}\n`;
  for (let column = 0; column < count; column++) {
    const line = lineOf(column);
    yield line && opening + line;
    if (line) opening = '';
  }
}

function* setLines(problem: PackedLinearProblem, { sets, variables }: Names): Pieces {
  if (sets.length > 0) yield 'SOS\n';
  for (const [at, { type, columns }] of orderedSets(problem).entries()) {
    const members = columns.map((column, position) => `${variables[column]}:${position + 1}`);
    yield* wrapped([`${sets[at]}: ${type === 'sos1' ? 'S1' : 'S2'}::`, ...members]);
  }
}

export function* lpPieces(problem: PackedLinearProblem, warn: Warn): Pieces {
  const names = yield* writableNames(problem, NAME_RULES, warn);
  const { variables } = names;
  const { integer, lower, upper } = problem;
  const isBinary = (column: number): boolean =>
    integer?.[column] === 1 && lower[column] === 0 && upper[column] === 1;

  yield problem.sense === 'maximize' ? 'Maximize\n' : 'Minimize\n';
  yield* wrapped(objectiveParts(problem, names));
  yield 'Subject To\n';
  yield* rowLines(problem, names);
  yield* section('Bounds', variables.length, (column) =>
    isBinary(column) ? '' : boundLine(variables[column], ...limitsOf(problem, 'variable', column)),
  );
  yield* section('Generals', variables.length, (column) =>
    integer?.[column] && !isBinary(column) ? nameLine(variables[column]) : '',
  );
  yield* section('Binaries', variables.length, (column) =>
    isBinary(column) ? nameLine(variables[column]) : '',
  );
  const semiContinuous = [...semiContinuousColumns(problem)];
  yield* section('Semi-Continuous', semiContinuous.length, (at) => nameLine(variables[semiContinuous[at]]));
  yield* setLines(problem, names);
  yield 'End\n';
}
