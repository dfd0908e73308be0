/** Restarts and weights for classic PDLP (Applegate et al., 2021), by KKT error as in cuPDLP. */
import { smoothWeight } from './primal-weight.js';
import { shouldRestart, type Epoch, type StepRule } from './restarts.js';
import type { PointStats, Prepared } from './session.js';

const THRESHOLDS = { sufficient: 0.2, necessary: 0.8, artificial: 0.36 };
/** While nothing couples the primal and the dual move no step is too long, and it would grow for ever. */
const LONGEST_STEP = 1e6;
/**
 * A weight that has strayed this far suggests that the iterates are drifting along a ray. The drift hides
 * oscillations from the line search, so the step is then held where it is stable and the ray can emerge.
 */
const RUNAWAY_WEIGHT = 1e5;
const STABLE_STEP = 0.9;

export function kktError(point: PointStats, weight: number): number {
  return Math.hypot(weight * point.scaledPrimalResidual, point.scaledDualResidual / weight, point.scaledGap);
}

export function adaptiveRule({ scaledCostNorm, scaledLimitNorm }: Prepared, start: PointStats): StepRule {
  const initialWeight =
    Math.min(scaledCostNorm, scaledLimitNorm) > 1e-10 ? scaledCostNorm / scaledLimitNorm : 1;
  let weight = initialWeight;
  let epoch: Epoch = { began: 0, initialError: kktError(start, weight), previousError: Infinity };
  return {
    period: 40,
    first: { point: 0, stepSize: 1, longestStep: LONGEST_STEP, primalWeight: weight },
    next({ points, stepSize }, iterations) {
      const [current, average] = points.map((point) => kktError(point, weight));
      const point = current < average ? 0 : 1;
      const error = Math.min(current, average);
      if (!shouldRestart(epoch, error, iterations, THRESHOLDS)) {
        epoch.previousError = error;
        return undefined;
      }
      weight = smoothWeight(weight, points[point]);
      epoch = { began: iterations, initialError: kktError(points[point], weight), previousError: Infinity };
      const runaway = Math.max(weight / initialWeight, initialWeight / weight) > RUNAWAY_WEIGHT;
      const longestStep = runaway ? STABLE_STEP : LONGEST_STEP;
      return { point, stepSize: Math.min(stepSize!, longestStep), longestStep, primalWeight: weight };
    },
  };
}
