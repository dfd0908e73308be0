import { describeViolation, openValidated } from '../../../core/linear/checker.js';
import { pairIsOptimal } from '../../../core/linear/criteria.js';
import { nonzerosOf, type LinearSolution, type PackedLinearProblem } from '../../../core/linear/problem.js';
import { readOffer } from '../../../core/linear/solution.js';
import type { Status } from '../../../core/run/result.js';
import { parseSolAnswer } from '../../../formats/sol/point.js';
import type { Contender } from '../contender.js';
import { requireSame, type KindMeasures } from './kind.js';

/** Checks a point by the criteria that its run asked for, with `duals` if they are to prove it. Resolves to the objective. */
export async function verifyPoint(
  given: PackedLinearProblem,
  { x, duals, objective }: { x: Float64Array; duals?: Float64Array; objective?: number },
  { tolerance, pdlp }: Contender,
): Promise<number> {
  const byNorm = pdlp?.residuals === 'norm' && duals !== undefined;
  const { problem, checker } = await openValidated(given);
  try {
    const primal = await checker.point(x, tolerance);
    if (primal.worst && !byNorm) {
      throw new Error(`the answer fails its check: ${describeViolation(problem, primal.worst)}`);
    }
    requireSame(primal.objective, objective);
    const dual = byNorm && primal.worst && (await checker.duals(x, duals, new Float64Array(x.length)));
    if (dual && !pairIsOptimal(primal, dual, tolerance, true)) {
      throw new Error('the answer fails its check: it misses the norm criteria');
    }
    return primal.objective;
  } finally {
    checker.close();
  }
}

/** Fixed MPS allows blanks in a name, which other solvers write as underscores. */
function withOurNames({ variableNames = [] }: PackedLinearProblem, solution: LinearSolution): LinearSolution {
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

/** The first that matches counts. */
const VERDICTS: [RegExp, Status][] = [
  [/^(primal )?infeasible or unbounded/i, 'infeasible-or-unbounded'],
  [/^(infeasible(?! \(intermediate)|integer (infeasible|empty))/i, 'infeasible'],
  [/^unbounded/i, 'unbounded'],
  [/^(integer )?optimal/i, 'optimal'],
];

export const linearMeasures: KindMeasures<'linear'> = {
  classify: ({ integer, sense }) => ({ kind: integer ? 'mip' : 'lp', sense }),
  tracer: () => ({ trace: () => [] }),
  verify: async (problem, result, { contender }) => ({
    objective: 'x' in result ? await verifyPoint(problem, result, contender) : undefined,
    bound: result.bound,
    nonzeros: nonzerosOf(problem),
  }),
  async verifyPeer(problem, solution, { contender }) {
    const x = readOffer(problem, withOurNames(problem, solution));
    return { objective: await verifyPoint(problem, { x }, contender) };
  },
  readPeerSol(text, problem) {
    const { status = '', solution } = parseSolAnswer(text, problem);
    const verdict = VERDICTS.find(([words]) => words.test(status))?.[1];
    if (verdict && verdict !== 'optimal') return { status: verdict };
    return solution ? { status: verdict ?? 'feasible', solution } : { status: 'no-solution' };
  },
};
