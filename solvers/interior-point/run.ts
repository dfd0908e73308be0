import { Stopped } from '../../core/input/errors.js';
import { hostMemory } from '../../core/platform/memory.js';
import type { Outcome, SolverContext } from '../../core/run/solver.js';
import { onAbort, unlessAborted } from '../../core/run/waiting.js';
import { solveWithoutMatrix, withoutObjective } from '../without-matrix.js';
import { TOO_COSTLY, type Limits } from './limits.js';
import { Search } from './search.js';
import { openSession } from './session.js';
import { MEMORY } from './tuning.js';

/** Solves the run's problem, or one with the same rows and bounds. */
async function searchOn(
  context: SolverContext,
  limits: Limits,
  done: { iterations: number },
): Promise<Outcome | void | typeof TOO_COSTLY> {
  const { problem, resources, signal, log } = context;
  const session = openSession(problem, resources.handle);
  const forget = onAbort(signal, () => session.interrupt());
  try {
    log?.phase('ordering');
    const entries = (MEMORY.share * hostMemory()) / MEMORY.bytesPerEntry;
    const most = { work: limits.work ?? Infinity, entries };
    // An ordering is slow to free its graph, and another solver's answer need not wait for that.
    const [, cost] = await Promise.all([session.scale(), unlessAborted(session.analyse(most), signal)]);
    if (signal.aborted) return undefined;
    if (!cost) return (log?.line('its factor would cost too much'), TOO_COSTLY);
    log?.line(
      `its factor has ${cost.entries} entries, and takes ${cost.work.toExponential(1)} multiplications`,
    );
    await limits.onCost?.(cost);
    context.record({ ready: true });
    log?.phase('iterations');
    return await new Search(context, session, limits.threads ?? (() => context.options.threads), done).run();
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
  } finally {
    forget();
    session.close();
  }
}

export async function run(
  context: SolverContext,
  limits: Limits,
): Promise<Outcome | void | typeof TOO_COSTLY> {
  const immediate = solveWithoutMatrix(context);
  if (immediate) return immediate;
  const { x, duals } = context.options.start ?? {};
  if (duals && (await context.prove({ status: 'optimal', x, duals, residuals: 'per-row' })).kept)
    return undefined;
  const done = { iterations: 0 };
  const outcome = await searchOn(context, limits, done);
  if (outcome === TOO_COSTLY || outcome?.status !== 'unbounded' || context.best()) return outcome;

  context.log?.line('the answer is a ray, which shows the problem unbounded if it has a feasible point');
  const prove: SolverContext['prove'] = (claim) =>
    claim.status === 'optimal' ? context.offer({ x: claim.x! }) : context.prove(claim);
  await searchOn({ ...context, problem: withoutObjective(context.problem), prove }, limits, done);
  return outcome;
}
