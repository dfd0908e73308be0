import { openChecker } from '../core/checker.js';
import { packProblem, validateNames } from '../core/pack.js';
import type { PackedLinearProblem } from '../core/problem.js';

/** Packs a problem before it returns, then puts it through the checks that `solve` makes. */
export async function validProblem(given: unknown, borrow: boolean): Promise<PackedLinearProblem> {
  const problem = packProblem(given, borrow);
  const checker = openChecker(problem);
  try {
    await Promise.all([checker.validate(), validateNames(problem)]);
  } finally {
    checker.close();
  }
  return problem;
}
