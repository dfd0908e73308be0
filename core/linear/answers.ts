/** How points are ranked, copied and merged into a result. */
import { copyNow } from '../platform/copy.js';
import type { Rank } from '../run/rank.js';
import type { Progress } from '../run/result.js';
import { relativeGap } from './criteria.js';
import type { LinearProblem } from './problem.js';
import type { Incumbent, Result, VerifiedPoint } from './result.js';

type Directed = Pick<LinearProblem, 'sense'>;

/** The factor that turns the objective into one to minimize. */
export function signOf({ sense }: Directed): number {
  return sense === 'maximize' ? -1 : 1;
}

/** Of an objective or a bound. */
export function rankOfValue(problem: Directed, value: number): Rank {
  return [0, 0, signOf(problem) * value];
}

/** Only the first three of ranked objectives count. */
export function rankOfPoint(
  problem: LinearProblem,
  { objective, objectives }: Pick<Incumbent, 'objective' | 'objectives'>,
): Rank {
  if (!objectives) return rankOfValue(problem, objective);
  const [first, second = 0, third = 0] = signedValuesOf(problem, objectives);
  return [first, second, third];
}

/** Each is one to minimize. */
export function signedValuesOf(problem: LinearProblem, objectives: number[]): number[] {
  return [problem, ...(problem.nextObjectives ?? [])].map((goal, rank) => signOf(goal) * objectives[rank]);
}

export function copyOfPoint({ objective, seconds, solver, x, objectives }: Incumbent): Incumbent {
  const copy: Incumbent = { objective, seconds, solver, x: copyNow(x, new Float64Array(x.length)) };
  if (objectives) copy.objectives = [...objectives];
  return copy;
}

export function copyOfVerified(point: VerifiedPoint): VerifiedPoint {
  const { maxViolation, sign, missed } = point;
  const copy: VerifiedPoint = Object.assign(copyOfPoint(point), { maxViolation, sign });
  if (missed) copy.missed = missed.map((miss) => ({ ...miss }));
  return copy;
}

/** A result that has duals or a ray behind it keeps what it says, and so does one that was solved in stages to its end. */
export function withPoint(result: Result, best: VerifiedPoint, gap: number): Result {
  if ('duals' in result || (result.status === 'optimal' && (result.objectives ?? result.alternatives)))
    return result;
  if (result.status === 'unbounded' || result.status === 'infeasible-or-unbounded')
    return { ...result, status: 'unbounded' };
  const { stopReason, device, warnings, stats, worker } = result;
  const { objective, maxViolation, x, solver, sign, objectives, missed } = best;
  const proved = result.bound ?? (result.status === 'optimal' ? result.objective : undefined);
  const isPassed = proved !== undefined && sign * objective < sign * proved;
  // A point may pass a bound by the gap; beyond that it refutes it.
  const bound = !isPassed ? proved : relativeGap(objective, proved) <= gap ? objective : undefined;
  const reached = bound === undefined ? undefined : { bound, gap: relativeGap(objective, bound) };
  const status =
    result.status === 'optimal' && reached && reached.gap <= Math.max(gap, result.gap ?? 0)
      ? 'optimal'
      : 'feasible';
  return {
    status,
    objective,
    ...reached,
    maxViolation,
    stopReason,
    solver,
    device,
    warnings,
    stats,
    ...(worker && { worker }),
    ...(objectives && { objectives }),
    ...(missed && { missed }),
    x,
  };
}

/** A part's progress, as that of the whole run. `bound` must hold for the whole problem. */
export function progressOfWhole(
  { solver, iterations, nodes }: Progress,
  { best, seconds }: { best?: Incumbent; seconds: number },
  bound?: number,
): Progress {
  return {
    ...{ seconds, solver, iterations },
    ...(nodes !== undefined && { nodes }),
    ...(best && { objective: best.objective }),
    ...(bound !== undefined && { bound, ...(best && { gap: relativeGap(best.objective, bound) }) }),
  };
}
