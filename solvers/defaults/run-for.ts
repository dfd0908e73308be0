import type { Outcome, Solver, SolverContext } from '../../core/run/solver.js';
import { atDeadline } from '../../core/run/waiting.js';

/** Stops a solver once it has had this long, without ending the run. */
export async function runFor(
  ms: number,
  solver: Solver,
  context: SolverContext,
): Promise<{ outcome: Outcome | void; timedOut: boolean }> {
  const timeout = new AbortController();
  const cancel = atDeadline(performance.now() + ms, () => timeout.abort());
  try {
    const signal = AbortSignal.any([context.signal, timeout.signal]);
    return { outcome: await solver.run({ ...context, signal }), timedOut: timeout.signal.aborted };
  } finally {
    cancel();
  }
}
