/**
 * A share of a makespan in Unix seconds is hours long. So where a variable with a cost is vast, and lies close to vast
 * numbers in the problem, such as release times or deadlines, the objective's size is measured from those numbers.
 */
import type { PackedLinearProblem } from './problem.js';

/** A little under 1e9, so that values on either side of that count. */
const VAST = 9e8;
/** Numbers within this share of each other are taken to be on one clock. */
const CLOSE = 0.01;

/** A portfolio's variance may be a hundredth of its assets', and the gap of a search with integers is wide enough to show. */
const INTEGER_UNIT = 1e-3;
/** A square with a smaller share of the largest coefficient is likely to be a ridge, or noise. */
const LEAST_UNIT = 1e-6;

export interface ObjectiveOrigin {
  objective: number;
  /** How far the objective moves when its variables are rounded to doubles. */
  rounding: number;
  /** The least size that a gap is a share of. Default 1. */
  unit?: number;
}

const isVast = (value: number): boolean => Math.abs(value) >= VAST && Math.abs(value) < 2 ** 53;

const vastSizes = new WeakMap<PackedLinearProblem, Float64Array>();

/** The sizes of the vast limits and of the vast coefficients of integers, alone and moved into the limit, in order. */
function vastSizesOf(problem: PackedLinearProblem): Float64Array {
  const { matrix, integer, lower, upper, rowLower, rowUpper } = problem;
  if (vastSizes.has(problem)) return vastSizes.get(problem)!;
  const found = new Set<number>();
  const see = (value: number): void => void (isVast(value) && found.add(Math.abs(value)));
  for (const limits of [lower, upper, rowLower, rowUpper]) limits.forEach(see);
  for (let row = 0; integer && row < rowLower.length; row++) {
    for (let k = matrix.rowStart[row]; k < matrix.rowStart[row + 1]; k++) {
      const value = matrix.values[k];
      if (integer[matrix.columns[k]] && isVast(value))
        [value, rowLower[row] - value, rowUpper[row] - value].forEach(see);
    }
  }
  const sizes = Float64Array.from(found).sort();
  vastSizes.set(problem, sizes);
  return sizes;
}

/** The least of the sorted sizes that is close to a value, with the value's sign; zero if none is. */
function clockOf(sizes: Float64Array, value: number): number {
  let [low, high] = [0, sizes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sizes[middle] < (1 - CLOSE) * Math.abs(value)) low = middle + 1;
    else high = middle;
  }
  return sizes[low] <= (1 + CLOSE) * Math.abs(value) ? Math.sign(value) * sizes[low] : 0;
}

/** The least vast cost, if there are several and all are close, as when binaries pick time slots. Otherwise zero. */
function clockOfCosts({ objective }: PackedLinearProblem): number {
  let [least, most] = [Infinity, 0];
  for (const cost of objective) {
    if (isVast(cost)) [least, most] = [Math.min(least, Math.abs(cost)), Math.max(most, Math.abs(cost))];
  }
  return least < most && most <= (1 + CLOSE) * least ? least : 0;
}

const quadraticOrigins = new WeakMap<object, ObjectiveOrigin>();

/**
 * A variance is often far below 1, where a gap in absolute terms would pass any point. The optimum may rest on the least
 * of the squares alone. But a constant tells of terms that cancel, as those of a fit do, and these leave noise of their size.
 */
function quadraticOriginOf({ objective, quadratic, integer, offset }: PackedLinearProblem): ObjectiveOrigin {
  let origin = quadraticOrigins.get(quadratic!);
  if (origin) return origin;
  const { rowStart, columns, values } = quadratic!;
  let [least, largest] = [1, 0];
  for (let row = 0; row < objective.length; row++) {
    // It is usually the last of its row.
    let k = rowStart[row + 1] - 1;
    while (k >= rowStart[row] && columns[k] !== row) k--;
    const square = k >= rowStart[row] ? Math.abs(values[k]) : 0;
    largest = Math.max(largest, square, Math.abs(objective[row]));
    if (square > 0) least = Math.min(least, square);
  }
  const most = Math.min(1, largest || 1);
  const unit = Math.min(most, Math.max(least, LEAST_UNIT * most, Math.abs(offset)));
  origin = { objective: 0, rounding: 0, unit: unit * (integer ? INTEGER_UNIT : 1) };
  quadraticOrigins.set(quadratic!, origin);
  return origin;
}

/** The objective of a point with each vast value put back to the start of its clock. Undefined if none has one. */
export function objectiveOriginAt(
  problem: PackedLinearProblem,
  x: Float64Array,
): ObjectiveOrigin | undefined {
  if (problem.quadratic) return quadraticOriginOf(problem);
  const { objective: costs } = problem;
  let [objective, size] = [problem.offset, 0];
  let ofCosts: number | undefined;
  for (let column = 0; column < x.length; column++) {
    const cost = costs[column];
    const value = x[column];
    if (Math.abs(cost) < VAST && Math.abs(value) < VAST) continue;
    let term = 0;
    if (cost !== 0 && isVast(value)) term = cost * clockOf(vastSizesOf(problem), value);
    else if (isVast(cost)) term = Math.sign(cost) * (ofCosts ??= clockOfCosts(problem)) * value;
    objective += term;
    size += Math.abs(term);
  }
  return size > 0 ? { objective, rounding: 2 * Number.EPSILON * size } : undefined;
}
