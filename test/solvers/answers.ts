/** What every LP solver must answer, on any device. */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { solve, type SolveOptions } from '../../index.js';
import {
  dense,
  everyRowLength,
  infeasible,
  planted,
  unbounded,
  workshop,
  type Row,
} from '../support/problems.js';
import { expectNear, optimal, relativeError, worstViolation } from '../support/results.js';

const limits = fc
  .tuple(fc.integer({ min: -4, max: 4 }), fc.nat(5), fc.nat(4))
  .map(([low, width, kind]) => [
    kind === 1 || kind === 4 ? -Infinity : low,
    kind >= 3 ? Infinity : low + width,
  ]);

const tinyProblems = fc.integer({ min: 1, max: 5 }).chain((columns) => {
  const each = <T>(arbitrary: fc.Arbitrary<T>) =>
    fc.array(arbitrary, { minLength: columns, maxLength: columns });
  const vector = each(fc.integer({ min: -3, max: 3 }));
  const rows = fc.array(
    fc.tuple(limits, vector).map(([[low, high], row]): Row => [low, row, high]),
    { maxLength: 4 },
  );
  return fc
    .tuple(vector, rows, each(limits), fc.constantFrom('minimize', 'maximize'))
    .map(([costs, rows, bounds, sense]) =>
      dense(costs, rows, {
        sense,
        offset: 3,
        lower: bounds.map(([low]) => low),
        upper: bounds.map(([, high]) => high),
      }),
    );
});

export function itAnswersLinearPrograms(options: SolveOptions) {
  it('maximizes, with a constant, duals and reduced costs', async () => {
    const result = optimal(await solve(workshop(), options));
    expectNear([result.objective, ...result.x], [46, 2, 6, 0], 3);
    expectNear(result.duals, [0, 1.5, 1]);
    expectNear(result.reducedCosts, [0, 0, -2]);
    expect(result.warnings).toEqual([]);
  });

  it('minimizes, with free and negative variables, a range and an equality', async () => {
    const rows: Row[] = [
      [2, [1, 1, 0], 5],
      [-1, [1, 0, -1], -1],
    ];
    const problem = dense([2, 1, 1], rows, {
      lower: [-Infinity, -Infinity, -9],
      upper: [Infinity, 6, Infinity],
    });
    const result = optimal(await solve(problem, options));
    expectNear([result.objective, ...result.x], [-5, -4, 6, -3], 3);
    expectNear(result.duals, [3, -1]);
    expectNear(result.reducedCosts, [0, -2, 0]);
  });

  it.each([
    ['infeasible', 'conflicting rows', infeasible()],
    ['unbounded', 'an open direction', unbounded()],
    [
      'infeasible',
      'both at once',
      dense(
        [-1, -1],
        [
          [1, [1, -1], Infinity],
          [1, [-1, 1], Infinity],
        ],
      ),
    ],
    ['unbounded', 'a small cost beside a huge one', dense([1e9, -1], [[0, [1, 1], Infinity]])],
    ['unbounded', 'a cost below the tolerance', dense([-1e-7, 1], [[0, [1, 1], Infinity]])],
    ['infeasible', 'crossed bounds', { ...workshop(), lower: [3, 0, 0], upper: [2, 9, 9] }],
    ['infeasible', 'crossed row limits', { ...workshop(), rowLower: [5, 0, 0] }],
    ['infeasible', 'a lower bound of Infinity', { ...workshop(), lower: [Infinity, 0, 0] }],
    [
      'infeasible',
      'an empty row that cannot hold',
      dense(
        [1],
        [
          [1, [1], 2],
          [5, [0], Infinity],
        ],
      ),
    ],
    ['infeasible', 'no columns and a row that cannot hold', dense([], [[-Infinity, [], -1]])],
    ['unbounded', 'no rows', dense([1, -1], [])],
  ])('says %s for %s', async (status, _, problem) => {
    const result = await solve(problem, options);
    expect(result).toMatchObject({ status, stopReason: 'finished' });
    expect(result).not.toHaveProperty('x');
  });

  it.each([
    ['no rows', dense([2, -1, 0], [], { lower: [1, 0, 4], upper: [5, 1e9, 6] }), 2 - 1e9],
    ['no columns', dense([], [[-1, [], 1]], { offset: 7 }), 7],
    ['nothing', dense([], [], { offset: -2 }), -2],
    ['a cost below the tolerance', dense([-1e-7, 1], [[-Infinity, [1, 1], 1e9]]), -100],
    ['bounds crossed by rounding', dense([1], [[0, [1], 1]], { lower: [0.1 + 0.2 - 0.3], upper: [0] }), 0],
    ['an empty row missed by rounding', dense([], [[0.1 + 0.2 - 0.3, [], 1]]), 0],
    ['no objective', dense([0, 0], [[3, [1, 2], 3]]), 0],
    [
      'only explicit zeros',
      {
        ...dense([1], [[0, [1], 1]], { lower: [2] }),
        matrix: { rowStart: [0, 1], columns: [0], values: [0] },
      },
      2,
    ],
    ['a tiny coefficient', dense([1], [[1, [1e-10], Infinity]]), 1e10],
  ])('solves a problem with %s', async (_, problem, objective) => {
    expect(relativeError(optimal(await solve(problem, options)).objective, objective)).toBeLessThan(1e-5);
  });

  it.each([
    ['short rows', planted(700, 900)],
    ['rows of every length', everyRowLength()],
  ])('finds a planted optimum with %s', async (_, { problem, optimum }) => {
    const result = optimal(await solve(problem, options));
    expect(relativeError(result.objective, optimum)).toBeLessThan(1e-5);
    expect(worstViolation(problem, result.x)).toBeLessThan(1.01e-6);
  });

  it('agrees with simplex on random tiny problems', async () => {
    const agrees = fc.asyncProperty(tinyProblems, async (problem) => {
      const [ours, reference] = await Promise.all([
        solve(problem, options),
        solve(problem, { solvers: ['highs'] }),
      ]);
      expect([ours.status, ours.stopReason]).toEqual([reference.status, 'finished']);
      if (ours.status !== 'optimal') return;
      expect(relativeError(ours.objective, optimal(reference).objective)).toBeLessThan(1e-4);
      expect(worstViolation(problem, ours.x)).toBeLessThan(1.01e-6);
    });
    await fc.assert(agrees, { seed: 1, numRuns: Number(process.env.INCUMBENT_TEST_RUNS ?? 200) });
  });
}
