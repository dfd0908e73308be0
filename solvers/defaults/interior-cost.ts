/** What a solve by the interior point costs, in PDLP's iterations on the CPU. */
import { nonzerosOf, type PackedLinearProblem } from '../../core/linear/problem.js';
import type { Cost } from '../interior-point/session.js';
import { INTERIOR_COST } from './tuning.js';

/** In nonzeros. */
function stepCost(problem: PackedLinearProblem): number {
  const { fixed, perLine } = INTERIOR_COST.pdlp;
  return fixed + nonzerosOf(problem) + perLine * (problem.objective.length + problem.rowLower.length);
}

export function interiorCost(problem: PackedLinearProblem, { work, entries }: Cost): number {
  const { steps, perMultiplication, perEntry } = INTERIOR_COST;
  return (steps * (perMultiplication * work + perEntry * entries)) / stepCost(problem);
}

/** The multiplications of a factorization, if all of them together may cost this many iterations. */
export function mostFactorWork(problem: PackedLinearProblem, iterations: number): number {
  return (iterations * stepCost(problem)) / INTERIOR_COST.steps / INTERIOR_COST.perMultiplication;
}
