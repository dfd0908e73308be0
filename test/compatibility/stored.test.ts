/** Files as a release wrote them. They are never edited: a new format version gets a folder of its own. */
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { compareResults, readResults, resultsToCsv, summarize } from '../../bench/index.js';
import { evaluate, readProblem, readSolution } from '../../index.js';

const stored = (name: string, version = 1) =>
  fileURLToPath(new URL(`stored/${version}/${name}`, import.meta.url));

test.each([
  ['linear', 'json', 42350],
  ['linear', 'sol', 42350],
  ['routing', 'json', 35489.51342],
  ['routing', 'sol', 35489.51342],
])('a %s problem of version 1 opens with its .%s solution', async (kind, format, objective) => {
  const problem = await readProblem(stored(`${kind}.json`));
  const solution = await readSolution(stored(`${kind}-solution.${format}`), problem);
  expect(await evaluate(problem, solution)).toMatchObject({
    feasible: true,
    objective: expect.closeTo(objective, 4),
  });
});

test.each(['json', 'sol'])('a linear problem of version 2 opens with its .%s solution', async (format) => {
  const problem = await readProblem(stored('linear.json', 2));
  expect(problem).toMatchObject({ logic: { length: 10 }, slack: 0.05 });
  const solution = await readSolution(stored(`linear-solution.${format}`, 2), problem);
  expect(await evaluate(problem, solution)).toMatchObject({
    feasible: true,
    objectives: [1076, 48],
    missed: [{ row: 'order', amount: 4 }],
  });
});

test('a quadratic problem of version 2 opens', async () => {
  const problem = await readProblem(stored('quadratic.json', 2));
  expect(await evaluate(problem, { x: [0.5, 0.5, 2] })).toMatchObject({ feasible: true, objective: 8.0625 });
});

test.each(['json', 'sol'])('a routing problem of version 2 opens with its .%s solution', async (format) => {
  const problem = await readProblem(stored('routing.json', 2));
  const solution = await readSolution(stored(`routing-solution.${format}`, 2), problem);
  expect(await evaluate(problem, solution)).toMatchObject({
    objective: 49,
    routes: [
      { vehicle: 1, meta: { limit: 'Infinity' }, stops: [{}, { late: 6 }, { type: 'reload' }, {}, {}] },
    ],
    unassigned: [{ id: '<piano>' }],
  });
});

test('bench results of version 1 open whole', async () => {
  const results = await readResults(stored('results.json'));
  expect(summarize(results)).toMatchObject([
    { configuration: 'default', runs: 2, solved: 2, failed: [] },
    { configuration: 'highs alone', runs: 2, solved: 1, failed: ['routing'] },
  ]);
  expect(compareResults(results, results)).toMatchObject([{ regressed: false }, { regressed: false }]);
  expect(resultsToCsv(results).trimEnd().split('\n')).toHaveLength(5);
});
