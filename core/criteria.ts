/** The measures by which an answer is judged. */
import type { DualCheck, PointCheck } from './checker.js';

/** Residuals are relative: a norm over one plus the norm of the row limits, or of the costs. */
export interface Accuracy {
  primalResidual: number;
  dualResidual: number;
  primalObjective: number;
  dualObjective: number;
}

export function dualityGap({ primalObjective: primal, dualObjective: dual }: Accuracy): number {
  return Math.abs(primal - dual) / (1 + Math.abs(primal) + Math.abs(dual));
}

/** The three criteria on which first-order LP solvers stop. */
export function meetsNormCriteria(accuracy: Accuracy, tolerance: number): boolean {
  return Math.max(accuracy.primalResidual, accuracy.dualResidual, dualityGap(accuracy)) <= tolerance;
}

/** The `gap` of options and results. */
export function relativeGap(objective: number, bound: number): number {
  return Math.abs(objective - bound) / Math.max(1, Math.abs(objective));
}

/** With `byNorm` the point's residual is among the criteria; otherwise the caller has checked its rows. */
export function pairIsOptimal(
  primal: PointCheck,
  dual: DualCheck,
  tolerance: number,
  byNorm: boolean,
): boolean {
  return dual.readings.some(({ objective, relativeResidual, worstColumn }) => {
    const accuracy = {
      primalResidual: byNorm ? primal.relativeResidual : 0,
      dualResidual: relativeResidual,
      primalObjective: primal.objective,
      dualObjective: objective,
    };
    return meetsNormCriteria(accuracy, tolerance) && (byNorm || worstColumn <= tolerance);
  });
}
