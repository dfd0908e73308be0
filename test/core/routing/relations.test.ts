import { describe, expect, it } from 'vitest';
import { evaluate, solve, type RoutingProblem, type Vehicle } from '../../../index.js';
import { QUICKLY, reasonsOf, timesOf, tryPlan } from '../../support/routing-by-hand.js';
import { onALine } from '../../support/routing.js';

const JOBS = [
  { location: 1, service: 2 },
  { location: 2, service: 1 },
  { location: 2, service: 1, prize: 0 },
];

function related(
  relations: RoutingProblem['relations'],
  van?: Partial<Vehicle>,
  jobs: Parameters<typeof onALine>[1] = JOBS,
): RoutingProblem {
  const problem = onALine([0, 3, 5], jobs, van);
  return { ...problem, vehicles: [...problem.vehicles, { id: 'car', start: 0, end: 0 }], relations };
}

describe('before', () => {
  it('makes one vehicle wait for another', async () => {
    const found = await tryPlan(related([{ type: 'before', ids: ['b', 'a'], gap: 4 }]), {
      van: 'a',
      car: 'b',
    });
    expect([found.feasible, ...timesOf(found)]).toEqual([
      true,
      'start 7, a 10, end 15',
      'start 0, b 5, end 11',
    ]);
  });

  it('is broken by the other order, also across an id that is not served', async () => {
    const { violations } = await tryPlan(related([{ type: 'before', ids: ['b', 'c', 'a'] }]), 'a b');
    expect(violations).toMatchObject([{ kind: 'relation', relation: 0, job: 'a', amount: 5 }]);
  });

  it("counts from a shipment's delivery", async () => {
    const shipments = [
      { id: 's', amount: [], pickup: { location: 1 }, delivery: { location: 2, service: 3 } },
    ];
    const problem = { ...related([{ type: 'before', ids: ['s', 'a'] }]), shipments };
    expect(timesOf(await tryPlan(problem, { van: 'a', car: 's s' }))[0]).toBe('start 5, a 8, end 13');
  });

  it('puts off a break that would make another vehicle late', async () => {
    const van = { breaks: [{ id: 'tea', window: [0, 9], duration: 4 }] };
    const jobs = [
      { location: 1, service: 2 },
      { location: 2, windows: [[0, 6]] },
    ];
    const found = await tryPlan(related([{ type: 'before', ids: ['a', 'b'] }], van, jobs), {
      van: 'a',
      car: 'b',
    });
    expect([found.feasible, ...timesOf(found)]).toEqual([
      true,
      'start 0, a 3, tea 5, end 12',
      'start 0, b 5, end 10',
    ]);
  });

  it('times a plan in the same way once its breaks are listed', async () => {
    const breaks = [
      { id: 'tea', window: [1, 4], laterWindows: [[25, 26]], duration: 3, onlyIfWorking: true },
    ];
    const jobs = [
      { location: 0, windows: [[17, 28]] },
      { location: 1, windows: [[33, 35]] },
      { location: 2 },
    ];
    const problem = { ...related([{ type: 'before', ids: ['c', 'a'] }], { breaks }, jobs), balanceCost: 3 };
    const found = await tryPlan(problem, { van: 'a b', car: 'c' });
    expect(found.feasible).toBe(true);
    expect(await evaluate(problem, found)).toEqual(found);
  });
});

describe('together', () => {
  const relations = [{ type: 'together', ids: ['a', 'b'], gap: 1 }] as const;

  it('takes two vehicles, of which the nearer waits', async () => {
    const found = await tryPlan(related(relations), { van: 'a', car: 'b' });
    expect(timesOf(found)).toEqual(['start 1, a 4, end 9', 'start 0, b 5, end 11']);
    expect((await solve(related(relations), QUICKLY)).objective).toBe(16);
  });

  it('is broken by one vehicle, and is then the reason', async () => {
    const alone = related(relations, { count: 0 });
    expect((await tryPlan(alone, { car: 'a b' })).violations).toMatchObject([
      { kind: 'relation', job: 'a', amount: 3 },
    ]);
    expect(reasonsOf(await solve(alone, QUICKLY))).toEqual({ b: 'relation', c: 'not-worth-it' });
  });
});

it.each([
  ['same-vehicle', { van: 'a', car: 'b' }, 10],
  ['different-vehicles', { van: 'a b' }, 16],
] as const)('%s binds the ids that are served', async (type, breaking, objective) => {
  const problem = related([{ type, ids: ['a', 'c', 'b'] }]);
  const { violations } = await tryPlan(problem, breaking);
  expect(violations).toMatchObject([{ kind: 'relation', relation: 0, job: 'b', amount: 1 }]);
  expect((await solve(problem, QUICKLY)).objective).toBe(objective);
});

describe('bad input', () => {
  const rule = (type: string, ids: string, gap?: number) => ({ type, ids: ids.split(' '), gap });
  const locked = { locked: [{ id: 'a' }, { id: 'b' }] };

  it.each<[string, string, object[], Partial<Vehicle>?]>([
    ['relations[0].ids[1]', "no job or shipment has the id 'z'", [rule('before', 'a z')]],
    ['relations[0].ids[2]', 'listed twice', [rule('same-vehicle', 'a b a')]],
    ['relations[0].ids', 'at least two', [rule('together', 'a')]],
    ['relations[0].type', 'before', [rule('after', 'a b')]],
    ['relations[0].gap', "this is 'same-vehicle'", [rule('same-vehicle', 'a b', 1)]],
    ['relations[0].gap', 'received -1', [rule('before', 'a b', -1)]],
    ['relations[1]', 'contradict', [rule('before', 'a b'), rule('before', 'b a')]],
    ['relations[2]', 'contradict', [rule('before', 'a b'), rule('before', 'b c'), rule('before', 'c a')]],
    ['relations[1]', 'contradict', [rule('before', 'a b', 3), rule('together', 'a b', 4)]],
    ['relations[1]', 'forbids it', [rule('same-vehicle', 'a b'), rule('different-vehicles', 'b a')]],
    [
      'relations[0]',
      'forbids it',
      [rule('different-vehicles', 'a c'), rule('same-vehicle', 'a b'), rule('same-vehicle', 'b c')],
    ],
    ['relations[1]', 'within the gap', [rule('same-vehicle', 'a b'), rule('together', 'a b')]],
    ['relations[0]', 'locked stops', [rule('before', 'b a')], locked],
    ['relations[0]', 'locked stops', [rule('together', 'a b')], locked],
    ['relations[0]', 'locked stops', [rule('different-vehicles', 'a b')], locked],
  ])('%s: %s', async (path, cause, relations, van) => {
    await expect(solve(related(relations as RoutingProblem['relations'], van))).rejects.toMatchObject({
      code: 'InputError',
      path,
      reason: expect.stringContaining(cause),
    });
  });

  it('includes an order that goes round among stops that take no time', async () => {
    const relations = [rule('before', 'a b'), rule('before', 'b a')] as RoutingProblem['relations'];
    const run = solve(related(relations, {}, [{ location: 1 }, { location: 1 }]));
    await expect(run).rejects.toMatchObject({ code: 'InputError', path: 'relations[1]' });
  });

  it('does not include relations that can just be kept', async () => {
    const relations = [rule('before', 'a b', 3), rule('together', 'a b', 5)] as RoutingProblem['relations'];
    expect((await solve(related(relations), QUICKLY)).status).toBe('feasible');
  });
});
