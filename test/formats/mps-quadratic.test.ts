import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openReader } from '../../formats/linear/native-reader.js';
import { evaluate, parseProblem, readProblem } from '../../index.js';
import { columnsOf } from './lp-files.js';
import {
  card,
  ending,
  expectRefusal,
  fileWith,
  lines,
  parseInChunks,
  read,
  start,
  warningsIn,
} from './mps-files.js';
import { entriesOf } from './quadratic-files.js';

const UPPER = [' x x 4', ' x y -1', ' y y 6'];
const ENTRIES = ['x x 4', 'y x -1', 'y y 6'];
const file = ending('QUADOBJ', ...UPPER);

test('the objective has half of xᵀQx, in either sense', async () => {
  for (const text of [file, `OBJSENSE MAX\n${file}`]) {
    const { objective } = await evaluate(await read(text), { x: [2, 3] });
    expect(objective).toBe(3 * 2 + (4 * 4 - 2 * 6 + 6 * 9) / 2);
  }
});

describe('every spelling gives the same Q', () => {
  test.each([
    ...[
      'QUADOBJ',
      'quadobj',
      'QUADS',
      'HESSIAN',
      'QUADRATIC',
      'QSECTION',
      'QSECTION fee',
      'QSECTION fee $ cost',
    ].map((header) => [header, ending(header, ...UPPER)]),
    ['the lower triangle', ending('QUADOBJ', ' y y 6', ' y x -1', ' x x 4')],
    ['zeros in the other triangle', ending('QUADOBJ', ...UPPER, ' y x 0')],
    ['two entries on a line', ending('QUADOBJ', ' x x 4 y -1', ' y y 6')],
    ['QMATRIX', ending('QMATRIX', ...UPPER, ' y x -1')],
    ['comments', ending('QUADOBJ $ risk', '* aside', ' x x 4 $ own', '', ...UPPER.slice(1))],
    ['before RHS and BOUNDS', ending('QUADOBJ', ...UPPER, 'RHS', ' b top 1', 'BOUNDS', ' UP b x 1')],
    ['after SOS', ending('SOS', ' S1 one', '    x 1', '    y 2', 'QUADOBJ', ...UPPER)],
    ['after ENDATA', ending() + lines('NAME again', 'QUADOBJ', ...UPPER, 'ENDATA')],
  ])('%s', async (_, text) => {
    const problem = await read(text);
    expect([entriesOf(problem), warningsIn(problem)]).toEqual([ENTRIES, []]);
  });

  test('by extension, gzipped, or by content', async () => {
    const problem = await read(file);
    expect(await readProblem(fileWith(file, '.QPS'))).toEqual(problem);
    expect(await readProblem(fileWith(gzipSync(file), '.qps.gz'))).toEqual(problem);
    expect(await parseProblem(file, { format: 'qps' })).toEqual(problem);
    expect(await parseProblem(file)).toEqual(problem);
  });
});

test('names have spaces in fixed form', async () => {
  const problem = await read(
    lines(
      ...[
        'ROWS',
        card('N', 'net cost'),
        'COLUMNS',
        card('', 'a 1', 'net cost', '1'),
        card('', 'b', 'net cost', '1'),
      ],
      ...['QSECTION      net cost', card('', 'a 1', 'a 1', '2', 'b', '1'), card('', 'b', 'b', '3'), 'ENDATA'],
    ),
  );
  expect(entriesOf(problem)).toEqual(['a 1 a 1 2', 'b a 1 1', 'b b 3']);
});

test('a section without entries leaves the problem linear', async () => {
  for (const text of [ending('QMATRIX'), ending('QUADOBJ', ' x y 0')])
    expect(await read(text)).toStrictEqual(await read(ending()));
});

test('an asymmetric QMATRIX gives the mean, with a warning unless rounding explains it', async () => {
  const problem = await read(ending('QMATRIX', ' x y 1', ' y x 4'));
  expect(entriesOf(problem)).toEqual(['y x 2.5']);
  expect(warningsIn(problem)).toEqual([expect.stringMatching(/^10: .*mirror image on line 9; their mean/)]);
  expect(warningsIn(await read(ending('QMATRIX', ' x y 0.3', ' y x 0.30000000000000004')))).toEqual([]);
});

test('a column with only quadratic terms need not be in COLUMNS', async () => {
  const problem = await read(
    lines('ROWS', ' N fee', 'COLUMNS', 'BOUNDS', ' UP b u 4', 'QUADOBJ', ' v v 2', ' u v 1', 'ENDATA'),
  );
  expect(columnsOf(problem)).toEqual(['u 0 4', 'v 0 Infinity']);
  expect(entriesOf(problem)).toEqual(['v u 1', 'v v 2']);
  expect(warningsIn(problem)).toEqual([
    expect.stringMatching(/^5: column "u"/),
    expect.stringMatching(/^7: column "v"/),
  ]);
});

test('a large Q reads the same on one thread and on many', async () => {
  const size = 400;
  const records = [];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) records.push(` c${i} c${j} ${1 + i + j}`);
    if (i % 150 === 99) records.push(` late${i} late${i} 1`);
  }
  const columns = Array.from({ length: size }, (_, j) => ` c${j} fee 1`);
  const bytes = Buffer.from(
    ['ROWS', ' N fee', 'COLUMNS', ...columns, 'QMATRIX', ...records, 'ENDATA'].join('\n'),
  );
  const problem = await read(bytes);
  expect(problem.quadratic!.values.length).toBe((size * (size + 1)) / 2 + 3);
  const { objective } = await evaluate(problem, { x: new Array<number>(size + 3).fill(1) });
  expect(objective).toBe(size + (size ** 3 + 3) / 2);
  const inPieces = await parseInChunks(openReader('mps'), bytes, 9973);
  expect(typeof inPieces === 'object' && JSON.stringify(inPieces.problem)).toBe(JSON.stringify(problem));
});

test.each<[RegExp, number, string]>([
  [/"y" and "x" is also on line 10.*call the section QMATRIX/, 12, ending('QUADOBJ', ...UPPER, ' y x -1')],
  [/"x" and "y" has no mirror image.*call the section QUADOBJ/, 10, ending('QMATRIX', ...UPPER)],
  [/"x" and "x" is a duplicate/, 12, ending('QUADOBJ', ...UPPER, ' x x 4')],
  [/"y" and "x" is a duplicate/, 11, ending('QMATRIX', ' x y 1', ' y x 1', ' y x 1')],
  [/"x" and "y" is infinite/, 9, ending('QUADOBJ', ' x y 1e999')],
  [/is not a number/, 9, ending('QUADOBJ', ' x y nan')],
  [/two column names and a value/, 9, ending('QUADOBJ', ' x 1')],
  [/second section of quadratic/, 9, ending('QUADOBJ', 'QMATRIX')],
  [/COLUMNS section must come before QUADOBJ/, 2, 'ROWS\nQUADOBJ\n'],
  [/column "z" does not appear/, 9, ending('BOUNDS', ' UP b z 1', 'QUADOBJ', ...UPPER)],
  [/row "top" is a quadratic constraint/, 8, ending('QCMATRIX top', ' x x 1')],
  [/row "low" is a quadratic constraint/, 12, ending('QSECTION fee', ...UPPER, 'QSECTION low', ' x x 1')],
  [/row "low" is a quadratic constraint/, 10, `* SCIP STATISTICS\n${ending(' y low 0', 'QCMATRIX low')}`],
  [/give the objective QMATRIX/, 8, ending('QCMATRIX fee', ' x x 1')],
  [/row "tpo" is not declared/, 8, ending('QSECTION tpo')],
  [/QUADOBJ comes after ENDATA/, 16, ending() + start + lines('QUADOBJ', ...UPPER, 'ENDATA')],
  [/without ENDATA/, 12, ending() + lines('QUADOBJ', ...UPPER)],
])('%s at line %i', (cause, line, content) => expectRefusal(content, line, cause));
