/** A linear problem's size and the ranges of its numbers, for people. */
import type { Steps } from '../run/slices.js';
import type { LinearProblem, PackedLinearProblem } from './problem.js';

const ENTRIES_PER_STEP = 100_000;

export function describeSize({ rowLower, objective, matrix, quadratic }: LinearProblem): string {
  const terms = quadratic ? `, ${quadratic.values.length} quadratic terms` : '';
  return `${rowLower.length} rows, ${objective.length} columns, ${matrix.values.length} nonzeros${terms}`;
}

/** The least and the greatest magnitude, leaving out zeros and infinities. */
function* rangeOf(...arrays: Float64Array[]): Steps<string> {
  let [least, most] = [Infinity, 0];
  for (const array of arrays) {
    for (let from = 0; from < array.length; from += ENTRIES_PER_STEP) {
      for (const value of array.subarray(from, from + ENTRIES_PER_STEP)) {
        const size = Math.abs(value);
        if (size === 0 || size === Infinity) continue;
        least = Math.min(least, size);
        most = Math.max(most, size);
      }
      yield;
    }
  }
  return most === 0 ? 'none' : `[${least.toExponential(0)}, ${most.toExponential(0)}]`;
}

function describeIntegers({ integer, lower, upper }: PackedLinearProblem): string {
  let [all, binary] = [0, 0];
  integer?.forEach((flag, column) => {
    all += flag;
    if (lower[column] === 0 && upper[column] === 1) binary += flag;
  });
  return all === 0 ? '' : `; ${all} integer columns, of which ${binary} are binary`;
}

export function* describeProblem(problem: PackedLinearProblem): Steps<string[]> {
  return [
    `${problem.sense} over ${describeSize(problem)}${describeIntegers(problem)}`,
    'Coefficient ranges:',
    `  Matrix      ${yield* rangeOf(problem.matrix.values)}`,
    `  Objective   ${yield* rangeOf(problem.objective)}`,
    ...(problem.quadratic ? [`  Quadratic   ${yield* rangeOf(problem.quadratic.values)}`] : []),
    `  Bounds      ${yield* rangeOf(problem.lower, problem.upper)}`,
    `  Row limits  ${yield* rangeOf(problem.rowLower, problem.rowUpper)}`,
  ];
}
