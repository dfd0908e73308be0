import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readResults } from '../../bench/index.js';
import { measurePeer } from '../../bench/peers/answer.js';
import { readPeerSolution } from '../../bench/peers/solution.js';
import { optionsFor } from '../../bench/runner/configuration.js';
import { formatProblem, parseProblem, readProblem } from '../../index.js';
import { folder, incumbent, write } from '../cli/command.js';
import { bowl, BOWL_OPTIMUM } from '../formats/quadratic-files.js';

// The least whole x with 2x ≥ 7 is 4.
const four =
  'NAME\nROWS\n N cost\n G need\nCOLUMNS\n x cost 1 need 2\nRHS\n rhs need 7\nBOUNDS\n UI b x 9\nENDATA\n';
write('whole/manifest.json', [{ suite: 'whole', name: 'four', file: 'a b.mps.gz', best: 4 }]);
writeFileSync(join(folder, 'whole/a b.mps.gz'), gzipSync(four));
write(
  'peer.mjs',
  `import { readFileSync, writeFileSync } from 'node:fs';
  const [file, solution, value] = process.argv.slice(2);
  if (value === 'crash') { console.error('no licence'); process.exit(3); }
  if (value !== 'none' && readFileSync(file, 'utf8').startsWith('NAME')) writeFileSync(solution, 'x ' + value);`,
);

test('peers run beside ours, and their answers are checked', async () => {
  const peers = Object.entries({ seeded: '{seed}', liar: '3', silent: 'none', crashing: 'crash' }).flatMap(
    ([name, value]) => ['--peer', `${name}: "${process.execPath}" peer.mjs {file} {solution} ${value}`],
  );
  const baseline = write('objectives.json', [{ file: 'whole/a b.mps.gz', best: 4, rival: 8 }]);
  const words = ['--device', 'cpu', '--seed', '5', '--baseline', baseline, '--peer', 'highs', ...peers];
  const { stdout } = await incumbent('bench', 'whole', ...words, '--out', 'out');
  expect(stdout).toMatch(/^ +Primal gap, mean +0\.0000 +0\.0000 +0\.2000 +1\.0000 +1\.0000 +1\.0000$/m);
  expect(stdout).toContain(
    'Stored rival (and default), over 1: feasible 1 (1), primal gap 0.5000 (0.0000), ratio 0.00',
  );
  expect((await readResults(join(folder, 'out'))).runs).toMatchObject([
    { configuration: 'default', status: 'optimal', objective: 4 },
    { configuration: 'highs alone', status: 'optimal', objective: 4 },
    { configuration: 'seeded', status: 'feasible', objective: 5 },
    { status: 'failed', error: "the answer fails its check: row 'need' is violated by 1" },
    { status: 'no-solution', warnings: [expect.stringContaining('ended early')] },
    { status: 'failed', error: 'the process ended with status 3: no licence' },
  ]);
});

test('peers are given a quadratic objective, in a file that is called MPS', async () => {
  write('curved/bowl.qps', await formatProblem(bowl, { format: 'qps' }));
  const answer = write('bowl.sol', 'a 1\nb 2\nc -1\nqmatrixvar 3 (obj:1)\n');
  write(
    'copier.mjs',
    `import { copyFileSync } from 'node:fs';
    if (process.argv[2].endsWith('.mps')) copyFileSync('${answer}', process.argv[3]);`,
  );
  const peers = ['--peer', 'highs', '--peer', `copier: "${process.execPath}" copier.mjs {file} {solution}`];
  await incumbent('bench', 'curved', '--device', 'cpu', ...peers, '--out', 'curved-out');
  const { runs } = await readResults(join(folder, 'curved-out'));
  expect(runs.slice(1)).toMatchObject([
    { kind: 'lp', status: 'optimal', objective: expect.closeTo(BOWL_OPTIMUM, 5) },
    { kind: 'lp', status: 'feasible', objective: BOWL_OPTIMUM },
  ]);
});

test('vertex is not asked of a quadratic program', async () => {
  const given = await parseProblem(await formatProblem(bowl, { format: 'qps' }), { format: 'qps' });
  expect(optionsFor(given, { vertex: true }).vertex).toBeUndefined();
  expect(optionsFor({ ...given, quadratic: undefined }, { vertex: true }).vertex).toBe(true);
});

test('an underscore may stand for a blank in a name', async () => {
  const problem = {
    ...(await readProblem(join(folder, 'whole/a b.mps.gz') as 'a.mps')),
    variableNames: ['x 1'],
  };
  const request = { contender: { tolerance: 1e-6 } } as Parameters<typeof measurePeer>[1];
  const answer = { status: 'optimal' as const, solution: { values: { x_1: 4 } } };
  expect(await measurePeer(problem, request, answer, 1)).toMatchObject({ objective: 4 });
});

const highs = (status: string, point: string) =>
  `Model status\n${status}\n\n# Primal solution values\n${point}\n`;
const point = 'Feasible\nObjective 4\n# Columns 1\nx 4\n# Rows 1\nneed 8';

test.each([
  [highs('Optimal', point), 'optimal', 4],
  [highs('Time limit reached', point).replaceAll('\n', '\r\n'), 'feasible', 4],
  [highs('Time limit reached', 'None'), 'no-solution', undefined],
  [highs('Infeasible', 'None'), 'infeasible', undefined],
  [highs('Primal infeasible or unbounded', 'None'), 'infeasible-or-unbounded', undefined],
  ['solution status: optimal solution found\nobjective value: 4\nx 4 \t(obj:1)\n', 'optimal', 4],
  ['solution status: time limit reached\nno solution available\n', 'no-solution', undefined],
  ['solution status: unbounded\nobjective value: -1e20\n', 'unbounded', undefined],
  ['=obj= 4\nx 4\n', 'feasible', 4],
  ['=infeas=\n', 'infeasible', undefined],
])('reads %j', async (text, status, x) => {
  const problem = await readProblem(join(folder, 'whole/a b.mps.gz'));
  const answer = await readPeerSolution(join(folder, write('answer.sol', text)), problem);
  expect([answer.status, (answer.solution as { values?: { x: number } })?.values?.x]).toEqual([status, x]);
});

test.each([
  ['higs', /^--peer: expected highs, or a command/],
  ['node {file}', /^--peer: the command has no \{solution\}/],
  ['node {file} {solution} {second}', /did you mean 'seconds'/],
  ['no-such-program {file} {solution}', /there is no program 'no-such-program'/],
])('refuses the peer %j', async (peer, message) => {
  expect(await incumbent('bench', 'whole', '--peer', peer)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
