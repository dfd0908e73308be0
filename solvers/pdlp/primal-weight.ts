/** The primal weight ω trades the primal step τ = η/ω against the dual step σ = ηω. */

export interface WeightController {
  weight: number;
  integral: number;
  /** The weight at which the two residuals were nearest each other, and how near, in decades. */
  bestWeight: number;
  bestImbalance: number;
}

export interface WeightEvidence {
  primalDistance: number;
  dualDistance: number;
  /** The relative dual residual over the relative primal one. */
  residualRatio: number;
}

export function initialController(weight: number): WeightController {
  return { weight, integral: 0, bestWeight: weight, bestImbalance: Infinity };
}

const within = (value: number, low: number, high: number): boolean => value > low && value < high;

function movedMeasurably({ primalDistance, dualDistance }: Omit<WeightEvidence, 'residualRatio'>): boolean {
  return within(primalDistance, 1e-16, 1e12) && within(dualDistance, 1e-16, 1e12);
}

/** How far ω moves, at least, towards the side that is behind when the other has nothing left to do. */
const NUDGE = 4;

/**
 * cuPDLPx's PI controller, which steers ω towards the ratio of the distances moved in an epoch. Where that ratio
 * means nothing it returns to the best ω, but here never against the residuals: a feasible iterate that is
 * crawling towards the optimum would keep the same ω for ever.
 */
export function steerWeight(state: WeightController, evidence: WeightEvidence): WeightController {
  const next = { ...state, weight: state.bestWeight, integral: 0 };
  if (evidence.residualRatio >= 1e8) {
    next.weight = Math.min(state.bestWeight, state.weight / NUDGE);
  } else if (evidence.residualRatio <= 1e-8) {
    next.weight = Math.max(state.bestWeight, state.weight * NUDGE);
  } else if (movedMeasurably(evidence)) {
    const error = Math.log(evidence.dualDistance / (state.weight * evidence.primalDistance));
    next.integral = 0.3 * state.integral + error;
    next.weight = state.weight * Math.exp(0.99 * error + 0.01 * next.integral);
  }
  const imbalance = Math.abs(Math.log10(evidence.residualRatio));
  return imbalance < state.bestImbalance
    ? { ...next, bestWeight: next.weight, bestImbalance: imbalance }
    : next;
}

/** Classic PDLP's rule: the geometric mean of the old weight and the ratio of the distances. */
export function smoothWeight(weight: number, evidence: Omit<WeightEvidence, 'residualRatio'>): number {
  return movedMeasurably(evidence)
    ? Math.sqrt((weight * evidence.dualDistance) / evidence.primalDistance)
    : weight;
}
