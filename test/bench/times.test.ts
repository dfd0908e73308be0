import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readBaseline } from '../../bench/peers/baseline.js';
import { compareStored, metricsOfRuns, resultsToCsv, resultsToHtml, summarize } from '../../bench/index.js';
import { summaryLines } from '../../cli/bench/summary.js';
import { resultsOf, runOf } from './results.js';

const instances = [{ name: 'p' }, { name: 'q' }];
const unsolved = runOf('p', 'no-solution', { solveSeconds: 10, processSeconds: 25 });

test('an unsolved run counts as the life of its process, and an early crash as the limit', () => {
  const crash = runOf('p', 'failed', { configuration: 'b', processSeconds: 0.1 });
  const results = resultsOf(instances, [unsolved, crash]);
  expect(summarize(results).map((it) => it.processSeconds)).toEqual([expect.closeTo(25), expect.closeTo(10)]);
  expect(resultsToCsv(results)).toMatch(
    /"chargedProcessSeconds","timeLimitSeconds","late",.*\n.*,25,10,false,/,
  );
});

test('set-up counts towards lateness, and a late run is marked', async () => {
  const late = { solveSeconds: 9, stats: { setupSeconds: 6 }, objective: 1, incumbents: [[15, 1]] };
  const results = resultsOf(instances, [runOf('p', 'optimal', late)]);
  expect(metricsOfRuns(results)).toMatchObject([{ solved: false, feasible: false, late: true }]);
  expect(await resultsToHtml(results)).toContain('optimal (late)');
});

test('the page and the terminal show set-up, and say what each time counts', async () => {
  const results = resultsOf(instances, [runOf('p', 'optimal', { stats: { setupSeconds: 0.375 } })]);
  const [page, terminal] = [await resultsToHtml(results), summaryLines(results).join('\n')];
  expect(page).toMatch(/Set-up \(s\).*Solve \(s\).*Process \(s\).*0\.375.*1\.000.*2\.000/);
  expect(terminal).toMatch(/Set-up time, geometric mean \(s\) +0\.375/);
  for (const text of [page, terminal]) expect(text).toContain('is without reading and set-up');
});

test.each([
  ['its own limit', { solveSeconds: 1, timeLimitSeconds: 3 }, 3],
  ['its time, if that overran its limit', { solveSeconds: 4, timeLimitSeconds: 3 }, 4],
  ['its time, if it has no limit', { solveSeconds: 3 }, 3],
  ['our limit, if it has neither', { solveSeconds: 0 }, 10],
])("a stored peer's unsolved run counts as %s", (_, figures, seconds) => {
  const stored = [{ peer: 'rival', name: 'p', solved: false, ...figures }];
  const [{ theirs }] = compareStored({ ...resultsOf(instances, [unsolved]), stored });
  expect(theirs.solveSeconds).toBeCloseTo(seconds);
});

test("a baseline gives the limit for an entry or for one of the entry's peers", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'incumbent-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const gaveUp = { solved: false, solveSeconds: 1 };
  const entry = {
    name: 'p',
    tolerance: 1,
    timeLimitSeconds: 5,
    x: gaveUp,
    y: { ...gaveUp, timeLimitSeconds: 7 },
  };
  writeFileSync(join(folder, 'peers.json'), JSON.stringify([entry]));
  const stored = await readBaseline(join(folder, 'peers.json'), new Map([['p', 'p.mps']]));
  expect(stored.map((it) => it.timeLimitSeconds)).toEqual([5, 7]);
});

test('the speed-up where both solved owes nothing to the limits', () => {
  const stored = [
    { peer: 'rival', name: 'p', solved: false, solveSeconds: 1000 },
    { peer: 'rival', name: 'q', solved: true, solveSeconds: 2 },
  ];
  const results = { ...resultsOf(instances, [unsolved, runOf('q', 'optimal')]), stored };
  expect(compareStored(results)).toMatchObject([{ bothSolved: { runs: 1, speedUp: expect.closeTo(2) } }]);
  expect(summaryLines(results).join('\n')).toContain('speed-up 14.14, and 2.00 over the 1 that both solved');
});

test("a stored peer's gap keeps the instance's direction where our run failed", () => {
  const runs = [runOf('p', 'failed'), runOf('p', 'optimal', { configuration: 'b', sense: 'maximize' })];
  const stored = [{ peer: 'rival', name: 'p', objective: 80 }];
  const comparisons = compareStored({ ...resultsOf([{ name: 'p', best: 100 }], runs), stored });
  expect(comparisons.map(({ theirs }) => theirs.gapPercent)).toEqual([20, 20]);
});
