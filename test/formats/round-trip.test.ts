import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatProblem, parseProblem, readProblem, writeProblem } from '../../index.js';
import type { LinearProblem, PackedLinearProblem } from '../../index.js';
import { fileWith } from './mps-files.js';
import { bowl, entriesOf } from './quadratic-files.js';

// Adding zero turns -0 into 0, as every writer does.
const finite = (most: number) =>
  fc
    .oneof(
      fc.integer({ min: -3, max: 3 }),
      fc.double({ min: -most, max: most, noNaN: true }),
      fc.integer().map((n) => n / 1000),
    )
    .map((value) => value + 0);
const coefficient = finite(Number.MAX_VALUE);
const limit = finite(1e19);
const limits = fc.tuple(
  fc.oneof(limit, fc.constantFrom(0, -Infinity)),
  fc.oneof(limit, fc.constantFrom(1, Infinity)),
);

const AWKWARD = [
  '',
  ' ',
  'a b',
  'a_b',
  'x[1,2]',
  'x(1,2)',
  '1',
  '.5',
  'e1',
  'obj',
  'BND',
  'RHS',
  'MARKER',
  "'MARKER'",
  '*',
  '$a',
  'End',
  'free',
  'st',
  'bin',
  'inf',
  'NaN',
  'inflow',
  'NAME',
  'OBJSENSE',
  'RNG',
  'upper.of.row.0',
  'a:b',
  'a\\b',
  'a\nb',
  '-',
  'é',
  '\uD800',
  '\uFFFD',
  '𝑥'.repeat(99),
  'n'.repeat(300),
];
const name = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.string({ unit: 'binary', maxLength: 3 }),
  fc.string(),
  fc.stringMatching(/^v[a-z0-9_]{0,12}$/),
);

function compressed(rows: number[][]): LinearProblem['matrix'] {
  const matrix = { rowStart: [0], columns: [] as number[], values: [] as number[] };
  for (const entries of rows) {
    for (const [j, value] of entries.entries()) {
      if (value === 0) continue;
      matrix.columns.push(j);
      matrix.values.push(value);
    }
    matrix.rowStart.push(matrix.values.length);
  }
  return matrix;
}

function problems(rowsMayCross: boolean): fc.Arbitrary<LinearProblem> {
  // LP holds twice an entry of Q.
  const products = fc.array(fc.oneof(fc.constant(0), finite(Number.MAX_VALUE / 2)), { maxLength: 7 });
  const column = fc.record({ name, cost: coefficient, products, limits, integer: fc.nat(1) });
  const row = fc.record({
    name,
    limits: rowsMayCross ? limits : limits.map((pair) => pair.toSorted((a, b) => a - b)),
    entries: fc.array(fc.oneof(fc.constant(0), coefficient), { maxLength: 7 }),
  });
  const sense = fc.constantFrom('minimize' as const, 'maximize' as const);
  return fc
    .tuple(
      fc.array(column, { maxLength: 7 }),
      fc.array(row, { maxLength: 5 }),
      sense,
      coefficient,
      fc.boolean(),
    )
    .map(([columns, rows, sense, offset, isQuadratic]) => {
      const matrix = compressed(rows.map(({ entries }) => entries.slice(0, columns.length)));
      const quadratic = compressed(columns.map(({ products }, j) => products.slice(0, j + 1)));
      return {
        kind: 'linear',
        sense,
        offset,
        matrix,
        ...(isQuadratic && quadratic.values.length > 0 && { quadratic }),
        objective: columns.map((it) => it.cost),
        lower: columns.map((it) => it.limits[0]),
        upper: columns.map((it) => it.limits[1]),
        integer: columns.map((it) => it.integer),
        variableNames: columns.map((it) => it.name),
        rowLower: rows.map((it) => it.limits[0]),
        rowUpper: rows.map((it) => it.limits[1]),
        rowNames: rows.map((it) => it.name),
      };
    });
}

test.each(['.mps', '.lp', '.json', '.lp.gz'])(
  'write, then read, gives the same problem: %s',
  async (extension) => {
    const file = fileWith('', extension);
    const property = fc.asyncProperty(problems(extension !== '.mps'), async (given) => {
      let warnings = '';
      await writeProblem(file, given, { onWarning: (message) => (warnings += message) });
      const read = await readProblem(file);

      expect([read.sense, read.offset]).toEqual([given.sense, given.offset]);
      for (const field of ['objective', 'lower', 'upper'] as const)
        expect([...read[field]]).toEqual(given[field]);
      for (const field of ['rowStart', 'columns', 'values'] as const) {
        expect([...read.matrix[field]]).toEqual(given.matrix[field]);
        expect(read.quadratic && [...read.quadratic[field]]).toEqual(given.quadratic?.[field]);
      }
      expect([...(read.integer ?? read.objective.map(() => 0))]).toEqual(given.integer);
      const slack = warnings.includes('as a width') ? 2 * Number.EPSILON : 0;
      for (const field of ['rowLower', 'rowUpper'] as const) {
        const isNear = (a: number, b: number) => Math.abs(a - b) <= slack * Math.abs(a);
        const snapped = read[field].map((it, i) =>
          Number.isFinite(it) && isNear(it, given[field][i]) ? given[field][i] : it,
        );
        expect([...snapped]).toEqual(given[field]);
      }
      for (const [field, kind] of [
        ['variableNames', 'variables'],
        ['rowNames', 'rows'],
      ] as const) {
        const [before = [], after = []] = [given[field], read[field]];
        if (!warnings.includes(`${kind}: `)) expect(after).toEqual(before);
        for (const plain of before.filter((it) => /^v\w*$/.test(it)))
          expect(after.indexOf(plain)).toBe(before.indexOf(plain));
      }
    });
    await fc.assert(property, { seed: 11, numRuns: extension.endsWith('.gz') ? 20 : 300 });
  },
  120_000,
);

test.each(['mps', 'qps', 'lp', 'json'] as const)(
  'Q survives the rewriting of logic in %s',
  async (format) => {
    const logic: LinearProblem['logic'] = [{ type: 'soft', row: 0, penalty: 4 }];
    const read = (await parseProblem(
      await formatProblem({ ...bowl, logic }, { format }),
    )) as PackedLinearProblem;
    expect(entriesOf(read)).toEqual(['a a 4', 'b a -1', 'b b 2', 'c b 1', 'c c 2']);
  },
);

test('JSON with Q has version 2', async () => {
  expect(JSON.parse(await formatProblem(bowl, { format: 'json' }))).toMatchObject({ formatVersion: 2 });
});

test('LP refuses an entry of Q that it cannot double', async () => {
  const quadratic = { ...bowl.quadratic, values: [4, 2, 1e308, 1, 2] };
  await expect(formatProblem({ ...bowl, quadratic }, { format: 'lp' })).rejects.toMatchObject({
    code: 'InputError',
    path: 'quadratic.values[2]',
  });
});
