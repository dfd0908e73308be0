/** Solves a linear problem on the caller's own thread, with no worker, portfolio or timer. */
import { Stopped } from '../../core/input/errors.js';
import { printable } from '../../core/input/printable.js';
import { nonconvexError } from '../../core/linear/convexity.js';
import { describeHugeLimits } from '../../core/linear/describe.js';
import { validateNames, withoutHugeLimits } from '../../core/linear/pack.js';
import { nonzerosOf, type PackedLinearProblem } from '../../core/linear/problem.js';
import type { Incumbent, Result } from '../../core/linear/result.js';
import type { LinearRunState } from '../../core/linear/state.js';
import { PointStore } from '../../core/linear/store.js';
import { summarize } from '../../core/linear/summary.js';
import type { DirectCalls } from '../../core/platform/direct-calls.js';
import type { Settings } from '../../core/run/options.js';
import type { Session } from '../../core/run/session.js';
import { atOnce } from '../../core/run/slices.js';
import type { SolverRecord } from '../../core/run/summary.js';
import { wholeBox } from '../exact/boxes.js';
import { DirectEngine } from './engine.js';
import { solveLp } from './lp.js';
import { solveMip } from './mip.js';
import { KEPT_SIZE } from './tuning.js';
import { decideUnbounded } from './unbounded.js';
import { NAME, offer, type Work } from './work.js';

export interface Attempt {
  /** If its `stopReason` is not `finished`, other solvers may yet get further. */
  result: Result;
  incumbents: Incumbent[];
}

/** On the clock of `performance.now()`. */
interface Times {
  began: number;
  deadline: number;
  isBrief?: boolean;
}

const SOLVER = { name: NAME };
const shared: Pick<Session, 'kept'> = {};

/** The active-set method keeps a dense factor, so a quadratic objective also counts the square of its variables. */
export function sizeOf(problem: PackedLinearProblem): number {
  const { length: columns } = problem.objective;
  return nonzerosOf(problem) + problem.rowLower.length + columns + (problem.quadratic ? columns ** 2 / 2 : 0);
}

function hasFractionalBounds({ integer, lower, upper }: PackedLinearProblem): boolean {
  for (let column = 0; integer && column < integer.length; column++) {
    if (integer[column] && (lower[column] % 1 || upper[column] % 1)) return true;
  }
  return false;
}

function solveLoaded(work: Work): boolean {
  const { engine, store, settings } = work;
  if (!store.problem.integer) return solveLp(work);
  if (hasFractionalBounds(store.problem)) {
    const { crossedColumn } = engine.load({
      ...store.problem,
      ...wholeBox(store.problem, settings.tolerance),
    });
    if (crossedColumn >= 0) return (store.decide({ status: 'infeasible', solver: NAME }), false);
  }
  return solveMip(work);
}

function attemptOn(
  engine: DirectEngine,
  state: LinearRunState,
  settings: Settings,
  { began, isBrief }: Times,
): Attempt {
  const [incumbents, warnings]: [Incumbent[], string[]] = [[], state.warnings.map(printable)];
  const seconds = (): number => (performance.now() - began) / 1000;
  const warn = (message: string): void => void warnings.push(printable(message));
  let { problem } = state;
  let found = engine.load(problem, settings.session !== undefined);
  atOnce(validateNames(problem));
  if (found.hugeLimits) {
    warn(describeHugeLimits(problem));
    found = engine.load((problem = withoutHugeLimits(problem)));
  }
  // An engine that has kept its factors has the same Q, which has passed.
  const atFault = problem.quadratic && !found.isKept ? engine.nonconvexVariables() : [];
  if (atFault.length > 0) throw nonconvexError(problem, atFault);
  const improved = (incumbent: Incumbent): void => void incumbents.push(incumbent);
  const store = new PointStore(problem, settings, { seconds, improved, warn, decided() {}, faulted() {} });
  const record: SolverRecord = { solver: SOLVER, facts: problem.integer ? { nodes: 0 } : {}, iterations: 0 };
  const work = { engine, store, settings, record, isBrief };
  const validationSeconds = seconds();

  let interruption: 'time-limit' | undefined;
  try {
    if (!state.decideIfCrossed(store, found)) {
      const { start } = state;
      if (start) state.warnOfStart(store, offer(work, 'start', start.x));
      if (start?.basis && !found.isKept) engine.setBasis(start.basis);
      if (solveLoaded(work)) decideUnbounded(work, solveLoaded);
    }
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    interruption = 'time-limit';
  }
  record.stopReason ??= 'numerical-trouble';
  const end = { runners: [record], interruption, warnings, validationSeconds, seconds: seconds() };
  return { result: summarize(store, end), incumbents };
}

/** Bad input throws. It calls none of the caller's code, so no other solve can come between its steps. */
export function attempt(
  calls: DirectCalls,
  state: LinearRunState,
  settings: Settings,
  times: Times,
): Attempt {
  const { session } = settings;
  const isKept = session || sizeOf(state.problem) <= KEPT_SIZE;
  const holder: typeof shared = session ?? (isKept ? shared : {});
  if (!(holder.kept as DirectEngine | undefined)?.renew()) holder.kept = new DirectEngine(calls);
  const engine = holder.kept as DirectEngine;
  engine.deadline = times.deadline;
  try {
    return attemptOn(engine, state, settings, times);
  } finally {
    if (!isKept) engine.close();
  }
}
