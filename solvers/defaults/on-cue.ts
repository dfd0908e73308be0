import { defineLinearSolver } from '../../core/linear/solver.js';
import type { Outcome, Solver, SolverContext } from '../../core/run/solver.js';
import { unlessAborted } from '../../core/run/waiting.js';

/** A solver whose threads another holds. It begins when it is given them, and not at all if it is given none. */
export function onCue(solver: Solver, cue: Promise<number>): Solver {
  const run = async (context: SolverContext): Promise<Outcome | void> => {
    const threads = await unlessAborted(cue, context.signal);
    if (!threads || context.signal.aborted) return undefined;
    context.record({ waited: true });
    return solver.run({ ...context, options: { ...context.options, threads } });
  };
  return defineLinearSolver({ ...solver, threads: 'none', run });
}
