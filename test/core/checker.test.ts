import { expect, it } from 'vitest';
import { openChecker } from '../../core/linear/checker.js';
import { generateProblem } from '../../datasets/index.js';
import { createResources } from '../../index.js';
import { random } from '../support/problems.js';

const checkerOn = (problem, threads) =>
  openChecker(problem, { resources: createResources({ threads }).handle, threads });

it('checks a large point and its duals alike on any number of threads, and as plain sums do', async () => {
  const problem = await generateProblem('transport', { size: 400 });
  const { objective, matrix, rowLower } = problem;
  const draw = random(1);
  const x = objective.map(() => draw() - 0.01);
  const duals = rowLower.map((lower) => (Number.isFinite(lower) ? draw() : -draw()));
  const checkOn = async (threads: number) => {
    const checker = checkerOn(problem, threads);
    const reducedCosts = new Float64Array(x.length);
    const checks = {
      point: await checker.point(x, 1e-6, true),
      duals: await checker.duals(x, duals, reducedCosts),
    };
    checker.close();
    return {
      ...checks,
      reducedCosts: Buffer.from(reducedCosts.buffer).toString('base64'),
      last: reducedCosts.at(-1),
    };
  };

  const alone = await checkOn(1);
  expect(await checkOn(5)).toEqual(alone);
  expect(alone.point.objective / x.reduce((sum, value, j) => sum + value * objective[j], 0)).toBeCloseTo(
    1,
    12,
  );
  const outside = [...x.keys()].filter((j) => x[j] < -1e-6);
  expect(alone.point.violations!.filter(({ kind }) => kind === 'bound').map(({ index }) => index)).toEqual(
    outside,
  );
  expect(alone.point.worst!.kind).toBe('row');
  const rowsOfLast = [...duals.keys()].filter(
    (i) => matrix.columns[matrix.rowStart[i + 1] - 1] === x.length - 1,
  );
  expect(alone.last).toBeCloseTo(objective.at(-1)! - duals[rowsOfLast[0]] - duals[rowsOfLast[1]], 12);
});

it.each([1, 2, 3, 16])('finds the reduced costs of a large QP on %i threads', async (threads) => {
  // It has a row that is longer than a thread's part, and Q has empty rows.
  const draw = random(2);
  const problem = await generateProblem('portfolio', { size: 40_000 });
  const { objective, matrix, rowLower } = problem;
  const { quadratic } = await generateProblem('sparse-qp', { size: 30_000 });
  const rowStart = Int32Array.from(
    { length: objective.length + 1 },
    (_, row) => quadratic.rowStart[Math.max(0, row - objective.length + 30_000)],
  );
  const x = objective.map(() => draw());
  const duals = rowLower.map((_, row) => (row % 3 === 1 ? 0 : draw()));
  const expected = objective.slice();
  for (let row = 0; row < duals.length; row++) {
    for (let k = matrix.rowStart[row]; k < matrix.rowStart[row + 1]; k++)
      expected[matrix.columns[k]] -= matrix.values[k] * duals[row];
  }
  for (let row = 0; row < x.length; row++) {
    for (let k = rowStart[row]; k < rowStart[row + 1]; k++) {
      const column = quadratic.columns[k];
      expected[row] += quadratic.values[k] * x[column];
      if (column !== row) expected[column] += quadratic.values[k] * x[row];
    }
  }

  const checker = checkerOn({ ...problem, quadratic: { ...quadratic, rowStart } }, threads);
  const reducedCosts = new Float64Array(x.length);
  await checker.duals(x, duals, reducedCosts);
  checker.close();
  expect(expected.findIndex((cost, j) => !(Math.abs(cost - reducedCosts[j]) < 1e-10))).toBe(-1);
});

it.each([1, 5])('names the first fault of a large matrix on %i threads', async (threads) => {
  const problem = await generateProblem('transport', { size: 400 });
  const { columns, values } = problem.matrix;
  const fault = async () => {
    const checker = checkerOn(problem, threads);
    const error = await checker.validate().catch((thrown) => thrown);
    checker.close();
    return error.message;
  };
  expect(await fault()).toBeUndefined();
  values[300_000] = Infinity;
  values[100_000] = NaN;
  expect(await fault()).toMatch(/values\[100000\].*NaN/);
  columns[319_999] = -1;
  expect(await fault()).toMatch(/columns\[319999\].*out of range/);
  columns[200_399] = columns[200_000];
  expect(await fault()).toMatch(/columns\[200399\].*appears twice in row 500/);
});
