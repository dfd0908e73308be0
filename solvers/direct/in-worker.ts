/** Runs `solve` in a worker thread, and blocks until it has ended. */
import { InputError } from '../../core/input/errors.js';
import { markInconclusive } from '../../core/input/warnings.js';
import { signOf } from '../../core/linear/answers.js';
import { relativeGap } from '../../core/linear/criteria.js';
import type { Result } from '../../core/linear/result.js';
import type { LinearRunState } from '../../core/linear/state.js';
import { remember } from '../../core/linear/warm-start.js';
import { askBlocking } from '../../core/platform/blocking-thread.js';
import { errorOf } from '../../core/platform/native-errors.js';
import type { Settings } from '../../core/run/options.js';
import type { Attempt } from './attempt.js';
import type { Reply, Request } from './protocol.js';

function addEarlier(result: Result, { stats, bound }: Result, sign: number): void {
  result.stats.iterations += stats.iterations;
  if (stats.nodes) result.stats.nodes = stats.nodes + (result.stats.nodes ?? 0);
  if (
    result.stopReason === 'finished' ||
    bound === undefined ||
    sign * bound <= sign * (result.bound ?? -sign * Infinity)
  )
    return;
  if (result.status === 'no-solution') result.bound = bound;
  else if (result.status === 'feasible' && sign * bound <= sign * result.objective)
    Object.assign(result, { bound, gap: relativeGap(result.objective, bound) });
}

/** What an earlier attempt has found takes the place of the caller's start, and is counted in the result. */
export function solveInWorker(
  state: LinearRunState,
  settings: Settings,
  began: number,
  earlier?: Attempt,
): Result {
  const found = earlier?.incumbents.at(-1);
  const { problem } = state;
  const { iterationLimit, device, solvers, tolerance, gap, absoluteGap, vertex, threads, seed, log } =
    settings;
  if (solvers?.some((solver) => typeof solver !== 'string'))
    throw new InputError('solveSync takes solvers only by name; use solve', { path: 'solvers' });
  const waited = (performance.now() - began) / 1000;
  const start = state.passOn(found && problem.integer ? { x: found.x } : state.passedStart);
  const timeLimitSeconds = Math.max(0, settings.timeLimitSeconds - waited);
  const options = {
    timeLimitSeconds,
    iterationLimit,
    device,
    solvers,
    tolerance,
    gap,
    absoluteGap,
    vertex,
    threads,
    seed,
    start,
  };
  const memory = state.start?.basis || state.start?.primalWeight ? state.start : undefined;
  const request: Request = { problem, options, memory, wantsLog: log !== undefined };

  let last!: Exclude<Reply, { line: string }>;
  for (const reply of askBlocking<Reply>(request, (message) => !('line' in message))) {
    if ('line' in reply) log!(reply.line);
    else last = reply;
  }
  if ('error' in last) {
    const { code = 'InternalError', message, reason = message, path = '' } = last.error;
    throw errorOf(code, reason, 0, path);
  }
  const { result } = last;
  if ('x' in result) remember(result.x, problem, last.memory?.basis, last.memory?.primalWeight);
  if (found && result.solver === 'start') result.solver = found.solver;
  if (earlier) addEarlier(result, earlier.result, signOf(problem));
  result.warnings = markInconclusive(
    [...new Set([...state.warnings, ...result.warnings])],
    last.inconclusive,
  );
  result.stats.setupSeconds = (performance.now() - began) / 1000 - result.stats.solveSeconds;
  return result;
}
