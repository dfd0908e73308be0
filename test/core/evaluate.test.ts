import { expect, test } from 'vitest';
import { evaluate, Model, solve, type Solution } from '../../index.js';
import { infeasible, workshop } from '../support/problems.js';

test('a result is a solution, and so are values by name', async () => {
  const good = { feasible: true, objective: expect.closeTo(46), violations: [] };
  expect(await evaluate(workshop(), await solve(workshop()))).toEqual(good);
  expect(await evaluate(workshop(), { values: { doors: 2, windows: 6, gates: 0 } })).toEqual(good);
});

test('lists every violation with its name and size, and leaves the point alone', async () => {
  const x = Float64Array.of(5.25, 7 + 1e-9, -1);
  expect(await evaluate({ ...workshop(), integer: [1, 1, 0] }, { x })).toMatchObject({
    feasible: false,
    objective: 59.75,
    violations: [
      { kind: 'integer', variable: 'doors', index: 0, amount: 0.25 },
      { kind: 'bound', variable: 'gates', amount: 1 },
      { kind: 'row', row: 'metal', amount: 1.25, message: "row 'metal' is violated by 1.25" },
      { kind: 'row', row: 'wood', amount: 2 },
      { kind: 'row', row: 'glass', amount: 8.75 },
    ],
  });
  expect(x[1]).toBe(7 + 1e-9);
});

test('takes a Model, and its result', async () => {
  const model = new Model();
  const staff = model.integer('staff');
  model.add('demand', staff.ge(2));
  model.minimize(staff);
  expect(await evaluate(model, await solve(model))).toEqual({ feasible: true, objective: 2, violations: [] });
  expect((await evaluate(model, { values: { staff: 1 } })).violations).toMatchObject([{ row: 'demand' }]);
});

test('the tolerance decides what is a violation', async () => {
  const point = { x: [0, 6.001, 0] };
  expect((await evaluate(workshop(), point)).violations).toHaveLength(1);
  expect((await evaluate(workshop(), point, { tolerance: 1e-3 })).feasible).toBe(true);
});

test('a variable without a value is one violation', async () => {
  expect(await evaluate(workshop(), { values: { doors: 2, windows: 6 } })).toMatchObject({
    objective: NaN,
    violations: [{ kind: 'value', variable: 'gates' }],
  });
});

test.each<[unknown, object, RegExp]>([
  [{ x: [1] }, {}, /^x: /],
  [{ values: { dors: 1 } }, {}, /no variable is called 'dors'/],
  [{ values: { doors: '1' } }, {}, /expected a number for 'doors'/],
  [null, {}, /expected \{ x \} or \{ values \}/],
  [{ x: [0, 0, 0] }, { tolerance: -1 }, /^tolerance: /],
  [{ x: [0, 0, 0] }, { tolerence: 1 }, /did you mean 'tolerance'/],
])('refuses %j with %j', async (solution, options, message) => {
  await expect(evaluate(workshop(), solution as Solution, options)).rejects.toMatchObject({
    code: 'InputError',
    message: expect.stringMatching(message),
  });
});

test('refuses a bad problem, and a result without a point', async () => {
  await expect(evaluate({ ...workshop(), objective: [NaN, 0, 0] }, { x: [0, 0, 0] })).rejects.toMatchObject({
    path: 'objective[0]',
  });
  await expect(evaluate(infeasible(), await solve(infeasible()))).rejects.toThrow(
    /'infeasible' has no point/,
  );
});
