import { expect, test } from 'vitest';
import { Model, solve, valuesByName, type ModelResult, type SolvedModelResult } from '../../../index.js';
import { workshop } from '../../support/problems.js';
import { optimal } from '../../support/results.js';

/** The optimum is 46 at (2, 6). */
function setUp(integer = false) {
  const model = new Model();
  const doors = model.variable('doors', { upper: 4, integer });
  const windows = model.variable('windows');
  const wood = model.add('wood', windows.times(2).le(12));
  const glass = model.add('glass', doors.times(3).plus(windows.times(2)).le(18));
  const profit = doors.times(3).plus(windows.times(5)).plus(10);
  model.maximize(profit);
  return { model, doors, wood, glass, profit };
}

const solved = (result: ModelResult) => optimal(result) as SolvedModelResult;

test('a result gives values and duals, and is still plain data', async () => {
  const { model, doors, wood, glass, profit } = setUp();
  const result = solved(await solve(model));
  const read = [result.value(doors), result.value(profit), result.dual(wood), result.dual(glass)];
  expect(read).toEqual([2, 46, 1.5, 1].map((value) => expect.closeTo(value)));
  expect(structuredClone(result)).toEqual({ ...result });
  expect({ ...result }).not.toHaveProperty('value');
});

test('incumbents give values, as events and in a loop', async () => {
  const { model, profit } = setUp(true);
  const run = solve(model, { start: { values: { doors: 1, windows: 1 } } });
  const heard: number[] = [];
  const looped: number[] = [];
  run.on('incumbent', (incumbent) => void heard.push(incumbent.value(profit)));
  for await (const incumbent of run) {
    expect(structuredClone(incumbent).objective).toBeCloseTo(incumbent.value(profit));
    looped.push(incumbent.value(profit));
  }
  expect([heard[0], heard.at(-1), looped.at(-1)]).toEqual([18, 46, 46].map((value) => expect.closeTo(value)));
});

test('a result describes the model as it was when solve was called', async () => {
  const { model, doors, wood, profit } = setUp();
  const run = solve(model, { borrow: true });
  const late = model.variable('late');
  const ban = model.add('ban', doors.plus(late).le(0));
  model.minimize(profit);
  const result = solved(await run);
  expect([result.value(profit), result.dual(wood)]).toEqual([expect.closeTo(46), expect.closeTo(1.5)]);
  expect(() => result.value(doors.plus(late))).toThrow("variable 'late' was added after this solve began");
  expect(() => result.dual(ban)).toThrow("constraint 'ban' was added after this solve began");
  expect(Object.keys(valuesByName(model, result))).toEqual(['doors', 'windows']);
  expect(solved(await solve(model)).objective).toBeCloseTo(10);
});

test('what a result cannot answer is a clear error', async () => {
  const { model, doors, wood } = setUp(true);
  const other = setUp();
  const result = solved(await solve(model));
  expect(() => result.dual(wood)).toThrow("the result has no duals, so none for 'wood'");
  expect(() => result.dual(other.wood)).toThrow("constraint 'wood' belongs to another model");
  expect(() => result.dual(doors as never)).toThrow('expected a constraint that model.add returned');
  expect(() => result.value(other.doors)).toThrow("variable 'doors' belongs to another model");

  model.add('impossible', doors.ge(5));
  const none = (await solve(model)) as SolvedModelResult;
  expect(() => none.value(doors)).toThrow("no values, as its status is 'infeasible'");
  expect(() => valuesByName(model, none)).toThrow("no values, as its status is 'infeasible'");
});

test('an empty model has an answer', async () => {
  const model = new Model();
  model.minimize(3);
  expect(solved(await solve(model)).objective).toBe(3);
});

test('valuesByName serves plain problems, named or not', () => {
  const x = [2, 6, 0];
  expect(valuesByName(workshop(), { x })).toEqual({ doors: 2, windows: 6, gates: 0 });
  expect(valuesByName({ ...workshop(), variableNames: undefined }, { x })).toEqual({ x0: 2, x1: 6, x2: 0 });
  expect(() => valuesByName(workshop(), { x: [1] })).toThrow('result.x: expected 3 entries');
});
