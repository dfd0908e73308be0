import type { PackedLinearProblem } from '../../core/linear/problem.js';

export interface Squares {
  count: number;
  /** Whether the objective has no product of two variables. */
  isSeparable: boolean;
  areAllInteger: boolean;
}

export function squaresOf({ quadratic, integer }: PackedLinearProblem): Squares {
  const { rowStart, columns } = quadratic!;
  const found = { count: 0, isSeparable: true, areAllInteger: true };
  for (let row = 0; row + 1 < rowStart.length; row++) {
    const length = rowStart[row + 1] - rowStart[row];
    if (length === 0) continue;
    found.count++;
    found.isSeparable &&= length === 1 && columns[rowStart[row]] === row;
    found.areAllInteger &&= Boolean(integer?.[row]);
  }
  return found;
}
