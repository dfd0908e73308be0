import { expect, it } from 'vitest';
import { createResources, solve } from '../../../index.js';
import { everyRowLength } from '../../support/problems.js';
import { describePdlpOn } from './behaviour.js';

describePdlpOn('cpu');

it('gives the same iterates on any number of threads', async () => {
  const { problem } = everyRowLength();
  const on = (threads: number) =>
    solve(problem, {
      solvers: ['pdlp'],
      iterationLimit: 450,
      resources: createResources({ device: 'cpu', threads }),
    });
  const [one, four] = [await on(1), await on(4)];
  expect(one.lastIterate!.x).toHaveLength(6000);
  expect(four.lastIterate).toEqual(one.lastIterate);
});
