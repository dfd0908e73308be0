import { describe, expect, it } from 'vitest';
import { markInconclusive } from '../../core/input/warnings.js';
import { LinearRunState } from '../../core/linear/state.js';
import { parseOptions } from '../../core/run/options.js';
import {
  createSession,
  evaluate,
  InputError,
  Model,
  solve,
  solveSync,
  sum,
  type Solver,
  type SolverContext,
} from '../../index.js';
import { exactSolver } from '../../solvers/exact/solver.js';
import { Staging } from '../../solvers/stages/stage.js';
import { dense, random } from '../support/problems.js';
import { optimal } from '../support/results.js';
import { marketSplit } from './highs/market-split.js';

const range = (length: number) => Array.from({ length }, (_, at) => at);

/** Jobs on one machine, with no upper bound on any time. Shortest first is best. */
function machine(count: number, from = 0) {
  const next = random(count);
  const lengths = range(count).map(() => 1 + Math.floor(20 * next()));
  const model = new Model();
  const start = model.variables('start', range(count), { lower: from });
  const before = (a: number, b: number) => start.get(a).plus(lengths[a]).le(start.get(b));
  for (const a of range(count))
    for (const b of range(a)) model.anyOf(`apart ${a} ${b}`, [before(a, b), before(b, a)]);
  model.minimize(sum(start).minus(count * from));
  const best = lengths
    .toSorted((a, b) => a - b)
    .reduce((total, length, at) => total + length * (count - 1 - at), 0);
  return { model, best };
}

describe('logic', () => {
  it.each([0, 1.7e9])('needs no bounds, with times from %d', async (from) => {
    const { model, best } = machine(6, from);
    const objectives: number[] = [];
    const result = await solve(model).on(
      'incumbent',
      ({ objective, x }) => (objectives.push(objective), expect(x.length).toBe(6)),
    );
    expect([optimal(result).objective, objectives.at(-1), optimal(solveSync(model)).objective]).toEqual(
      Array(3).fill(expect.closeTo(best, 4)),
    );
  });

  it('names the bound that another solver would need', async () => {
    await expect(solve(machine(3).model, { solvers: ['highs'] })).rejects.toThrow(
      /'apart 1 0' .*upper bound on variable 'start\[1\]'/,
    );
  });

  it('stays an LP, with duals, where a function is convex as it is used', async () => {
    const model = new Model();
    const x = model.variable('x');
    const [cost, unused] = [
      model.piecewise('cost', x, [
        [0, 0],
        [2, 2],
        [9, 23],
      ]),
      model.abs('unused', x.minus(9)),
    ];
    const need = model.add('need', x.ge(5));
    model.minimize(cost.plus(model.max('worst', [x, 1])));
    const result = optimal(await solve(model, { solvers: ['pdlp'] }));
    expect([result.objective, result.dual(need), result.value(unused)]).toEqual(
      [16, 4, 4].map((it) => expect.closeTo(it, 3)),
    );
  });

  it('takes a start, an offer, a session and lazy rows in the terms of the model', async () => {
    const model = new Model();
    const x = model.variable('x', { lower: -3, upper: 5 });
    const size = model.abs('size', x);
    model.maximize(size);
    const stopped = await solve(model, { start: { values: { x: -2, size: 2 } }, timeLimitSeconds: 0 });
    expect(stopped).toMatchObject({ objective: 2, solver: 'start', warnings: [] });
    const run = solve(model, { solvers: ['feasibility-jump'], session: createSession() });
    expect(await run.offer({ x: [1, 4] })).toMatchObject({ kept: false });
    await run.offer({ x: [5, 5] });
    run.stop();
    expect(await run).toMatchObject({ objective: 5 });
    const lazyRows = ({ value }: { value: (it: typeof x) => number }) => (value(x) > 1 ? [x.le(1)] : []);
    expect([await solve(model, { lazyRows }), solveSync(model, { lazyRows })]).toMatchObject(
      Array(2).fill({ x: Float64Array.of(-3, 3) }),
    );
  });

  it('is checked as it was written', async () => {
    const model = new Model();
    const [x, y, on] = [
      model.variable('x', { lower: 2, orZero: true }),
      model.variable('y'),
      model.binary('on'),
    ];
    model.add('small', y.le(1), { onlyIf: on.not() });
    model.sos1('one', [x, y]);
    model.anyOf('far', [x.ge(9), y.ge(8)]);
    const { violations } = await evaluate(model, { x: [1, 3, 0] });
    expect(violations.map(({ message }) => message)).toEqual([
      "variable 'x' is outside its bounds by 1",
      "row 'small' is violated by 2",
      "sos1 'one' has more than one variable away from 0, by 1",
      "anyOf 'far' has no comparison that holds; the nearest is violated by 5",
    ]);
    expect(await evaluate(model, { x: [0, 8, 1] })).toMatchObject({ feasible: true });
  });

  it('tells by how much a soft row is missed, as the row was then', () => {
    const model = new Model();
    const x = model.variable('x', { upper: 4 });
    const gone = model.add('gone', x.ge(9), { penalty: 100 });
    const [wish, rule] = [model.add('wish', x.plus(1).ge(7), { penalty: 5 }), model.add('rule', x.ge(1))];
    model.remove(gone);
    model.maximize(x.times(-1));
    const result = optimal(solveSync(model));
    model.update(wish, { lower: 0 });
    expect([result.objective, result.violation(wish), result.violation(rule), result.dual(wish)]).toEqual([
      -14, 2, 0, -5,
    ]);
    expect(result.missed).toEqual([{ row: 'wish', index: 0, amount: 2 }]);
  });

  it.each<[RegExp, (model: Model, x: ReturnType<Model['variable']>) => unknown]>([
    [
      /out of order/,
      (model, x) =>
        model.piecewise('f', x, [
          [1, 0],
          [0, 1],
        ]),
    ],
    [/two or more/, (model, x) => model.piecewise('f', x, [[1, 0]])],
    [
      /a jump takes two/,
      (model, x) =>
        model.piecewise('f', x, [
          [0, 0],
          [1, 0],
          [1, 1],
          [1, 2],
        ]),
    ],
    [
      /finite numbers/,
      (model, x) =>
        model.piecewise('f', x, [
          [0, 0],
          [Infinity, 1],
        ]),
    ],
    [/'x' is not one/, (model, x) => model.add('f', x.le(1), { onlyIf: x })],
    [/'x' is not binary/, (_, x) => x.not()],
    [/penalty/, (model, x) => model.add('f', x.le(1), { penalty: -1 })],
    [/did you mean 'onlyIf'/, (model, x) => model.add('f', x.le(1), { onlyif: x } as never)],
    [/one or more comparisons/, (model) => model.anyOf('f', [])],
    [/listed twice/, (model, x) => model.sos2('f', [x, x])],
    [/expected a variable/, (model, x) => model.sos1('f', [x.plus(1) as never])],
    [/another model/, (model) => model.max('f', [new Model().variable('y')])],
    [/'taken' is repeated/, (model, x) => model.sos1('taken', [x])],
    [/either minimize or maximize/, (model, x) => model.objectives([{ minimize: x, maximize: x } as never])],
    [/slack/, (model, x) => model.objectives([{ minimize: x, slack: -1 }])],
  ])('refuses %s where it is written, and changes nothing', (message, write) => {
    const model = new Model();
    const x = model.variable('x');
    model.add('taken', x.le(5));
    const before = model.toProblem();
    expect(() => write(model, x)).toThrow(message);
    expect(model.toProblem()).toEqual(before);
  });

  it('refuses a fault in a plain problem by its path', async () => {
    const problem = dense([1, 1], [[1, [1, 1], 2]]);
    await expect(
      solve({ ...problem, logic: [{ type: 'indicator', row: 0, column: 0, value: 1 }] }),
    ).rejects.toThrow(/^logic\[0\]: .*not binary/);
    await expect(
      solve({ ...problem, objective: [1, NaN], logic: [{ type: 'orZero', column: 1 }] }),
    ).rejects.toThrow(/^objective\[1\]/);
    expect(() => solveSync({ ...problem, logic: [{ type: 'sos1', name: 's', columns: [2] }] })).toThrow(
      InputError,
    );
  });
});

describe('awkward logic', () => {
  it('is not called optimal where a stage ends without a proof', async () => {
    const model = new Model();
    const [x, y] = [model.integer('x', { upper: 9 }), model.variable('y')];
    model.add('wish', x.le(3), { penalty: 1 });
    const lazyRows = ({ value }: { value: (it: typeof y) => number }) => (value(y) > 5 ? [y.le(5)] : []);
    for (const objectives of [[{ maximize: y }], [{ maximize: x }, { maximize: y }]]) {
      model.objectives(objectives);
      for (const result of [await solve(model, { lazyRows }), solveSync(model, { lazyRows })])
        expect(result.status).not.toBe('optimal');
    }
    model.maximize(x.times(2));
    const offering = {
      name: 'mine',
      run: ({ offer, problem }: SolverContext) => offer({ x: problem.objective.map(() => 0) }).then(() => {}),
    };
    expect(await solve(model, { solvers: [offering as Solver], alternatives: 2 })).toMatchObject({
      status: 'feasible',
      objective: 0,
    });
  });

  it('ends on integers without bounds that cannot meet a condition', async () => {
    const model = new Model();
    const [x, y] = [model.integer('x'), model.integer('y')];
    model.add('apart', model.abs('gap', x.minus(y).times(30)).between(40, 50));
    model.minimize(x);
    expect(await solve(model)).toMatchObject({ status: 'infeasible' });
  });

  it('gives another solver a function whose bounds are implied', async () => {
    const model = new Model();
    const [x, y, near] = [
      model.variable('x', { upper: 10 }),
      model.variable('y', { upper: 10 }),
      model.binary('near'),
    ];
    model.add('close', model.abs('gap', x.minus(y)).le(2), { onlyIf: near });
    model.maximize(x.minus(y).plus(near.times(9)));
    expect(optimal(await solve(model, { solvers: ['highs'] })).objective).toBeCloseTo(11, 5);
  });

  it.each<[string, number, (model: Model, x: ReturnType<Model['variable']>) => void]>([
    [
      'tiny slopes',
      5.5e7,
      (model, x) => (
        model.add(
          'cap',
          model
            .piecewise('risk', x, [
              [0, 0],
              [1e7, 0.01],
              [1e8, 0.02],
            ])
            .le(0.015),
        ),
        model.maximize(x)
      ),
    ],
    [
      'a vast jump',
      5.0625e8,
      (model, x) => (
        model.add('need', x.ge(5e8)),
        model.minimize(
          model.piecewise('cost', x, [
            [0, 0],
            [4e8, 2e7],
            [4e8, 5e8],
            [2e9, 6e8],
          ]),
        )
      ),
    ],
    [
      'a vast lot',
      3e7,
      (model, x) => {
        const loan = model.variable('loan', { lower: 1e9, upper: 5e9, orZero: true });
        model.add('need', loan.plus(x).ge(8e8));
        model.minimize(loan.times(0.03).plus(x.times(0.05)));
      },
    ],
  ])('is proved with %s', async (_, objective, build) => {
    const model = new Model();
    build(model, model.variable('x', { upper: 5e9 }));
    const result = optimal(await solve(model));
    expect([result.objective / objective, result.warnings]).toEqual([expect.closeTo(1, 3), []]);
  });

  it('is unbounded though a binary costs far more than the ray gains', async () => {
    const model = new Model();
    const [x, free] = [model.variable('x'), model.binary('free')];
    model.add('cap', x.le(5), { onlyIf: free.not() });
    model.maximize(x.times(0.05).minus(free.times(2e6)));
    expect(await solve(model)).toMatchObject({ status: 'unbounded' });
  });
});

describe('ranked objectives', () => {
  it('take an absolute gap in the units of the first', () => {
    const model = new Model();
    const weights = [30, 28, 25, 5, 5, 5, 5, 5, 5, 5];
    const take = model.binaries('take', range(10));
    model.add('room', sum(take, (it, at) => it.times(weights[at])).le(60));
    model.objectives([
      { maximize: sum(take, (it, at) => it.times(1e3 * weights[at] ** 2)), slack: 0.9 },
      { maximize: sum(take) },
    ]);
    expect(optimal(solveSync(model, { absoluteGap: 100 })).objectives![1]).toBe(8);
  });

  it.each([
    [0, [10, 0]],
    [0.2, [8, 2]],
  ])('give up a share of %d of one for the next', async (slack, objectives) => {
    const model = new Model();
    const [x, y] = [model.variable('x'), model.variable('y')];
    model.add('room', x.plus(y).le(10));
    model.objectives([{ maximize: x, slack }, { maximize: y }]);
    const seen: unknown[] = [];
    const result = await solve(model).on('incumbent', (it) => seen.push(it.objectives));
    expect([result, seen.at(-1)]).toMatchObject([
      { status: 'optimal', objective: objectives[0], objectives, bound: 10 },
      objectives,
    ]);
  });

  it('share one time limit, so that a hard one leaves time for the next', async () => {
    const hard = marketSplit();
    const grow = (list: ArrayLike<number>, last: number) => [...Array.from(list), last];
    const problem = {
      ...hard,
      objective: grow(hard.objective, 0),
      lower: grow(hard.lower, 0),
      upper: grow(hard.upper, 7),
      integer: grow(hard.integer!, 0),
    };
    const nextObjectives = [
      {
        sense: 'maximize',
        objective: grow(
          Array.from(hard.objective, () => 0),
          1,
        ),
      } as const,
    ];
    const result = await solve({ ...problem, nextObjectives }, { timeLimitSeconds: 2 });
    expect(result).toMatchObject({
      status: 'feasible',
      stopReason: 'time-limit',
      objectives: [expect.any(Number), 7],
    });
  });
});

describe('options', () => {
  it('alternatives are the best that differ, each with its values', async () => {
    const model = new Model();
    const [n, spare] = [model.integer('n', { lower: -Infinity }), model.variable('spare')];
    model.minimize(model.abs('off', n.minus(2.2)).plus(spare));
    for (const result of [await solve(model, { alternatives: 4 }), solveSync(model, { alternatives: 4 })])
      expect(optimal(result).alternatives!.map(({ value }) => value(n))).toEqual([2, 3, 1, 4]);
  });

  it.each([undefined, ['highs']])('absoluteGap ends a search that gap would not, with %j', async (solver) => {
    const result = optimal(
      await solve(marketSplit(), { absoluteGap: 2000, solvers: solver && [solver].flat() }),
    );
    expect(result.objective - result.bound!).toBeLessThanOrEqual(2000);
  });

  it('absoluteGap alone is not loosened by the default gap', () => {
    const next = random(3);
    const weights = range(25).map(() => 100 + Math.floor(900 * next()));
    const problem = dense(
      weights.map((it) => -it - 50),
      [[0, weights, 5000]],
      { offset: 1e7, upper: weights.map(() => 1), integer: weights.map(() => 1) },
    );
    expect(optimal(solveSync(problem, { absoluteGap: 0.5 })).objective).toBe(
      optimal(solveSync(problem, { gap: 0 })).objective,
    );
  });
});

describe('warnings', () => {
  const twoRanks = () => ({
    ...dense([1, 1], [[3, [1, 1], Infinity]], { upper: [5, 5], integer: [1, 1] }),
    nextObjectives: [{ sense: 'minimize', objective: [1, 0] } as const],
  });

  describe.each([
    ['solve', solve],
    ['solveSync', solveSync],
  ] as [string, typeof solveSync][])('of %s', (_, run) => {
    it('say once what a start lacks', async () => {
      const { warnings } = await Promise.resolve(run(twoRanks(), { start: { x: [1, NaN] } }));
      expect(warnings).toEqual(['the start lacks 1 variable(s); they are solved for']);
    });

    it("say once that the caller's start is infeasible", async () => {
      const { warnings } = await Promise.resolve(run(twoRanks(), { start: { x: [0, 0] } }));
      expect(warnings).toEqual([expect.stringContaining('the start serves only as a hint')]);
    });
  });

  it('keep that a stage reached no conclusion, if none did', async () => {
    const engine = {
      name: 'lost',
      solve: () => Promise.resolve({ status: 'unknown', iterations: 1 } as const),
    };
    const result = await solve({ ...twoRanks(), integer: undefined }, { solvers: [exactSolver(engine)] });
    expect(result.stopReason).toBe('numerical-trouble');
    expect(result.warnings).toEqual([expect.stringContaining('no conclusion')]);
  });

  it('drop that, by its mark and not by its words, once the solve has finished', () => {
    const settings = parseOptions({});
    const problem = dense([1], [[1, [1], 2]]);
    const staging = new Staging(new LinearRunState(problem, settings), {}, settings, performance.now());
    const finished = solveSync(problem);
    const warnings = markInconclusive(['it gave up', 'no conclusion follows from this'], ['it gave up']);
    staging.count(
      { problem: staging.problem, onPoint: () => {} },
      { ...finished, stopReason: 'numerical-trouble', warnings },
    );
    expect(staging.conclude(finished).warnings).toEqual(['no conclusion follows from this']);
  });
});
