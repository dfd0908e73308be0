/** A problem in free-form MPS, spelt so that it avoids the conventions on which readers disagree. */
import { InputError } from '../../core/input/errors.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { show } from '../../core/input/schema.js';
import { transposed } from '../linear/transposed.js';
import { INFINITE_LIMIT, limitsOf } from '../linear/writable-limits.js';
import { indicatorsByRow, orderedSets, semiContinuousColumns } from '../linear/writable-logic.js';
import { writableNames, type NameRules, type Names, type Warn } from '../linear/writable-names.js';
import type { Pieces } from '../files/pieces.js';

/** CBC joins a lone sign to the next field, and knows a marker by its start alone. */
function repair(name: string): string {
  const legal = name.replace(/[\s\p{Cc}\p{Cs}\uFFFD]/gu, '_');
  return /^([*$]|[+-]?$|'MARKER')/i.test(legal) ? `_${legal}` : legal;
}

/** HiGHS takes these for a section's name at the start of any line, even an indented one. */
const SECTION = /^(NAME|OBJSENSE|QSECTION|QCMATRIX|CSECTION)$/i;

const NAME_RULES: NameRules = {
  variable: (name) => (SECTION.test(name) ? `_${name}` : repair(name)),
  row: repair,
  // A longer name overflows a buffer in CBC.
  longestBytes: 159,
};

/** A member with such a name would seem to start another set. */
const NAME_RULES_WITH_SETS: NameRules = {
  ...NAME_RULES,
  variable: (name) => (/^S[1-3]$/i.test(name) ? `_${name}` : NAME_RULES.variable(name)),
};

/** SCIP takes a line for fixed form if it is short, and then reads all of columns 5 to 12 as one name. */
function firstField(name: string): string {
  return name.padEnd(8);
}

interface RowRecord {
  type: 'E' | 'L' | 'G';
  side: number;
  range?: number;
  /** Whether the reader's sum of side and range misses the other limit, by rounding. */
  inexact?: boolean;
}

function recordOf(problem: PackedLinearProblem, row: number): RowRecord {
  const [lower, upper] = limitsOf(problem, 'row', row);
  if (lower === upper) return { type: 'E', side: lower };
  // Readers drop an N row, so a free row is one whose limit is huge.
  if (upper === Infinity) return { type: 'G', side: Math.max(lower, -1e30) };
  if (lower === -Infinity) return { type: 'L', side: upper };
  const range = upper - lower;
  if (range < 0 || range >= INFINITE_LIMIT) {
    const fault = range < 0 ? 'cross' : 'are 1e20 or more apart';
    throw new InputError(`MPS cannot hold a row whose limits ${fault}; write .lp or .json`, {
      path: `rowLower[${row}]`,
    });
  }
  // The smaller limit is written as it is, so that any rounding is in the last digit of the larger.
  return Math.abs(lower) <= Math.abs(upper)
    ? { type: 'G', side: lower, range, inexact: lower + range !== upper }
    : { type: 'L', side: upper, range, inexact: upper - range !== lower };
}

function* columnLines(problem: PackedLinearProblem, names: Names): Pieces {
  const { objective, integer } = problem;
  const { start, rows, values } = yield* transposed(problem.matrix, objective.length);
  for (let column = 0; column < objective.length; column++) {
    const name = firstField(names.variables[column]);
    if (integer?.[column] && !integer[column - 1]) yield "    MARKER  'MARKER'  'INTORG'\n";
    // A column exists only through its entries, so an empty one gets a cost of zero.
    if (objective[column] !== 0 || start[column] === start[column + 1]) {
      yield `    ${name}  ${names.objective}  ${objective[column]}\n`;
    }
    for (let k = start[column]; k < start[column + 1]; k++)
      yield `    ${name}  ${names.rows[rows[k]]}  ${values[k]}\n`;
    if (integer?.[column] && !integer[column + 1]) yield "    MARKER  'MARKER'  'INTEND'\n";
  }
}

function boundLines(fields: string, integer: boolean, lower: number, upper: number): string {
  if (lower === upper) return ` FX ${fields}  ${lower}\n`;
  if (lower === -Infinity)
    return upper === Infinity ? ` FR ${fields}\n` : ` MI ${fields}\n UP ${fields}  ${upper}\n`;
  // Left unsaid, an integer's upper bound may be read as 1, and a zero below a negative one as -infinity.
  const above = upper < Infinity ? ` UP ${fields}  ${upper}\n` : integer ? ` PL ${fields}\n` : '';
  const below = lower !== 0 || upper < 0 ? ` LO ${fields}  ${lower}\n` : '';
  // SCIP forgets an integer's upper bound of 1 or less if a lower bound follows it.
  return lower === 0 && upper < 0 ? above + below : below + above;
}

function* rangeLines(problem: PackedLinearProblem, { rows, anotherRow }: Names, warn: Warn): Pieces {
  const set = firstField(anotherRow('RNG'));
  let ranges = 0;
  const rounded: string[] = [];
  for (let row = 0; row < rows.length; row++) {
    const { range, inexact } = recordOf(problem, row);
    if (inexact) rounded.push(rows[row]);
    yield range === undefined
      ? ''
      : `${ranges++ === 0 ? 'RANGES\n' : ''}    ${set}  ${rows[row]}  ${range}\n`;
  }
  if (rounded.length === 0) return;
  warn(
    `MPS stores a range as a width, which rounds the last digit of a limit in ${rounded.length} row(s), ` +
      `such as ${show(rounded[0])}; .lp and .json are exact`,
  );
}

/** A row of the lower triangle is a column of the upper one, and MPS goes by columns. */
function* quadraticLines({ quadratic }: PackedLinearProblem, { variables }: Names): Pieces {
  if (!quadratic) return;
  const { rowStart, columns, values } = quadratic;
  yield 'QUADOBJ\n';
  for (let row = 0; row < variables.length; row++) {
    const name = firstField(variables[row]);
    for (let k = rowStart[row]; k < rowStart[row + 1]; k++)
      yield `    ${name}  ${variables[columns[k]]}  ${values[k]}\n`;
  }
}

function* setLines(problem: PackedLinearProblem, { sets, variables }: Names): Pieces {
  if (sets.length > 0) yield 'SOS\n';
  for (const [at, { type, columns }] of orderedSets(problem).entries()) {
    yield ` ${type === 'sos1' ? 'S1' : 'S2'} ${sets[at]}\n`;
    for (const [position, column] of columns.entries())
      yield `    ${firstField(variables[column])}  ${position + 1}\n`;
  }
}

function* indicatorLines(problem: PackedLinearProblem, { rows, variables }: Names): Pieces {
  const indicators = indicatorsByRow(problem);
  if (indicators.size > 0) yield 'INDICATORS\n';
  for (const { row, column, value } of indicators.values())
    yield ` IF ${firstField(rows[row])}  ${variables[column]}  ${value}\n`;
}

export function* mpsPieces(problem: PackedLinearProblem, warn: Warn): Pieces {
  const names = yield* writableNames(
    problem,
    orderedSets(problem).length > 0 ? NAME_RULES_WITH_SETS : NAME_RULES,
    warn,
  );
  const { rows, variables } = names;
  // A set's name may be left out, so a reader takes one that is also a row's or a variable's for that.
  const [sideSet, boundSet] = [names.anotherRow('RHS'), names.anotherVariable('BND')].map(firstField);
  // Without FREE, CBC reads a line by columns if its fields happen to start in those of fixed form.
  yield `NAME problem FREE\n${problem.sense === 'maximize' ? 'OBJSENSE\n    MAX\n' : ''}`;
  // With one blank before the name, this line is not fixed form, and no later one can be taken for it.
  yield `ROWS\n N ${names.objective}\n`;
  for (let row = 0; row < rows.length; row++) yield ` ${recordOf(problem, row).type} ${rows[row]}\n`;
  yield 'COLUMNS\n';
  yield* columnLines(problem, names);
  yield 'RHS\n';
  if (problem.offset !== 0) yield `    ${sideSet}  ${names.objective}  ${-problem.offset}\n`;
  for (let row = 0; row < rows.length; row++) {
    const { side } = recordOf(problem, row);
    yield side === 0 ? '' : `    ${sideSet}  ${rows[row]}  ${side}\n`;
  }
  yield* rangeLines(problem, names, warn);
  yield 'BOUNDS\n';
  const semiContinuous = semiContinuousColumns(problem);
  for (let column = 0; column < variables.length; column++) {
    const fields = `${boundSet}  ${variables[column]}`;
    const [lower, upper] = limitsOf(problem, 'variable', column);
    const isInteger = problem.integer?.[column] === 1;
    yield semiContinuous.has(column)
      ? ` LO ${fields}  ${lower}\n ${isInteger ? 'SI' : 'SC'} ${fields}  ${Math.min(upper, 1e30)}\n`
      : boundLines(fields, isInteger, lower, upper);
  }
  yield* setLines(problem, names);
  yield* quadraticLines(problem, names);
  yield* indicatorLines(problem, names);
  yield 'ENDATA\n';
}
