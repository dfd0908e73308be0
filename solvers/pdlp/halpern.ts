/** Restarts and weights for reflected Halpern PDHG with a fixed step (Lu, Peng and Yang, "cuPDLPx", 2025). */
import { initialController, steerWeight } from './primal-weight.js';
import { shouldRestart, type Epoch, type StepRule } from './restarts.js';
import type { Move, Prepared, Restart } from './session.js';

const THRESHOLDS = { sufficient: 0.2, necessary: 0.5, artificial: 0.36 };
/** The step, as a share of the longest stable one, 1/‖A‖. */
const STEP_SHARE = 0.998;

/** The square of a step's length in the norm in which PDHG contracts. */
export function squaredFixedPointError(move: Move, { primalWeight, stepSize }: Restart): number {
  return primalWeight * move.primal + move.dual / primalWeight + 2 * stepSize * move.interaction;
}

export function halpernRule(prepared: Prepared, matrixNorm: number): StepRule {
  let controller = initialController(1);
  const restartWith = (stepSize: number): Restart => ({
    point: 0,
    stepSize,
    longestStep: stepSize,
    primalWeight: controller.weight,
  });
  let current = restartWith(STEP_SHARE / matrixNorm);
  let epoch: Epoch = { began: 0, initialError: Infinity, previousError: Infinity };
  return {
    period: 200,
    first: current,
    next({ points: [point], firstMove, lastMove }, iterations) {
      if (firstMove) epoch.initialError = Math.sqrt(squaredFixedPointError(firstMove, current));
      const squared = squaredFixedPointError(lastMove!, current);
      const error = Math.sqrt(squared);
      // A negative square shows that the norm was underestimated. Scaling keeps the true one at most 1.
      const stepSize = squared < 0 ? STEP_SHARE : current.stepSize;
      if (stepSize === current.stepSize && !shouldRestart(epoch, error, iterations, THRESHOLDS)) {
        epoch.previousError = error;
        return undefined;
      }
      const residualRatio =
        point.dualResidual / (1 + prepared.costNorm) / (point.primalResidual / (1 + prepared.limitNorm));
      controller = steerWeight(controller, { ...point, residualRatio });
      epoch = { began: iterations, initialError: Infinity, previousError: Infinity };
      return (current = restartWith(stepSize));
    },
  };
}
