/** Sums of terms, and how far one may miss its limits. */
import type { PackedLinearProblem } from '../linear/problem.js';
import type { Condition, LinearTerms } from './types.js';

export function valueOf({ columns, values, constant = 0 }: LinearTerms, x: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < columns.length; k++) sum += values[k] * x[columns[k]];
  return sum + constant;
}

export function costOf(
  { objective, offset, quadratic }: Pick<PackedLinearProblem, 'objective' | 'offset' | 'quadratic'>,
  x: Float64Array,
): number {
  let total = objective.reduce((sum, cost, column) => (cost === 0 ? sum : sum + cost * x[column]), 0);
  for (let row = 0; quadratic && row < objective.length; row++) {
    for (let k = quadratic.rowStart[row]; k < quadratic.rowStart[row + 1]; k++) {
      const column = quadratic.columns[k];
      total += (column === row ? 0.5 : 1) * quadratic.values[k] * x[row] * x[column];
    }
  }
  return total + offset;
}

export function rowOf({ matrix, rowLower, rowUpper }: PackedLinearProblem, row: number): Required<Condition> {
  const [from, to] = [matrix.rowStart[row], matrix.rowStart[row + 1]];
  const [columns, values] = [
    Array.from(matrix.columns.subarray(from, to)),
    Array.from(matrix.values.subarray(from, to)),
  ];
  return { columns, values, lower: rowLower[row], upper: rowUpper[row] };
}

/** A variable, less a multiple of a sum, between limits. */
export function difference(
  column: number,
  { columns, values, constant = 0 }: LinearTerms,
  factor: number,
  lower: number,
  upper: number,
): Condition {
  const terms = { columns: [...columns], values: values.map((value) => -factor * value) };
  const own = columns.indexOf(column);
  if (own >= 0) terms.values[own] += 1;
  else {
    terms.columns.push(column);
    terms.values.push(1);
  }
  return { ...terms, lower: lower + factor * constant, upper: upper + factor * constant };
}

/** The amount by which a point misses a condition, and whether the tolerance allows that, as in native/lp/check/point.cpp. */
export function missOf(
  { columns, values, lower = -Infinity, upper = Infinity }: Condition,
  x: Float64Array,
  integer: Uint8Array | undefined,
  tolerance: number,
): { amount: number; isAllowed: boolean } {
  let [whole, rest, size, weight] = [0, 0, 0, 0];
  columns.forEach((column, k) => {
    const term = values[k] * x[column];
    size += Math.abs(term);
    if (integer?.[column]) whole += term;
    else [rest, weight] = [rest + term, weight + Math.abs(values[k])];
  });
  const [below, above] = [lower - whole - rest, rest - (upper - whole)];
  const amount = Math.max(0, below) + Math.max(0, above);
  const limit = Math.abs((below > above ? lower : upper) - whole);
  const allowed = Math.min(
    tolerance * Math.max(1, limit) + 1e-12 * size,
    1000 * tolerance * Math.max(1, weight) + 1e-14 * size,
  );
  return { amount, isAllowed: amount <= allowed };
}
