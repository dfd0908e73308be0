import { checkNoOptions } from '../../core/input/arguments.js';
import { defineLinearSolver } from '../../core/linear/solver.js';
import { madeFrom, type Outcome, type Solver, type SolverContext } from '../../core/run/solver.js';
import { TOO_COSTLY, type Limits } from './limits.js';

/** Runs it within the limits that a portfolio sets. */
export async function runWithin(
  context: SolverContext,
  limits: Limits,
): Promise<Outcome | void | typeof TOO_COSTLY> {
  return (await import('./run.js')).run(context, limits);
}

/** The second-order solver of QPs and LPs, on CPU threads. Its unit for `iterationLimit` is a Newton step. */
export function interiorPoint(): Solver {
  checkNoOptions('interiorPoint', arguments);
  return madeFrom(
    {},
    defineLinearSolver({
      name: 'interior-point',
      threads: 'many',
      features: ['quadratic'],
      run: async (context) => {
        const outcome = await runWithin(context, {});
        if (outcome !== TOO_COSTLY) return outcome;
        context.warn('its factor would not fit in memory; pdlp needs none');
        return { stopReason: 'numerical-trouble' };
      },
    }),
  );
}
