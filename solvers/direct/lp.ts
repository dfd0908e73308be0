/** An LP by simplex, or a QP by the active-set method. A verdict needs the same certificate as any solver's. */
import { pairIsOptimal } from '../../core/linear/criteria.js';
import { gapFrom } from '../../core/linear/store.js';
import { settingsWithin } from '../exact/settings.js';
import { LP } from '../exact/tuning.js';
import { NAME, type Work } from './work.js';

function decideOptimum({ engine, store, settings: { tolerance, gap } }: Work): void {
  const primal = engine.checkPoint(tolerance);
  if (primal.worst || !Number.isFinite(primal.objective)) return;
  const point = store.verified(engine.x(), primal, NAME);
  store.keep(point);
  const dual = engine.checkDuals();
  const { bound, relaxedBound } = dual;
  if (bound === undefined || !pairIsOptimal(primal, dual, tolerance, false, point.origin)) return;
  const distance = Math.min(gapFrom(point, bound), gapFrom(point, relaxedBound!));
  if (!(distance <= Math.max(gap, tolerance)) || store.refutes(point.objective)) return;
  const [duals, reducedCosts, basis] = [engine.duals(), engine.reducedCosts(), engine.basis()];
  store.decide({ status: 'optimal', point, bound, duals, reducedCosts, vertex: true, basis });
}

/** Simplex can cycle on a problem that it fails on. */
export function mostPivots({ store: { problem } }: Work): number {
  return (
    LP.retryPivots.least + LP.retryPivots.perRowOrColumn * (problem.lower.length + problem.rowLower.length)
  );
}

/** Returns whether the objective seems to have no end. */
export function solveLp(work: Work): boolean {
  const { engine, store, settings, record } = work;
  for (const tolerance of [settings.tolerance, 0]) {
    const left = settings.iterationLimit - record.iterations;
    const { status, iterations } = engine.solveLp(
      settingsWithin(settings, tolerance).primalTolerance!,
      Math.min(left, mostPivots(work)),
    );
    record.iterations += iterations;
    if (status === 'unbounded') return true;
    if (status === 'optimal') decideOptimum(work);
    if (status === 'infeasible' && !store.best && engine.checkDualRay())
      store.decide({ status, solver: NAME });
    if (store.verdict) break;
    if (record.iterations >= settings.iterationLimit) {
      record.stopReason = 'iteration-limit';
      break;
    }
  }
  return false;
}
