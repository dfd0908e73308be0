import { InputError } from '../core/errors.js';
import type { PackedLinearProblem } from '../core/problem.js';
import { readProblem, type ReadOptions } from '../datasets/read-problem.js';

/** For the measurements that have no meaning for a routing problem. */
export async function readLinear(file: string, options?: ReadOptions): Promise<PackedLinearProblem> {
  const problem = await readProblem(file, options);
  if (problem.kind === 'linear') return problem;
  throw new InputError('expected a linear problem, but this is a routing problem', { file });
}
