/** Follows one of our solves, and checks its answer again. */
import type { PackedLinearProblem } from '../core/problem.js';
import type { AnyIncumbent, AnyResult } from '../core/result.js';
import type { RoutingProblem } from '../core/routing/problem.js';
import type { AnyRun } from '../core/run.js';
import type { Measurement } from './results.js';
import { isFeasible, natureOf, planFigures, type RunReply, type RunRequest } from './run-parts.js';
import { verifyPlan, verifyPoint } from './verify.js';

type Read = PackedLinearProblem | RoutingProblem;

/** Adds each feasible incumbent to the list. */
function tracing(problem: Read, list: Measurement['incumbents']): (incumbent: AnyIncumbent) => void {
  const tasks = problem.kind === 'routing' ? [...(problem.jobs ?? []), ...(problem.shipments ?? [])] : [];
  const optional = new Set(tasks.filter(({ prize }) => prize !== undefined).map(({ id }) => id));
  return (incumbent) => {
    const found: [number, number] = [Number(incumbent.seconds.toFixed(6)), incumbent.objective];
    if (!('routes' in incumbent)) list.push(found);
    else if (incumbent.unassigned.every(({ id }) => optional.has(id)))
      list.push([...found, incumbent.routes.length]);
  };
}

async function verified(problem: Read, result: AnyResult, request: RunRequest): Promise<Partial<RunReply>> {
  if (problem.kind === 'linear') {
    const objective = 'x' in result ? await verifyPoint(problem, result, request.contender) : undefined;
    return {
      objective,
      bound: 'bound' in result ? result.bound : undefined,
      nonzeros: problem.matrix.values.length,
    };
  }
  if (!('routes' in result)) throw new Error('the result has no routes');
  return planFigures(problem, await verifyPlan(problem, result, isFeasible(result.status)), request);
}

/** `onEnd` is called between the solve and the check. */
export async function measure(
  problem: Read,
  run: AnyRun,
  request: RunRequest,
  onEnd?: () => Promise<void>,
): Promise<Measurement & { svg?: string }> {
  const incumbents: Measurement['incumbents'] = [];
  const result = await run.on('incumbent', tracing(problem, incumbents));
  await onEnd?.();

  const { status, stopReason, solver, device, warnings, stats, worker } = result;
  const checked = await verified(problem, result, request);
  // A point that meets only the norm criteria is a result without having been an incumbent.
  if (checked.objective !== undefined && checked.objective !== incumbents.at(-1)?.[1]) {
    incumbents.push([stats.setupSeconds + stats.solveSeconds, checked.objective]);
  }
  return {
    status,
    ...natureOf(problem),
    ...checked,
    ...{ stopReason, solver, device, warnings, stats, incumbents },
    ...(worker && { worker }),
    solveSeconds: stats.solveSeconds,
  };
}
