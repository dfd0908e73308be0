import { printable } from '../input/printable.js';
import { inSlices } from '../run/slices.js';
import { checkPlan } from './check.js';
import { compile } from './compile.js';
import { screening } from './screening.js';
import { readPlan } from './plan.js';
import { unassignedOf } from './reasons.js';
import type { RoutingEvaluation } from './result.js';

export async function evaluatePlan(problem: unknown, plan: unknown): Promise<RoutingEvaluation> {
  // Nothing outlives this call, so the matrices need no copy.
  const { instance } = compile(problem, true);
  const read = readPlan(instance, plan);
  const { objective, routes, skipped, violations: broken } = checkPlan(instance, read.itineraries);
  const unserved = skipped
    .map((task) => instance.tasks[task])
    .filter(({ prize }) => prize === undefined)
    .map(({ id }) => ({
      kind: 'unserved' as const,
      job: id,
      amount: 1,
      message: `'${printable(String(id))}' is not served`,
    }));
  const faults = [...read.violations, ...broken, ...unserved];
  const unlocked = new Set(broken.filter(({ kind }) => kind === 'locked').map(({ vehicle }) => vehicle));
  const violations = [
    ...faults,
    ...instance.allowedViolations.filter(({ vehicle }) => !unlocked.has(vehicle)),
  ];
  await inSlices(screening(instance, skipped));
  const unassigned = await inSlices(unassignedOf(instance, skipped));
  return { feasible: faults.length === 0, objective, violations, routes, unassigned };
}
