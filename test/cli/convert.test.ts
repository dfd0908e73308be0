import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { evaluate, formatProblem, readProblem } from '../../index.js';
import { bowl, BOWL_OPTIMUM, BOWL_POINT } from '../formats/quadratic-files.js';
import { example, folder, incumbent, infeasibleMps, launch, write } from './command.js';

vi.setConfig({ testTimeout: 60_000 });

test('convert goes through every format and back', async () => {
  const chain = [example, 'a.lp', 'a.json.gz', 'a.mps'];
  for (let i = 1; i < chain.length; i++) {
    expect(await incumbent('convert', chain[i - 1], chain[i])).toMatchObject({
      status: 0,
      stdout: '',
      stderr: '',
    });
  }
  expect(await readProblem(join(folder, 'a.mps'))).toEqual(await readProblem(example));
});

test('convert keeps a quadratic objective', async () => {
  const chain = [write('q.mps', await formatProblem(bowl, { format: 'mps' })), 'q.lp', 'q.qps.gz'];
  for (const at of [1, 2])
    expect(await incumbent('convert', chain[at - 1], chain[at])).toMatchObject({ status: 0 });
  const { objective } = await evaluate(await readProblem(join(folder, 'q.qps.gz')), { x: BOWL_POINT });
  expect(objective).toBe(BOWL_OPTIMUM);
});

test.each([
  [['convert', 'absent.mps', 'b.txt'], /^b\.txt: unknown file extension/],
  [['convert', write('bad.lp', 'min\n p q\nend'), 'b.mps'], /^bad\.lp:2: /],
  [['solve', write('own.json', {}), '--output', './own.json'], /problem's own file/],
])('%j is refused', async (words, message) => {
  expect(await incumbent(...words)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test.each(['best.sol', 'best.json'])('--start reads back what --output wrote to %s', async (file) => {
  expect((await incumbent('solve', example, '--json', '--output', file)).status).toBe(0);
  const { stdout } = await incumbent(
    'solve',
    example,
    '--json',
    '--solver',
    'pdlp',
    '--iteration-limit',
    '1',
    '--start',
    file,
  );
  expect(JSON.parse(stdout).objective).toBeCloseTo(42350, 2);
});

test('without a solution, an earlier one stays', async () => {
  const ending = await incumbent(
    'solve',
    write('none.mps', infeasibleMps),
    '--output',
    write('kept.sol', 'x 1'),
  );
  expect(ending).toMatchObject({ status: 0, stderr: expect.stringMatching(/not written/) });
  expect(readFileSync(join(folder, 'kept.sol'), 'utf8')).toBe('x 1');
});

test('if the file cannot be written after the solve, the whole result is printed', async () => {
  mkdirSync(join(folder, 'going'));
  // A worker starts only once the solve has.
  const prelude = `import { rmSync } from 'node:fs';
    process.on('worker', () => rmSync('going', { recursive: true, force: true }));`;
  const { status, stdout, stderr } = await launch(
    ['solve', example, '--solver', 'highs', '--output', 'going/a.sol'],
    prelude,
  ).ending;
  expect([status, existsSync(join(folder, 'going'))]).toEqual([1, false]);
  expect(stderr).toMatch(/cannot be written.*standard output/);
  expect(JSON.parse(stdout.split('\n')[0]).x).toHaveLength(9);
});
