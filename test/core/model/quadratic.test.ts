import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readersOf } from '../../../core/model/readers.js';
import {
  evaluate,
  Model,
  solve,
  solveSync,
  sum,
  type Expression,
  type SolvedModelResult,
  type Variable,
} from '../../../index.js';
import { optimal } from '../../support/results.js';

const range = (length: number) => Array.from({ length }, (_, at) => at);

function setUp(count = 3) {
  const model = new Model();
  const names = range(count).map((at) => 'xyz'[at] ?? `v${at}`);
  return { model, variables: names.map((name) => model.variable(name, { lower: -Infinity })) };
}

/** The entries of Q as `row,column=value`, in the order in which they are stored. */
function entriesOf(model: Model): string[] {
  const { rowStart, columns, values } = model.toProblem().quadratic!;
  return range(rowStart.length - 1).flatMap((row) =>
    range(rowStart[row + 1] - rowStart[row]).map(
      (at) => `${row},${columns[rowStart[row] + at]}=${values[rowStart[row] + at]}`,
    ),
  );
}

function valueAt(model: Model, point: number[], expression: Expression): number {
  const answer = { x: Float64Array.from(point) };
  readersOf(model)(answer);
  return (answer as SolvedModelResult).value(expression);
}

describe('a quadratic objective', () => {
  test('is ½ xᵀQx, costs and an offset, by the lower triangle', () => {
    const { model, variables } = setUp();
    const [x, y, z] = variables;
    model.maximize(z.times(2).minus(x).plus(3).squared().plus(x.times(y).times(5)).plus(y));
    expect(entriesOf(model)).toEqual(['0,0=2', '1,0=5', '2,0=-4', '2,2=8']);
    expect(model.toProblem()).toMatchObject({
      sense: 'maximize',
      objective: Float64Array.of(-6, 1, 12),
      offset: 9,
    });
  });

  test('takes the complement of a binary as a factor', () => {
    const model = new Model();
    model.minimize(model.binary('on').not().squared());
    expect(entriesOf(model)).toEqual(['0,0=2']);
    expect(model.toProblem()).toMatchObject({ objective: Float64Array.of(-2), offset: 1 });
  });

  test('has no entry where terms cancel, and no Q if all do', () => {
    const { model, variables } = setUp();
    const [x, y] = variables;
    model.minimize(x.plus(y).squared().minus(x.minus(y).squared()));
    expect(entriesOf(model)).toEqual(['1,0=4']);
    const [a, b] = [x.times(0.1).plus(y.times(0.3)), x.times(0.7).plus(y.times(0.9))];
    for (const nothing of [a.times(b).minus(b.times(a)), x.squared().times(0), x.minus(x).times(y)]) {
      model.minimize(nothing);
      expect(model.toProblem()).not.toHaveProperty('quadratic');
    }
  });

  test('covers later variables, shares no array, and keeps Q when a cost changes', () => {
    const { model, variables } = setUp(2);
    model.minimize(variables[1].minus(3).squared());
    Object.values(model.toProblem().quadratic!).forEach((array) => array.fill(7));
    model.variable('late', { cost: 4 });
    model.update(variables[1], { cost: 1 });
    expect(model.toProblem()).toMatchObject({
      objective: Float64Array.of(0, 1 - 6, 4),
      offset: 9,
      quadratic: {
        rowStart: Int32Array.of(0, 0, 1, 1),
        columns: Int32Array.of(1),
        values: Float64Array.of(2),
      },
    });
    model.minimize(variables[0]);
    expect(model.toProblem()).not.toHaveProperty('quadratic');
  });

  test('may be the only one of a ranked list', () => {
    const { model, variables } = setUp();
    model.objectives([{ minimize: variables[0].squared() }]);
    expect(entriesOf(model)).toEqual(['0,0=2']);
  });

  test('has its sparse rows in order', () => {
    const { model, variables } = setUp(500);
    model.minimize(sum([300, 7, 40], (at) => variables[499].times(variables[at])));
    expect(entriesOf(model)).toEqual(['499,7=1', '499,40=1', '499,300=1']);
  });

  test('may be a long chain, or share its sums at every level', () => {
    const { model, variables } = setUp(1);
    const [x] = variables;
    const chain = range(50_000).reduce((total) => total.plus(x.squared()), sum([]));
    model.minimize(range(60).reduce((total) => total.plus(total), chain));
    expect(entriesOf(model)).toEqual([`0,0=${100_000 * 2 ** 60}`]);
  });
});

test('a product with a constant expression is linear', () => {
  const { model, variables } = setUp(1);
  const [[x], three] = [variables, sum([1, 2])];
  model.add('row', x.times(three).plus(three.times(x)).plus(three.squared()).le(10));
  model.minimize(three.times(x.squared()).times(three));
  expect(model.toProblem()).toMatchObject({
    matrix: { values: Float64Array.of(6) },
    rowUpper: Float64Array.of(1),
  });
  expect(entriesOf(model)).toEqual(['0,0=18']);
});

test('a product is shown as it was written', () => {
  const [x, y, z] = setUp().variables;
  expect(String(x.times(2).times(y).minus(z.minus(1).squared().times(3)).plus(x).plus(4))).toBe(
    '2 x * y - 3 (z - 1)^2 + x + 4',
  );
  expect(String(sum(range(9), () => x.squared()).plus(y))).toBe('x^2 + x^2 + x^2 + x^2 + ...');
});

test('random expressions agree with arithmetic, and give one Q whichever way their products are written', async () => {
  type Step = [
    kind: 'plus' | 'minus' | 'times' | 'scale' | 'shift' | 'squared' | 'sum',
    number,
    number,
    number,
  ];
  const step = fc.tuple(
    fc.constantFrom<Step[0][]>('plus', 'minus', 'times', 'times', 'scale', 'shift', 'squared', 'sum'),
    fc.nat(99),
    fc.nat(99),
    fc.integer({ min: -2, max: 2 }),
  );
  const build = (steps: Step[], point: number[], swapped: boolean) => {
    const { model, variables } = setUp(point.length);
    const made: [Expression, value: number, degree: number][] = variables.map((it, at) => [it, point[at], 1]);
    made.push([sum([2]), 2, 0]);
    for (const [kind, first, second, number] of steps) {
      const [[a, u, p], [b, v, q]] = [first, second].map((at) => made[at % made.length]);
      const degree = Math.max(p, q);
      if (kind === 'plus') made.push([a.plus(b), u + v, degree]);
      else if (kind === 'minus') made.push([a.minus(b), u - v, degree]);
      else if (kind === 'sum') made.push([sum([a, number, b, a]), 2 * u + v + number, degree]);
      else if (kind === 'scale') made.push([a.times(number), u * number, p]);
      else if (kind === 'shift') made.push([a.plus(number), u + number, p]);
      else if (kind === 'squared' && p < 2) made.push([a.squared(), u * u, 2 * p]);
      else if (p + q > 2) expect(() => a.times(b)).toThrow('degree above two');
      else made.push([swapped ? b.times(a) : a.times(b), u * v, p + q]);
    }
    const total = sum(made, ([expression]) => expression);
    model.minimize(total);
    return { model, total, value: made.reduce((all, [, value]) => all + value, 0) };
  };
  // Small whole numbers make every result exact.
  const points = fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 1, maxLength: 5 });
  const steps = fc.array(step, { maxLength: 30, size: 'max' });
  const property = fc.asyncProperty(steps, points, async (steps, point) => {
    const { model, total, value } = build(steps, point, false);
    const problem = model.toProblem();
    expect((await evaluate(problem, { x: point })).objective).toBeCloseTo(value, 6);
    expect(valueAt(model, point, total)).toBeCloseTo(value, 6);
    expect(problem.quadratic?.values ?? []).not.toContain(0);
    expect(build(steps, point, true).model.toProblem().quadratic).toEqual(problem.quadratic);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

describe('value', () => {
  test('multiplies the values of the factors, which keeps the digits', () => {
    const { model, variables } = setUp(1);
    expect(valueAt(model, [1e9 + 0.5], variables[0].minus(1e9).squared())).toBe(0.25);
  });

  test('reads a product from a result, its incumbents and its alternatives', async () => {
    const model = new Model();
    const x = model.integer('x', { upper: 3 });
    model.maximize(x);
    const square = x.plus(1).squared();
    const seen: number[] = [];
    const run = solve(model, { alternatives: 2 }).on('incumbent', ({ value }) => seen.push(value(square)));
    const result = optimal(await run) as SolvedModelResult;
    expect([result.value(square), seen.at(-1)]).toEqual([16, 16]);
    expect(result.alternatives!.map(({ value }) => value(square))).toEqual([16, 9]);
    expect(() => result.value(x.times(model.variable('late')))).toThrow("'late' was added after this solve");
  });
});

test('a lazy row may not be quadratic', () => {
  const model = new Model();
  const x = model.variable('x', { upper: 3 });
  model.maximize(x);
  expect(() => solveSync(model, { lazyRows: () => [x.squared().le(1)] })).toThrow(
    'lazyRows: quadratic constraints are not supported',
  );
});

describe('an objective that is too large when multiplied out', () => {
  const advice = 'give each long sum a variable of its own';
  const many = (count: number) => {
    const model = new Model();
    return { model, variables: [...model.variables('x', range(count))] };
  };
  const limitTo = (nonzeros: number) => {
    const limit = vi.spyOn(process, 'constrainedMemory').mockReturnValue(48 * nonzeros);
    onTestFinished(() => limit.mockRestore());
  };

  test.each<[string, (variables: Variable[]) => Expression]>([
    ['the square of a long sum', (variables) => sum(variables).squared()],
    [
      'each variable times a long sum',
      (variables) => {
        const total = sum(variables);
        return sum(variables, (it) => it.times(total));
      },
    ],
    [
      'the squares of running totals',
      (variables) => {
        let total = sum([]);
        return sum(variables, (it) => (total = total.plus(it)).squared());
      },
    ],
  ])('is refused, as is %s', (_, objectiveOf) => {
    const { model, variables } = many(100_000);
    model.maximize(variables[0]);
    expect(() => model.minimize(objectiveOf(variables))).toThrow(advice);
    expect(model.toProblem().sense).toBe('maximize');
  });

  test('is counted exactly where its squares overlap', () => {
    const { model, variables } = many(1000);
    const windows = sum(range(971), (at) =>
      sum(variables.slice(at, at + 30), (it, k) => it.times(k + 1)).squared(),
    );
    model.minimize(windows);
    const { quadratic } = model.toProblem();
    const nonzeros = 30 * 1000 - (30 * 29) / 2;
    expect(quadratic!.values).toHaveLength(nonzeros);
    limitTo(nonzeros);
    model.minimize(windows);
    expect(model.toProblem().quadratic).toEqual(quadratic);
    limitTo(nonzeros - 1);
    expect(() => model.minimize(windows)).toThrow(
      `more than the ${nonzeros - 1} nonzeros that memory can hold`,
    );
  });
});
