/** Restarts and weights for reflected Halpern PDHG with a fixed step (Lu, Peng and Yang, "cuPDLPx", 2025). */
import type { StepBoost } from './boost.js';
import { initialController, steerWeight } from './primal-weight.js';
import { hasGrownLong, shouldRestart, type Epoch, type StepRule } from './restarts.js';
import type { Move, Prepared, Restart } from './session.js';

/** Those of HPR-LP (Chen et al., 2024). */
const THRESHOLDS = { sufficient: 0.2, necessary: 0.6, artificial: 0.2 };
/** Under a stable step the error never rises above an epoch's first. */
const MOST_RISE = 1.05;
/** The step, as a share of the longest stable one, 1/‖A‖. */
const STEP_SHARE = 0.998;

/** The square of a step's length in the norm in which PDHG contracts. */
export function squaredFixedPointError(move: Move, { primalWeight, stepSize }: Restart): number {
  return primalWeight * move.primal + move.dual / primalWeight + 2 * stepSize * move.interaction;
}

export function halpernRule(prepared: Prepared, matrixNorm: number, boost?: StepBoost): StepRule {
  let controller = initialController(1);
  let safe = STEP_SHARE / matrixNorm;
  let current: Restart;
  let epoch: Epoch;
  const restart = (stepSize: number, began: number): Restart => {
    epoch = { began, initialError: Infinity, previousError: Infinity };
    return (current = { point: 0, stepSize, longestStep: stepSize, primalWeight: controller.weight });
  };
  const errorOf = (move: Move): number => Math.sqrt(squaredFixedPointError(move, current));
  return {
    period: 200,
    first: restart(safe, 0),
    mayRunAhead: (iterations) => !hasGrownLong(epoch, iterations, THRESHOLDS),
    retreat({ firstMove, lastMove }, iterations) {
      if (!boost || current.stepSize <= safe) return undefined;
      const initialError = firstMove ? errorOf(firstMove) : epoch.initialError;
      if (errorOf(lastMove!) <= MOST_RISE * initialError) return undefined;
      return restart(boost.shorten(safe, current.stepSize), iterations);
    },
    async next({ points: [point], firstMove, lastMove }, iterations) {
      if (firstMove) epoch.initialError = errorOf(firstMove);
      const error = errorOf(lastMove!);
      // A negative square shows that the norm was underestimated. Scaling keeps the true one at most 1.
      const wasTooLong = Number.isNaN(error) && safe !== STEP_SHARE;
      if (wasTooLong) safe = STEP_SHARE;
      else if (!shouldRestart(epoch, error, iterations, THRESHOLDS)) {
        epoch.previousError = error;
        return undefined;
      }
      const residualRatio =
        point.dualResidual / (1 + prepared.costNorm) / (point.primalResidual / (1 + prepared.limitNorm));
      controller = steerWeight(controller, { ...point, residualRatio });
      return restart((await boost?.choose(safe, current.stepSize, iterations)) ?? safe, iterations);
    },
  };
}
