/** The order of a solve's phases, and the share of its time that each gets. */
import type { Outcome } from '../../core/run/solver.js';
import { unlessAborted } from '../../core/run/waiting.js';
import { anneal } from './anneal.js';
import { tryClusters } from './clusters.js';
import { construct, lockedPlan } from './construct.js';
import { packWhole, unpack } from './part.js';
import { hasLongRoutes, searchPaths } from './path-search.js';
import type { Search } from './search.js';
import { serveRequired, minimizeFleet } from './repair.js';
import { ANNEALING, EXACT, GPU, PATH_SEARCH, REPAIR } from './tuning.js';

/** Resolves to the proof, or to nothing if the problem is too large for one. */
async function solveExactly(search: Search): Promise<Outcome | undefined> {
  const { model, backends } = search;
  const { log } = search.context;
  const stops = model.tasks.reduce((sum, task) => sum + task.stops, 0);
  if (stops > EXACT.stops) return undefined;
  log?.phase('dynamic programming');
  const seconds = stops <= EXACT.untimedStops ? Infinity : Math.max(0, EXACT.share * search.secondsLeft);
  const locked = packWhole(model, lockedPlan(search));
  const best = await backends.cpu.session.solveExactly(locked, { trials: EXACT.steps, seconds });
  log?.line(
    `dynamic programming ${best ? 'has solved' : 'gave up on'} the ${stops} stop(s)${best ? ' exactly' : ''}`,
  );
  if (!best) return undefined;
  const plan = unpack(model, best);
  search.consider(plan);
  return { status: plan.unserved === 0 ? 'optimal' : 'infeasible', trusted: true };
}

/** One vehicle must make every stop, so only their order is left to choose. */
function isOneTour(search: Search): boolean {
  const { types, tasks } = search.model;
  const isFixed =
    types.length === 1 && types[0].count === 1 && tasks.every(({ prize }) => prize === Infinity);
  return (
    isFixed &&
    search.best.unserved === 0 &&
    hasLongRoutes(search) &&
    search.model.size > PATH_SEARCH.onlyFromStops
  );
}

async function improve(search: Search): Promise<void> {
  const shareOfRest = (share: number): number => share + (1 - share) * search.clock.progress;
  await search.adoptExternal();
  await serveRequired(search, REPAIR.share);
  await minimizeFleet(search, REPAIR.share);
  await tryClusters(search);
  if (!hasLongRoutes(search)) return anneal(search, search.best, 1);
  if (isOneTour(search) && !search.backends.mustUseGpu) return searchPaths(search, 1);
  await searchPaths(search, shareOfRest(PATH_SEARCH.firstShare));
  const cooling = search.model.size > PATH_SEARCH.largeStops ? PATH_SEARCH.largeCooling : 1;
  await anneal(search, search.best, shareOfRest(PATH_SEARCH.annealingShare), cooling);
  await searchPaths(search, 1);
  await anneal(search, search.best, 1, 0);
}

/** Why no GPU is started, if none is. */
function whyCpu({ context, backends, model }: Search): string | undefined {
  const { device, timeLimitSeconds } = context.options;
  if (device === 'cpu') return 'that was asked for';
  const isWorthIt = model.size >= GPU.leastStops && timeLimitSeconds >= GPU.leastSeconds;
  if (backends.mustUseGpu || isWorthIt) return undefined;
  return `starting a GPU pays only from ${GPU.leastStops} stops and ${GPU.leastSeconds} s`;
}

/** For the log. */
function describeBudget({ best, model }: Search, seconds: number, trials: number): string {
  const limits = [seconds < Infinity && `${seconds.toFixed(3)} s`, trials < Infinity && `${trials} trials`];
  const early = [
    best.unserved > 0 && 'repair',
    model.instance.minimizeVehicles && 'fleet minimization',
  ].filter(Boolean);
  const first =
    early.length > 0 ? `up to ${100 * REPAIR.share}% for ${early.join(' and ')}, and the rest` : 'all';
  return `has ${limits.filter(Boolean).join(' or ')} after the first plan: ${first} to lower the cost`;
}

export async function runPhases(search: Search, exact: boolean): Promise<Outcome | void> {
  const { context, backends, model, deadline } = search;
  const { iterationLimit } = context.options;
  const why = whyCpu(search);
  if (why) backends.noteCpu(why);
  const gpu = why ? undefined : backends.startGpu();
  context.log?.phase('construction');
  search.excuseSetUp();
  await construct(search);
  await search.publish(true);
  search.excuseSetUp();
  context.record({ ready: true });
  const proof = exact && !backends.mustUseGpu ? await solveExactly(search) : undefined;
  if (proof) return proof;
  // With a time limit, the CPU searches while the GPU starts.
  if (gpu && (backends.mustUseGpu || deadline === Infinity)) {
    context.log?.phase('waiting for the GPU');
    await gpu;
  }

  if (deadline < Infinity || iterationLimit < Infinity) {
    const seconds = search.secondsLeft;
    context.log?.line(describeBudget(search, Math.max(0, seconds), iterationLimit));
    search.restartClock({ seconds: Math.max(1e-6, seconds), trials: iterationLimit });
    if (iterationLimit > 0 && seconds > 0) await improve(search);
    if (search.trials >= iterationLimit) return { stopReason: 'iteration-limit' };
    await search.publish(true);
    return unlessAborted(new Promise<never>(() => {}), context.signal);
  }
  context.log?.line('has no limit, so each cooling takes twice as long as the one before');
  const { seconds: least, stopsPerSecond } = ANNEALING.firstCooling;
  for (let seconds = least + model.size / stopsPerSecond; !context.signal.aborted; seconds *= 2) {
    search.restartClock({ seconds, trials: Infinity });
    await improve(search);
    search.inherited = 0;
  }
  return undefined;
}
