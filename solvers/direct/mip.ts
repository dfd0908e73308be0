/**
 * A MIP by branch and cut. Without presolve its bounds are safe from rounding error, so they need no second opinion.
 * Presolve runs only where the guards would ask for none either: on sound numbers, once there is an incumbent.
 */
import { Stopped } from '../../core/input/errors.js';
import { signOf } from '../../core/linear/answers.js';
import { branchAndCut, solveRoot, type Search } from '../branch-and-cut/search.js';
import type { Report } from '../branch-and-cut/session.js';
import { BATCH } from '../branch-and-cut/tuning.js';
import { Conditioning, conditioningOf } from '../exact/conditioning.js';
import { settingsWithin } from '../exact/settings.js';
import { PLAIN_SEARCH } from './tuning.js';
import { NAME, offer, type Work } from './work.js';

function* stepsOf(
  { engine, store, settings, isBrief }: Work,
  isSound: boolean,
): Generator<unknown, void, Report> {
  const lastNode = settings.iterationLimit;
  const search: Search = {
    session: engine,
    batch: () => ({ threads: 1, work: BATCH.work, ms: Infinity, lastNode }),
    presolves: false,
    isForPoints: false,
  };
  yield engine.presolve(false);
  if (store.best) yield engine.adopt(store.best.x);
  if ((yield* solveRoot(search)).state === 'unknown' && !store.problem.switches) return;
  yield engine.searchTree({ work: PLAIN_SEARCH.work, lastNode });
  if (isBrief) throw new Stopped();
  yield* branchAndCut({ ...search, presolves: isSound && store.best !== undefined });
}

/** Returns false if the root's LP has no answer. */
function search(work: Work, conditioning: Conditioning): boolean {
  const { engine, settings, record } = work;
  const steps = stepsOf(work, conditioning === Conditioning.Sound);
  const earlier = record.iterations;
  let report: Report | undefined;
  try {
    for (let step = steps.next(); !step.done; step = steps.next(report)) {
      report = step.value as Report;
      record.facts.nodes = record.iterations = earlier + report.nodes;
      if (report.hasNewPoint && engine.readPoint()) offer(work, NAME);
      if (report.state === 'closed' || report.seemsEndless) return true;
      if (record.iterations >= settings.iterationLimit && (report.nodes > 0 || report.state === 'open')) {
        record.stopReason = 'iteration-limit';
        return true;
      }
    }
    return false;
  } finally {
    // A step that was stopped may have found a point.
    if (engine.readPoint()) offer(work, NAME);
    if (report && conditioning < Conditioning.Extreme) claim(work, report);
  }
}

function claim({ store }: Work, { state, bound }: Report): void {
  const value = signOf(store.problem) * bound;
  if (state === 'closed' && bound === Infinity && !store.best)
    store.decide({ status: 'infeasible', solver: NAME });
  else if (Number.isFinite(value) && !store.refutes(value))
    store.addBound({ value, solver: NAME, checked: false });
}

/** Returns whether the objective may have no end. */
export function solveMip(work: Work): boolean {
  const { engine, store, settings, record } = work;
  const conditioning = conditioningOf(store.problem);
  const { mipTolerance, relativeGap, absoluteGap } = settingsWithin(
    settings,
    settings.tolerance,
    store.problem,
  );
  engine.openTree(mipTolerance!, relativeGap!, absoluteGap!, settings.seed);
  if (!search(work, conditioning)) return true;
  // The tree knows nothing of the origin that the gap is measured from.
  if (!store.verdict && store.best?.origin && !store.problem.quadratic && !record.stopReason) {
    engine.openTree(mipTolerance!, 0, absoluteGap!, settings.seed);
    search(work, conditioning);
  }
  return false;
}
