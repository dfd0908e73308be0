/** Directions in which an objective improves without end. */
import type { PackedLinearProblem } from '../../core/problem.js';

export function mayBeUnbounded({ objective, sense, lower, upper }: PackedLinearProblem): boolean {
  const sign = sense === 'minimize' ? 1 : -1;
  return objective.some(
    (cost, column) => cost !== 0 && !Number.isFinite((sign * cost > 0 ? lower : upper)[column]),
  );
}

/** The LP over the directions that no row or bound ends. Its optimum is a ray, unless its objective is zero. */
export function directionsOf(problem: PackedLinearProblem): PackedLinearProblem {
  const ofRow = (limit: number): number => (Number.isFinite(limit) ? 0 : limit);
  const ofColumn = (limit: number): number => Math.sign(ofRow(limit));
  return {
    ...problem,
    offset: 0,
    integer: undefined,
    rowLower: problem.rowLower.map(ofRow),
    rowUpper: problem.rowUpper.map(ofRow),
    lower: problem.lower.map(ofColumn),
    upper: problem.upper.map(ofColumn),
  };
}
