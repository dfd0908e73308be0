/** What `remaining` makes of each rule for fleets, at moments and mishaps that random days seldom meet. */
import { describe, expect, it } from 'vitest';
import { evaluate, remaining, solve, type Plan, type Relation, type RoutingProblem } from '../../../index.js';
import { onALine, planWith } from '../../support/routing.js';

describe('a van with two trips', () => {
  const problem = onALine(
    [0, 10, 20],
    [
      { location: 1, delivery: [2], pickup: [1] },
      { location: 2, delivery: [2], release: 15 },
    ],
    { capacity: [2], reloads: [{ location: 0, service: 5 }], maxTrips: 2, initialStops: [{ id: 'a' }] },
  );
  const plan: Plan = { routes: [{ vehicle: 'van', stops: [{ id: 'a' }, { type: 'reload' }, { id: 'b' }] }] };

  it.each([
    [{ now: 5 }, { loaded: ['a'], maxTrips: 2 }, 'start job reload job end'],
    [
      { now: 15 },
      { start: 0, departure: 20, loaded: [], collected: [1], maxTrips: 2 },
      'start reload job end',
    ],
    [{ now: 22 }, { start: 0, departure: 25, loaded: ['b'], maxTrips: 1 }, 'start job end'],
    [{ now: 50, completed: { van: 1 } }, { start: 1, loaded: [], collected: [1] }, 'start reload job end'],
    [{ now: 50, completed: { van: 2 } }, { start: 0, loaded: ['b'] }, 'start job end'],
  ])('goes on from %j', async (options, van, types) => {
    const later = remaining(problem, plan, options);
    expect(later.vehicles).toMatchObject([van]);
    expect(later.vehicles[0]).not.toHaveProperty('initialStops');
    const { routes, warnings } = await solve(later, { start: plan, changeCost: 1 });
    expect(warnings).toEqual([]);
    expect(routes[0].stops.map(({ type }) => type).join(' ')).toBe(types);
  });

  it('leaves its second trip as a job if it breaks down on the first', () => {
    const { jobs, shipments } = remaining(problem, plan, { now: 2, broken: ['van'] });
    expect([jobs, shipments]).toMatchObject([[problem.jobs![1], { id: 'a pickup' }], [{ id: 'a' }]]);
  });

  it('makes no third', () => {
    expect(remaining(problem, plan, { now: 99 }).vehicles).toMatchObject([{ maxStops: 0 }]);
  });
});

it('spends a setup once, wherever the van is', async () => {
  const problem = onALine(
    [0, 10],
    [1, 1].map((location) => ({ location, setup: 4, service: 2 })),
  );
  for (const now of [5, 10, 12, 16, 17]) {
    const { routes } = await solve(remaining(problem, planWith({ van: 'a b' }), { now }));
    expect(routes[0].stops.at(-1)!.arrival, `at ${now}`).toBe(28);
  }
});

it('counts the time that a van has really driven', () => {
  const distance = [
    [0, 10],
    [10, 0],
  ];
  const durations = [
    {
      from: 0,
      duration: [
        [0, 40],
        [40, 0],
      ],
    },
    { from: 40, duration: distance },
  ];
  const problem = {
    ...onALine([0, 10], [{ location: 1, delivery: [1] }], { maxTravelTime: 60, shift: [0, 50] }),
    matrices: { default: { distance, durations } },
  };
  const plan = planWith({ van: 'a' });
  expect(remaining(problem, plan, { now: 25 }).vehicles).toMatchObject([
    { departure: 40, maxTravelTime: 20 },
  ]);
  expect(remaining(problem, plan, { now: 25, broken: ['van'] }).shipments).toMatchObject([
    { pickup: { location: 1 } },
  ]);
});

it('ends a ride in time, even on another van', () => {
  const shipment = {
    id: 's',
    amount: [1],
    pickup: { location: 1, service: 2 },
    delivery: { location: 2 },
    maxRideTime: 30,
  };
  const problem = { ...onALine([0, 10, 30], []), shipments: [shipment] };
  for (const broken of [[], ['van']]) {
    const { shipments } = remaining(problem, planWith({ van: 's s' }), { now: 15, broken });
    expect(shipments[0].delivery.windows).toEqual([[15, 42]]);
  }
});

it('takes numeric ids, and keeps them and the rest of a job on a broken van', () => {
  const job = { id: 2, location: 1, delivery: [1], priority: 3, meta: 'mine', release: 0, due: 50 };
  const vehicles = [
    { id: 7, start: 0 },
    { id: 8, start: 0, count: 2 },
  ];
  const problem = { ...onALine([0, 10], []), vehicles, jobs: [job] };
  const later = remaining(
    problem,
    { routes: [{ vehicle: 7, stops: [{ id: '2' }] }] },
    { now: 1, broken: [7], positions: { 7: 0, '8#1': 1 } },
  );
  expect(later.vehicles).toMatchObject([{ id: '8#0' }, { id: '8#1', start: 1 }]);
  expect(later.shipments).toEqual([
    {
      id: 2,
      amount: [1],
      priority: 3,
      meta: 'mine',
      pickup: { location: 0 },
      delivery: { location: 1, due: 50 },
    },
  ]);
});

describe('a relation', () => {
  /** `van` is to serve `a` at 10 and `c` at 32, and `bike` is to serve `b` at 30. */
  function problemWith(...relations: Relation[]): RoutingProblem {
    const jobs = [{ location: 1, service: 2 }, { location: 2, delivery: [1] }, { location: 2 }];
    const vehicles = ['van', 'bike', 'spare'].map((id) => ({ id, start: 0, end: 0 }));
    return { ...onALine([0, 10, 30], jobs), vehicles, relations };
  }
  const plan = planWith({ van: 'a c', bike: 'b' });

  it.each([
    ['before', 5, [17, Number.MAX_SAFE_INTEGER]],
    ['together', 25, [11, 35]],
  ] as const)('%s becomes a window', (type, gap, window) => {
    const later = remaining(problemWith({ type, ids: ['a', 'b'], gap }), plan, { now: 11 });
    expect(later).toMatchObject({ relations: [], jobs: [{ id: 'b', windows: [window] }, { id: 'c' }] });
  });

  it('leaves out what was to come before a finished job', async () => {
    const later = remaining(problemWith({ type: 'before', ids: ['a', 'b'] }), plan, {
      now: 40,
      completed: { van: 0 },
    });
    expect((await solve(later)).unassigned).toMatchObject([{ id: 'a', reason: 'time-window' }]);
  });

  it.each([
    ['same-vehicle', 'c', 'spare'],
    ['different-vehicles', 'b', 'van'],
  ] as const)('%s goes on binding', async (type, id, other) => {
    const problem = problemWith({ type, ids: ['a', id] });
    const later = remaining(
      { ...problem, jobs: problem.jobs!.map((it) => ({ ...it, delivery: undefined })) },
      plan,
      { now: 11 },
    );
    expect((await evaluate(later, planWith({ van: 'c', bike: 'b' }))).feasible).toBe(true);
    expect((await evaluate(later, planWith({ [other]: 'b c' }))).violations).toMatchObject([
      { kind: 'skills', job: id },
    ]);
  });

  it('no longer keeps a job to a van that has broken down', async () => {
    const later = remaining(problemWith({ type: 'same-vehicle', ids: ['a', 'c'] }), plan, { now: 11 });
    const last = remaining(later, planWith({ van: 'c', bike: 'b' }), { now: 13, broken: ['van'] });
    expect((await solve(last)).unassigned).toEqual([]);
  });

  it("ties the delivery of a broken van's cargo, and not its pickup", async () => {
    const later = remaining(problemWith({ type: 'together', ids: ['b', 'c'] }), plan, {
      now: 5,
      broken: ['bike'],
    });
    const { routes, unassigned } = await solve(later);
    const starts = routes.flatMap(({ stops }) =>
      stops.filter(({ id, type }) => id === 'c' || type === 'delivery').map(({ start }) => start),
    );
    expect([unassigned, starts]).toEqual([[], [starts[0], starts[0]]]);
  });

  it('lets go of locked stops that a delay keeps from meeting it', async () => {
    const problem = problemWith({ type: 'together', ids: ['b', 'c'] });
    const locks = [[{ id: 'a' }, { id: 'c' }], [{ id: 'b' }]];
    const vehicles = problem.vehicles.map((it, at) => ({ ...it, shift: [0, 70], locked: locks.at(at) }));
    const later = remaining({ ...problem, vehicles }, plan, { now: 25, completed: { van: 0 } });
    expect(later.relations).toEqual([]);
    expect((await solve(later)).unassigned).toEqual([]);
  });
});
