import { signOf } from '../../core/linear/answers.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { costOf } from '../../core/logic/sums.js';

/** As in the check, a slope this small beside its terms counts as zero on an infinite bound. */
const NOISE = 1e-9;

/**
 * A bound on an objective that has squares and no products. With its rows priced, each variable finds its best value alone,
 * which for an integer is a whole one. The prices and the bound are those of a minimization. All is measured from `centre`.
 */
export function lagrangianBound(
  problem: PackedLinearProblem,
  centre: Float64Array,
  prices: Float64Array,
): number {
  const { matrix, objective, quadratic, integer, lower, upper, rowLower, rowUpper } = problem;
  const sign = signOf(problem);
  const curvatures = objective.map((_, column) => {
    const at = quadratic!.rowStart[column];
    return at < quadratic!.rowStart[column + 1] ? sign * quadratic!.values[at] : 0;
  });
  const slopes = objective.map((cost, column) => sign * cost + curvatures[column] * centre[column]);
  const sizes = slopes.map(Math.abs);
  let bound = sign * costOf(problem, centre);
  rowLower.forEach((low, row) => {
    const price = prices[row];
    let room = price > 0 ? low : rowUpper[row];
    if (price === 0 || !Number.isFinite(room)) return;
    for (let k = matrix.rowStart[row]; k < matrix.rowStart[row + 1]; k++) {
      const [column, value] = [matrix.columns[k], matrix.values[k]];
      room -= value * centre[column];
      slopes[column] -= price * value;
      sizes[column] += Math.abs(price * value);
    }
    bound += price * room;
  });
  slopes.forEach((slope, column) => {
    const [curvature, from] = [curvatures[column], centre[column]];
    const wanted = slope === 0 ? from : from - slope / Math.max(0, curvature);
    const best = integer![column] ? Math.round(wanted) : wanted;
    const move = Math.max(lower[column], Math.min(best, upper[column])) - from;
    if (Number.isFinite(move)) bound += move * (slope + (curvature * move) / 2);
    else if (Math.abs(slope) > NOISE * sizes[column]) bound = -Infinity;
  });
  return bound;
}
