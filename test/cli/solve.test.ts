import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { brokenMps, example, incumbent, infeasibleMps, inPackage, write } from './command.js';

async function solveToJson(...words: string[]) {
  const { status, stdout, stderr } = await incumbent('solve', '--json', ...words);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

const oneStep = ['--solver', 'pdlp', '--device', 'cpu', '--iteration-limit', '1'];

describe('solve', () => {
  test("prints the example's optimum and its nonzero variables by name", async () => {
    const { status, stdout } = await incumbent('solve', example, '--solver', 'highs');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Status +optimal\nObjective +42350\n/);
    expect(stdout).toMatch(/^ {2}cabinets +37.5$/m);
    expect(stdout).not.toContain('shelves');
  });

  test('--json prints one object with plain arrays', async () => {
    const result = await solveToJson(example);
    expect(result).toMatchObject({ status: 'optimal', stopReason: 'finished', warnings: [] });
    expect(result.objective).toBeCloseTo(42350, 0);
    expect([result.x.length, result.duals.length]).toEqual([9, 6]);
  });

  test('--step and --residuals choose pdlp, and reach it', async () => {
    const halpern = await solveToJson(example, '--residuals', 'norm', '--device', 'cpu');
    const adaptive = await solveToJson(
      example,
      '--residuals',
      'norm',
      '--device',
      'cpu',
      '--step',
      'adaptive',
    );
    expect([halpern.solver, adaptive.solver]).toEqual(['pdlp', 'pdlp']);
    expect(adaptive.x).not.toEqual(halpern.x);
  });

  test('--solver repeats without swallowing the file, and of other repeated flags the last wins', async () => {
    const result = await solveToJson(
      '--device',
      'cuda:99',
      '--device',
      'cpu',
      '--solver',
      'highs',
      '--solver',
      'pdlp',
      example,
    );
    expect(result).toMatchObject({ status: 'optimal', device: 'cpu' });
  });

  test('an infeasible problem is an answer, with status 0', async () => {
    expect((await solveToJson(write('none.mps', infeasibleMps))).status).toBe('infeasible');
  });

  test('starts from its own JSON', async () => {
    const start = write('start.json', await solveToJson(example, '--solver', 'highs'));
    expect((await solveToJson(example, ...oneStep, '--start', start)).objective).toBeCloseTo(42350, 2);
  });

  test('starts from values by name, even with --json', async () => {
    const start = write('named.json', { values: { desks: 70, tables: 100, bought_chairs: 400 } });
    const result = await solveToJson(example, ...oneStep, '--start', start);
    expect(result.objective).toBeGreaterThanOrEqual(34900);
    expect(result.warnings.join()).not.toContain('that the problem lacks');
  });
});

describe('bad input gives one line and status 2', () => {
  const integer = infeasibleMps.replace('ENDATA', 'BOUNDS\n BV bound x\nENDATA');
  test.each([
    [[], /a command is needed/],
    [['slove'], /unknown command 'slove'; did you mean 'solve'/],
    [['solve'], /an argument is missing/],
    [['solve', '--jsn', example], /^--jsn: unknown flag; did you mean '--json'/],
    [['solve', example, '--time-limit'], /^--time-limit: expected a value/],
    [['solve', example, '--time-limit', '-1'], /^--time-limit: .*-1/],
    [['solve', example, '--iteration-limit', '1.5'], /^--iteration-limit: /],
    [['solve', example, '--seed', 'soon'], /^--seed: .*'soon'/],
    [['solve', 'unread.mps', '--device', 'gpu'], /^--device: /],
    [['solve', example, '--residuals', 'all'], /^--residuals: /],
    [['solve', example, '--solver', 'hihgs'], /^--solver: .*did you mean 'highs'/],
    [['solve', example, '--solver', 'highs', '--step', 'adaptive'], /^--step: .*pdlp/],
    [['solve', write('integer.mps', integer), '--solver', 'pdlp'], /^--solver: pdlp cannot/],
    [['solve', write('broken.mps', brokenMps), '--json'], /^broken\.mps:8: /],
    [['solve', 'absent.mps'], /^absent\.mps: /],
    [['solve', example, '--start', 'absent.json'], /^absent\.json: .*no such file/],
    [['solve', example, '--start', write('bad.json', '{\n"x": [1],\n}')], /^bad\.json:3: not JSON/],
  ])('%j', async (words, message) => {
    const { status, stdout, stderr } = await incumbent(...words);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(message);
    expect(stderr).toMatch(/^.+\n$/);
  });
});

test('a missing GPU gives one line and status 1', async () => {
  const { status, stderr } = await incumbent('solve', example, '--device', 'cuda:99');
  expect(status).toBe(1);
  expect(stderr).toMatch(/^device 'cuda:99' cannot be used: .+\n$/);
});

test('--version and --help', async () => {
  const { version } = JSON.parse(readFileSync(inPackage('package.json'), 'utf8'));
  expect(await incumbent('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(await incumbent('solve', '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--time-limit'),
  });
});

test('devices lists the threads, and the GPUs or why there are none', async () => {
  const { cpu, gpus, unavailable } = JSON.parse((await incumbent('devices', '--json')).stdout);
  const { stdout } = await incumbent('devices');
  expect(stdout).toContain(`${cpu.threads} thread`);
  expect(stdout).toContain(gpus[0]?.name ?? unavailable);
});
