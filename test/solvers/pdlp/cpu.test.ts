import { expect, it } from 'vitest';
import { createResources, pdlp, solve } from '../../../index.js';
import { everyRowLength, planted } from '../../support/problems.js';
import { optimal, relativeError } from '../../support/results.js';
import { describePdlpOn } from './behaviour.js';

describePdlpOn('cpu');

/** So wide that its long rows are cut at panels of columns. */
const wide = () => planted(300, 70_000, 2, (row) => (row % 3 ? 6 : 900));

it.each([
  ['rows of every length', everyRowLength, 6000],
  ['a blocked matrix', wide, 70_000],
])('gives the same iterates on any number of threads, for %s', async (_, make, columns) => {
  const { problem } = make();
  const on = (threads: number) =>
    solve(problem, {
      solvers: [pdlp({ presolve: false })],
      iterationLimit: 450,
      tolerance: 1e-14,
      resources: createResources({ device: 'cpu', threads }),
    });
  const [one, four] = [await on(1), await on(4)];
  expect(one.lastIterate!.x).toHaveLength(columns);
  expect(four.lastIterate).toEqual(one.lastIterate);
});

it('solves a problem whose matrix is blocked', async () => {
  const { problem, optimum } = wide();
  const result = optimal(await solve(problem, { device: 'cpu', solvers: [pdlp({ presolve: false })] }));
  expect(relativeError(result.objective, optimum)).toBeLessThan(1e-5);
});
