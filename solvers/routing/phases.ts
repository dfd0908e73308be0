/** The order of a solve's phases, and the share of its time that each gets. */
import type { Outcome } from '../../core/solver.js';
import { unlessAborted } from '../../core/waiting.js';
import { anneal } from './anneal.js';
import { construct, lockedPlan } from './construct.js';
import { pack, spareOf, unpack } from './part.js';
import { hasLongRoutes, polish } from './polish.js';
import type { Search } from './search.js';
import { serveRequired, shrinkFleet } from './squeeze.js';

/** Orders of stops, over all types, that are tried in a few hundredths of a second. */
const MOST_ORDERS = 150_000;
/** A GPU takes a few tenths of a second to start, in which the CPU does a small problem's work. */
const WORTH_A_GPU = { stops: 50, seconds: 1 };

function isTiny({ layout: { tasks, types, size } }: Search): boolean {
  const stops = tasks.reduce((sum, task) => sum + task.stops, 0);
  let orders = Math.E * types.length * Math.max(1, size / 8);
  for (let count = 2; count <= stops && orders <= MOST_ORDERS; count++) orders *= count;
  return orders <= MOST_ORDERS;
}

async function solveExactly(search: Search): Promise<Outcome> {
  const { layout, engines } = search;
  const locked = lockedPlan(search);
  const plan = unpack(layout, [await engines.cpu.session.exhaust(pack(locked, spareOf(layout, locked)))]);
  search.consider(plan);
  return { status: plan.unserved === 0 ? 'optimal' : 'infeasible', trusted: true };
}

/** One vehicle must make every stop, so only their order is left to choose. */
function isOneTour(search: Search): boolean {
  const { types, tasks } = search.layout;
  const isFixed =
    types.length === 1 && types[0].count === 1 && tasks.every(({ prize }) => prize === Infinity);
  return isFixed && search.best.unserved === 0 && hasLongRoutes(search) && search.layout.size > 400;
}

async function improve(search: Search): Promise<void> {
  const shareOfRest = (share: number): number => share + (1 - share) * search.clock.progress;
  await search.takeNews();
  await serveRequired(search, 0.6);
  await shrinkFleet(search, 0.6);
  if (!hasLongRoutes(search)) return anneal(search, search.best, 1);
  if (isOneTour(search) && !search.engines.mustUseGpu) return polish(search, 1);
  await polish(search, shareOfRest(0.3));
  await anneal(search, search.best, shareOfRest(0.8), search.layout.size > 1000 ? 0.4 : 1);
  await polish(search, 1);
  await anneal(search, search.best, 1, 0);
}

/** `deadline` is on the clock of `performance.now()`. */
export async function runPhases(search: Search, deadline: number, exact: boolean): Promise<Outcome | void> {
  const { context, engines, layout } = search;
  const { iterationLimit, timeLimitSeconds } = context.options;
  const solvesExactly = exact && isTiny(search) && !engines.mustUseGpu;
  const isWorthIt = layout.size >= WORTH_A_GPU.stops && timeLimitSeconds >= WORTH_A_GPU.seconds;
  const gpu = engines.mustUseGpu || isWorthIt ? engines.startGpu(search.survey) : undefined;
  await construct(search);
  await search.publish(true);
  context.record({ ready: true });
  if (solvesExactly) return solveExactly(search);
  // With a time limit, the CPU searches while the GPU starts.
  if (engines.mustUseGpu || deadline === Infinity) await gpu;

  if (deadline < Infinity || iterationLimit < Infinity) {
    const seconds = (deadline - performance.now() - 2 * search.offerMs) / 1000;
    search.restartClock({ seconds: Math.max(1e-6, seconds), trials: iterationLimit });
    if (iterationLimit > 0) await improve(search);
    if (search.trials >= iterationLimit) return { stopReason: 'iteration-limit' };
    await search.publish(true);
    return unlessAborted(new Promise<never>(() => {}), context.signal);
  }
  for (let seconds = 0.1 + layout.size / 500; !context.signal.aborted; seconds *= 2) {
    search.restartClock({ seconds, trials: Infinity });
    await improve(search);
    search.inherited = 0;
  }
  return undefined;
}
