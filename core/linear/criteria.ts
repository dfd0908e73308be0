/** The measures by which an answer is judged. */
import type { DualCheck, PointCheck } from './checker.js';
import type { ObjectiveOrigin } from './objective-origin.js';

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

/** The worst of the three criteria on which first-order LP solvers stop. */
export function normError(accuracy: Accuracy): number {
  return Math.max(accuracy.primalResidual, accuracy.dualResidual, dualityGap(accuracy));
}

/** The `gap` of options and results. */
export function relativeGap(objective: number, bound: number): number {
  return Math.abs(objective - bound) / Math.max(1, Math.abs(objective));
}

/** The size that `gap` and `tolerance` are shares of. */
export function scaleOf(objective: number, origin?: ObjectiveOrigin): number {
  return Math.max(
    origin?.unit ?? 1,
    Math.min(Math.abs(objective), Math.abs(objective - (origin?.objective ?? 0))),
  );
}

/** The gap that ends a search. It is `relativeGap`, measured from the objective's origin if that is nearer than zero. */
export function stoppingGap(objective: number, bound: number, origin?: ObjectiveOrigin): number {
  const distance = Math.abs(objective - bound) - (origin?.rounding ?? 0);
  return Math.max(0, distance) / scaleOf(objective, origin);
}

/** With `byNorm` the point's residual is among the criteria; otherwise the caller has checked its rows. */
export function pairIsOptimal(
  primal: PointCheck,
  dual: DualCheck,
  tolerance: number,
  byNorm: boolean,
  origin?: ObjectiveOrigin,
): boolean {
  return dual.readings.some(({ objective, relativeResidual, worstColumn }) => {
    const accuracy = {
      primalResidual: byNorm ? primal.relativeResidual : 0,
      dualResidual: relativeResidual,
      primalObjective: primal.objective,
      dualObjective: objective,
    };
    if (!(normError(accuracy) <= tolerance)) return false;
    const meetsFromOrigin = !origin || stoppingGap(primal.objective, objective, origin) <= 3 * tolerance;
    return byNorm || (worstColumn <= tolerance && meetsFromOrigin);
  });
}
