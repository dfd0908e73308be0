import { describe, expect, it } from 'vitest';
import { evaluate, solve, solveSync, type LinearProblem } from '../../index.js';
import { Draws } from '../answers/draws.js';
import { bowl, chain, denseQp } from '../support/quadratics.js';

const boxed = (triangle: number[][], rest: Partial<LinearProblem> = {}) =>
  denseQp(
    triangle,
    triangle.map(() => -1),
    [],
    { upper: triangle.map(() => 1), ...rest },
  );

/** Of assets in very unequal units, from fewer days than assets. */
function covariance(assets: number, days: number, round: (value: number) => number) {
  const draws = new Draws(assets);
  const returns = Array.from({ length: assets }, (_, asset) =>
    Array.from({ length: days }, () => (draws.fraction() - 0.5) * 10 ** ((asset % 5) - 3)),
  );
  return returns.map((own, asset) =>
    returns
      .slice(0, asset + 1)
      .map((other) => round(own.reduce((sum, it, day) => sum + it * other[day], 0) / days)),
  );
}

describe.each([
  ['solve', (problem: LinearProblem) => solve(problem)],
  ['solveSync', async (problem: LinearProblem) => solveSync(problem)],
  ['a named solver', (problem: LinearProblem) => solve(problem, { solvers: ['interior-point'] })],
])('%s', (_, run) => {
  it.each([
    ['a negative square', [[1], [0, -1e-9]], "'x1'"],
    ['a bare product', [[0], [1, 0]], "'x0' and 'x1'"],
    ['a product that outweighs its squares', [[1], [0, 1], [0, 1.1, 1]], "'x1' and 'x2'"],
    ['a pair that is barely indefinite', [[1], [1.001, 1]], /'x[01]' and 'x[01]'/],
    [
      'three whose pairs are all convex',
      [[5], [0, 1], [0, -0.6, 1], [0, -0.6, -0.6, 1]],
      /along ('x[123]'(, | and )?){3}$/,
    ],
    ['a fault in units far smaller than the rest', [[1e12], [0, 1e-6], [0, 2e-6, 1e-6]], "'x1' and 'x2'"],
  ])('refuses %s, and names it', async (_, triangle, names) => {
    await expect(run(boxed(triangle))).rejects.toMatchObject({ code: 'InputError', path: 'quadratic' });
    await expect(run(boxed(triangle))).rejects.toThrow(names);
  });

  it('refuses to maximize a convex objective, with or without integers', async () => {
    for (const integer of [undefined, [1]])
      await expect(run(boxed([[1]], { sense: 'maximize', integer }))).rejects.toThrow(
        'must be concave to maximize',
      );
  });

  it.each([
    ['singular', (value: number) => value],
    ['rounded to floats', Math.fround],
    ['rounded to four digits, and doubled', (value: number) => 2 * Number(value.toPrecision(4))],
    ['rounded to six digits', (value: number) => Number(value.toPrecision(6))],
  ])('accepts a covariance matrix that is %s', async (_, round) => {
    const triangle = covariance(60, 20, round);
    const problem = denseQp(
      triangle,
      triangle.map(() => 0),
      [[1, triangle.map(() => 1), 1]],
    );
    expect((await run(problem)).status).toBe('optimal');
  });
});

it('allows for the decimals that the entries show, and for no more', async () => {
  const draws = new Draws(1);
  const days = Array.from({ length: 80 }, () => Array.from({ length: 30 }, () => draws.fraction() - 0.5));
  const solveWith = (round: (value: number) => number, shift: number, lower = 0) => {
    const triangle = days.map((own, i) =>
      days
        .slice(0, i + 1)
        .map((other, j) => round(own.reduce((sum, it, day) => sum + it * other[day], i === j ? -shift : 0))),
    );
    const ones = triangle.map(() => 1);
    return solve(
      denseQp(
        triangle,
        ones.map(() => 0),
        [[1, ones, 1]],
        { lower: ones.map(() => lower) },
      ),
    );
  };
  const decimals = (count: number) => (value: number) => Number(value.toFixed(count));
  expect((await solveWith(decimals(3), 0)).status).toBe('optimal');
  expect((await solveWith(decimals(6), 0, -Infinity)).status).toBe('optimal');
  await expect(solveWith(decimals(3), 0.02)).rejects.toThrow('must be convex');
  await expect(solveWith((value) => value, 0.001)).rejects.toThrow('must be convex');
  await expect(solveWith((value) => Math.round(1000 * value), 0)).rejects.toThrow('must be convex');
});

it('finds slight curvature in a large matrix, whatever the solvers beside it have claimed', async () => {
  expect((await solve(chain(60_000, 0))).status).toBe('optimal');
  await expect(solve(chain(60_000, -1e-3))).rejects.toThrow(/must be convex.*more variable/);
});

it.each([
  [
    'an entry above the diagonal',
    { rowStart: [0, 2, 2, 2], columns: [0, 1], values: [1, 1] },
    /lower triangle/,
  ],
  ['an entry twice', { rowStart: [0, 2, 2, 2], columns: [0, 0], values: [1, 1] }, /twice|repeat/],
  ['a value that is not finite', { rowStart: [0, 1, 1, 1], columns: [0], values: [NaN] }, /finite/],
  ['too few rows', { rowStart: [0, 1], columns: [0], values: [1] }, /rowStart/],
])('a quadratic with %s is refused', async (_, quadratic, message) => {
  const problem = { ...bowl(), quadratic };
  await expect(solve(problem)).rejects.toMatchObject({
    code: 'InputError',
    path: expect.stringMatching(/^quadratic/),
  });
  await expect(evaluate(problem, { x: [0, 0, 0] })).rejects.toThrow(message);
});
