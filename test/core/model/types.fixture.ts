/** Compiled, never run. It imports the built declarations, which are what a user's compiler sees. */
import { Model, solve, sum, valuesByName, type Problem, type Result, type Run } from 'incumbent';

declare const signal: AbortSignal;
declare const send: (value: number) => void;
declare const problem: Problem;
const sites = ['Lyon', 'Lille'] as const;
const shops = [7, 8];
const demand: Record<number, number> = { 7: 1, 8: 2 };
const rent = { Lyon: 4, Lille: 3 };

const model = new Model();
const open = model.binaries('open', sites);
const ship = model.variables('ship', sites, shops, { lower: 0 });
for (const s of shops) model.add(`demand:${s}`, sum(sites, (f) => ship.get(f, s)).ge(demand[s]));
model.minimize(sum(sites, (f) => open.get(f).times(rent[f])));

const run = solve(model, { timeLimitSeconds: 10, signal });
run.on('incumbent', (s) => send(s.objective));
const result = await run;
if (result.status === 'optimal' || result.status === 'feasible') result.value(open.get('Lyon'));

run.on('progress', (p) => send(p.iterations)).once('incumbent', (s) => send(s.value(sum(open))));
for await (const s of run) send(s.value(open.get('Lille')));
if (result.status === 'optimal') send(result.dual(model.add('one', sum(open).le(1))));
export const plain: [Run, Promise<Result>, Result] = [run, run, result];
solve(model.toProblem(), { start: { values: valuesByName(problem, result) } });
solve(model, { start: result });

// @ts-expect-error a key that is not in the list
open.get('Paris');
// @ts-expect-error the same, with options
ship.get('Paris', 7);
// @ts-expect-error keys in the wrong order
ship.get(7, 'Lyon');
// @ts-expect-error too few keys
ship.get('Lyon');
// @ts-expect-error too many keys
open.get('Lyon', 7);
// @ts-expect-error a string is not a list of keys
model.variables('letters', 'abc');

const bounded = model.integers('bounded', sites, new Set(shops), { upper: (f, s) => rent[f] * s });
bounded.get('Lyon', 7);
// @ts-expect-error a key of the wrong type
bounded.get('Lyon', '7');
// @ts-expect-error a bound's keys are typed
model.variables('bad', sites, { upper: (f) => f.toFixed().length });
// @ts-expect-error a misspelt option
model.variables('bad', sites, { uper: 1 });
model.variables('inline', ['a', 'b'], [1, 2], { upper: (a, b) => a.length + b }).get(String(1), shops[0]);

const bySite = model.variables('bySite', sites, shops, { upper: (f) => rent[f], lower: () => 0 });
bySite.get('Lyon', 7);
// @ts-expect-error a bound that takes fewer keys leaves the family all of its own
bySite.get('Lyon');
const rentOf = (site: (typeof sites)[number]): number => rent[site];
model.integers('named', sites, shops, shops, { upper: rentOf }).get('Lyon', 7, 8);
model.binaries('fixed', sites, shops, { upper: () => 0 }).get('Lille', 8);
model.sparseVariables('few', [['Lyon', 7]] as const, { upper: (f) => rent[f] }).get('Lyon', 7);
// @ts-expect-error a bound that takes more keys than there are
model.variables('bad', sites, { upper: (f: string, s: number) => s });

const people = [{ id: 'ada', hours: 3 }];
const hours = model.variables('hours', people, { upper: (person) => person.hours });
// @ts-expect-error the key is the object, not its id
hours.get('ada');

const lanes = model.sparseVariables(
  'lanes',
  [
    ['Lyon', 7],
    ['Lille', 8],
  ] as const,
  { upper: (f, s) => rent[f] + s },
);
lanes.has('Lyon', 8);
// @ts-expect-error a key that no tuple has
lanes.get('Paris', 7);
const mapped = model.sparseVariables(
  'mapped',
  shops.map((s) => [String(s), s]),
);
mapped.get('7', 7);
// @ts-expect-error keys in the wrong order
mapped.get(7, '7');
model.sparseVariables('loose', [] as number[][]).get(1, 2);

model.minimize(open.get('Lyon').times(open.get('Lille')).times(2).plus(sum(open).squared()));
// @ts-expect-error a comparison is not a factor
open.get('Lyon').times(open.get('Lille').le(1));
// @ts-expect-error an expression is not a comparison
model.add('bare', open.get('Lyon'));
// @ts-expect-error a comparison is not an expression
model.minimize(open.get('Lyon').le(1));
// @ts-expect-error the status is not checked
result.value(open.get('Lyon'));
// @ts-expect-error a variable has no dual
if (result.status === 'optimal') result.dual(open.get('Lyon'));
