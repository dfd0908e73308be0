import { expect, it } from 'vitest';
import { generateProblem } from '../../../datasets/index.js';
import { interiorPoint, solve, type LinearProblem, type SolveOptions } from '../../../index.js';
import { bowl, cornered, denseQp, free, trough } from '../../support/quadratics.js';
import { expectNear, optimal, relativeError } from '../../support/results.js';

const run = (problem: LinearProblem, options?: SolveOptions) =>
  solve(problem, { solvers: [interiorPoint()], ...options });

it('ends exactly on the bounds that bind, with duals', async () => {
  const { x, duals, reducedCosts, bound } = optimal(await run(bowl()));
  expect([x[1], x[2]]).toEqual([0, 0]);
  expectNear([x[0], bound!, ...duals!, ...reducedCosts!], [2, -8, -2, 0, 1, 4], 8);
});

it('proves problems infeasible and unbounded', async () => {
  expect((await run(cornered())).status).toBe('infeasible');
  expect((await run(trough())).status).toBe('unbounded');
});

it('takes repeated equalities, fixed variables, and rows that are free or empty', async () => {
  const rows: [number, number[], number][] = [
    [4, [1, 1, 1], 4],
    [8, [2, 2, 2], 8],
    [-Infinity, [1, 0, 5], Infinity],
    [0, [0, 0, 0], 1],
  ];
  const problem = denseQp([[2], [0, 2], [1, 0, 2]], [0, 0, 0], rows, { lower: [0, 0, 2], upper: [9, 9, 2] });
  expectNear(optimal(await run(problem)).x, [0.5, 1.5, 2], 8);
});

it('solves for the Hilbert matrix of order 8', async () => {
  const order = Array.from({ length: 8 }, (_, at) => at);
  const triangle = order.map((i) => order.slice(0, i + 1).map((j) => 1 / (i + j + 1)));
  const costs = order.map((i) => -order.reduce((sum, j) => sum + 1 / (i + j + 1), 0));
  const { objective } = optimal(await run(denseQp(triangle, costs, [], free(8))));
  expect(objective).toBeCloseTo(
    costs.reduce((sum, cost) => sum + cost / 2, 0),
    7,
  );
});

it.each([
  ['transport', 100],
  ['plan', 5],
] as const)('agrees with simplex on the LP %s', async (family, size) => {
  const problem = await generateProblem(family, { size });
  const { objective } = optimal(await solve(problem, { solvers: ['highs'] }));
  expect(relativeError(optimal(await run(problem)).objective, objective)).toBeLessThan(1e-7);
  const byDefault = optimal(await solve(problem, { vertex: false, threads: 2 }));
  expect(relativeError(byDefault.objective, objective)).toBeLessThan(1e-6);
});

it('stops at an iteration limit with its iterate, the same on any number of threads', async () => {
  const problem = await generateProblem('sparse-qp', { size: 1500 });
  const [one, two] = await Promise.all([1, 2].map((threads) => run(problem, { iterationLimit: 3, threads })));
  expect(one).toMatchObject({ stopReason: 'iteration-limit', stats: { iterations: 3 } });
  expect(one.lastIterate!.x).toHaveLength(1500);
  expect(two.lastIterate).toEqual(one.lastIterate);
});

it('can be stopped between its steps', async () => {
  const running = run(await generateProblem('control', { size: 300 }));
  running.on('progress', () => running.stop());
  expect((await running).stopReason).toBe('aborted');
});

it('takes no step from a start that is still optimal', async () => {
  const problem = await generateProblem('portfolio', { size: 200 });
  const start = optimal(await run(problem));
  expect(optimal(await run(problem, { start })).stats.iterations).toBe(0);
});
