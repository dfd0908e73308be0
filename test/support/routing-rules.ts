/** Judges solves under the rules for fleets by the exact method and the checker, on any device. */
import { evaluate, type RoutingResult } from '../../index.js';
import { checkPlan } from './routing-rules-checker.js';
import { Candidate, costTogether, type Optimum } from './routing-rules-optimum.js';
import type { Case, Feature } from './routing-rules-problems.js';
import { compareRanks } from './routing-rules-route.js';

export { checkPlan } from './routing-rules-checker.js';
export { optimumUnderRules } from './routing-rules-optimum.js';
export {
  caseWithRules,
  COMPANY,
  overcommitted,
  RULES,
  type Case,
  type Feature,
} from './routing-rules-problems.js';

export interface Verdict {
  /** What is untrue. There must be nothing. */
  faults: string[];
  isOptimum: boolean;
  isProved: boolean;
  /** It leaves out more required work than it must. */
  leavesOut: boolean;
  /** Its routes could be timed more cheaply. */
  isMistimed: boolean;
}

/** With these the exact method's schedules are valid, but a result may have a better one. */
const INEXACT: Feature[] = ['durations', 'before', 'together'];

const NO_PROOF = /^(no-room|not-worth-it|priority|relation|max-trips|time-limit)$/;

function untrueReasons({ unassigned }: RoutingResult, { isServable }: Optimum): string[] {
  return unassigned
    .filter(
      ({ id, reason, message }) =>
        !NO_PROOF.test(reason) && !message.startsWith('on a route of its own') && isServable(id),
    )
    .map(({ id, reason, message }) => `${id} can be served, despite '${reason}': ${message}`);
}

export async function judge(given: Case, result: RoutingResult, optimum: Optimum): Promise<Verdict> {
  const { problem, features } = given;
  const checked = checkPlan(given, result);
  if (typeof checked === 'string')
    return { faults: [checked], isOptimum: false, isProved: false, leavesOut: false, isMistimed: false };
  const { rank, unserved, courses } = checked;
  const shortfall = compareRanks(rank, optimum.rank);
  const isExact = !features.some((it) => INEXACT.includes(it));
  const evaluation = await evaluate(problem, result);
  const claims = {
    [`it beats the exact method: ${rank} against ${optimum.rank}`]: shortfall < 0 && isExact,
    [`optimal is false: ${rank} against ${optimum.rank}`]: result.status === 'optimal' && shortfall > 0,
    'infeasible is false': result.status === 'infeasible' && optimum.unserved === 0,
    [`${result.status} with ${unserved} unserved`]:
      /^(optimal|feasible)$/.test(result.status) !== (unserved === 0),
    [`evaluate gives ${evaluation.objective}, not ${result.objective}`]:
      Math.abs(evaluation.objective - result.objective) > 1e-4,
  };
  const longest = Math.max(0, ...result.routes.map(({ duration }) => duration));
  const paid = result.routes.reduce((sum, { cost }) => sum + cost, (problem.balanceCost ?? 0) * longest);
  return {
    faults: [
      ...Object.keys(claims).filter((claim) => claims[claim]),
      ...evaluation.violations
        .filter(({ kind }) => kind !== 'unserved')
        .map(({ message }) => `evaluate: ${message}`),
      ...result.warnings.filter((warning) => /check|fail|all the same/.test(warning)),
      ...untrueReasons(result, optimum),
    ],
    isOptimum: shortfall <= 0,
    isProved: result.status === 'optimal' || result.status === 'infeasible',
    leavesOut: compareRanks(rank.slice(0, -2), optimum.rank) > 0,
    isMistimed:
      paid >
      0.01 +
        costTogether(
          problem,
          courses.map((course) => new Candidate(problem, course)),
        ),
  };
}
