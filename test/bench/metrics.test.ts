import { expect, test } from 'vitest';
import { compare, isFalseVerdict, summarize } from '../../bench/metrics.js';
import { primalGap, summarizeQuality } from '../../bench/quality.js';
import type { BenchRun, Expected } from '../../bench/results.js';

function run(
  name: string,
  status: string,
  expected: Expected,
  solveSeconds = 1,
  objective?: number,
): BenchRun {
  return {
    name,
    status,
    expected,
    objective,
    stats: { solveSeconds },
    processSeconds: 8 * solveSeconds,
  } as BenchRun;
}

const runs = [
  run('near', 'optimal', { best: 0.001 }, 0.5, 0.001005),
  run('far', 'optimal', { best: -200 }, 2, -199),
  run('slow', 'feasible', { best: 1 }, 99, 50),
];

test('an unsolved run counts as the time limit, and errors are relative to at least 1', () => {
  expect(summarize(runs, 27)).toMatchObject({
    solved: 2,
    withBest: 3,
    accurate: 1,
    worst: { name: 'far', error: 0.005 },
    solveSeconds: expect.closeTo(3),
    processSeconds: expect.closeTo(12),
  });
});

test.each<[Expected, string, boolean]>([
  [{ best: 0 }, 'infeasible', true],
  [{ best: 0 }, 'infeasible-or-unbounded', true],
  [{ best: 0 }, 'no-solution', false],
  [{ status: 'optimal' }, 'unbounded', true],
  [{ status: 'infeasible' }, 'feasible', true],
  [{ status: 'infeasible' }, 'infeasible-or-unbounded', false],
  [{ status: 'unbounded' }, 'feasible', false],
  [{ status: 'unbounded' }, 'optimal', true],
  [{}, 'infeasible', false],
])('against %j, is %s false? %s', (expected, status, verdict) => {
  expect(isFalseVerdict(run('it', status, expected))).toBe(verdict);
});

test.each([
  [8, 4, 0.5],
  [-2, -8, 0.75],
  [-1, 1, 1],
  [3, 0, 1],
  [1e-12, 0, 0],
  [null, 4, 1],
])('the primal gap of %s against %s is %s', (objective, best, gap) => {
  expect(primalGap(objective, best)).toBe(gap);
});

test('a failed run has a primal gap of 1, and a run without a best has none', () => {
  const mixed = [
    run('a', 'optimal', { best: 5 }, 1, 5),
    run('b', 'failed', { best: 5 }),
    run('c', 'feasible', {}, 1, 2),
  ];
  expect(summarizeQuality(mixed)).toMatchObject({ feasible: 2, withBest: 2, meanGap: 0.5, proved: 1 });
});

test('a peer is compared on the matched instances only', () => {
  const peer = new Map([
    ['near', { solved: true, solveSeconds: 1 }],
    ['far', { solved: false, solveSeconds: 3 }],
    ['other', { solved: true, solveSeconds: 1000 }],
  ]);
  expect(compare(runs, peer, 16)).toMatchObject({
    matched: 2,
    peer: { solved: 1, solveSeconds: expect.closeTo(4) },
    ours: { solved: 2 },
    speedUp: expect.closeTo(4),
  });
});
