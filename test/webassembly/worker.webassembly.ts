import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { expect, it } from 'vitest';
import { openChecker } from '../../core/linear/checker.js';
import { packProblem } from '../../core/linear/pack.js';
import { Connection } from '../../core/platform/webassembly/connection.js';
import { generateProblem } from '../../datasets/index.js';
import { createSession, listDevices, MemoryError, readProblem, solve } from '../../index.js';
import { marketSplit } from '../solvers/highs/market-split.js';
import { dense } from '../support/problems.js';

const workers: Worker[] = [];
process.on('worker', (worker) => workers.push(worker));

const knapsack = dense([-9, -5, -6], [[-Infinity, [5, 3, 3], 7]], { integer: [1, 1, 1], upper: [1, 1, 1] });
const solvers = ['branch-and-cut'];

it('is what computes here', async () => {
  expect(await listDevices()).toMatchObject({ compute: 'webassembly', gpus: [] });
});

it('fails the solves of a worker that dies, and starts another for the next', async () => {
  const run = solve(marketSplit(), { solvers });
  await once(run, 'progress');
  await workers[0].terminate();
  expect(await run.then(({ warnings }) => warnings.join(), String)).toMatch(/WebAssembly worker ended/);
  expect(await solve(knapsack)).toMatchObject({ status: 'optimal', objective: -11 });
});

it('holds one copy of a problem for all of its sessions, until the last has closed', async () => {
  const { retained } = Connection.to('linear');
  const problem = packProblem(knapsack, false);
  const [first, second] = [openChecker(problem), openChecker(problem)];
  expect(retained.get(problem.matrix.values)).toMatchObject({ sessions: 2 });
  first.close();
  const x = Float64Array.of(0, 1 - 1e-9, 1);
  const check = second.point(x, 1e-6);
  second.close();
  await check.catch(() => {});
  expect(retained.has(problem.matrix.values)).toBe(false);
});

it("leaves the caller's bytes alone, though they are part of a larger buffer", async () => {
  const bytes = Buffer.from('..max: 2 x; x <= 4;..');
  const problem = await readProblem(bytes.subarray(2, -2), { format: 'lp' });
  expect([problem.objective, bytes.toString()]).toEqual([Float64Array.of(2), '..max: 2 x; x <= 4;..']);
});

it('refuses what does not fit its memory, and then goes on', async () => {
  const zeros = new Float64Array(2 ** 28);
  const huge = { ...packProblem(dense([0], []), false), objective: zeros, lower: zeros, upper: zeros };
  await expect(solve(huge, { borrow: true })).rejects.toThrow(MemoryError);
  expect(await solve(knapsack)).toMatchObject({ status: 'optimal', objective: -11 });
});

it('gives the same iterates on one thread and on two', async () => {
  const problem = await generateProblem('transport', { size: 300 });
  const [one, two] = await Promise.all(
    [1, 2].map((threads) => solve(problem, { solvers: ['pdlp'], threads, iterationLimit: 200 })),
  );
  expect(one.lastIterate).toBeDefined();
  expect(two.lastIterate).toEqual(one.lastIterate);
});

it('sees what was changed in borrowed arrays since the last solve of a session', async () => {
  const problem = await generateProblem('transport', { size: 100 });
  const session = createSession();
  const options = { solvers: ['pdlp'], borrow: true, session };
  const first = await solve(problem, options);
  problem.objective.forEach((cost, column) => (problem.objective[column] = 2 * cost));
  const second = await solve(problem, options);
  session.close();
  expect(second.objective / first.objective).toBeCloseTo(2, 4);
});
