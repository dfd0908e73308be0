/** Quadratic objectives in units that are far from 1. */
import { expect, it } from 'vitest';
import { evaluate, Model, solve, sum, valuesByName, type Expression } from '../../../index.js';
import { denseQp } from '../../support/quadratics.js';
import { optimal, relativeError } from '../../support/results.js';

const range = (length: number) => Array.from({ length }, (_, at) => at);
const noisy = (at: number) => 100 + 50 * Math.sin(at / 9) + Math.cos(7 * at);

async function fit(
  rows: number[][],
  valueAt = noisy,
  square = (error: () => Expression) => error().squared(),
) {
  const model = new Model();
  const unknowns = [...model.variables('b', range(rows[0].length), { lower: -Infinity })];
  const errors = sum(rows, (row, at) =>
    square(() => sum(row, (value, k) => unknowns[k].times(value)).minus(valueAt(at))),
  );
  model.minimize(errors);
  const result = optimal(await solve(model));
  // Terms of 1e12 leave `value` itself only about six digits.
  expect(relativeError(result.value(errors), result.objective)).toBeLessThan(1e-5);
  return result.objective;
}

it.each([
  ['a line to Unix seconds', 10, 1.7e9, 1],
  ['a longer one', 600, 1.7e9, 1],
  ['a line to Unix milliseconds', 60, 1.7e12, 1],
  ['a cubic to years', 25, 2000, 3],
  ['a quartic to years', 70, 1950, 4],
])('fits %s as well as to the same counted from 0', async (_, count, from, degree) => {
  const powers = (first: number) =>
    range(count).map((at) => range(degree + 1).map((power) => (first + at) ** power));
  const best = await fit(powers(-count / 2));
  expect((await fit(powers(from))) / best).toBeCloseTo(1, 4);
  expect((await fit(powers(from), noisy, (error) => error().times(error()))) / best).toBeCloseTo(1, 4);
});

it('fits large values exactly, also with a feature that the others add up to', async () => {
  const rows = range(5000).map((at) => [1, 500 + ((at * 37.3) % 3000), 1950 + (at % 70), 76 - (at % 70)]);
  expect(await fit(rows, (at) => 200.5 * rows[at][1] + 600 * rows[at][2] - 1e6)).toBeCloseTo(0, 6);
});

it('keeps appointments near wishes in Unix seconds, in either sense and with whole seconds', async () => {
  const model = new Model();
  const [first, second] = [model.variable('first'), model.integer('second')];
  model.add('apart', second.minus(first).ge(600));
  for (const wish of [1.7e9, 1.8e9]) {
    const distance = first
      .minus(wish)
      .squared()
      .plus(second.minus(wish + 100).squared());
    model.maximize(distance.times(-1));
    const result = optimal(await solve(model, { gap: 0 }));
    expect([result.objective, result.value(second)]).toEqual([expect.closeTo(-125_000, 1), wish + 350]);
    // A second objective takes over the residuals of the first.
    expect(result.x).toHaveLength(4);
    expect((await evaluate(model, { values: valuesByName(model, result) })).feasible).toBe(true);
  }
});

it('adds no variable for squares that are safe to multiply out', () => {
  const model = new Model();
  const [x, y] = [model.variable('x'), model.variable('y')];
  model.minimize(
    sum(range(50), (at) => x.times(at).plus(y).minus(noisy(at)).squared()).plus(x.minus(900).squared()),
  );
  expect(model.toProblem().variableNames).toEqual(['x', 'y']);
});

it.each(['default', 'pdlp', 'interior-point', 'branch-and-cut'])(
  '%s finds a least variance far below that of most assets',
  async (solver) => {
    const variances = range(40).map((at) => (at < 10 ? 1e-9 * (1 + at) : 1e-3));
    const triangle = variances.map((own, i) =>
      range(i + 1).map((j) => (i === j ? 2 : 0.4) * Math.sqrt(own * variances[j])),
    );
    const safest = triangle.slice(0, 10);
    const [all, few] = [triangle, safest.map((row) => row.map((value) => 1e9 * value))].map((it) =>
      denseQp(
        it,
        it.map(() => 0),
        [[1, it.map(() => 1), 1]],
      ),
    );
    const { objective } = optimal(await solve(all, { solvers: [solver] }));
    expect((1e9 * objective) / optimal(await solve(few)).objective).toBeCloseTo(1, 4);
  },
);
