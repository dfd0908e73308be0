import { expect, it } from 'vitest';
import { leaks, standIn } from './addon.js';
import { generateProblem } from '../../datasets/index.js';
import { createSession, solve } from '../../index.js';

const options = { device: 'cuda', solvers: ['pdlp'] } as const;
const problem = await generateProblem('cover', { size: 400 });
const areFreed = () => expect.poll(leaks, { timeout: 20_000 }).toEqual([]);

it('holds memory on the card until the session is closed', async () => {
  const session = createSession();
  await solve(problem, { ...options, session });
  await solve(
    { ...problem, objective: problem.objective.map((cost, j) => cost + (j % 3)) },
    { ...options, session },
  );
  expect(leaks()).not.toEqual([]);
  session.close();
  await areFreed();
});

it('gives that memory up when another solve finds the card full', async () => {
  const session = createSession();
  await solve(await generateProblem('cover', { size: 4000 }), { ...options, session });
  standIn.fillMemory();
  expect((await solve(problem, options).finally(standIn.freeMemory)).status).toBe('optimal');
  await areFreed();
  session.close();
});
