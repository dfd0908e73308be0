import { checkNoOptions } from '../../core/input/arguments.js';
import { defineLinearSolver } from '../../core/linear/solver.js';
import { madeFrom, type Solver } from '../../core/run/solver.js';
import type { Limits } from './run.js';

/** The same, within limits that a portfolio sets. */
export function limitedInteriorPoint(limits: Limits): Solver {
  return defineLinearSolver({
    name: 'interior-point',
    threads: 'many',
    features: ['quadratic'],
    run: async (context) => (await import('./run.js')).run(context, limits),
  });
}

/** The second-order solver of QPs and LPs, on CPU threads. Its unit for `iterationLimit` is a Newton step. */
export function interiorPoint(): Solver {
  checkNoOptions('interiorPoint', arguments);
  return madeFrom({}, limitedInteriorPoint({}));
}
