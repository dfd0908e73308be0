import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openReader, takeProblem } from '../../formats/linear/native-reader.js';
import { readProblem } from '../../index.js';
import { columnsOf, read, rowsOf, withRows } from './lp-files.js';
import { expectRefusal, fileWith, warningsIn } from './mps-files.js';

describe('the objective', () => {
  test.each([
    ['MAXIMUM\n 3 p - q + 2 p + 9 - 1', 'maximize', [5, -1], 8],
    ['\uFEFFmax gain: -p \\ + q', 'maximize', [-1], 0],
    ['Minimise\n fee\n : 2\n p\n -\n .5e1q + -3 * r', 'minimize', [2, -5, -3], 0],
    ['\\* note *\\\r\nMin\r\n obj:\r', 'minimize', [], 0],
    ['min\n 2e + 1e2e1 + 4', 'minimize', [2, 100], 4],
  ])('%j', async (text, sense, objective, offset) => {
    expect(await read(`${text}\nend`)).toMatchObject({
      sense,
      objective: Float64Array.from(objective),
      offset,
    });
  });

  test('may be one line of megabytes, and gzipped', async () => {
    const terms = Array.from({ length: 150_000 }, (_, j) => `${j} item${j}`);
    const { objective } = await readProblem(fileWith(gzipSync(`max\n${terms.join(' + ')}\nend`), '.LP.gz'));
    expect([objective.length, objective.at(-1)]).toEqual([150_000, 149_999]);
  });
});

test.each([
  [
    'a: p < 1 b: p =< 2\n c: q > 3\n d: q => -4',
    ['a: -Infinity [1 p] 1', 'b: -Infinity [1 p] 2', 'c: 3 [1 q] Infinity', 'd: -4 [1 q] Infinity'],
  ],
  ['a: q + p + 2 q - p = 6', ['a: 6 [3 q] 6']],
  ['a: 1 + p + 2 >= 10', ['a: 7 [1 p] Infinity']],
  ['a: -2 <= p + 1 <= 8\n b: 8 >= q >= 2', ['a: -3 [1 p] 7', 'b: 2 [1 q] 8']],
  [
    'a: 4 <= p + q\n b: 0 >= 5\n c: >= 1',
    ['a: 4 [1 p, 1 q] Infinity', 'b: -Infinity [] -5', 'c: 1 [] Infinity'],
  ],
  ['a: p >= -1e30\n b: q <= +Inf', ['a: -Infinity [1 p] Infinity', 'b: -Infinity [1 q] Infinity']],
  ['p = 1\n - q = 2\n c1: p = 3', ['c1_: 1 [1 p] 1', 'c2: 2 [-1 q] 2', 'c1: 3 [1 p] 3']],
  ['7: s[1,-2] + é(a).b =\n 1\n cap-1:p=2', ['7: 1 [1 s[1,-2], 1 é(a).b] 1', 'cap-1: 2 [1 p] 2']],
  [
    'end: info + nano +\n bin\n = 1\n gen - stay = 0',
    ['end: 1 [1 info, 1 nano, 1 bin] 1', 'c2: 0 [1 gen, -1 stay] 0'],
  ],
])('rows: %j', async (text, rows) => {
  expect(rowsOf(await read(withRows(text)))).toEqual(rows);
});

test.each<[string, string[], RegExp?]>([
  ['Bounds\n -INF <= p\n q FREE', ['p -Infinity Infinity', 'q -Infinity Infinity']],
  ['bound\n -3 <= p <= -1\n q = 2.5', ['p -3 -1', 'q 2.5 2.5']],
  ['Bounds\n p <= 9\n p <= 4\n 5 >= q\n q >= 7', ['p 0 4', 'q 7 5']],
  ['Bounds\n p <= -2', ['p 0 -2', 'q 0 Infinity'], /^5: .*lower bound stays 0/],
  ['Gen\n p\nBin q', ['p 0 Infinity integer', 'q 0 1 integer']],
  ['Ints\n p\nBins\n q', ['p 0 Infinity integer', 'q 0 1 integer']],
  ['Binaries\n p q\nBounds\n p = 1\n q <= 6', ['p 1 1 integer', 'q 0 1 integer'], /^5: .*"q" is binary/],
  ['Generals\n idle', ['p 0 Infinity', 'q 0 Infinity', 'idle 0 Infinity integer'], /^5: .*neither/],
  [
    ' a: bin >= 0\nBounds\n bin free\nGeneral\n bin p',
    ['p 0 Infinity integer', 'q 0 Infinity', 'bin -Infinity Infinity integer'],
  ],
  ['bin\ngen\nsemi\nSOS\nEnd\nnote', ['p 0 Infinity', 'q 0 Infinity'], /^9: .*ignored/],
])('columns: %j', async (text, columns, warning) => {
  const problem = await read(withRows(text));
  expect(columnsOf(problem)).toEqual(columns);
  expect(warningsIn(problem)).toEqual(warning ? [expect.stringMatching(warning)] : []);
});

test.each<[string, number, RegExp]>([
  ['', 1, /empty/],
  ['NAME plan', 1, /expected Minimize or Maximize/],
  ['min\n p\nst\n a: p +', 4, /truncated/],
  ['min\n p\n a: p >= 1\nend', 3, /Subject To/],
  ['Maximize multi-objectives\n a: Priority=1', 1, /multiple objectives/],
  [withRows('General', ' q', 'Partial Integer', ' p'), 6, /partial integer/],
  [withRows(' a: p - 9e19 >= 9e19'), 4, /at least \+infinity/],
  [withRows('Lazy Constraints', ' a: p <= 1'), 4, /lazy constraints/],
  [withRows('User Cuts', ' a: p <= 1'), 4, /user cuts/],
  [withRows(' a: p >= 2 + q', ' - p <= 3'), 4, /one number on its right/],
  [withRows(' a: p >= q'), 4, /number on the right/],
  [withRows(' a: p q >= 1'), 4, /\+ or -/],
  [withRows(' a: p + q', ' b: p >= 1'), 4, /unfinished/],
  [withRows(' a: 1 <= p >= 0'), 4, /both sides/],
  [withRows(' a: p + 2,5 >= 1'), 4, /decimal point/],
  [withRows(' a: NaN p >= 1'), 4, /not a number/],
  [withRows(' a: 1e999 p >= 1'), 4, /infinite coefficient/],
  [withRows(' a: p >= 1e20'), 4, /at least \+infinity/],
  [withRows(' a: p\u00a0+ q >= 1'), 4, /no-break space/],
  [withRows(' a: \u2212p >= 1'), 4, /typographic/],
  [withRows('Bounds', ' p'), 5, /unfinished/],
  [withRows('Bounds', ' p + q <= 1'), 5, /"free" after "p"/],
  [withRows(' a: gen >= 1', 'Binary', 'gen'), 6, /both a variable and a section/],
  [withRows('End', 'Binary', ' p'), 5, /after "End"/],
])('refuses %j', (text, line, cause) => expectRefusal(text, line, cause, '.lp'));

test('chunks may be cut anywhere', async () => {
  const text = withRows(' a', ' : 1 <= p + 2.5 long <= 3', 'Bounds', ' p free', 'Binary', ' q');
  const bytes = Buffer.from(text.replaceAll('\n', '\r\n'));
  for (const size of [1, 2, 7]) {
    const reader = openReader('lp');
    for (let at = 0; at < bytes.length; at += size) await reader.push(bytes.subarray(at, at + size));
    const { problem } = await takeProblem(reader, true).finally(() => reader.close());
    expect(problem).toEqual(await read(text));
  }
});
