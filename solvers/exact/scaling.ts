/** Scales objectives, rows and columns by powers of two, which changes no digit. */
import { nextTurn } from '../../core/platform/event-loop.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Engine, EngineCall, EngineResult } from './engine.js';
import { withOwnRows } from './rows.js';
import { COSTS, LP, SMALL_TERMS } from './tuning.js';

/** The least and greatest size among the nonzero values. Both are zero if there are none. */
export function magnitudesOf(values: Float64Array): { least: number; most: number } {
  let [least, most] = [Infinity, 0];
  for (let k = 0; k < values.length; k++) {
    least = Math.min(least, Math.abs(values[k]) || Infinity);
    most = Math.max(most, Math.abs(values[k]));
  }
  return { least: Math.min(least, most), most };
}

/** The factor that lifts small costs, as far as the largest allows. */
export function objectiveScale({ objective, lower, upper }: PackedLinearProblem): number {
  const { most } = magnitudesOf(objective);
  let least = 1;
  for (let column = 0; column < objective.length; column++) {
    const size = Math.abs(objective[column]);
    const range = size * (upper[column] - lower[column]);
    if (size > COSTS.noiseShare * most && range > SMALL_TERMS.negligible.objective)
      least = Math.min(least, size);
  }
  if (least >= COSTS.least) return 1;
  return 2 ** Math.max(0, Math.ceil(Math.log2(Math.min(COSTS.scaledTo / least, COSTS.most / most))));
}

/** Calls an engine with the objective scaled, and gives bounds and duals in the caller's units. */
export async function solveScaled(engine: Engine, call: EngineCall): Promise<EngineResult | undefined> {
  const { problem, settings, iterate, onEvent } = call;
  // Only our own engine takes a quadratic objective, and it scales that itself.
  const factor = problem.quadratic ? 1 : objectiveScale(problem);
  if (factor === 1) return engine.solve(call);
  const unscaled = (bound?: number): number | undefined => bound && bound / factor;
  const objective = problem.objective.map((cost) => cost * factor);
  const result = await engine.solve({
    ...call,
    problem: { ...problem, objective, offset: problem.offset * factor },
    settings: { ...settings, cutoff: settings.cutoff && settings.cutoff * factor },
    iterate: iterate && { x: iterate.x, duals: iterate.duals.map((y) => y * factor) },
    onEvent: (it) => onEvent?.(it.type === 'progress' ? { ...it, bound: unscaled(it.bound) } : it),
  });
  return result && { ...result, bound: unscaled(result.bound), duals: result.duals?.map((y) => y / factor) };
}

/** Scales each row whose coefficients are all above 1, or all below, until they reach it. */
export function withRowsNearOne(given: PackedLinearProblem): PackedLinearProblem {
  const problem = withOwnRows(given);
  const { matrix, rowLower, rowUpper } = problem;
  for (let row = 0; row < rowLower.length; row++) {
    const entries = matrix.values.subarray(matrix.rowStart[row], matrix.rowStart[row + 1]);
    const { least, most } = magnitudesOf(entries);
    if (most <= SMALL_TERMS.lost) continue;
    const factor = 2 ** -Math.trunc(Math.log2(Math.max(least, Math.min(most, 1))));
    entries.forEach((value, at) => (entries[at] = value * factor));
    rowLower[row] *= factor;
    rowUpper[row] *= factor;
  }
  return problem;
}

/** The matrix's values with rows and columns scaled towards 1, and the factor of each column. */
export async function equilibrate(
  { matrix, objective }: PackedLinearProblem,
  signal: AbortSignal,
): Promise<{ values: Float64Array; units: Float64Array }> {
  const { rowStart, columns } = matrix;
  const values = matrix.values.slice();
  const rows = new Int32Array(values.length);
  for (let row = 0; row + 1 < rowStart.length; row++) rows.fill(row, rowStart[row], rowStart[row + 1]);

  /** Divides each line by the geometric mean of its least and greatest entry, in a turn of the event loop of its own. */
  const centre = async (lineOf: Int32Array, lines: number): Promise<Float64Array> => {
    await nextTurn();
    const [least, most] = [new Float64Array(lines).fill(Infinity), new Float64Array(lines)];
    for (let k = 0; k < values.length; k++) {
      least[lineOf[k]] = Math.min(least[lineOf[k]], Math.abs(values[k]) || Infinity);
      most[lineOf[k]] = Math.max(most[lineOf[k]], Math.abs(values[k]));
    }
    const factors = most.map((size, line) =>
      size > 0 ? 2 ** -Math.round((Math.log2(size) + Math.log2(least[line])) / 2) : 1,
    );
    for (let k = 0; k < values.length; k++) values[k] *= factors[lineOf[k]];
    return factors;
  };

  let units = new Float64Array(objective.length).fill(1);
  for (let pass = 0; pass < LP.scalingPasses && !signal.aborted; pass++) {
    await centre(rows, rowStart.length - 1);
    const factors = await centre(columns, objective.length);
    // The rows were centred on these very columns, so another pass would change nothing.
    if (factors.every((factor) => factor === 1)) break;
    units = units.map((unit, column) => unit * factors[column]);
  }
  return { values, units };
}
