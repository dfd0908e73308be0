import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, Model, sum } from '../../../index.js';

function setUp() {
  const model = new Model();
  const x = model.variable('x');
  const ship = model.variables('ship', ['Lyon', 'Nice'], [7, 8]);
  const lane = model.sparseVariables('lane', [
    ['a', 1],
    ['b', 2],
  ]);
  model.add('cap', x.le(1));
  return { model, x, ship, lane, alien: new Model().variable('alien') };
}

const wrong = (value: unknown) => value as never;

/** The arguments, as if they were the ones that are declared. */
const extra = <Declared>(...given: unknown[]) => given as Declared;

const cases: [message: string, act: (given: ReturnType<typeof setUp>) => unknown][] = [
  ["variable 'alien' belongs to another model than 'x'", ({ x, alien }) => x.plus(alien)],
  ["'alien' belongs to another model than 'ship[Lyon,7]'", ({ ship, alien }) => sum([1, ...ship, alien])],
  ["row: variable 'alien' belongs to another model", ({ model, alien }) => model.add('row', alien.le(1))],
  ["objective: variable 'alien' belongs", ({ model, alien }) => model.maximize(alien.plus(1))],
  ["variable name 'x' is repeated", ({ model }) => model.binary('x')],
  ["variable name 'ship' is repeated", ({ model }) => model.binaries('ship', [1])],
  ["variable name 'ship[Nice,7]' is repeated", ({ model }) => model.variable('ship[Nice,7]')],
  ["variable name 'y[a]' is repeated", ({ model }) => model.variables('y', [{ id: 'a' }, { id: 'a' }])],
  ["variable name 'y[1]' is repeated", ({ model }) => model.variables('y', [1, '1'])],
  ["name 'y[a,b,c]' is repeated", ({ model }) => model.variables('y', ['a', 'a,b'], ['b,c', 'c'])],
  ["y: the key 'a' is repeated", ({ model }) => model.variables('y', ['a', 'a'])],
  [
    "keys of 'y[1,2]' are repeated",
    ({ model }) =>
      model.sparseVariables('y', [
        [1, 2],
        [1, 2],
      ]),
  ],
  ['expected 2 key(s), as the first tuple has', ({ model }) => model.sparseVariables('y', [[1, 2], [1]])],
  ["constraint name 'cap' is repeated", ({ model, x }) => model.add('cap', x.ge(0))],
  ["'alien' belongs to another model than 'x'", ({ x, alien }) => x.times(alien)],
  ["objective: variable 'alien' belongs to", ({ model, alien }) => model.minimize(alien.squared())],
  [
    'product of x^2 and ship[Nice,8] has a degree above two',
    ({ x, ship }) => x.squared().times(ship.get('Nice', 8)),
  ],
  ['product of 2 x and x^2 + 1 has a degree', ({ x }) => x.times(2).times(x.squared().plus(1))],
  [
    'has a degree above two',
    ({ x }) =>
      sum([x.squared().plus(1)])
        .times(3)
        .squared(),
  ],
  ['coefficient of x^2, received Infinity', ({ x }) => x.squared().times(Infinity)],
  ['squared: expected no arguments', ({ x }) => x.squared(...extra<[]>(2))],
  [
    'row: quadratic constraints are not supported, and x^2 is',
    ({ model, x }) => model.add('row', x.squared().le(1)),
  ],
  [
    'row: quadratic constraints are not',
    ({ model, x }) => model.add('row', x.ge(x.squared().plus(1)), { penalty: 1 }),
  ],
  ['row: quadratic constraints are not', ({ model, x }) => model.anyOf('row', [x.le(1), x.times(x).eq(4)])],
  ['y: quadratic arguments of abs are not supported', ({ model, x }) => model.abs('y', x.squared())],
  ['y: quadratic arguments of max are not', ({ model, x }) => model.max('y', [x, x.squared().minus(1)])],
  ['y: quadratic arguments of min are not', ({ model, x }) => model.min('y', [x.squared(), 1])],
  [
    'y: quadratic arguments of piecewise are not',
    ({ model, x }) =>
      model.piecewise('y', x.squared(), [
        [0, 0],
        [1, 1],
      ]),
  ],
  [
    'objectives[0]: a quadratic objective must be the only one',
    ({ model, x }) => model.objectives([{ minimize: x.squared() }, { maximize: x }]),
  ],
  [
    'objectives[1]: a quadratic objective must be the only one',
    ({ model, x }) => model.objectives([{ maximize: x }, { minimize: x.squared() }]),
  ],
  ['objective: the coefficient of x^2 overflows', ({ model, x }) => model.minimize(x.times(1e200).squared())],
  [
    'objective: the coefficient of x * ship[Lyon,7] overflows',
    ({ model, x, ship }) => model.minimize(sum([x.times(1e200)]).times(sum(ship, (it) => it.times(1e200)))),
  ],
  [
    'objective: the coefficient of x overflows',
    ({ model, x }) => model.minimize(x.times(1e200).times(x.plus(1e200))),
  ],
  ['objective: the constant overflows', ({ model, x }) => model.minimize(x.minus(1e200).squared())],
  ['coefficient of ship[Lyon,7], received NaN', ({ ship }) => ship.get('Lyon', 7).times(NaN)],
  ['coefficient of x - 2, received undefined', ({ x }) => x.minus(2).times(wrong(undefined))],
  ['to add to x, received Infinity', ({ x }) => x.plus(Infinity)],
  ['limit of x, received NaN', ({ x }) => x.ge(NaN)],
  ["for 'Lyon', received undefined", () => sum(['Lyon'], () => wrong(undefined))],
  ['sum: expected a list', ({ x }) => sum(wrong(x))],
  [
    'big: the coefficient of x overflows',
    ({ model, x }) => model.add('big', x.times(1e200).times(1e200).le(1)),
  ],
  ['row: expected the result of le, ge, eq or between', ({ model, x }) => model.add('row', wrong(x))],
  ['expected a name for the variable', ({ model }) => model.variable('')],
  [
    'y[2]: expected a number as the upper',
    ({ model }) => model.variables('y', [1, 2], { upper: (k) => [0, 1][k] }),
  ],
  ["unknown option 'uper'; did you mean 'upper'?", ({ model }) => model.variable('y', wrong({ uper: 1 }))],
  ["expected a list of keys, received 'abc'", ({ model }) => model.variables('y', wrong('abc'))],
  ["no variable ship[Paris,7]: 'Paris' is not among", ({ ship }) => ship.get('Paris', 7)],
  ['expected 2 key(s), received 1', ({ ship }) => ship.get(...(wrong(['Lyon']) as [string, number]))],
  ['plus: expected one argument, but also received 5', ({ x }) => x.plus(...extra<[1]>(x, 5))],
  ['minus: expected one argument', ({ x }) => x.minus(...extra<[1]>(1, x))],
  ['times: expected one argument', ({ x }) => x.times(2).times(...extra<[1]>(2, 3))],
  ['le: expected one argument', ({ x }) => x.le(...extra<[1]>(1, 'name'))],
  ['between: expected 2 arguments', ({ x }) => x.between(...extra<[1, 2]>(1, 2, 3))],
  ['row: expected options', ({ model, x }) => model.add('row', x.le(1), wrong(x.ge(0)))],
  ['add: expected 3 arguments', ({ model, x }) => model.add(...extra<['a', never]>('row', x.le(1), {}, 1))],
  ['maximize: expected one argument', ({ model, x }) => model.maximize(...extra<[1]>(x, x))],
  ['variable: expected 2 arguments', ({ model }) => model.variable(...extra<['y']>('y', {}, 5))],
  ['y: expected options', ({ model, x }) => model.variable('y', wrong(x))],
  ['sum: expected 2 arguments', ({ x }) => sum(...extra<[[]]>([x], undefined, x))],
  ['ship.has: expected 2 key(s), received 1', ({ ship }) => ship.has(...extra<['', 0]>('Lyon'))],
  ['Model: expected no arguments', () => new Model(...extra<[]>({ sense: 'maximize' }))],
  ['no variable lane[a,2]: that combination', ({ lane }) => lane.get('a', 2)],
];

test.each(cases)('refuses with "%s", and the model is as it was', (message, act) => {
  const [tried, untouched] = [setUp(), setUp()];
  expect(() => act(tried)).toThrow(message);
  expect(() => act(tried)).toThrow(InputError);
  for (const { model, x } of [tried, untouched]) model.add('row', x.plus(model.variable('y')).le(2));
  expect(tried.model.toProblem()).toEqual(untouched.model.toProblem());
});

test.each<[string, (given: ReturnType<typeof setUp>) => object]>([
  ['upper', ({ x }) => x],
  ['name', ({ x }) => x],
  ['plus', ({ x }) => x],
  ['coefficient', ({ x }) => x.times(2)],
  ['constant', ({ x }) => x.plus(1)],
  ['left', ({ x }) => x.squared()],
  ['upper', ({ x }) => x.le(1)],
  ['upper', ({ model, x }) => model.add('row', x.le(1))],
  ['Lyon', ({ ship }) => ship],
  ['objective', ({ model }) => model],
  ['maximize', ({ model }) => model],
])('assigning to %s throws, outside strict mode too', (key, handleOf) => {
  const assign = new Function('handle', `handle.${key} = 1`);
  expect(() => assign(handleOf(setUp()))).toThrow(TypeError);
  expect(() => assign(handleOf(setUp()))).toThrow(`cannot set '${key}'`);
});

test('a subclass of Model may have fields, and methods may be handed to map', () => {
  class Plan extends Model {
    declare title: string;
    constructor(title: string) {
      super();
      this.title = title;
    }
  }
  const plan = new Plan('May');
  const x = plan.variable('x');
  plan.minimize(sum([2, 3].map(x.times, x)));
  expect([plan.title, ...plan.toProblem().objective]).toEqual(['May', 5]);
});

test('a declaration is refused exactly when it would repeat a name', () => {
  const name = fc.constantFrom('x', 'y', 'x[1]', 'x[1][2]', 'x[1,2]', 'y[2]');
  const keys = fc.shuffledSubarray<unknown>([1, '1', 2, '1,2', '2,2', '1][2'], {
    minLength: 1,
    maxLength: 2,
  });
  const property = fc.property(fc.array(fc.tuple(name, fc.array(keys, { maxLength: 2 }))), (declarations) => {
    const model = new Model();
    let taken: string[] = [];
    for (const [stem, lists] of declarations) {
      const labels = lists.reduce<string[]>(
        (all, list) => all.flatMap((a) => list.map((b) => `${a},${b}`)),
        [''],
      );
      const next = [...taken, stem, ...labels.filter(Boolean).map((label) => `${stem}[${label.slice(1)}]`)];
      const declare = () => (lists.length > 0 ? model.variables(stem, ...lists) : model.variable(stem));
      if (new Set(next).size < next.length) {
        expect(declare).toThrow('is repeated');
      } else {
        expect(declare().name).toBe(stem);
        taken = next;
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
