/** A choice of a problem's rows and bounds, and the problem that they make alone. */
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Logic } from '../../core/logic/types.js';
import { columnsOf, renumbered, standsAlone } from './logic.js';
import { selectRows } from '../exact/rows.js';
import type { Validation } from '../../core/linear/checker.js';

/**
 * Ascending positions: of rows, and of bounds as `boundOf` numbers them. A part of the logic that stands alone counts as
 * a row, numbered after those by its own position.
 */
export interface Subsystem {
  rows: number[];
  bounds: number[];
}

export type Side = 'lower' | 'upper';

export const boundOf = (column: number, side: Side): number => 2 * column + (side === 'upper' ? 1 : 0);
export const columnOf = (bound: number): number => Math.floor(bound / 2);
export const sideOf = (bound: number): Side => (bound % 2 === 0 ? 'lower' : 'upper');
export const sizeOf = ({ rows, bounds }: Subsystem): number => rows.length + bounds.length;

/** The bounds of these columns that restrict anything. */
function boundsOf({ lower, upper }: PackedLinearProblem, columns: Iterable<number>): number[] {
  const bounds: number[] = [];
  for (const column of columns) {
    if (lower[column] > -Infinity) bounds.push(boundOf(column, 'lower'));
    if (upper[column] < Infinity) bounds.push(boundOf(column, 'upper'));
  }
  return bounds;
}

export function wholeSystem(problem: PackedLinearProblem): Subsystem {
  const { rowLower, rowUpper, logic = [] } = problem;
  const rows = [...rowLower.keys()].filter((row) => rowLower[row] > -Infinity || rowUpper[row] < Infinity);
  return {
    rows: rows.concat(logic.flatMap((part, at) => (standsAlone(part) ? rowLower.length + at : []))),
    bounds: boundsOf(problem, problem.lower.keys()),
  };
}

/** Those that are rows of the matrix. */
export const ownRows = ({ rowLower }: PackedLinearProblem, rows: number[]): number[] =>
  rows.filter((row) => row < rowLower.length);

/** The logic that comes with these members. `orZero` comes with a bound, and loosens it. */
export function logicOf({ logic, rowLower }: PackedLinearProblem, system: Subsystem): Logic[] {
  if (!logic) return [];
  const [rows, bounded] = [new Set(system.rows), new Set(system.bounds.map(columnOf))];
  return logic.filter((part, at) =>
    part.type === 'orZero'
      ? bounded.has(part.column)
      : rows.has('row' in part ? part.row : rowLower.length + at),
  );
}

function columnsUsed(problem: PackedLinearProblem, rows: number[]): Uint8Array {
  const { matrix, lower } = problem;
  const used = new Uint8Array(lower.length);
  for (const row of ownRows(problem, rows)) {
    for (let k = matrix.rowStart[row]; k < matrix.rowStart[row + 1]; k++) used[matrix.columns[k]] = 1;
  }
  for (const part of logicOf(problem, { rows, bounds: [] }))
    for (const column of columnsOf(part)) used[column] = 1;
  return used;
}

/** These rows, with those of the bounds that are on their variables. */
export function withRows(problem: PackedLinearProblem, { bounds }: Subsystem, rows: number[]): Subsystem {
  const used = columnsUsed(problem, rows);
  return { rows, bounds: bounds.filter((bound) => used[columnOf(bound)]) };
}

/** Where to look, smallest first. Rows are dropped before bounds, so a variable that conflicts alone comes first. */
export function* startingSystems(
  problem: PackedLinearProblem,
  { crossedRow, crossedColumn }: Validation,
): Generator<Subsystem> {
  const { integer, lower, upper } = problem;
  if (crossedColumn >= 0) yield { rows: [], bounds: boundsOf(problem, [crossedColumn]) };
  for (let column = 0; integer && column < integer.length; column++) {
    const noWholeValue = integer[column] && Math.ceil(lower[column]) > upper[column];
    if (noWholeValue) yield { rows: [], bounds: boundsOf(problem, [column]) };
  }
  if (crossedRow >= 0) yield { rows: [crossedRow], bounds: [] };
  const whole = wholeSystem(problem);
  yield withRows(problem, whole, whole.rows);
  // Validation names one variable whose bounds are crossed, and `orZero` may excuse that one.
  if (crossedColumn >= 0 && problem.logic) yield whole;
}

/** It has no objective, and only the variables that the subsystem mentions, which are `columns` of the original. */
export function extract(
  original: PackedLinearProblem,
  system: Subsystem,
): { problem: PackedLinearProblem; columns: number[] } {
  const [rows, { bounds }] = [ownRows(original, system.rows), system];
  const used = columnsUsed(original, system.rows);
  for (const bound of bounds) used[columnOf(bound)] = 1;
  const columns: number[] = [];
  const position = new Int32Array(used.length);
  for (let column = 0; column < used.length; column++)
    if (used[column]) position[column] = columns.push(column) - 1;
  const matrix = selectRows(original.matrix, rows);
  matrix.columns.forEach((column, k) => (matrix.columns[k] = position[column]));

  const { integer } = original;
  const problem: PackedLinearProblem = {
    kind: 'linear',
    sense: 'minimize',
    objective: new Float64Array(columns.length),
    offset: 0,
    matrix,
    rowLower: Float64Array.from(rows, (row) => original.rowLower[row]),
    rowUpper: Float64Array.from(rows, (row) => original.rowUpper[row]),
    lower: new Float64Array(columns.length).fill(-Infinity),
    upper: new Float64Array(columns.length).fill(Infinity),
    ...(integer && { integer: Uint8Array.from(columns, (column) => integer[column]) }),
  };
  for (const bound of bounds) {
    problem[sideOf(bound)][position[columnOf(bound)]] = original[sideOf(bound)][columnOf(bound)];
  }
  const logic = renumbered(logicOf(original, system), rows, position);
  for (const part of logic) {
    if (part.type !== 'indicator') continue;
    // That the variable is binary is part of what an indicator says.
    problem.lower[part.column] = Math.max(0, problem.lower[part.column]);
    problem.upper[part.column] = Math.min(1, problem.upper[part.column]);
  }
  if (logic.length > 0) problem.logic = logic;
  return { problem, columns };
}
