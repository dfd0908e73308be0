/** Restarts and weights for classic PDLP (Applegate et al., 2021), by KKT error as in cuPDLP. */
import { smoothWeight } from './primal-weight.js';
import { shouldRestart, type Epoch, type StepRule } from './restarts.js';
import type { PointStats, Prepared } from './session.js';

const THRESHOLDS = { sufficient: 0.2, necessary: 0.8, artificial: 0.36 };

export function kktError(point: PointStats, weight: number): number {
  return Math.hypot(weight * point.scaledPrimalResidual, point.scaledDualResidual / weight, point.scaledGap);
}

export function adaptiveRule({ scaledCostNorm, scaledLimitNorm }: Prepared, start: PointStats): StepRule {
  let weight = Math.min(scaledCostNorm, scaledLimitNorm) > 1e-10 ? scaledCostNorm / scaledLimitNorm : 1;
  let epoch: Epoch = { began: 0, initialError: kktError(start, weight), previousError: Infinity };
  return {
    period: 40,
    first: { point: 0, stepSize: 1, primalWeight: weight },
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
      return { point, stepSize: stepSize!, primalWeight: weight };
    },
  };
}
