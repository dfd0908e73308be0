import { expect, test } from 'vitest';
import { example, incumbent, infeasibleMps, write } from './command.js';

const none = write('none.mps', infeasibleMps);
const point = write('point.json', { values: { x: 1.25 } });

test('evaluate reads back what solve printed', async () => {
  const solution = write('best.json', (await incumbent('solve', example, '--json')).stdout);
  expect(await incumbent('evaluate', example, solution)).toMatchObject({
    status: 0,
    stdout: 'Feasible    yes\nObjective   42350\nViolations  0\n',
  });
});

test('evaluate names the violations, and exits with 0', async () => {
  expect(await incumbent('evaluate', none, point)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("row 'high' is violated by 0.75\n  row 'low'"),
  });
  const { stdout } = await incumbent('evaluate', none, point, '--json', '--tolerance', '0.3');
  expect(JSON.parse(stdout)).toMatchObject({
    feasible: false,
    objective: 1.25,
    violations: [{ row: 'high', amount: 0.75 }],
  });
});

test.each([
  [[write('long.json', { x: [1, 2] })], /^long\.json: x: /],
  [['absent.json'], /^absent\.json: /],
  [[point, '--tolerance', '7'], /^--tolerance: /],
])('evaluate refuses %j', async (words, message) => {
  expect(await incumbent('evaluate', none, ...words)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('solve --explain names the conflict of an infeasible problem only', async () => {
  expect((await incumbent('solve', none, '--explain')).stdout).toMatch(
    /Conflict: .*\n {2}row high\n {2}row low\n$/,
  );
  expect(JSON.parse((await incumbent('solve', none, '--explain', '--json')).stdout)).toMatchObject({
    status: 'infeasible',
    explanation: { infeasible: true, rows: ['high', 'low'], bounds: [], minimal: true },
  });
  expect(JSON.parse((await incumbent('solve', example, '--explain', '--json')).stdout)).not.toHaveProperty(
    'explanation',
  );
});
