/** How plans are ranked, copied and merged into a result. */
import type { Rank } from '../run/rank.js';
import type { RoutingProblem } from './problem.js';
import type { RoutingIncumbent, RoutingResult, VerifiedPlan } from './result.js';

export type Score = Pick<
  VerifiedPlan,
  'stranded' | 'unserved' | 'missed' | 'routes' | 'objective' | 'changes'
>;

/** More than a problem has tasks, so that one left on board counts for more than all that are unserved. */
const STRANDED_WEIGHT = 2 ** 26;

/** The same routes summed in another order differ by less than this share. */
export const COST_NOISE = 1e-11;

export function rankOfPlan(
  { minimizeVehicles }: Pick<RoutingProblem, 'minimizeVehicles'>,
  plan: Score,
): Rank {
  const { stranded, unserved, missed = [], routes, objective, changes } = plan;
  const undone =
    missed.length > 0 ? [stranded, ...missed, unserved] : [STRANDED_WEIGHT * stranded + unserved];
  return [...undone, minimizeVehicles ? routes.length : 0, objective + (changes?.cost ?? 0)];
}

export function strippedPlan(plan: RoutingIncumbent): RoutingIncumbent {
  const { objective, seconds, solver, routes, unassigned, changes } = plan;
  return { objective, seconds, solver, routes, unassigned, ...(changes && { changes: { ...changes } }) };
}

export function copyOfPlan(plan: RoutingIncumbent): RoutingIncumbent {
  return {
    ...strippedPlan(plan),
    routes: plan.routes.map((route) => ({
      ...route,
      stops: route.stops.map((stop) => ({ ...stop, load: stop.load.slice() })),
    })),
    unassigned: plan.unassigned.map((entry) => ({ ...entry })),
  };
}

/** Tells whether a plan of this problem leaves out only what has a prize. */
export function completenessTest({
  jobs = [],
  shipments = [],
}: RoutingProblem): (plan: RoutingIncumbent) => boolean {
  const optional = new Set(
    [...jobs, ...shipments].filter(({ prize }) => prize !== undefined).map(({ id }) => id),
  );
  return ({ unassigned }) => unassigned.every(({ id }) => optional.has(id));
}

export function withPlan(result: RoutingResult, best: VerifiedPlan): RoutingResult {
  const { objective, solver, routes, unassigned, unserved, changes } = best;
  const unsolved = result.status === 'infeasible' ? 'infeasible' : 'no-solution';
  return {
    ...result,
    status: unserved === 0 ? 'feasible' : unsolved,
    objective,
    solver,
    routes,
    unassigned,
    ...(changes && { changes }),
  };
}
