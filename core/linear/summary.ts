import { summarizeRun, type RunEnd } from '../run/summary.js';
import type { Result } from './result.js';
import type { PointStore } from './store.js';
import { remember } from './warm-start.js';

/** A run's result, from what its store knows and what its solvers have said. */
export function summarize(store: PointStore, end: RunEnd): Result {
  const { verdict } = store;
  const point = verdict?.status === 'optimal' ? verdict.point : store.best;
  const author = verdict && verdict.status !== 'optimal' ? verdict.solver : point?.solver;
  const lastIterate = end.runners.map(({ facts }) => facts.lastIterate).find(Boolean);
  const common = {
    ...summarizeRun(end, verdict !== undefined, author),
    ...(!verdict && lastIterate && { lastIterate }),
  };

  if (verdict && verdict.status !== 'optimal') return { status: verdict.status, ...common };
  const bound = verdict?.bound ?? store.bound?.value;
  if (!point) return { status: 'no-solution', ...(bound !== undefined && { bound }), ...common };
  const primalWeight = end.runners.find(({ facts }) => facts.primalWeight)?.facts.primalWeight;
  remember(point.x, store.problem, store.problem.quadratic ? undefined : verdict?.basis, primalWeight);
  return {
    status: verdict ? 'optimal' : 'feasible',
    objective: point.objective,
    ...(bound !== undefined && store.boundBeside(point.objective, bound)),
    maxViolation: point.maxViolation,
    ...(verdict && !store.problem.integer && !store.problem.quadratic && { vertex: verdict.vertex ?? false }),
    ...common,
    x: point.x,
    ...(verdict?.duals && { duals: verdict.duals, reducedCosts: verdict.reducedCosts }),
  };
}
