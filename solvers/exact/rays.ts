/** Directions in which an objective improves without end. */
import { signOf } from '../../core/linear/answers.js';
import { isPrimalRay } from '../../core/linear/checker.js';
import type { PackedLinearProblem, PackedMatrix } from '../../core/linear/problem.js';
import { Extension } from '../../core/logic/extension.js';
import { withoutFixedTerms } from './boxes.js';
import type { MeteredEngine } from './metered-engine.js';
import { equilibrate, magnitudesOf } from './scaling.js';
import { settingsToTry } from './settings.js';
import { COSTS, LP } from './tuning.js';

export function mayBeUnbounded(problem: PackedLinearProblem): boolean {
  const { objective, lower, upper } = problem;
  const sign = signOf(problem);
  return objective.some((cost, at) => cost !== 0 && !Number.isFinite((sign * cost > 0 ? lower : upper)[at]));
}

/** Adds the rows Qx = 0, since a convex objective rises in the end along any other direction. */
export function withFlatRows(
  problem: PackedLinearProblem,
  quadratic: PackedMatrix,
  first = 0,
): PackedLinearProblem {
  const rows = Array.from(quadratic.rowStart.subarray(1), () => ({
    columns: [] as number[],
    values: [] as number[],
  }));
  const add = (row: number, column: number, value: number): void => {
    rows[row].columns.push(first + column);
    rows[row].values.push(value);
  };
  rows.forEach((_, row) => {
    for (let k = quadratic.rowStart[row]; k < quadratic.rowStart[row + 1]; k++) {
      add(row, quadratic.columns[k], quadratic.values[k]);
      if (quadratic.columns[k] !== row) add(quadratic.columns[k], row, quadratic.values[k]);
    }
  });
  const extension = new Extension(problem);
  rows.forEach(({ columns, values }, row) => {
    const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    if (largest > 0)
      extension.row(`flat${row}`, {
        columns,
        values: values.map((value) => value / largest),
        lower: 0,
        upper: 0,
      });
  });
  return extension.finish();
}

/** The LP over the directions that no row or bound ends. Its optimum is a ray, unless its objective is zero. */
export function directionsOf(problem: PackedLinearProblem): PackedLinearProblem {
  const ofRow = (limit: number): number => (Number.isFinite(limit) ? 0 : limit);
  const ofColumn = (limit: number): number => Math.sign(ofRow(limit));
  const [lower, upper] = [problem.lower.map(ofColumn), problem.upper.map(ofColumn)];
  const cone = {
    ...problem,
    quadratic: undefined,
    objective: problem.objective.map((cost, column) => (lower[column] < upper[column] ? cost : 0)),
    offset: 0,
    integer: undefined,
    rowLower: problem.rowLower.map(ofRow),
    rowUpper: problem.rowUpper.map(ofRow),
    lower,
    upper,
  };
  return withoutFixedTerms(problem.quadratic ? withFlatRows(cone, problem.quadratic) : cone);
}

/** Along a ray the smallest cost adds up too, so it is lifted to 1: as far as the largest allows, then regardless. */
export function lifted(costs: Float64Array): Float64Array[] {
  const { least, most } = magnitudesOf(costs);
  const modest = Math.max(least, most / COSTS.most);
  const divisors = least < COSTS.least * modest ? [modest, least] : [modest];
  return divisors.map((divisor) => costs.map((cost) => cost / divisor));
}

/**
 * A ray that passes the check. A feasible LP or MIP is unbounded just when its relaxation has one, and an engine's verdict
 * on that is not reliable. A ray has no size, so it is sought in units in which the tolerances hide no part of it.
 */
export async function findRay(engine: MeteredEngine): Promise<Float64Array | undefined> {
  const { problem, options, signal } = engine.context;
  if (!mayBeUnbounded(problem)) return undefined;
  engine.logOnce('the objective may be unbounded, so a ray is sought');
  const directions = directionsOf(problem);
  const { values, units } = await equilibrate(directions, signal);
  const matrix = { ...directions.matrix, values };
  for (const objective of lifted(directions.objective.map((cost, column) => cost * units[column]))) {
    for (const settings of settingsToTry(problem.quadratic ? directions : problem, options)) {
      const result = await engine.solve({ ...directions, objective, matrix }, settings);
      if (!result) return undefined;
      if (result.status !== 'optimal' || !result.x) continue;
      const ray = result.x.map((step, column) => step * units[column]);
      if (await isPrimalRay(problem, ray)) return ray;
      if (Math.abs(result.bound!) <= LP.leastRayGain) break;
    }
  }
  return undefined;
}
