import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ask } from '../../bench/isolate.js';
import { brokenMps, example, folder, incumbent, infeasibleMps, launch, write } from '../cli/command.js';

write('data/none.mps', infeasibleMps);
write('data/broken.mps', brokenMps);
write('data/manifest.json', [
  { suite: 'small', name: 'furniture', file: example, best: 42350, source: 'a note' },
  { suite: 'small', name: 'broken', file: 'broken.mps' },
  { suite: 'small', name: 'none', file: 'none.mps', status: 'infeasible' },
  { suite: 'small', name: 'mislabelled', file: 'none.mps', best: 1 },
  { suite: 'rough', name: 'first', file: example },
  { suite: 'rough', name: 'second', file: 'trap.mps' },
  { suite: 'rough', name: 'third', file: example },
]);

const flags = ['--data', 'data', '--device', 'cpu', '--solver', 'highs'];
const saved = (out: string) => JSON.parse(readFileSync(join(folder, out, 'results.json'), 'utf8'));
const atTrap = (code: string): string => `if (process.argv[2].includes('trap.mps')) { ${code} }`;

test('prints rows and a summary, and saves results that it will not overwrite', async () => {
  const baseline = write('peers.json', [
    { name: 'furniture', tolerance: 1e-6, nonzeros: 30, rival: { solved: true, solveSeconds: 1.25 } },
    { name: 'none', tolerance: 1e-4, rival: { solved: true, solveSeconds: 9 } },
  ]);
  const words = ['bench', 'small', ...flags, '--time-limit', '30', '--baseline', baseline, '--out', 'out/a'];
  const { status, stdout } = await incumbent(...words);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^furniture +optimal .* 1\.250$/m);
  expect(stdout).toMatch(/^broken +failed: .*broken\.mps:8: /m);
  expect(stdout).toContain('Solved: 2 of 4\nSolved within 1e-5 of best: 1 of 2');
  expect(stdout).toContain('False verdicts: 1 (mislabelled)');
  expect(stdout).toContain('rival, on 1 matched: solved 1 (ours 1), solve 1.250 s');

  const results = saved('out/a');
  expect(results).toMatchObject({
    formatVersion: 1,
    complete: true,
    machine: { threads: expect.any(Number) },
    settings: { timeLimitSeconds: 30, tolerance: 1e-6, solvers: ['highs'] },
    runs: [
      { status: 'optimal', nonzeros: 28 },
      { status: 'failed' },
      { status: 'infeasible' },
      { expected: { best: 1 } },
    ],
  });
  expect(results.runs[0].peakBytes).toBeGreaterThan(1e7);

  expect(await incumbent(...words)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('already exists'),
  });
  expect(saved('out/a')).toEqual(results);
});

test('an integer suite shows primal gaps, beside stored objectives and the highs package alone', async () => {
  // The least whole x with 2x ≥ 7 is 4.
  write(
    'whole/four.mps',
    'NAME\nROWS\n N cost\n G need\nCOLUMNS\n x cost 1 need 2\nRHS\n rhs need 7\nBOUNDS\n UI b x 9\nENDATA\n',
  );
  write('whole/manifest.json', [
    { suite: 'whole', name: 'exact', file: 'four.mps', best: 4 },
    { suite: 'whole', name: 'off', file: 'four.mps', best: 3 },
  ]);
  const baseline = write('objectives.json', [
    { name: 'exact', best: 4, rival: 8 },
    { name: 'off', best: 3, rival: null },
  ]);
  const words = ['--data', 'whole', '--device', 'cpu', '--peer', 'highs', '--baseline', baseline];
  const { stdout } = await incumbent('bench', 'whole', ...words, '--out', 'out/c');
  expect(stdout).toMatch(
    /^name .* primal gap +first s .* highs alone gap +rival gap\nexact .* 0\.0000 +0\.5000$/m,
  );
  expect(stdout).toContain(
    'Feasible: 2 of 2\nMean primal gap: 0.1250 over 2\nProved optimal within 2e-4 of best: 1 of 2',
  );
  expect(stdout).toContain(
    'highs alone, on 2 matched: feasible 2 (ours 2), mean primal gap 0.1250 (ours 0.1250), ratio 1.000',
  );
  expect(stdout).toContain(
    'rival, on 2 matched: feasible 1 (ours 2), mean primal gap 0.7500 (ours 0.1250), ratio 0.167',
  );
  expect(saved('out/c').runs[0]).toMatchObject({
    integer: true,
    firstSolutionSeconds: expect.any(Number),
    peers: { highs: { status: 'optimal', objective: 4 } },
  });
});

test('a process that announces its start is killed on the clock that starts then', async () => {
  const module = pathToFileURL(
    join(folder, write('late.mjs', "process.send('started'); setInterval(() => {}, 1000);")),
  );
  const limits = { killAfterSeconds: 50, killAfterStartSeconds: 0.1 };
  expect(await ask(module, {}, limits)).toEqual({ error: 'killed after 0.1 s' });
});

test('a crash is one failed row, and --only chooses instances', async () => {
  const words = ['bench', 'rough', ...flags, '--only', 'second', '--only', 'third'];
  const { status, stdout } = await launch(words, atTrap("process.kill(process.pid, 'SIGKILL');")).ending;
  expect(status).toBe(0);
  expect(stdout).toMatch(/^second +failed: .*SIGKILL\nthird +optimal/m);
  expect(stdout).toContain('Solved: 1 of 2');
});

test('Ctrl-C keeps the finished runs and summarizes them', async () => {
  const prelude = atTrap(
    "process.kill(process.ppid, 'SIGINT'); await new Promise((end) => setTimeout(end, 50_000));",
  );
  const { status, stdout } = await launch(['bench', 'rough', ...flags, '--out', 'out/b'], prelude).ending;
  expect(status).toBe(130);
  expect(stdout).toContain('Interrupted after 1 of 3.\nSolved: 1 of 1');
  expect(saved('out/b')).toMatchObject({ complete: false, runs: [{ name: 'first' }] });
});

test('a process that hangs is killed', async () => {
  const module = pathToFileURL(join(folder, write('hang.mjs', 'setInterval(() => {}, 1000);')));
  expect(await ask(module, {}, { killAfterSeconds: 0.1 })).toEqual({ error: 'killed after 0.1 s' });
});

write('bad/manifest.json', [
  { suite: 'a', name: 'good', file: 'a.mps' },
  { suite: 'a', name: 'odd', file: 7 },
]);
write('odd-peers.json', [{ name: 'none', tolerance: 1e-6, rival: { solved: true } }]);

test.each([
  [['small'], 2, /^--data: /],
  [['large', ...flags], 2, /unknown suite 'large'.*small, rough/],
  [['a', '--data', 'bad'], 2, /^bad\/manifest\.json: entry 2 \('odd'\): file: expected string/],
  [['a', '--data', 'absent'], 2, /^absent\/manifest\.json: no such file/],
  [['small', ...flags, '--only', 'furnture'], 2, /^--only: .*did you mean 'furniture'/],
  [['small', ...flags, '--baseline', 'odd-peers.json'], 2, /entry 1 \('none'\): rival\.solveSeconds: /],
  [['small', ...flags, '--peer', 'higs'], 2, /^--peer: .*did you mean 'highs'/],
  [['small', ...flags, '--device', 'cuda:99'], 1, /^device 'cuda:99' cannot be used/],
])('refuses %j before any run', async (words, status, message) => {
  expect(await incumbent('bench', ...words)).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
