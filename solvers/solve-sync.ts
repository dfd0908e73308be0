import { checkArguments } from '../core/input/arguments.js';
import { InputError, typed } from '../core/input/errors.js';
import { markInconclusive } from '../core/input/warnings.js';
import { requireKind } from '../core/kinds/index.js';
import type { LinearProblem } from '../core/linear/problem.js';
import type { Result } from '../core/linear/result.js';
import { LinearRunState } from '../core/linear/state.js';
import { Model } from '../core/model/model.js';
import { readersOf, type ModelResult } from '../core/model/readers.js';
import { hasBlockingThread } from '../core/platform/blocking-thread.js';
import { directCalls } from '../core/platform/direct.js';
import { parseOptions, type Settings, type SolveOptions } from '../core/run/options.js';
import { isFromPdlp, refuseVertex } from './defaults/vertex.js';
import { attempt, sizeOf } from './direct/attempt.js';
import { leavesChoice } from './direct/first.js';
import { solveInWorker } from './direct/in-worker.js';
import { logAttempt } from './direct/log.js';
import { BLOCKING } from './direct/tuning.js';
import { forModel } from './lazy/for-model.js';
import { solveLazilySync } from './lazy/sync.js';
import { methodOf, stagesOf } from './stages/index.js';
import { Staging } from './stages/stage.js';

const NO_WORKER = 'solveSync has no worker here';
const NO_CONCLUSION = 'it reached no conclusion on these numbers; solve has more ways to try';

function solveState(state: LinearRunState, settings: Settings, began: number): Result {
  const { problem } = state;
  if (problem.integer || problem.quadratic) refuseVertex(settings);
  const isAborted = settings.signal?.aborted;
  const end = isAborted ? began : began + 1000 * settings.timeLimitSeconds;

  if (
    !isAborted &&
    (!leavesChoice(settings) ||
      sizeOf(problem) > BLOCKING.size ||
      state.start?.lacking ||
      isFromPdlp(state.start))
  ) {
    if (hasBlockingThread()) return solveInWorker(state, settings, began);
    if (!leavesChoice(settings))
      throw new InputError(`${NO_WORKER}, so it cannot choose solvers or a GPU; use solve`, {
        path: 'options',
      });
  }
  // With an iteration limit the clock should decide nothing.
  const isAlone = settings.iterationLimit < Infinity || !hasBlockingThread();
  const deadline = isAlone ? end : Math.min(end, began + BLOCKING.ms);
  const made = attempt(directCalls(), state, settings, { began, deadline });
  const { result } = made;
  if (result.stopReason !== 'finished' && !isAlone && performance.now() < end)
    return solveInWorker(state, settings, began, made);
  if (isAborted && result.stopReason !== 'finished') result.stopReason = 'aborted';
  if (result.stopReason === 'numerical-trouble')
    result.warnings = markInconclusive([...result.warnings, NO_CONCLUSION], [NO_CONCLUSION]);
  logAttempt(state, settings, made);
  return result;
}

function solveSource(
  source: LinearProblem | Model,
  options: SolveOptions | undefined,
  settings: Settings,
  began: number,
): Result {
  const state = new LinearRunState(source, settings);
  const method = methodOf(state.problem, settings);
  if (!method) {
    if (!settings.lazyRows) return solveState(state, settings, began);
    return solveLazilySync(state, settings, (relaxed, own) =>
      solveSource(relaxed, { ...options, lazyRows: undefined }, own, performance.now()),
    );
  }
  const staging = new Staging(state, { ...options, lazyRows: settings.lazyRows }, settings, began);
  const stages = stagesOf(staging, method);
  let result!: Result;
  for (;;) {
    const step = stages.next(result);
    if (step.done) return step.value;
    if (!step.value) continue;
    const [problem, own] = staging.callOf(step.value);
    staging.count(step.value, (result = solveSource(problem, own, parseOptions(own), performance.now())));
  }
}

/** Solves a linear problem before it returns, with the checks and the result of `solve`. Bad input throws. */
export function solveSync(model: Model, options?: SolveOptions): ModelResult;
export function solveSync(problem: LinearProblem | Model, options?: SolveOptions): Result;
export function solveSync(problem: LinearProblem | Model, options?: SolveOptions): Result {
  const began = performance.now();
  if (arguments.length > 2) checkArguments('solveSync', arguments, 2);
  const settings = parseOptions(options);
  requireKind('linear', problem, 'solveSync takes a linear problem; use solve for routing', {
    path: 'problem',
  });
  const addReaders = problem instanceof Model ? readersOf(problem) : undefined;
  const { session } = settings;
  session?.enter();
  let result: Result | undefined;
  try {
    if (settings.lazyRows && problem instanceof Model)
      settings.lazyRows = forModel(problem, settings.lazyRows);
    result = solveSource(problem, options, settings, began);
    addReaders?.(result);
    return result;
  } catch (error) {
    throw typed(error);
  } finally {
    session?.leave(result && 'x' in result ? result : undefined);
  }
}
