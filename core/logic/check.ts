/** Checks a point against logic as it was written. It shares nothing with how that is lowered for solvers. */
import { printable } from '../input/printable.js';
import { signOf } from '../linear/answers.js';
import { rowName, variableName, type PackedLinearProblem } from '../linear/problem.js';
import type { Evaluation, Violation } from '../linear/result.js';
import { functionValue, nearestOnGraph } from './functions.js';
import { costOf, missOf, rowOf, valueOf } from './sums.js';
import type { Extremum, Logic, Miss, Piecewise } from './types.js';

/** A function is tied to its argument by several rows, each of which may use the tolerance. */
const FUNCTION_ROWS = 4;

export function nameOf(problem: PackedLinearProblem, part: Logic): string {
  return 'name' in part
    ? part.name
    : 'row' in part
      ? rowName(problem, part.row)
      : variableName(problem, part.column);
}

/** The rows and bounds that are in force at a point, without any logic. With no point, those that always are. */
export function plainPartOf(
  problem: PackedLinearProblem,
  x?: Float64Array,
  tolerance = 0,
): PackedLinearProblem {
  const [rowLower, rowUpper, lower, upper] = [
    problem.rowLower,
    problem.rowUpper,
    problem.lower,
    problem.upper,
  ].map((it) => it.slice());
  for (const part of problem.logic ?? []) {
    if (
      part.type === 'soft' ||
      (part.type === 'indicator' && (!x || Math.round(x[part.column]) !== part.value))
    )
      [rowLower[part.row], rowUpper[part.row]] = [-Infinity, Infinity];
    if (part.type === 'orZero' && (!x || Math.abs(x[part.column]) <= tolerance))
      [lower[part.column], upper[part.column]] = [
        Math.min(0, lower[part.column]),
        Math.max(0, upper[part.column]),
      ];
  }
  return {
    ...problem,
    rowLower,
    rowUpper,
    lower,
    upper,
    logic: undefined,
    nextObjectives: undefined,
    slack: undefined,
  };
}

function missOfFunction(part: Extremum | Piecewise, x: Float64Array, tolerance: number): number {
  const y = x[part.column];
  const allowance = (size: number): number =>
    FUNCTION_ROWS * Math.min(tolerance * Math.max(1, size), 1000 * tolerance + 1e-14 * size);
  const sums = [part.of].flat();
  const size = sums.reduce(
    (most, { columns, values, constant = 0 }) =>
      columns.reduce(
        (so, column, k) => Math.max(so, Math.abs(values[k] * x[column])),
        Math.max(most, Math.abs(constant)),
      ),
    0,
  );
  const miss = Math.abs(y - functionValue(part, x));
  if (part.type !== 'piecewise') return miss <= allowance(Math.max(size, Math.abs(y))) ? 0 : miss;
  const argument = valueOf(part.of, x);
  const across = allowance(Math.max(size, Math.abs(argument - part.points[0][0])));
  const nearest = nearestOnGraph(part, argument);
  const isOn = nearest.some(
    (it) =>
      Math.abs(it.x - argument) <= across &&
      Math.abs(it.y - y) <=
        allowance(Math.max(Math.abs(y), Math.abs(part.points[0][1]))) + Math.abs(it.slope) * across,
  );
  return isOn
    ? 0
    : Math.max(
        miss,
        nearest.reduce((least, it) => Math.min(least, Math.abs(it.x - argument)), Infinity),
      );
}

/** The least that would have to become 0. */
function missOfSet(sizes: number[], width: number, tolerance: number): number {
  const counted = sizes.map((size) => (size <= tolerance ? 0 : size));
  const [first, last] = [counted.findIndex(Boolean), counted.findLastIndex(Boolean)];
  if (last - first < width) return 0;
  const kept = counted.reduce(
    (most, size, at) => Math.max(most, size + (width > 1 ? (counted[at + 1] ?? 0) : 0)),
    0,
  );
  return Math.max(tolerance, counted.reduce((sum, size) => sum + size) - kept);
}

/** Those that are not a row's or a bound's: `plainPartOf` has the rest. */
export function violationsOfLogic(
  problem: PackedLinearProblem,
  x: Float64Array,
  tolerance: number,
): Violation[] {
  return (problem.logic ?? []).flatMap((part, index) => {
    let [amount, fault] = [0, ''];
    if (part.type === 'anyOf') {
      const misses = part.conditions.map((condition) => missOf(condition, x, problem.integer, tolerance));
      amount = misses.reduce((least, it) => Math.min(least, it.isAllowed ? 0 : it.amount), Infinity);
      fault = 'has no comparison that holds; the nearest is violated by';
    } else if ('columns' in part) {
      amount = missOfSet(
        part.columns.map((column) => Math.abs(x[column])),
        part.type === 'sos1' ? 1 : 2,
        tolerance,
      );
      fault = `has more than ${part.type === 'sos1' ? 'one variable' : 'two neighbours'} away from 0, by`;
    } else if ('of' in part) {
      [amount, fault] = [missOfFunction(part, x, tolerance), 'differs from its function by'];
    }
    if (!(amount > 0)) return [];
    const name = nameOf(problem, part);
    const message = `${part.type} '${printable(name)}' ${fault} ${Number(amount.toPrecision(3))}`;
    return [{ kind: 'logic', name, index, amount, message }];
  });
}

/** The rows whose indicators switch them off at a point. */
export function rowsOffAt({ logic = [] }: PackedLinearProblem, x: Float64Array): Set<number> {
  return new Set(
    logic.flatMap((part) =>
      part.type === 'indicator' && Math.round(x[part.column]) !== part.value ? part.row : [],
    ),
  );
}

/** A point's objectives, with its penalties. `cost` is the first objective without them. */
export function scoreOf(
  problem: PackedLinearProblem,
  x: Float64Array,
  cost = costOf(problem, x),
): Pick<Evaluation, 'objective' | 'objectives' | 'missed'> {
  const { logic = [], nextObjectives } = problem;
  const isOff = rowsOffAt(problem, x);
  let [objective, missed]: [number, Miss[] | undefined] = [cost, undefined];
  for (const part of logic) {
    if (part.type !== 'soft') continue;
    missed ??= [];
    const { amount, isAllowed: isNoise } = missOf(rowOf(problem, part.row), x, problem.integer, 1e-11);
    if (isNoise || isOff.has(part.row)) continue;
    missed.push({ row: rowName(problem, part.row), index: part.row, amount });
    objective += signOf(problem) * part.penalty * amount;
  }
  const objectives = nextObjectives && [objective, ...nextObjectives.map((next) => costOf(next, x))];
  return { objective, ...(objectives && { objectives }), ...(missed && { missed }) };
}
