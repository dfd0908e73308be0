import { expect, test } from 'vitest';
import { resultsToCsv } from '../../bench/report/csv.js';
import type { Results } from '../../bench/results/results.js';
import { failureOf, resultsOf, runOf } from './report-fixtures.js';

/** Cells as they are written, with their quotes. */
function rowsOf(results: Results): Record<string, string>[] {
  const lines: string[][] = [[]];
  for (const [, cell, end] of resultsToCsv(results).matchAll(/((?:"[^"]*")+|[^,\n]*)([,\n])/g)) {
    lines.at(-1)!.push(cell);
    if (end === '\n') lines.push([]);
  }
  const [header, ...rows] = lines.slice(0, -1);
  for (const row of rows) expect(row).toHaveLength(header.length);
  return rows.map((row) => Object.fromEntries(row.map((cell, at) => [JSON.parse(header[at]), cell])));
}

test('a row holds a run and its metrics, and negative numbers stay numbers', () => {
  const runs = [runOf(['p', 'a', 7], { status: 'feasible', objective: -75, bound: -1e21, solveSeconds: 2 })];
  expect(rowsOf(resultsOf(runs, { instances: [{ name: 'p', best: -100 }] }))).toMatchObject([
    {
      ...{ name: '"p"', seed: '7', status: '"feasible"', solved: 'false', feasible: 'true' },
      ...{ objective: '-75', bound: '-1e+21', best: '-100', bestIsKnown: 'true', gapPercent: '25' },
      ...{ primalGap: '0.25', primalIntegral: '4', chargedSolveSeconds: '10', vehicles: '', error: '' },
    },
  ]);
});

test('a failed run has its error, with quotes and line breaks kept in one cell', () => {
  expect(rowsOf(resultsOf([failureOf(['p', 'a'], 'bad "row",\nline 3')]))).toMatchObject([
    { status: '"failed"', error: '"bad ""row"",\nline 3"', objective: '', solveSeconds: '' },
  ]);
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r=1'])('the text %j is no formula', (text) => {
  const runs = [runOf([text, text], { warnings: [text], solver: text }), failureOf([text, text, 1], text)];
  const cell = `"'${text}"`;
  expect(rowsOf(resultsOf(runs))).toMatchObject([
    { name: cell, configuration: cell, warnings: cell, solver: cell },
    { error: cell },
  ]);
});

test('results with no runs give the header alone', () => {
  expect(resultsToCsv(resultsOf([]))).toMatch(
    /^"name","configuration","seed",.*"error","worker",.*"late","reloads","lateStops"\n$/,
  );
});
