/** Small QPs with known answers. */
import type { LinearProblem, PackedLinearProblem } from '../../index.js';
import { compressed } from '../answers/quadratic.js';
import { dense, type Row } from './problems.js';

/** As `dense`, with the lower triangle of Q. */
export function denseQp(
  triangle: number[][],
  objective: number[],
  rows: Row[] = [],
  rest: Partial<LinearProblem> = {},
): LinearProblem {
  const lines = triangle.map((line): Row => [0, line, 0]);
  return dense(objective, rows, { quadratic: dense(objective, lines).matrix, ...rest });
}

export const free = (size: number) => ({
  lower: Array(size).fill(-Infinity),
  upper: Array(size).fill(Infinity),
});

/** x² + xy + y² + z² − 6x − 3y + 2z. The optimum is −8 at (2, 0, 0), with the dual −2 and reduced costs (0, 1, 4). */
export const bowl = () => denseQp([[2], [1, 2], [0, 0, 2]], [-6, -3, 2], [[-Infinity, [1, 1, 1], 2]]);

/** (x − y)² − x, which falls without end along x = y. */
export const trough = () => denseQp([[2], [-2, 2]], [-1, 0], [[-Infinity, [1, -1], 3]]);

export const cornered = () =>
  denseQp(
    [[2], [1, 2]],
    [1, 1],
    [
      [3, [1, 1], Infinity],
      [-Infinity, [1, 2], 2],
    ],
  );

/** Σ(x − y)² over neighbours, plus `shift` times Σx², between bounds of ±1. It is convex just if `shift` is not negative. */
export function chain(size: number, shift: number): LinearProblem {
  const [rowStart, columns, values] = [[0], [] as number[], [] as number[]];
  for (let at = 0; at < size; at++) {
    const neighbours = Number(at > 0) + Number(at < size - 1);
    if (at > 0) {
      columns.push(at - 1);
      values.push(-2);
    }
    rowStart.push(columns.push(at));
    values.push(2 * (neighbours + shift));
  }
  const objective = Array.from({ length: size }, (_, at) => Math.sin(at));
  return {
    ...dense(objective, []),
    quadratic: { rowStart, columns, values },
    lower: objective.map(() => -1),
    upper: objective.map(() => 1),
  };
}

/** Gives three variables, in rising order, correlations of −0.7. Any two of them are convex, but the three are not. */
export function withNegativeTriple(problem: PackedLinearProblem, triple: number[]): LinearProblem {
  const { rowStart, columns, values } = problem.quadratic!;
  const lines = Array.from(problem.objective, (_, row) => {
    const range = Array.from({ length: rowStart[row + 1] - rowStart[row] }, (_, k) => rowStart[row] + k);
    return new Map(range.map((k) => [columns[k], values[k]]));
  });
  for (const i of triple) {
    for (const j of triple.filter((it) => it < i))
      lines[i].set(j, -0.7 * Math.sqrt(lines[i].get(i)! * lines[j].get(j)!));
  }
  return { ...problem, variableNames: undefined, quadratic: compressed(lines) };
}
