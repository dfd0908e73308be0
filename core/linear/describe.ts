/** Sentences that point a user to the rows and variables behind a warning. */
import { printable } from '../input/printable.js';
import { rowName, variableName, type PackedLinearProblem } from './problem.js';

const MOST_NAMED = 10;
/** The share of a ray's longest step below which a step is rounding noise. */
const NOISE = 1e-12;

const listOf = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

export function describeRay(problem: PackedLinearProblem, ray: Float64Array): string {
  const { objective, lower, upper } = problem;
  const isOpen = (column: number): boolean => !Number.isFinite((ray[column] > 0 ? upper : lower)[column]);
  const longest = ray.reduce(
    (most, step, column) => (isOpen(column) ? Math.max(most, Math.abs(step)) : most),
    0,
  );
  const moving = [...ray.keys()].filter(
    (column) => Math.abs(ray[column]) > NOISE * longest && isOpen(column),
  );
  const named = moving
    .toSorted((a, b) => Math.abs(objective[b] * ray[b]) - Math.abs(objective[a] * ray[a]))
    .slice(0, MOST_NAMED)
    .map((column) => `'${variableName(problem, column)}' ${ray[column] > 0 ? 'rises' : 'falls'}`);
  const others = moving.length > MOST_NAMED ? [`${moving.length - MOST_NAMED} more variable(s) move`] : [];
  return `the objective improves without end as ${listOf([...named, ...others])}`;
}

export function describeNonconvexity(problem: PackedLinearProblem, columns: number[]): string {
  const named = columns.slice(0, MOST_NAMED).map((column) => `'${printable(variableName(problem, column))}'`);
  const others = columns.length > MOST_NAMED ? [`${columns.length - MOST_NAMED} more variable(s)`] : [];
  const [shape, way] = problem.sense === 'minimize' ? ['convex', 'down'] : ['concave', 'up'];
  return `an objective must be ${shape} to ${problem.sense}, and this one curves ${way} along ${listOf([...named, ...others])}`;
}

export function describeHugeLimits(problem: PackedLinearProblem): string {
  const isHuge = (limit: number): boolean => Number.isFinite(limit) && Math.abs(limit) >= 1e20;
  const first = (lower: Float64Array, upper: Float64Array): number =>
    lower.findIndex((limit, at) => isHuge(limit) || isHuge(upper[at]));
  const column = first(problem.lower, problem.upper);
  const place =
    column >= 0
      ? `variable '${variableName(problem, column)}'`
      : `row '${rowName(problem, first(problem.rowLower, problem.rowUpper))}'`;
  return `limits of size 1e20 or more were taken as infinite, such as one of ${place}`;
}

/** Where a solver's trouble with numbers most likely comes from: the row whose coefficients are furthest apart. */
export function describeWidestRow(problem: PackedLinearProblem): string | undefined {
  const { rowStart, columns, values } = problem.matrix;
  let widest: { row: number; least: number; most: number; ratio: number } | undefined;
  for (let row = 0; row + 1 < rowStart.length; row++) {
    let [least, most] = [-1, -1];
    for (let k = rowStart[row]; k < rowStart[row + 1]; k++) {
      if (values[k] === 0) continue;
      if (least < 0 || Math.abs(values[k]) < Math.abs(values[least])) least = k;
      if (most < 0 || Math.abs(values[k]) > Math.abs(values[most])) most = k;
    }
    if (most < 0) continue;
    const ratio = Math.max(1, Math.abs(values[most])) / Math.min(1, Math.abs(values[least]));
    if (!widest || ratio > widest.ratio) widest = { row, least, most, ratio };
  }
  if (!widest) return undefined;
  const terms = [...new Set([widest.least, widest.most])].map(
    (k) => `${Number(values[k].toPrecision(3))} for '${variableName(problem, columns[k])}'`,
  );
  return `the hardest numbers are in row '${rowName(problem, widest.row)}', which has ${listOf(terms)}`;
}
