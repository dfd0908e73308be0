import { describe, expect, it } from 'vitest';
import { solve } from '../../index.js';
import { dense, type Row } from '../support/problems.js';

/** Along a ray, the fourth variable moves about 1e9 times as far as the last. */
const uneven = dense(
  [5e-5, 5e-5, 0, 0, -0.2, -1],
  [
    [-Infinity, [30, -50, 1e6, 0.004, -4e5, 5e6], 10],
    [-Infinity, [-2e4, -3e4, 4e9, -1, 4e8, -5e9], 4e4],
    [-Infinity, [300, 400, 0, 0.03, 0, 3e7], 1000],
  ],
  { lower: [1, 0, 1e-5, -Infinity, 4e-4, 3e-5], upper: [1, 1, Infinity, 1e4, 4e-4, Infinity] },
);

describe.each(['highs', 'default'])('%s', (solver) => {
  const options = { solvers: [solver] };

  describe.each(['LP', 'MIP'])('says unbounded of a small %s', (family) => {
    const open: Row[] = [[0, [1, 1], Infinity]];

    it.each([
      ['only tiny costs', dense([-1e-12, 1e-12], open)],
      ['a tiny cost beside a plain one', dense([-1e-9, 5], open)],
      ['a plain cost beside a huge one', dense([-1, 1e15], open)],
      ['uneven units', uneven],
    ])('with %s', async (_, given) => {
      const integer = Array.from(given.objective, (_, at) => +(at < 2));
      const problem = family === 'MIP' ? { ...given, integer } : given;
      expect(await solve(problem, options)).toMatchObject({ status: 'unbounded', stopReason: 'finished' });
    });
  });

  it('does not take the rounding of a coefficient for a ray', async () => {
    // The objective is parallel to the second row, but for the last bit of its 30.
    const rows: Row[] = [
      [-Infinity, [0.00009999999999999999, 0.049999999999999996], -0.000007],
      [-0.7000000000000001, [30.000000000000004, 5000], Infinity],
    ];
    const problem = dense([-6e5, -1e8], rows, { sense: 'maximize', lower: [-0.05, -Infinity] });
    expect(await solve(problem, { ...options, iterationLimit: 10_000 })).toMatchObject({
      objective: expect.closeTo(14_000),
    });
  });
});
