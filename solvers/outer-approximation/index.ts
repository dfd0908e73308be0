import { defineLinearSolver } from '../../core/linear/solver.js';
import type { Solver } from '../../core/run/solver.js';
import type { Plan } from './run.js';

/** Solves an MIQP as a series of MIPs (Duran and Grossmann, 1986). It serves only the default call. */
export function outerApproximation(plan: Plan): Solver {
  return defineLinearSolver({
    name: 'outer-approximation',
    features: ['integers', 'quadratic'],
    threads: 'many',
    trusted: true,
    run: async (context) => (await import('./run.js')).run(context, plan),
  });
}
