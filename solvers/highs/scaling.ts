/** Tells from a MIP's coefficients how far HiGHS can be believed. */
import type { PackedLinearProblem } from '../../core/problem.js';

export const DISTORTED =
  'HiGHS takes coefficients of 1e-12 or less, and costs far below the largest, for zero, so it proves nothing here';

/** With coefficients this far apart, what HiGHS's tolerances let through is no longer small. */
const FRAGILE_RATIO = 1e5;
/** With them this far apart, HiGHS loses the small ones, and errs alike with presolve and without. */
const EXTREME_RATIO = 1e9;
/** The same among continuous variables, whose units branch and cut does not rescale. */
const EXTREME_REAL_RATIO = 1e7;

export interface Scaling {
  /** A row's coefficients are far from each other, or from 1. */
  fragile: boolean;
  /** So far that two solves that agree are not enough. */
  extreme: boolean;
  /** A coefficient that HiGHS drops can matter. */
  distorted: boolean;
}

/**
 * HiGHS takes a cost below its dual tolerance for zero, however far its variable can go. This gives the power of two
 * that lifts such costs, as far as the largest allows, and whether one is still too small.
 */
export function objectiveScale({ objective, lower, upper }: PackedLinearProblem): {
  factor: number;
  lost: boolean;
} {
  const most = objective.reduce((largest, cost) => Math.max(largest, Math.abs(cost)), 0);
  let least = 1;
  for (let column = 0; column < objective.length; column++) {
    const size = Math.abs(objective[column]);
    const matters = size > 1e-14 * most && size * (upper[column] - lower[column]) > 1e-7;
    if (matters) least = Math.min(least, size);
  }
  const factor =
    least >= 1e-5 ? 1 : 2 ** Math.max(0, Math.ceil(Math.log2(Math.min(1e-4 / least, 1e7 / most))));
  return { factor, lost: least * factor < 1e-6 };
}

export function scalingOf(problem: PackedLinearProblem): Scaling {
  const { matrix, lower, upper, integer } = problem;
  const { rowStart, columns, values } = matrix;
  const scaling = { fragile: false, extreme: false, distorted: objectiveScale(problem).lost };
  for (let row = 0; row + 1 < rowStart.length; row++) {
    let least = 1;
    let most = 1;
    let leastReal = Infinity;
    let mostReal = 0;
    for (let k = rowStart[row]; k < rowStart[row + 1]; k++) {
      const size = Math.abs(values[k]);
      if (size <= 1e-12) {
        scaling.distorted ||= size * Math.max(-lower[columns[k]], upper[columns[k]]) > 1e-9;
      } else {
        least = Math.min(least, size);
        most = Math.max(most, size);
        if (integer?.[columns[k]]) continue;
        leastReal = Math.min(leastReal, size);
        mostReal = Math.max(mostReal, size);
      }
    }
    scaling.fragile ||= most >= FRAGILE_RATIO * least;
    scaling.extreme ||= most >= EXTREME_RATIO * least || mostReal >= EXTREME_REAL_RATIO * leastReal;
  }
  return scaling;
}
