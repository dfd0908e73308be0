import { describe, expect, it } from 'vitest';
import { solve } from '../../index.js';
import { dense, type Row } from '../support/problems.js';

/** Its only rays need steps that are 1e9 or more apart. */
const unevenRows: Row[] = [
  [-Infinity, [0, 1e6, 0.004, 5e6], 10],
  [-Infinity, [-2e4, 4e9, -1, -5e9], 4e4],
  [-Infinity, [300, 0, 0.03, 3e7], 1000],
];

describe.each(['highs', 'default'])('%s', (solver) => {
  const options = { solvers: [solver] };

  describe.each(['LP', 'MIP'])('says unbounded of a small %s', (family) => {
    const rest = (columns: number) =>
      family === 'MIP' ? { integer: Array.from({ length: columns }, (_, at) => +(at === 0)) } : {};
    const open: Row[] = [[0, [1, 1], Infinity]];

    it.each([
      ['only tiny costs', dense([-1e-12, 1e-12], open, rest(2))],
      ['a tiny cost beside a plain one', dense([-1e-9, 5], open, rest(2))],
      ['a plain cost beside a huge one', dense([-1, 1e15], open, rest(2))],
      [
        'uneven units',
        dense([0, 0, 0, -10], unevenRows, {
          ...rest(4),
          lower: [1, 0, -Infinity, 0],
          upper: [1, Infinity, 1e4, Infinity],
        }),
      ],
    ])('with %s', async (_, problem) => {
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
