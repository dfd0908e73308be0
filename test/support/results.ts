import { expect } from 'vitest';
import { defineSolver, type LinearProblem, type Result, type SolvedResult } from '../../index.js';

export function optimal(result: Result): SolvedResult {
  expect({ status: result.status, stopReason: result.stopReason }).toEqual({
    status: 'optimal',
    stopReason: 'finished',
  });
  return result as SolvedResult;
}

export function expectNear(actual: ArrayLike<number> | undefined, expected: number[], digits = 4) {
  expect(Array.from(actual ?? [])).toEqual(expected.map((value) => expect.closeTo(value, digits)));
}

export function relativeError(actual: number, expected: number) {
  return Math.abs(actual - expected) / Math.max(1, Math.abs(expected));
}

/** The largest violation of a row or bound, relative to its limit; computed apart from the product's check. */
export function worstViolation({ matrix, rowLower, rowUpper, lower, upper }: LinearProblem, x: Float64Array) {
  const miss = (value: number, low: number, high: number) =>
    value < low ? relativeError(value, low) : value > high ? relativeError(value, high) : 0;
  let worst = x.reduce((most, value, column) => Math.max(most, miss(value, lower[column], upper[column])), 0);
  for (let row = 0; row < rowLower.length; row++) {
    let activity = 0;
    for (let k = matrix.rowStart[row]; k < matrix.rowStart[row + 1]; k++) {
      activity += matrix.values[k] * x[matrix.columns[k]];
    }
    worst = Math.max(worst, miss(activity, rowLower[row], rowUpper[row]));
  }
  return worst;
}

export function aborted(signal: AbortSignal) {
  return new Promise<void>((resolve) =>
    signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve()),
  );
}

/** A solver that does nothing until the run ends. */
export const idle = defineSolver({ name: 'idle', run: ({ signal }) => aborted(signal) });
