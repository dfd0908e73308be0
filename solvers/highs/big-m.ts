/** Shrinks big Ms to what the other rows, the bounds and the incumbent's objective leave room for. */
import type { PackedLinearProblem } from '../../core/problem.js';
import type { Box } from './boxes.js';

const PASSES = 4;
/** Every deduction is loosened by this share of the terms behind it, which is far more than their rounding error. */
const ROUNDING = 1e-12;

/** `sign · Σ values[k] · x[columns[k]] ≤ sign · limit`, over `k` from `from` up to `to`. */
interface Side {
  columns: Int32Array;
  values: Float64Array;
  from: number;
  to: number;
  sign: number;
  limit: number;
}

function* sidesOf({ matrix, rowLower, rowUpper }: PackedLinearProblem): Generator<Side & { row: number }> {
  const { rowStart, columns, values } = matrix;
  for (let row = 0; row < rowLower.length; row++) {
    const [from, to] = [rowStart[row], rowStart[row + 1]];
    if (rowUpper[row] < Infinity) yield { row, columns, values, from, to, sign: 1, limit: rowUpper[row] };
    if (rowLower[row] > -Infinity) yield { row, columns, values, from, to, sign: -1, limit: rowLower[row] };
  }
}

/** The bound at which a term is least (`way` -1) or greatest (`way` 1). */
function endOf({ columns, values, sign }: Side, k: number, box: Box, way: number): number {
  return (way * sign * values[k] > 0 ? box.upper : box.lower)[columns[k]];
}

/** How far the least or greatest activity is past the limit, less its infinite terms, which are counted. */
function excessOf(side: Side, box: Box, way: number): { excess: number; infinite: number } {
  let [sum, size, infinite] = [-side.sign * side.limit, Math.abs(side.limit), 0];
  for (let k = side.from; k < side.to; k++) {
    if (side.values[k] === 0) continue;
    const term = side.sign * side.values[k] * endOf(side, k, box, way);
    if (Number.isFinite(term)) [sum, size] = [sum + term, size + Math.abs(term)];
    else infinite++;
  }
  return { excess: sum + way * ROUNDING * size, infinite };
}

function propagate(side: Side, box: Box): void {
  const { excess, infinite } = excessOf(side, box, -1);
  for (let k = side.from; k < side.to && infinite <= 1; k++) {
    const [value, column, end] = [side.sign * side.values[k], side.columns[k], endOf(side, k, box, -1)];
    if (value === 0 || (infinite === 1 && Number.isFinite(end))) continue;
    const implied = (infinite === 1 ? 0 : end) - excess / value;
    if (value > 0) box.upper[column] = Math.max(box.lower[column], Math.min(box.upper[column], implied));
    else box.lower[column] = Math.min(box.upper[column], Math.max(box.lower[column], implied));
  }
}

/** Bounds that hold at every feasible point whose objective is `cutoff` or better. */
function impliedBox(problem: PackedLinearProblem, cutoff: number | undefined): Box {
  const box = { lower: problem.lower.slice(), upper: problem.upper.slice() };
  const { objective: values, offset, sense } = problem;
  const columns = Int32Array.from(values.keys());
  const objective = { columns, values, from: 0, to: values.length, sign: sense === 'minimize' ? 1 : -1 };
  for (let pass = 0; pass < PASSES; pass++) {
    if (cutoff !== undefined) propagate({ ...objective, limit: cutoff - offset }, box);
    for (const side of sidesOf(problem)) propagate(side, box);
  }
  // A coefficient can shrink only about a whole number. Rounding outward is safe from any rounding error.
  problem.integer?.forEach((isInteger, column) => {
    if (!isInteger) return;
    box.lower[column] = Math.max(problem.lower[column], Math.floor(box.lower[column]));
    box.upper[column] = Math.min(problem.upper[column], Math.ceil(box.upper[column]));
  });
  return box;
}

/**
 * A problem with every feasible point whose objective is `cutoff` or better. If a row can be exceeded by at most
 * `room`, one step of an integer with a coefficient of `room` switches it off as well as any larger coefficient does.
 * A `cap` on `room` gives that promise up: the points that remain are feasible, but the best may be gone.
 */
export function withSmallerMs(
  problem: PackedLinearProblem,
  cutoff: number | undefined,
  cap = Infinity,
): PackedLinearProblem {
  const box = impliedBox(problem, cutoff);
  const values = problem.matrix.values.slice();
  const [rowLower, rowUpper] = [problem.rowLower.slice(), problem.rowUpper.slice()];
  for (const side of sidesOf(problem)) {
    const { row, columns, sign } = side;
    const { excess, infinite } = excessOf(side, box, 1);
    if (Number.isFinite(rowUpper[row] - rowLower[row])) continue;
    // Generous, so that no point that matters comes within a tolerance of the new limit.
    const room = Math.min(cap, infinite > 0 ? Infinity : Math.ceil(2 * Math.max(0, excess)) + 1);
    const limits = sign > 0 ? rowUpper : rowLower;
    for (let k = side.from; k < side.to; k++) {
      if (!problem.integer?.[columns[k]] || Math.abs(values[k]) < 10 * room) continue;
      const [end, smaller] = [endOf(side, k, box, 1), Math.sign(values[k]) * room];
      if (!Number.isFinite(end)) continue;
      limits[row] = limits[row] - values[k] * end + smaller * end;
      values[k] = smaller;
    }
  }
  // Beyond its implied bounds an integer would now move the row too little, so they are imposed.
  const impose = (own: Float64Array, implied: Float64Array): Float64Array =>
    own.map((limit, column) =>
      problem.integer?.[column] && Math.abs(implied[column]) < 1e9 ? implied[column] : limit,
    );
  const bounds = { lower: impose(problem.lower, box.lower), upper: impose(problem.upper, box.upper) };
  return { ...problem, ...bounds, rowLower, rowUpper, matrix: { ...problem.matrix, values } };
}
