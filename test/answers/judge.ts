/** Holds a result to what docs/reference/checking.md promises, with the default `tolerance` and `gap`, given the true optimum. */
import type { LinearProblem, Result, SolvedResult } from '../../index.js';
import { rowsOf } from '../support/problems.js';
import { exactOptimum } from './exact.js';
import type { Specimen } from './variants.js';

const TOLERANCE = 1e-6;
const GAP = 1e-4;
/** An LP's duality gap may be three times the tolerance, and its dual residuals add to that. */
const LP_GAP = 10 * TOLERANCE;
/** For this file's own rounding, where a point stands on the very edge of the tolerance. */
const EDGE = 1 + 1e-6;

const sum = (terms: number[]) => terms.reduce((total, term) => total + term, 0);
const size = (terms: number[]) => sum(terms.map(Math.abs));
const scale = (value: number) => Math.max(1, Math.abs(value));
const signOf = ({ sense }: LinearProblem) => (sense === 'minimize' ? 1 : -1);

export function statusOf({ problem, optimum }: Specimen): 'optimal' | 'infeasible' | 'unbounded' {
  return Number.isFinite(optimum) ? 'optimal' : signOf(problem) * optimum > 0 ? 'infeasible' : 'unbounded';
}

export function* pointFaults(problem: LinearProblem, { x, objective }: SolvedResult): Generator<string> {
  const { rowStart, columns, values } = problem.matrix;
  const isWhole = (at: number) => Boolean(problem.integer?.[at]);
  const holds = (low: number, entries: [column: number, value: number][], high: number) => {
    const real = entries.filter(([at]) => !isWhole(at));
    const moved = sum(entries.filter(([at]) => isWhole(at)).map(([at, value]) => value * x[at]));
    const rest = real.map(([at, value]) => value * x[at]);
    const most = 1000 * TOLERANCE * scale(size(real.map(([, value]) => value))) + 1e-14 * size(rest);
    const allowed = (limit: number) =>
      EDGE * Math.min(TOLERANCE * scale(limit - moved) + 1e-12 * size(rest), most);
    return low - moved - sum(rest) <= allowed(low) && sum(rest) - (high - moved) <= allowed(high);
  };
  for (const [at, value] of x.entries()) {
    if (!holds(problem.lower[at], [[at, 1]], problem.upper[at])) yield `x${at} is outside its bounds`;
    if (isWhole(at) && !Number.isInteger(value)) yield `x${at} is not whole`;
  }
  for (let at = 0; at < problem.rowLower.length; at++) {
    const entries = Array.from({ length: rowStart[at + 1] - rowStart[at] }, (_, k): [number, number] => [
      columns[rowStart[at] + k],
      values[rowStart[at] + k],
    ]);
    if (!holds(problem.rowLower[at], entries, problem.rowUpper[at])) yield `row ${at} is violated`;
  }
  const terms = [problem.offset ?? 0, ...x.map((value, at) => value * problem.objective[at])];
  const { quadratic } = problem;
  for (let row = 0; quadratic && row < x.length; row++) {
    for (let k = quadratic.rowStart[row]; k < quadratic.rowStart[row + 1]; k++)
      terms.push(
        quadratic.values[k] * x[row] * x[quadratic.columns[k]] * (quadratic.columns[k] === row ? 0.5 : 1),
      );
  }
  if (!(Math.abs(sum(terms) - objective) <= 1e-14 * size(terms))) yield 'the objective is not that of x';
}

/** Duals of the right signs whose objective is the point's are the rates at which the optimum changes. */
function* dualFaults(problem: LinearProblem, result: SolvedResult): Generator<string> {
  const { x, duals, reducedCosts, objective } = result;
  if (!duals || !reducedCosts) return yield 'an optimal LP has no duals';
  const rows = rowsOf(problem);
  const leanedOn = (rate: number, low: number, high: number) =>
    rate === 0 ? 0 : signOf(problem) * rate > 0 ? low : high;
  const common = rows.map(([low, , high], at) => duals[at] * leanedOn(duals[at], low, high));
  if (!common.every(Number.isFinite)) return yield 'a dual has the wrong sign';

  const costs = Array.from(problem.objective, Math.abs);
  const least = Math.max(Math.min(1, ...costs.filter(Boolean)), 1e-6 * Math.min(1, Math.max(...costs)));
  const columns = costs.map((cost, at) => {
    const terms = rows.map(([, row], i) => -row[at] * duals[i]);
    const rate = reducedCosts[at];
    const bound = leanedOn(rate, problem.lower[at], problem.upper[at]);
    const own = Math.max(cost, least);
    return {
      isConsistent: Math.abs(problem.objective[at] + sum(terms) - rate) <= 1e-14 * (cost + size(terms)),
      isResidual: Math.abs(rate) <= EDGE * TOLERANCE * Math.min(Math.max(own, size(terms)), 1e3 * own),
      isActive: signOf(problem) * rate > 0 ? x[at] <= bound : x[at] >= bound,
      term: rate * bound,
    };
  });
  for (const [at, { isConsistent, isResidual, term }] of columns.entries()) {
    if (!isConsistent) yield `the reduced cost of x${at} does not follow from the duals`;
    if (!Number.isFinite(term) && !isResidual) yield `the reduced cost of x${at} has the wrong sign`;
  }
  // A reduced cost that is small enough to be a residual need not be charged to a bound that the point is not on.
  const bounded = columns.filter(({ term }) => Number.isFinite(term));
  const closes = [bounded, bounded.filter(({ isActive, isResidual }) => isActive || !isResidual)].some(
    (kept) => {
      const terms = [problem.offset ?? 0, ...common, ...kept.map(({ term }) => term)];
      const allowed = TOLERANCE * (1 + Math.abs(objective) + Math.abs(sum(terms))) + 1e-15 * size(terms);
      return Math.abs(sum(terms) - objective) <= EDGE * allowed;
    },
  );
  // Far from zero a residual times a value is large, yet the pair is no worse than near it.
  const slacks = rows.map(([, row], i) => common[i] - duals[i] * sum(row.map((value, at) => value * x[at])));
  const offBounds = columns.map(({ term, isResidual }, at) =>
    isResidual ? 0 : term - reducedCosts[at] * x[at],
  );
  const allowedSlack = LP_GAP * scale(objective) + 1e-15 * size(common);
  if (!closes && !(size([...slacks, ...offBounds]) <= allowedSlack)) yield 'the duals give another objective';
}

function withinTolerance(problem: LinearProblem): LinearProblem {
  const widen = (way: number) => (limit: number) => limit + way * TOLERANCE * scale(limit);
  return {
    ...problem,
    rowLower: Array.from(problem.rowLower, widen(-1)),
    rowUpper: Array.from(problem.rowUpper, widen(1)),
    lower: Array.from(problem.lower, widen(-1)),
    upper: Array.from(problem.upper, widen(1)),
  };
}

/**
 * What is wrong with a result. A point that passes the row check counts as feasible, even where it beats the optimum or
 * the problem has no exact point. Nothing excuses the other direction: a verdict or bound that an exact point refutes.
 */
export function* faultsOf(specimen: Specimen, result: Result): Generator<string> {
  const { problem, optimum } = specimen;
  const [truth, sign] = [statusOf(specimen), signOf(problem)];
  const { status, bound } = result;
  const isUnbounded = () =>
    truth === 'unbounded' || (truth === 'infeasible' && exactOptimum(withinTolerance(problem)) === -optimum);
  const isWrong =
    (status === 'optimal' && truth === 'unbounded') ||
    (status === 'infeasible' && truth !== 'infeasible') ||
    (status === 'infeasible-or-unbounded' && truth === 'optimal') ||
    (status === 'unbounded' && !isUnbounded());
  if (isWrong) return yield `it says ${status} of a problem that is ${truth}`;

  if (bound !== undefined && !(sign * (bound - optimum) <= TOLERANCE * scale(bound)))
    yield `the bound ${bound} is past the optimum ${optimum}`;
  if (!('x' in result)) return;
  yield* pointFaults(problem, result);
  if (status !== 'optimal') return;
  const { objective } = result;
  const allowed = EDGE * (problem.integer ? GAP : LP_GAP) * scale(objective);
  if (problem.integer && !(Math.abs(objective - bound!) <= allowed)) yield 'its bound does not close the gap';
  if (sign * (objective - optimum) > allowed) yield `the objective ${objective} falls short of ${optimum}`;
  if (!problem.integer && (result.duals || ['pdlp', 'highs'].includes(result.solver)))
    yield* dualFaults(problem, result);
}
