/** The primal weight ω trades the primal step τ = η/ω against the dual step σ = ηω. */
import type { PointStats } from './session.js';
import { CURVATURE, WEIGHT } from './tuning.js';

type Distances = Pick<PointStats, 'primalDistance' | 'dualDistance'>;

/** `bestWeight` is where the two residuals were nearest each other, and `bestImbalance` how near, in decades. */
export const INITIAL_CONTROLLER = { weight: 1, integral: 0, bestWeight: 1, bestImbalance: Infinity };
type Controller = typeof INITIAL_CONTROLLER;

const areMeasurable = ({ primalDistance, dualDistance }: Distances): boolean =>
  [primalDistance, dualDistance].every((it) => it > WEIGHT.distance.least && it < WEIGHT.distance.most);

/**
 * cuPDLPx's PI controller, which moves ω towards the ratio of the distances moved in an epoch. Where that ratio
 * means nothing it returns to the best ω, but here never against `residualRatio`, the relative dual residual over
 * the primal one: a feasible iterate that nears the optimum slowly would keep the same ω for ever.
 */
export function controlWeight(state: Controller, moved: Distances, residualRatio: number): Controller {
  const { gains, mostImbalance, leastChange, mostChange } = WEIGHT;
  const next = { ...state, weight: state.bestWeight, integral: 0 };
  if (residualRatio >= mostImbalance) {
    next.weight = Math.min(state.bestWeight, state.weight / leastChange);
  } else if (residualRatio <= 1 / mostImbalance) {
    next.weight = Math.max(state.bestWeight, state.weight * leastChange);
  } else if (areMeasurable(moved)) {
    const error = Math.log(moved.dualDistance / (state.weight * moved.primalDistance));
    next.integral = gains.decay * state.integral + error;
    const change =
      Math.exp(gains.proportional * error + gains.integral * next.integral) *
      residualRatio ** -gains.imbalance;
    next.weight = state.weight * Math.min(mostChange, Math.max(1 / mostChange, change));
  }
  const bestImbalance = Math.abs(Math.log10(residualRatio));
  return bestImbalance < state.bestImbalance ? { ...next, bestWeight: next.weight, bestImbalance } : next;
}

/** Classic PDLP's rule: the geometric mean of the old weight and the ratio of the distances. */
export function smoothWeight(weight: number, moved: Distances): number {
  return areMeasurable(moved) ? Math.sqrt((weight * moved.dualDistance) / moved.primalDistance) : weight;
}

/** The root of the curvature along the way still to go makes that way shortest, and the last epoch's stands in for it. */
export function nextCurvatureWeight(weight: number, curvatureShare: number): number {
  if (!(curvatureShare > 0)) return weight;
  const best = Math.max(CURVATURE.least, Math.sqrt(curvatureShare));
  return weight * (best / weight) ** CURVATURE.gain;
}
