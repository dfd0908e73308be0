/** The solver contract, as it reads for a routing problem. */
import { defineSolver, markBuiltIn, type Context, type Outcome, type Solver } from '../solver.js';
import type { Instance } from './instance.js';
import type { Plan, RoutingProblem } from './problem.js';
import type { RoutingIncumbent } from './result.js';

/** `options.start` has each stop at most once, whole shipments and the locked stops first, but may break limits. */
export interface RoutingContext extends Context<RoutingProblem, RoutingIncumbent, Plan, Plan> {
  /** @internal */
  instance: Instance;
}

export interface RoutingSolver extends Pick<Solver, 'name' | 'threads' | 'trusted'> {
  run(context: RoutingContext): Outcome | void | Promise<Outcome | void>;
}

/** A built-in solver of routing problems, and of nothing else. */
export function defineRoutingSolver(solver: RoutingSolver): Solver {
  return markBuiltIn(
    defineSolver<RoutingProblem>({ ...solver, accepts: (problem) => problem.kind === 'routing' }),
  );
}
