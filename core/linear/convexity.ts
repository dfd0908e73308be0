/** Refuses a quadratic objective that curves the wrong way. native/lp/check/convexity.h states the test. */
import { InputError, Stopped } from '../input/errors.js';
import type { NativeResources } from '../platform/compute.js';
import { onAbort } from '../run/waiting.js';
import { withChecker } from './checker.js';
import { describeNonconvexity } from './describe.js';
import { isDerived } from './pack.js';
import type { PackedLinearProblem } from './problem.js';

/** By their values, the matrices that have passed. The stages of a solve share theirs, and nothing changes it. */
const passed = new WeakSet<Float64Array>();

export function nonconvexError(problem: PackedLinearProblem, columns: number[]): InputError {
  return new InputError(describeNonconvexity(problem, columns), { path: 'quadratic' });
}

/** The problem must be valid otherwise. Resolves to false if the signal cuts the test short. */
export async function requireConvex(
  problem: PackedLinearProblem,
  { resources, threads, signal }: { resources: NativeResources; threads: number; signal?: AbortSignal },
): Promise<boolean> {
  const { values } = problem.quadratic!;
  if (isDerived(problem) && passed.has(values)) return true;
  const columns = await withChecker(problem, (checker) => {
    checker.useThreads(resources, threads);
    const found = checker.nonconvexVariables();
    return found.finally(onAbort(signal, () => checker.interrupt()));
  }).catch((error: unknown) => {
    if (!(error instanceof Stopped)) throw error;
  });
  if (!columns) return false;
  if (columns.length > 0) throw nonconvexError(problem, columns);
  passed.add(values);
  return true;
}
