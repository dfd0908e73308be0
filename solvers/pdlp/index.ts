import { checkArguments } from '../../core/input/arguments.js';
import { parse } from '../../core/input/schema.js';
import { madeFrom, type Outcome, type Solver, type SolverContext } from '../../core/run/solver.js';
import { defineLinearSolver } from '../../core/linear/solver.js';
import { pdlpOptions, type PdlpOptions } from './options.js';
import type { Supervisor } from './state.js';

export type { PdlpOptions };

/** The first-order solver of LPs and QPs, for a GPU or CPU threads. Its unit for `iterationLimit` is an accepted PDHG step. */
export function pdlp(options: PdlpOptions = {}): Solver {
  checkArguments('pdlp', arguments, 1);
  const settings = parse(pdlpOptions, options, 'options');
  return madeFrom(
    settings,
    defineLinearSolver({
      name: 'pdlp',
      threads: 'many',
      features: settings.step === 'halpern' ? ['quadratic'] : [],
      run: async (context) => (await import('./run.js')).run(context, settings),
    }),
  );
}

/** Runs `pdlp` with its default options, under a supervisor. */
export async function runSupervised(context: SolverContext, supervisor: Supervisor): Promise<Outcome | void> {
  return (await import('./run.js')).run(context, parse(pdlpOptions, {}, 'options'), supervisor);
}
