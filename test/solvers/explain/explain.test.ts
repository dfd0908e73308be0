import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explain, Model, solve, type Explanation, type LinearProblem } from '../../../index.js';
import { dense, infeasible, planted, unbounded, workshop, type Row } from '../../support/problems.js';

const lower = (variable: string) => ({ variable, side: 'lower' });
const upper = (variable: string) => ({ variable, side: 'upper' });
const NONE = { infeasible: false, rows: [], bounds: [], minimal: false };

/** Whether a point meets the listed members, found by widening all the others. */
async function canBeMet(problem: LinearProblem, { rows, bounds }: Pick<Explanation, 'rows' | 'bounds'>) {
  const row = (limits: ArrayLike<number>, far: number) =>
    Array.from(limits, (limit, i) => (rows.includes(`r${i}`) ? limit : far));
  const bound = (side: 'lower' | 'upper', far: number) =>
    Array.from(problem[side], (limit, j) =>
      bounds.some((it) => it.variable === `x${j}` && it.side === side) ? limit : far,
    );
  const { status } = await solve({
    ...problem,
    objective: Array.from(problem.objective, () => 0),
    rowLower: row(problem.rowLower, -Infinity),
    rowUpper: row(problem.rowUpper, Infinity),
    lower: bound('lower', -Infinity),
    upper: bound('upper', Infinity),
  });
  expect(['optimal', 'infeasible']).toContain(status);
  return status === 'optimal';
}

test.each<[string, LinearProblem, string[], object[]]>([
  ['rows with a bound', infeasible(), ['r0', 'r1'], [lower('x0')]],
  ['crossed bounds, before rows', { ...infeasible(), upper: [9, -1] }, [], [lower('x1'), upper('x1')]],
  ['an infinite lower bound', dense([1], [], { lower: [1e30], upper: [3] }), [], [lower('x0')]],
  ['crossed row limits', { ...workshop(), rowLower: [0, 13, 0] }, ['wood'], []],
  [
    'an empty row',
    dense(
      [1],
      [
        [0, [1], 1],
        [1, [0], 2],
      ],
    ),
    ['r1'],
    [],
  ],
  [
    'no whole number in the bounds',
    dense([1], [[0, [1], 1]], { lower: [0.2], upper: [0.8], integer: [1] }),
    [],
    [lower('x0'), upper('x0')],
  ],
  [
    'parity, with a feasible relaxation',
    dense(
      [1, 1],
      [
        [0, [1, 1], 9],
        [1, [2, -2], 1],
      ],
      { integer: [1, 1] },
    ),
    ['r1'],
    [],
  ],
  [
    'a bound rather than a row that says the same',
    dense(
      [1],
      [
        [-Infinity, [1], 1],
        [2, [1], Infinity],
      ],
      { upper: [1] },
    ),
    ['r1'],
    [upper('x0')],
  ],
])('explains %s', async (_, problem, rows, bounds) => {
  expect(await explain(problem)).toEqual({
    infeasible: true,
    rows,
    bounds,
    minimal: true,
    stopReason: 'finished',
  });
});

test.each([workshop(), unbounded(), dense([], [])])(
  'finds no conflict in a problem that has a point',
  async (problem) => {
    expect(await explain(problem)).toEqual({ ...NONE, stopReason: 'finished' });
  },
);

test.each([0, 1])('finds a conflict hidden in thousands of rows, with integer = %i', async (flag) => {
  const { problem } = planted(2000, 3000);
  const { rowStart, columns, values } = problem.matrix;
  const end = values.length;
  // For an LP, 2a − 2b = 1 and a ≤ b conflict. For integers, the first row is enough.
  const hidden: LinearProblem = {
    ...problem,
    objective: [...problem.objective, 0, 0],
    matrix: {
      rowStart: [...rowStart, end + 2, end + 4],
      columns: [...columns, 3000, 3001, 3000, 3001],
      values: [...values, 2, -2, 1, -1],
    },
    rowLower: [...problem.rowLower, 1, -Infinity],
    rowUpper: [...problem.rowUpper, 1, flag ? 5 : 0],
    lower: [...problem.lower, 0, 0],
    upper: [...problem.upper, 9, 9],
    integer: [...Array.from(problem.lower, () => 0), flag, flag],
  };
  expect(await explain(hidden)).toMatchObject({
    rows: flag ? ['r2000'] : ['r2000', 'r2001'],
    bounds: [],
    minimal: true,
  });
});

test('claims nothing when it is stopped before a proof', async () => {
  expect(await explain(infeasible(), { timeLimitSeconds: 0 })).toEqual({ ...NONE, stopReason: 'time-limit' });
  expect(await explain(infeasible(), { signal: AbortSignal.abort() })).toEqual({
    ...NONE,
    stopReason: 'aborted',
  });
});

test('stopped after the proof, it gives a set that still conflicts', async () => {
  // Validation proves this at once, whatever the signal.
  const crossed = dense([1], [], { lower: [2], upper: [1] });
  const found = await explain(crossed, { signal: AbortSignal.abort() });
  expect(found).toMatchObject({ infeasible: true, minimal: false, stopReason: 'aborted' });
  expect(await canBeMet(crossed, found)).toBe(false);
});

test('takes a Model', async () => {
  const model = new Model();
  const staff = model.integer('staff', { upper: 3 });
  model.add('spare', staff.ge(1));
  model.add('demand', staff.times(2).ge(7));
  expect(await explain(model)).toMatchObject({ rows: ['demand'], bounds: [upper('staff')], minimal: true });
});

test('refuses bad input', async () => {
  await expect(explain({ ...workshop(), lower: [0, NaN, 0] })).rejects.toMatchObject({
    code: 'InputError',
    path: 'lower[1]',
  });
  await expect(explain(workshop(), { timeLimit: 1 } as object)).rejects.toThrow(
    /did you mean 'timeLimitSeconds'/,
  );
  await expect(explain(workshop(), { timeLimitSeconds: -1 })).rejects.toMatchObject({ code: 'InputError' });
});

test('the set conflicts, and dropping any one member ends that', async () => {
  const three = <T>(of: fc.Arbitrary<T>) => fc.array(of, { minLength: 3, maxLength: 3 });
  const limits = fc
    .tuple(fc.integer({ min: -4, max: 4 }), fc.integer({ min: 0, max: 5 }), fc.integer({ min: 0, max: 3 }))
    .map(([low, width, form]) => [form === 0 ? -Infinity : low, form === 1 ? Infinity : low + width]);
  const row = fc
    .tuple(limits, three(fc.integer({ min: -3, max: 3 })))
    .map(([[low, high], terms]): Row => [low, terms, high]);
  let conflicts = 0;
  const property = fc.asyncProperty(
    fc.array(row, { maxLength: 6 }),
    three(limits),
    fc.option(three(fc.nat(1)), { nil: undefined, freq: 2 }),
    async (rows, box, integer) => {
      const problem = dense([1, -1, 0], rows, {
        lower: box.map(([low]) => low),
        upper: box.map(([, high]) => high),
        integer,
      });
      const found = await explain(problem);
      expect(found.infeasible).toBe((await solve(problem)).status === 'infeasible');
      if (!found.infeasible) return;
      conflicts++;
      expect(found.minimal).toBe(true);
      expect(await canBeMet(problem, found)).toBe(false);
      for (const member of [...found.rows, ...found.bounds]) {
        const rest = {
          rows: found.rows.filter((it) => it !== member),
          bounds: found.bounds.filter((it) => it !== member),
        };
        expect(await canBeMet(problem, rest)).toBe(true);
      }
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 80 });
  expect(conflicts).toBeGreaterThan(20);
});
