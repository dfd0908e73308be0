import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HashTable } from '../../../core/model/hash-table.js';
import { toProblem } from '../../../core/model/to-problem.js';
import { Model, sum, type Expression } from '../../../index.js';
import { workshop } from '../../support/problems.js';

const range = (length: number) => Array.from({ length }, (_, at) => at);

describe('variables', () => {
  test('have the bounds, integrality and names asked for', () => {
    const model = new Model();
    model.variable('free', { lower: -Infinity });
    model.variables('none', []);
    model.binary('on');
    const ship = model.variables('ship', ['Lyon', 'Nice'], new Set([7, 8]), {
      upper: (f, s) => f.length * s,
    });
    model.integers('crew', [{ id: 'ada' }, {}], { lower: 1 });
    model.sparseVariables(
      'lane',
      [
        ['b', 1],
        ['a', 2],
      ],
      { upper: (_, n) => n, integer: true },
    );
    const { variableNames, lower, upper, integer } = model.toProblem();
    expect(variableNames!.join(' ')).toBe(
      'free on ship[Lyon,7] ship[Lyon,8] ship[Nice,7] ship[Nice,8] crew[ada] crew[1] lane[b,1] lane[a,2]',
    );
    expect([...lower]).toEqual([-Infinity, 0, 0, 0, 0, 0, 1, 1, 0, 0]);
    expect([...upper]).toEqual([Infinity, 1, 28, 32, 28, 32, Infinity, Infinity, 1, 2]);
    expect([...integer!]).toEqual([0, 1, 0, 0, 0, 0, 1, 1, 1, 1]);
    expect(ship.get('Nice', 7)).toMatchObject({ name: 'ship[Nice,7]', index: 4 });
    expect([...ship.entries()][2]).toEqual([['Nice', 7], ship.get('Nice', 7)]);
    expect([...ship][2].index).toBe(4);
  });

  test("have keys that compare as a Map's do", () => {
    const keys = [0, 1, 2, -0, NaN, 0.5, -1, '1x', 2n ** 70n, null, { id: 'a' }, { id: 'b' }];
    const lists = fc.oneof(fc.nat(3).map(range), fc.shuffledSubarray(keys));
    const property = fc.property(lists, (list) => {
      const known = [...new Set<unknown>(list)];
      const family = new Model().variables('x', known);
      for (const key of [...keys, '0', { id: 'a' }]) expect(family.has(key)).toBe(new Set(known).has(key));
      expect(known.map((key) => family.get(key).index)).toEqual(range(known.length));
    });
    fc.assert(property, { seed: 1 });
  });

  test('are only those listed, if sparse', () => {
    const pairs = range(60).flatMap((a) => range(60).map((b) => [a, `k${b}`] as const));
    const listed = pairs.filter((_, at) => at % 7 < 2);
    const family = new Model().sparseVariables('x', listed);
    expect(pairs.filter((pair) => family.has(...pair))).toEqual(listed);
    expect(listed.map((pair) => family.get(...pair).index)).toEqual(range(listed.length));
  });

  test('keep their names when a key is changed', () => {
    const key = { id: 'before' };
    const family = new Model().variables('x', [key]);
    key.id = 'after';
    expect(family.get(key).name).toBe('x[before]');
  });
});

describe('expressions', () => {
  test('become rows with repeats summed, zeros dropped and constants moved', () => {
    const model = new Model();
    const [x, y] = model.variables('v', ['x', 'y']);
    model.add('a', sum([x, y.times(2), x, 3]).le(10));
    model.add('b', x.plus(y).ge(y.minus(1)));
    model.add('c', sum([]).eq(0));
    model.add('d', y.plus(1).times(2).between(4, 6));
    model.minimize(x);
    model.maximize(y.plus(y).plus(5));
    expect(model.toProblem()).toMatchObject({
      sense: 'maximize',
      objective: Float64Array.of(0, 2),
      offset: 5,
      matrix: {
        rowStart: Int32Array.of(0, 2, 3, 3, 4),
        columns: Int32Array.of(0, 1, 0, 1),
        values: Float64Array.of(2, 2, 1, 2),
      },
      rowLower: Float64Array.of(-Infinity, -1, 0, 2),
      rowUpper: Float64Array.of(7, Infinity, 0, 4),
      rowNames: ['a', 'b', 'c', 'd'],
    });
  });

  test('agree with plain arithmetic, however they are shared and reused', () => {
    const steps = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.integer({ min: -2, max: 2 })), { maxLength: 20 });
    const property = fc.property(steps, (list) => {
      const model = new Model();
      const point = [3, -5, 7];
      const made: [Expression, number][] = [...model.variables('x', point)].map((x, at) => [x, point[at]]);
      for (const [i, j, factor] of list) {
        const [[a, ofA], [b, ofB]] = [made[i % made.length], made[j % made.length]];
        made.push([a.minus(b.times(factor)).plus(factor), ofA - ofB * factor + factor]);
      }
      for (const [expression, expected] of made.reverse()) {
        model.minimize(expression);
        const { objective, offset } = model.toProblem();
        expect(
          objective.reduce((total, cost, at) => total + cost * point[at], offset) - expected,
        ).toBeCloseTo(0);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test('may be a very long chain', () => {
    const model = new Model();
    const chain = [...model.variables('x', range(300_000))].reduce(
      (total: Expression, x) => total.plus(x),
      sum([]),
    );
    model.add('all', chain.le(1));
    expect(model.toProblem().matrix.columns.filter((column, at) => column === at)).toHaveLength(300_000);
  });

  test('may share a part exponentially often', () => {
    const model = new Model();
    model.minimize(range(200).reduce((it: Expression) => it.plus(it), model.variable('x')));
    expect(model.toProblem().objective[0]).toBe(2 ** 200);
  });
});

test('toProblem passes a problem through, and shares nothing with a model', () => {
  const problem = workshop();
  expect(toProblem(problem)).toBe(problem);
  const model = new Model();
  model.add('row', model.variable('x').le(1));
  const first = model.toProblem();
  const expected = structuredClone(first);
  for (const array of [first.lower, first.rowUpper, first.matrix.values]) array.fill(9);
  first.rowNames!.pop();
  expect(toProblem(model)).toEqual(expected);
});

test('the hash table gives every number stored under one hash', () => {
  const table = new HashTable();
  for (const id of range(100)) table.add(id % 3, id);
  const found = [];
  for (let id = table.first(0); id >= 0; id = table.next(0)) found.push(id);
  expect(found.sort((a, b) => a - b)).toEqual(range(100).filter((id) => id % 3 === 0));
  expect(table.first(3)).toBe(-1);
});
