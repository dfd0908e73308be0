import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  brokenMps,
  example,
  folder,
  inPackage,
  incumbent,
  infeasibleMps,
  launch,
  write,
} from '../cli/command.js';

const { readResults, runSuite, summarize }: typeof import('../../bench/index.js') = await import(
  inPackage('dist/bench/index.js')
);

write('data/none.mps', infeasibleMps);
write('data/broken.mps', brokenMps);
write('data/trap.mps', infeasibleMps);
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
const saved = (out: string) => readResults(join(folder, out));
const atTrap = (code: string): string => `if (process.argv[2]?.includes('trap.mps')) { ${code} }`;

test('prints rows and a summary, and saves results', async () => {
  const baseline = write('peers.json', [
    { name: 'furniture', tolerance: 1e-6, nonzeros: 30, rival: { solved: true, solveSeconds: 1.25 } },
    { name: 'none', tolerance: 1e-4, rival: { solved: true, solveSeconds: 9 } },
  ]);
  const words = ['bench', 'small', ...flags, '--time-limit', '30', '--baseline', baseline, '--out', 'out/a'];
  const { status, stdout } = await incumbent(...words);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^furniture +optimal +42350\.0/m);
  expect(stdout).toMatch(/^broken +failed: .*broken\.mps:8: /m);
  expect(stdout).toMatch(/^ +Solved +2 of 4\n +Solved, at the best known +1 of 2$/m);
  expect(stdout).toMatch(/^ +False verdicts +1 \(mislabelled\)$/m);
  expect(stdout).toContain('Stored rival (and highs), over 1: solved 1 (1), solve s 1.250 (');

  const results = await saved('out/a');
  expect(results).toMatchObject({
    formatVersion: 1,
    complete: true,
    versions: { highs: expect.stringMatching(/^\d+\.\d+/) },
    machine: { threads: expect.any(Number) },
    configurations: [{ timeLimitSeconds: 30, tolerance: 1e-6, solvers: ['highs'] }],
    runs: [
      { status: 'optimal', nonzeros: 28, peakBytes: expect.toSatisfy((bytes) => bytes > 1e7) },
      { status: 'failed' },
      { status: 'infeasible' },
      { name: 'mislabelled' },
    ],
  });
  expect(readFileSync(join(folder, 'out/a/results.csv'), 'utf8').trimEnd().split('\n')).toHaveLength(5);
  expect(readFileSync(join(folder, 'out/a/report.html'), 'utf8')).toContain('mislabelled');

  expect(await incumbent(...words, '--time-limit', '31')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('configurations[0].timeLimitSeconds is 30 there, and 31 now'),
  });
  expect((await incumbent(...words)).stdout).toContain('out/a has 4 run(s) already.');
  expect(await saved('out/a')).toEqual(results);
});

test('runs each configuration with each seed', async () => {
  const configs = [
    '--config',
    'simplex:',
    '--config',
    'rough: --solver pdlp --residuals norm --tolerance 1e-2',
  ];
  const { stdout } = await incumbent(
    'bench',
    'small',
    ...flags,
    '--only',
    'furniture',
    ...configs,
    '--seeds',
    '3,4',
    '--out',
    'out/many',
  );
  expect(stdout).toMatch(/^Linear programs +simplex +rough\n +Solved +2 of 2 +2 of 2$/m);
  expect((await saved('out/many')).runs).toMatchObject(
    [3, 4].flatMap((seed) => [
      { seed, configuration: 'simplex', solver: 'highs' },
      { seed, configuration: 'rough', solver: 'pdlp' },
    ]),
  );
});

test('a crash is one failed row', async () => {
  const { status, stdout } = await launch(
    ['bench', 'rough', ...flags],
    atTrap("process.kill(process.pid, 'SIGKILL');"),
  ).ending;
  expect(status).toBe(0);
  expect(stdout).toMatch(/^second +failed: .*SIGKILL\nthird +optimal/m);
});

test.each(['SIGINT', 'SIGKILL'])('after %s, a suite resumes and loses no finished run', async (signal) => {
  const words = ['bench', 'rough', ...flags, '--out', signal];
  const prelude = atTrap(`process.kill(process.ppid, '${signal}');
    await new Promise((end) => setTimeout(end, 50_000));`);
  const ending = await launch(words, prelude).ending;
  expect(ending).toMatchObject(
    signal === 'SIGKILL'
      ? { signal }
      : { status: 130, stdout: expect.stringContaining('Interrupted after 1 of 3 runs.') },
  );
  const halfway = await saved(signal);
  expect(halfway).toMatchObject({ complete: false, runs: [{ name: 'first' }] });

  await incumbent(...words);
  expect(await saved(signal)).toMatchObject({
    complete: true,
    runs: [halfway.runs[0], { name: 'second', status: 'infeasible' }, { name: 'third' }],
  });
});

test('the library runs a plain folder, with a solver of your own', async () => {
  write('plain/my model.MPS', readFileSync(example, 'utf8'));
  write('plain/notes.md', 'not a problem');
  const mine = write(
    'mine.mjs',
    "export default { name: 'mine', accepts: () => true, async run({ problem }) { problem.objective.fill(0); throw new Error('oops'); } };",
  );
  const seen: string[] = [];
  const results = await runSuite(join(folder, 'plain'), {
    configurations: [{ name: 'both', solvers: [join(folder, mine), 'highs'], device: 'cpu' }],
    onRun: ({ name }) => seen.push(name),
  });
  expect(seen).toEqual(['my model']);
  expect(results.runs).toMatchObject([
    { objective: expect.closeTo(42350), warnings: [expect.stringContaining('oops')] },
  ]);
  expect(summarize(results)).toMatchObject([{ configuration: 'both', solved: 1 }]);
});

test('a suite does not resume on a changed solver or instance', async () => {
  const solverOf = (text: string) =>
    write('edited.mjs', `setInterval(() => {}, 1000); export default { name: '${text}', run() {} };`);
  const words = ['bench', 'edits', '--solver', solverOf('one'), '--out', 'edits'];
  write('edits/none.mps', infeasibleMps);
  await incumbent(...words);
  expect((await incumbent(...words)).stdout).toContain('has 1 run(s) already');
  solverOf('two');
  expect((await incumbent(...words)).stderr).toMatch(/sha256\.solvers.*edited\.mjs is /);
  write('edits/none.mps', brokenMps);
  expect((await incumbent(...words)).stderr).toContain('sha256.instances.none is ');
});

test('a run that never yields ends when the runner is killed', async () => {
  const prelude = atTrap(
    "process.kill(process.ppid, 'SIGKILL'); for (const end = Date.now() + 100_000; Date.now() < end; );",
  );
  // It holds the runner's standard error, so the ending waits for it.
  expect(await launch(['bench', 'rough', ...flags, '--only', 'second'], prelude).ending).toMatchObject({
    signal: 'SIGKILL',
  });
});

test('a whole manifest is a suite, and so is one of the catalogue', async () => {
  const whole = await incumbent('bench', 'data/manifest.json', '--only', 'rough/first', '--device', 'cpu');
  expect(whole.stdout).toMatch(/^rough\/first +optimal/m);
  const quick = await incumbent(
    'bench',
    'quick',
    '--only',
    'cvrp-300',
    '--iteration-limit',
    '100',
    '--cache',
    'cache',
  );
  expect(quick.stdout).toMatch(/^cvrp-300 +feasible/m);
});

write('bad/manifest.json', [
  { suite: 'a', name: 'good', file: 'a.mps' },
  { suite: 'a', name: 'odd', file: 7 },
]);
write(
  'twice.json',
  [0, 1].map(() => ({ suite: 'a', name: 'same', file: 'a.mps' })),
);
write('odd-peers.json', [{ name: 'none', tolerance: 1e-6, rival: { solved: true } }]);
write('taken/report.html', 'mine');

test.each([
  [['large', ...flags], 2, /unknown suite 'large'.*small, rough.*netlib/],
  [['a', '--data', 'bad'], 2, /^bad\/manifest\.json: entry 2 \('odd'\): file: expected string/],
  [['twice.json'], 2, /^twice\.json: entry 2 \('same'\): name: /],
  [['a', '--data', 'absent'], 2, /^absent\/manifest\.json: .*no such file/],
  [['taken'], 2, /^taken: it has no problems/],
  [['small', ...flags, '--only', 'furnture'], 2, /^--only: .*did you mean 'furniture'/],
  [['small', ...flags, '--baseline', 'odd-peers.json'], 2, /entry 1 \('none'\): rival\.solveSeconds: /],
  [['small', ...flags, '--config', 'a: --solvr highs'], 2, /^--config: .*did you mean '--solver'/],
  [['small', ...flags, '--config', 'pdlp'], 2, /^--config: .*expected NAME: FLAGS/],
  [['small', ...flags, '--config', 'a:', '--config', 'a: --threads 1'], 2, /^--config: two are called 'a'/],
  [
    ['small', ...flags, '--baseline', write('quoted.json', [{ name: 'none', rival: '5' }])],
    2,
    /rival: expected number/,
  ],
  [['data/none.mps'], 2, /expected a folder or a manifest/],
  [['small', ...flags, '--seeds', '1-3'], 2, /^--seeds: /],
  [['small', ...flags, '--memory-limit', '0'], 2, /^--memory-limit: /],
  [['small', ...flags, '--solver', './absent.js'], 2, /absent\.js/],
  [['small', ...flags, '--out', 'taken'], 2, /^taken: it has report\.html but no results\.json/],
  [['small', ...flags, '--device', 'cuda:99'], 1, /^device 'cuda:99' cannot be used/],
])('refuses %j before any run', async (words, status, message) => {
  expect(await incumbent('bench', '--out', 'refused', ...words)).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(join(folder, 'refused'))).toBe(false);
});
