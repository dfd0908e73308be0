/**
 * Reflected Halpern PDHG with fixed steps in each epoch (Lu, Peng and Yang, "cuPDLPx", 2025). At a restart each column and
 * each row gets a step size that follows how far it has been moving: see native/lp/pdlp/step_sizes.h.
 */
import { dualityGap } from '../../core/linear/criteria.js';
import { controlWeight, INITIAL_CONTROLLER, nextCurvatureWeight } from './primal-weight.js';
import { Epoch, type StepRule } from './restarts.js';
import type { Move, PointStats, Restart, WeightUpdate } from './session.js';
import type { RuleSearch } from './state.js';
import { CURVATURE, HALPERN, LINE_WEIGHTS, POLISH } from './tuning.js';

/** Moves the weights of `lines` towards their own moves, as shares of the root mean square. */
function weightUpdate(lines: number, distance: number): WeightUpdate {
  const scale = Math.sqrt(lines) / distance;
  return scale > 0 && scale < Infinity ? { ...LINE_WEIGHTS, scale } : { ...LINE_WEIGHTS, gain: 0, scale: 0 };
}

/** The relative dual residual over the primal one. */
function residualRatioOf(point: PointStats, { prepared, context }: RuleSearch): number {
  const dual = point.dualResidual / (1 + Math.max(prepared.costNorm, point.productNorm));
  const primal = point.primalResidual / (1 + prepared.limitNorm);
  const least = context?.problem.quadratic ? CURVATURE.leastResidual * dualityGap(point) : 0;
  return (dual + least) / (primal + least);
}

/** With `frozenWeight`, the primal weight and the working set stay as they are. */
export function halpernRule(search: RuleSearch, frozenWeight?: number): StepRule {
  const { device, session, prepared, workingSet } = search;
  const { stepSize, period } = HALPERN;
  const isBoundByLatency = device !== 'cpu' && prepared.nonzeros < period.brief.nonzeros;
  const first = search.start?.primalWeight ?? INITIAL_CONTROLLER.weight;
  let controller = { ...INITIAL_CONTROLLER, weight: frozenWeight ?? first, bestWeight: first };
  let epoch: Epoch;
  let curvatureWeight = CURVATURE.first;

  function beginEpoch(iterations: number): Restart {
    epoch = new Epoch(HALPERN.restart, iterations);
    return { point: 0, stepSize, longestStep: stepSize, primalWeight: controller.weight, curvatureWeight };
  }

  /** A step's length in the norm in which PDHG contracts, which is its fixed-point error. */
  const lengthOf = ({ primal, dual, interaction, curvature }: Move): number =>
    Math.sqrt(
      controller.weight * primal + dual / controller.weight + stepSize * (2 * interaction + curvature),
    );

  return {
    first: beginEpoch(0),
    period(iterations, restarts) {
      const least = isBoundByLatency ? period.brief.least : period.least;
      const wanted = Math.min(period.most, period.share * iterations) * Math.sqrt(workingSet.speedUp);
      // A restart's first step and the evaluated one fall outside the grain.
      return period.grain * Math.floor(Math.max(least, wanted) / period.grain) + (restarts ? 2 : 1);
    },
    mayRunAhead: (iterations) => !epoch.isLong(iterations),
    shouldRestart({ firstMove, lastMove }, iterations) {
      if (firstMove) epoch.initialError = lengthOf(firstMove);
      return epoch.endsWith(lengthOf(lastMove!), iterations);
    },
    async restart({ points: [point] }, iterations) {
      const balance = await session.rebalance({
        columns: weightUpdate(prepared.columns, point.primalDistance),
        rows: weightUpdate(prepared.rows, point.dualDistance),
        reach: (workingSet.reach * point.dualDistance) / Math.sqrt(prepared.rows),
      });
      if (frozenWeight === undefined) {
        controller = controlWeight(controller, balance, residualRatioOf(point, search));
        curvatureWeight = nextCurvatureWeight(curvatureWeight, balance.curvatureShare);
        search.context?.record({ primalWeight: controller.bestWeight });
        await workingSet.update(balance, iterations);
      }
      return beginEpoch(iterations);
    },
    // Either side of a quadratic program depends on the other, so neither can be polished alone.
    ...(!search.context?.problem.quadratic && {
      polishing: {
        ruleFor: (side) => halpernRule(search, controller.weight * POLISH.weightFactor[side]),
        resume: beginEpoch,
      },
    }),
  };
}
