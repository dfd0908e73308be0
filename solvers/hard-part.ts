import type { PackedLinearProblem } from '../core/linear/problem.js';

/** What a point must meet. It has no objective, and the soft rows have no limits. */
export function hardPartOf(problem: PackedLinearProblem): PackedLinearProblem {
  const [rowLower, rowUpper] = [problem.rowLower.slice(), problem.rowUpper.slice()];
  for (const part of problem.logic ?? []) {
    if (part.type === 'soft') [rowLower[part.row], rowUpper[part.row]] = [-Infinity, Infinity];
  }
  return {
    ...problem,
    sense: 'minimize',
    objective: new Float64Array(problem.objective.length),
    offset: 0,
    quadratic: undefined,
    rowLower,
    rowUpper,
    logic: problem.logic?.filter(({ type }) => type !== 'soft'),
    nextObjectives: undefined,
    slack: undefined,
  };
}
