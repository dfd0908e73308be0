import type { Found, ResultBase } from '../run/result.js';
import type { Id, Plan, Route, Unassigned } from './problem.js';
import type { RoutingViolation } from './violation.js';

interface TimedPlan<I extends Id> {
  /** The routes' costs, the prizes of what is skipped, and the cost of balance. */
  objective: number;
  /** Only those of the vehicles that are used. */
  routes: Route<I>[];
  unassigned: Unassigned<I>[];
  /** With `changeCost`: how many stops have changed their vehicle, and what that adds to the objective in the ranking. */
  changes?: { stops: number; cost: number };
}

/** A verified plan, better than the one before: by goods left on board, priorities, required jobs unserved, then vehicles if minimized, then cost. */
export interface RoutingIncumbent<I extends Id = string> extends Found, TimedPlan<I> {}

/** It has a plan whatever its status. Under `infeasible` and `no-solution`, that leaves required jobs out. */
export interface RoutingResult<I extends Id = string> extends ResultBase, TimedPlan<I> {
  status: 'optimal' | 'feasible' | 'infeasible' | 'no-solution';
}

/** A plan that has passed its check. */
export interface VerifiedPlan extends RoutingIncumbent {
  /** How many required jobs and shipments it leaves out, and how many of those are already on board. */
  unserved: number;
  stranded: number;
  /** The weight that it leaves out at each level of priority, from the highest. Absent if there are no priorities. */
  missed?: number[];
}

/** What a solver gives in support of a claim about a routing problem. */
export interface RoutingEvidence {
  /** For a routing problem: a plan to offer before the claim is checked. */
  routes?: Plan['routes'];
}

export interface RoutingEvaluation<I extends Id = string> {
  /** Whether it breaks nothing but what is `allowed`, and serves every required job and shipment. */
  feasible: boolean;
  /** As in a result. Infinite if a route takes a forbidden arc. */
  objective: number;
  violations: RoutingViolation<I>[];
  routes: Route<I>[];
  unassigned: Unassigned<I>[];
}
