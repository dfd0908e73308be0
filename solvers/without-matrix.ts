import type { PackedLinearProblem } from '../core/linear/problem.js';
import type { Outcome, SolverContext } from '../core/run/solver.js';

/** The exact answer, with its proof, to an LP whose matrix has no entries; otherwise undefined. */
export function solveWithoutMatrix({ problem, options: { tolerance } }: SolverContext): Outcome | undefined {
  const { objective, lower, upper, rowLower, rowUpper } = problem;
  if (problem.matrix.values.length > 0 || problem.integer || problem.quadratic) return undefined;

  const unmet = rowLower.map((limit, row) => (limit > tolerance ? 1 : rowUpper[row] < -tolerance ? -1 : 0));
  if (unmet.some(Boolean)) return { status: 'infeasible', ray: unmet };

  const improving = objective.map((cost) => Math.sign(problem.sense === 'minimize' ? -cost : cost));
  const target = improving.map((sign, column) => (sign > 0 ? upper[column] : sign < 0 ? lower[column] : 0));
  const ray = improving.map((sign, column) => (Number.isFinite(target[column]) ? 0 : sign));
  const x = target.map((value, column) => {
    if (improving[column] && !ray[column]) return value;
    const nearer = Math.abs(lower[column]) <= Math.abs(upper[column]) ? lower[column] : upper[column];
    return Number.isFinite(nearer) ? nearer : 0;
  });
  return ray.some(Boolean)
    ? { status: 'unbounded', x, ray }
    : { status: 'optimal', x, duals: unmet, vertex: true };
}

/** The problem of finding any feasible point. */
export function withoutObjective(problem: PackedLinearProblem): PackedLinearProblem {
  return {
    ...problem,
    objective: new Float64Array(problem.objective.length),
    offset: 0,
    quadratic: undefined,
  };
}
