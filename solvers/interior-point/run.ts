import { Stopped } from '../../core/input/errors.js';
import type { Outcome, SolverContext } from '../../core/run/solver.js';
import { onAbort } from '../../core/run/waiting.js';
import { solveWithoutMatrix, withoutObjective } from '../without-matrix.js';
import { Search } from './search.js';
import { openSession, type Cost } from './session.js';
import { MOST_ENTRIES } from './tuning.js';

export interface Limits {
  /** Asked before each step. Default: the solver's own. */
  threads?: () => number;
  /** Hears what a factorization costs, and may hold the iterations back. */
  onCost?: (cost: Cost) => Promise<void> | void;
  /** Others run beside it, so it need not say why it has no answer. */
  isQuiet?: boolean;
}

/** Solves the run's problem, or one with the same rows and bounds. */
async function searchOn(
  context: SolverContext,
  limits: Limits,
  done: { iterations: number },
): Promise<Outcome | void> {
  const { problem, resources, signal, log } = context;
  const session = openSession(problem, resources.handle);
  const forget = onAbort(signal, () => session.interrupt());
  try {
    log?.phase('ordering');
    const cost = await session.analyse({ work: Infinity, entries: MOST_ENTRIES });
    if (!cost) {
      const reason = `its factor would have over ${MOST_ENTRIES.toExponential(0)} entries`;
      if (limits.isQuiet) log?.line(reason);
      else context.warn(`${reason}; pdlp needs none`);
      return { stopReason: 'numerical-trouble' };
    }
    log?.line(`its factor has ${cost.entries} entries, and takes ${cost.work.toExponential(1)} multiplications`);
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

export async function run(context: SolverContext, limits: Limits): Promise<Outcome | void> {
  const immediate = solveWithoutMatrix(context);
  if (immediate) return immediate;
  const { x, duals } = context.options.start ?? {};
  if (duals && (await context.prove({ status: 'optimal', x, duals, residuals: 'per-row' })).kept) return undefined;
  const done = { iterations: 0 };
  const outcome = await searchOn(context, limits, done);
  if (outcome?.status !== 'unbounded' || context.best()) return outcome;

  context.log?.line('the answer is a ray, which shows the problem unbounded if it has a feasible point');
  const prove: SolverContext['prove'] = (claim) =>
    claim.status === 'optimal' ? context.offer({ x: claim.x! }) : context.prove(claim);
  const end = await searchOn({ ...context, problem: withoutObjective(context.problem), prove }, limits, done);
  return context.best() || !limits.isQuiet ? outcome : end;
}
