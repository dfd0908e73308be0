/** What another solver answered, as a measurement. */
import type { PackedLinearProblem, Solution } from '../core/problem.js';
import type { Status } from '../core/result.js';
import type { Plan, RoutingProblem } from '../core/routing/problem.js';
import { readOffer } from '../core/solution.js';
import type { Measurement } from './results.js';
import { natureOf, planFigures, type RunReply, type RunRequest } from './run-parts.js';
import { verifyPlan, verifyPoint } from './verify.js';

export interface PeerAnswer {
  /** As it claims. */
  status: Status;
  solution?: Solution;
}

/** Fixed MPS allows blanks in a name, which other solvers write as underscores. */
function withOurNames({ variableNames = [] }: PackedLinearProblem, solution: Solution): Solution {
  if (!('values' in solution)) return solution;
  const known = new Set(variableNames);
  const ours = new Map(
    variableNames.filter((name) => name.includes(' ')).map((name) => [name.replaceAll(' ', '_'), name]),
  );
  const named = Object.entries(solution.values).map(
    ([name, value]) => [known.has(name) ? name : (ours.get(name) ?? name), value] as const,
  );
  return { ...solution, values: Object.fromEntries(named) };
}

/** `earlier` has the incumbents that it told of before the end, at `solveSeconds`. */
export async function judgePeer(
  problem: PackedLinearProblem | RoutingProblem,
  request: RunRequest,
  { status, solution }: PeerAnswer,
  solveSeconds: number,
  earlier: Measurement['incumbents'] = [],
): Promise<Omit<RunReply, 'afterSeconds'>> {
  const measured = { status, ...natureOf(problem), solveSeconds, incumbents: [] };
  if (!solution) return measured;
  if (problem.kind === 'routing') {
    const plan = await verifyPlan(problem, { routes: (solution as Plan).routes }, true);
    const incumbents: Measurement['incumbents'] = [[solveSeconds, plan.objective, plan.routes.length]];
    return { ...measured, ...planFigures(problem, plan, request), incumbents };
  }
  const objective = await verifyPoint(
    problem,
    { x: readOffer(problem, withOurNames(problem, solution)) },
    request.contender,
  );
  return { ...measured, objective, incumbents: [...earlier, [solveSeconds, objective]] };
}
