/** Checks an answer again, by the criteria that its run asked for. One that fails throws. */
import { describeViolation, openValidated } from '../core/checker.js';
import { evaluate } from '../core/evaluate.js';
import type { PackedLinearProblem } from '../core/problem.js';
import { pairIsOptimal } from '../core/criteria.js';
import type { Plan, RoutingProblem } from '../core/routing/problem.js';
import type { RoutingEvaluation } from '../core/routing/evaluate.js';
import type { Contender } from './contender.js';

export interface Point {
  x: Float64Array;
  objective?: number;
  /** Given if they are to prove the point optimal. */
  duals?: Float64Array;
}

function requireSame(found: number, claimed = found, accuracy = 1e-9): void {
  if (Math.abs(found - claimed) <= accuracy * Math.max(1, Math.abs(found))) return;
  throw new Error(`the answer fails its check: its objective is ${found}, not ${claimed}`);
}

/** Resolves to the objective. */
export async function verifyPoint(
  given: PackedLinearProblem,
  point: Point,
  contender: Contender,
): Promise<number> {
  const { tolerance, pdlp } = contender;
  const { x, duals } = point;
  const byNorm = pdlp?.residuals === 'norm' && duals !== undefined;
  const { problem, checker } = await openValidated(given);
  try {
    const primal = await checker.point(x, tolerance);
    if (primal.worst && !byNorm) {
      throw new Error(`the answer fails its check: ${describeViolation(problem, primal.worst)}`);
    }
    requireSame(primal.objective, point.objective);
    const dual = byNorm && primal.worst && (await checker.duals(x, duals, new Float64Array(x.length)));
    if (dual && !pairIsOptimal(primal, dual, tolerance, true)) {
      throw new Error('the answer fails its check: it misses the norm criteria');
    }
    return primal.objective;
  } finally {
    checker.close();
  }
}

/** Unless it is `whole`, a plan may leave required jobs out. */
export async function verifyPlan(
  problem: RoutingProblem,
  plan: Plan & { objective?: number },
  whole: boolean,
): Promise<RoutingEvaluation> {
  const evaluation = await evaluate(problem, plan);
  const broken = evaluation.violations.find(({ kind }) => kind !== 'unserved' || whole);
  if (broken) throw new Error(`the answer fails its check: ${broken.message}`);
  requireSame(evaluation.objective, plan.objective);
  return evaluation;
}
