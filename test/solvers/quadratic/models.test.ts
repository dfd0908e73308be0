/** A quadratic objective together with each other thing that a solve offers. */
import { describe, expect, it } from 'vitest';
import { generateProblem } from '../../../datasets/index.js';
import {
  createSession,
  explain,
  Model,
  relax,
  sensitivity,
  solve,
  solveSync,
  sum,
  type SolveOptions,
} from '../../../index.js';
import { expectNear, optimal } from '../../support/results.js';

/** The point nearest to (3, 2). */
function nearest(options = {}) {
  const model = new Model();
  const [x, y] = ['x', 'y'].map((name) => model.variable(name, options));
  const distance = x.minus(3).squared().plus(y.minus(2).squared());
  model.minimize(distance);
  return { model, x, y, distance };
}

describe.each([
  ['solve', (model: Model, options?: SolveOptions) => solve(model, options)],
  ['solveSync', async (model: Model, options?: SolveOptions) => solveSync(model, options)],
  [
    'the portfolio',
    (model: Model, options?: SolveOptions) => solve(model, { iterationLimit: 1e5, ...options }),
  ],
])('%s', (_, run) => {
  const answer = async (model: Model, options?: SolveOptions) => {
    const { objective, x } = optimal(await run(model, options));
    return [objective, x[0], x[1]];
  };

  it('gives the price of a limit in either sense', async () => {
    const { model, x, y, distance } = nearest();
    const limit = model.add('limit', x.plus(y).le(3));
    expect(optimal(await run(model)).dual(limit)).toBeCloseTo(-2, 6);
    model.maximize(distance.times(-1));
    expect(optimal(await run(model)).dual(limit)).toBeCloseTo(2, 6);
  });

  it('chooses between rows, with no bounds', async () => {
    const { model, x, y } = nearest({ lower: -Infinity });
    model.anyOf('outside', [x.le(1), y.ge(3.5)]);
    expectNear(await answer(model), [2.25, 3, 3.5]);
  });

  it('takes a minimum lot', async () => {
    expectNear(await answer(nearest({ lower: 5, upper: 9, orZero: true }).model), [8, 5, 0]);
  });

  it('weighs a soft row against the squares', async () => {
    const { model, x } = nearest();
    model.add('wish', x.le(1), { penalty: 1 });
    expectNear(await answer(model), [1.75, 2.5, 2]);
  });

  it('solves a lasso', async () => {
    const { model, x, y, distance } = nearest({ lower: -Infinity });
    model.minimize(distance.plus(model.abs('ax', x).plus(model.abs('ay', y)).times(5)));
    expectNear(await answer(model), [12.75, 0.5, 0]);
  });

  it('adds lazy rows', async () => {
    const { model, x, y } = nearest();
    expectNear(await answer(model, { lazyRows: () => [x.plus(y).le(3)] }), [2, 2, 1]);
  });

  it('finds the nearest whole points', async () => {
    const { model, x, y } = nearest({ integer: true, upper: 9 });
    model.add('limit', x.plus(y.times(2)).le(5.5));
    const { alternatives } = optimal(await run(model, { alternatives: 3 }));
    expectNear(
      alternatives!.map(({ objective }) => objective),
      [1, 2, 4],
    );
  });

  it('follows a changing model in a session', async () => {
    const { model, x, y, distance } = nearest();
    const [limit, session] = [model.add('limit', x.plus(y).le(3)), createSession()];
    expectNear(await answer(model, { session }), [2, 2, 1]);
    model.update(limit, { upper: 4 });
    expectNear(await answer(model, { session }), [0.5, 2.5, 1.5]);
    model.minimize(distance.plus(x.minus(3).squared().times(2)));
    expectNear(await answer(model, { session }), [0.75, 2.75, 1.25]);
    session.close();
  });

  it('takes it as the only one of its ranked objectives, and refuses a vertex', async () => {
    const { model, distance } = nearest();
    model.objectives([{ minimize: distance }]);
    expectNear(await answer(model), [0, 3, 2]);
    await expect(run(model, { vertex: true })).rejects.toMatchObject({ code: 'InputError', path: 'vertex' });
  });
});

it('explains and relaxes the rows, and refuses to give ranges', async () => {
  const { model, x, y } = nearest();
  await expect(sensitivity(model, await solve(model))).rejects.toThrow(/quadratic/);
  model.add('little', x.plus(y).le(1));
  model.add('much', x.ge(3));
  expect((await explain(model)).rows).toEqual(['little', 'much']);
  expect((await relax(model)).total).toBeCloseTo(2, 6);
});

it('rounds a plan to whole numbers by outer approximation', async () => {
  const plan = Array.from({ length: 3000 }, (_, at) => 10 + (at % 50) + ((at * 0.6180339) % 1));
  const total = Math.round(plan.reduce((all, it) => all + it));
  const model = new Model();
  const amount = model.integers('amount', plan);
  model.add('total', sum(amount).eq(total));
  model.minimize(sum(plan, (wanted) => amount.get(wanted).minus(wanted).squared()));
  const result = optimal(await solve(model, { gap: 0 }));
  // The largest remainders are rounded up.
  const up = total - plan.reduce((all, it) => all + Math.floor(it), 0);
  const remainders = plan.map((it) => it % 1).sort((a, b) => b - a);
  expect(result.objective).toBeCloseTo(
    remainders.reduce((all, it, at) => all + (it - Number(at < up)) ** 2, 0),
    5,
  );
  expect(result.solver).toBe('outer-approximation');
});

it('goes past the roundings of the relaxation where the best point lies further off', async () => {
  const { model, x, y } = nearest({ integer: true, lower: -Infinity });
  model.add('coins', x.times(17).plus(y.times(29)).eq(110));
  const result = optimal(await solve(model, { iterationLimit: 1e5 }));
  expectNear([result.objective, ...result.x], [193, 15, -5]);
  expect(result.solver).toBe('outer-approximation');
});

it('streams ever better portfolios of few assets, and proves the last', async () => {
  const objectives: number[] = [];
  const run = solve(await generateProblem('limited-portfolio', { size: 100 }));
  const result = optimal(await run.on('incumbent', ({ objective }) => objectives.push(objective)));
  expect(objectives).toEqual([...new Set(objectives)].sort((a, b) => b - a));
  expect(objectives.at(-1)).toBe(result.objective);
  expect(result.x.slice(0, 100).filter((share) => share > 0).length).toBeLessThanOrEqual(10);
  expect(result.bound! / result.objective).toBeGreaterThan(1 - 1.1e-4);
});
