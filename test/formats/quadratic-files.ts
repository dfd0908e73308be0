/** A small quadratic program, and a way to show a problem's Q as short strings. */
import type { LinearProblem, PackedLinearProblem } from '../../index.js';

/** 2a² − ab + b² + bc + c² − 5a − 5b + 7, where a + b ≤ 3 and c, which has only quadratic terms, is free. */
export const bowl = {
  kind: 'linear',
  sense: 'minimize',
  objective: [-5, -5, 0],
  offset: 7,
  quadratic: { rowStart: [0, 1, 3, 5], columns: [0, 1, 0, 1, 2], values: [4, 2, -1, 1, 2] },
  matrix: { rowStart: [0, 2], columns: [0, 1], values: [1, 1] },
  rowLower: [-Infinity],
  rowUpper: [3],
  lower: [0, 0, -Infinity],
  upper: [Infinity, Infinity, Infinity],
  variableNames: ['a', 'b', 'c'],
} satisfies LinearProblem;

/** The gradient there is (−3, −3, 0), a multiple of the row. */
export const BOWL_POINT = [1, 2, -1];
export const BOWL_OPTIMUM = -5;

/** Each entry of the lower triangle as `row column value`, in sorted order. */
export function entriesOf({ quadratic, variableNames = [] }: PackedLinearProblem): string[] {
  if (!quadratic) return [];
  const { rowStart, columns, values } = quadratic;
  const entries = [];
  for (const [row, name] of variableNames.entries()) {
    for (let k = rowStart[row]; k < rowStart[row + 1]; k++)
      entries.push(`${name} ${variableNames[columns[k]]} ${values[k]}`);
  }
  return entries.sort();
}
