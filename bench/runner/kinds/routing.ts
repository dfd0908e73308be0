import { evaluate } from '../../../core/kinds/evaluate.js';
import { completenessTest } from '../../../core/routing/answers.js';
import type { Plan, RoutingProblem } from '../../../core/routing/problem.js';
import type { RoutingEvaluation } from '../../../core/routing/result.js';
import { routesToSvg } from '../../../formats/pictures/svg.js';
import { isFeasible, type RunReply, type RunRequest } from '../request.js';
import { requireSame, type KindMeasures } from './kind.js';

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

function planFigures(
  problem: RoutingProblem,
  plan: RoutingEvaluation,
  { draws, instance, contender }: RunRequest,
): Pick<RunReply, 'objective' | 'plan' | 'svg'> {
  const title = `${instance.name}, ${contender.name}`;
  const stops = plan.routes.flatMap((route) => route.stops);
  const reloads = stops.filter(({ type }) => type === 'reload').length;
  const lateStops = stops.filter(({ late }) => late).length;
  return {
    ...(plan.feasible && { objective: plan.objective }),
    plan: {
      vehicles: plan.routes.length,
      unassigned: plan.unassigned.length,
      ...(reloads > 0 && { reloads }),
      ...(lateStops > 0 && { lateStops }),
    },
    ...(draws && problem.locations && { svg: routesToSvg(problem, plan, { title }) }),
  };
}

export const routingMeasures: KindMeasures<'routing'> = {
  adapt(problem, { vehicles }) {
    if (vehicles !== undefined) problem.minimizeVehicles = true;
  },
  classify: () => ({ kind: 'routing', sense: 'minimize' }),
  tracer(problem) {
    const isComplete = completenessTest(problem);
    return { trace: (plan) => (isComplete(plan) ? [plan.routes.length] : undefined) };
  },
  verify: async (problem, result, request) =>
    planFigures(problem, await verifyPlan(problem, result, isFeasible(result.status)), request),
  verifyPeer: async (problem, { routes }, request) =>
    planFigures(problem, await verifyPlan(problem, { routes }, true), request),
};
