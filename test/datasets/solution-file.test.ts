import { expect, test } from 'vitest';
import { readProblem, readSolution, solve, writeSolution } from '../../index.js';
import { fileWith } from './mps-files.js';

const problem = await readProblem(fileWith('max\n p + q + r\nst\n p + q + r <= 9\nend', '.lp'));
const incumbent = { objective: 1, seconds: 0, solver: 'mine', x: Float64Array.of(1 / 3, 0, -1e-300) };

test.each([
  ['# note\r\n=obj=  7\r\n\r\np\t1.5 # note\r\n', '.sol', { values: { p: 1.5 }, others: 0 }],
  ['\uFEFFp +1e1\n"a b" .5', '.SOL', { values: { p: 10, 'a b': 0.5 } }],
  ['solution status: optimal\nobjective value: 3\np 3 \t(obj:1)', '.sol', { values: { p: 3 }, others: 0 }],
  ['{"values": {"p": 2}}', '.json', { values: { p: 2 } }],
  [
    '{"status": "no-solution", "lastIterate": {"x": [2], "duals": []}}',
    '.json',
    { x: Float64Array.of(2), duals: new Float64Array() },
  ],
])('reads %j', async (text, extension, solution) => {
  expect(await readSolution(fileWith(text, extension))).toEqual(solution);
});

test.each([
  ['', '.sol', /empty/],
  ['p 1\nq', '.sol', /:2: expected a name and a value/],
  ['p 1 000', '.sol', /:1: expected a name and a value/],
  ['p 1,5', '.sol', /:1: .*decimal point/],
  ['p 1\np 2', '.sol', /:2: .*twice/],
  ['=obj= 1\np 1\n=obj= 2\nq 2', '.sol', /:3: .*only one solution/],
  ['{"values": {"p": 1,\n"\\u0070": 2}}', '.json', /:2: the field 'p' is given twice/],
  ['=infeas=', '.sol', /no solution/],
  ['{"status": "infeasible"}', '.json', /no solution/],
  ['{"x": [1, null]}', '.json', /\.json: x\[1\]: /],
  ['{"values": {"p": "1"}}', '.json', /\.json: values\.p: /],
  ['p 1', '.txt', /unknown file extension/],
])('refuses %j', async (text, extension, message) => {
  await expect(readSolution(fileWith(text, extension))).rejects.toThrow(message);
});

test('any name and any number come back exactly', async () => {
  const variableNames = ['# a\nb', '=obj=', '__proto__'];
  const [sol, json] = [fileWith('', '.sol.gz'), fileWith('', '.json')];
  for (const file of [sol, json]) await writeSolution(file, { ...problem, variableNames }, incumbent);
  const values = Object.fromEntries(variableNames.map((name, j) => [name, incumbent.x[j]]));
  expect(await readSolution(sol)).toEqual({ values, others: 0 });
  expect(await readSolution(json)).toEqual({ x: incumbent.x });
});

test('.sol refuses what it could not give back', async () => {
  const file = fileWith('', '.sol');
  await expect(
    writeSolution(file, { ...problem, variableNames: ['a', 'b', 'a'] }, incumbent),
  ).rejects.toThrow(/two variables/);
  await expect(writeSolution(file, problem, { ...incumbent, x: Float64Array.of(1) })).rejects.toThrow(
    /expected 3 entries/,
  );
});

test('omitted variables are zero beside =obj=, and otherwise missing', async () => {
  const warningsFrom = async (text: string) =>
    (await solve(problem, { solvers: ['pdlp'], start: await readSolution(fileWith(text, '.sol')) })).warnings;
  expect(await warningsFrom('=obj= 9\nq 9')).toEqual([]);
  expect((await warningsFrom('q 9')).join()).toMatch(/lacks 2 variable/);
});
