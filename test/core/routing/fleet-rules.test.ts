import { describe, expect, it } from 'vitest';
import { evaluate, solve, travelOf, type RoutingProblem, type Vehicle } from '../../../index.js';
import { QUICKLY, reasonsOf, timesOf, tripsWith, tryPlan } from '../../support/routing-by-hand.js';
import { onALine } from '../../support/routing.js';

const withTwoVans = (problem: RoutingProblem): RoutingProblem => ({
  ...problem,
  vehicles: [problem.vehicles[0], { ...problem.vehicles[0], id: 'car' }],
});

describe('reloads', () => {
  const reloading = { capacity: [4], reloads: [{ location: 0, service: 2 }] };
  const jobs = [
    { location: 1, delivery: [4], pickup: [3] },
    { location: 2, delivery: [3] },
  ];

  it('swap what was collected for the next deliveries, keep shipments, and are no stops', async () => {
    const shipments = [{ id: 's', amount: [1], pickup: { location: 1 }, delivery: { location: 2 } }];
    const problem = { ...onALine([0, 3, 5], jobs, { ...reloading, maxStops: 4 }), shipments };
    const found = await tryPlan(problem, 'a s | b s');
    expect(found).toMatchObject({ feasible: true, objective: 16 });
    expect(timesOf(found)).toEqual(['start 0, a 3, s 3, reload 6, b 13, s 13, end 18']);
    expect(found.routes[0].stops.flatMap(({ load }) => load)).toEqual([4, 3, 4, 4, 1, 0, 0]);
  });

  it('are limited by maxTrips', async () => {
    const problem = onALine([0, 3, 5], [...jobs, { location: 2, delivery: [4] }], {
      ...reloading,
      maxTrips: 2,
    });
    expect((await tryPlan(problem, 'a | b | c')).violations).toMatchObject([
      { kind: 'max-trips', amount: 1 },
    ]);
    const result = await solve(problem, QUICKLY);
    expect(result).toMatchObject({
      status: 'infeasible',
      objective: 16,
      unassigned: [{ reason: 'max-trips' }],
    });
  });

  it('are not the reason where another trip would not help', async () => {
    const fewStops = onALine([0, 3, 5], jobs, { ...reloading, maxTrips: 2, maxStops: 1 });
    expect(reasonsOf(await solve(fewStops, QUICKLY))).toEqual({ b: 'no-room' });
    const nowhereToReload = onALine([0, 3, 5], jobs, { capacity: [4], maxTrips: 2 });
    expect(reasonsOf(await solve(nowhereToReload, QUICKLY))).toEqual({ b: 'no-room' });
  });
});

describe('a release', () => {
  const jobs = [{ location: 1 }, { location: 2, release: 20 }];

  it('holds back the departure, or the reload, of its trip', async () => {
    const problem = onALine([0, 3, 5], jobs, { departure: 0, reloads: [{ location: 0, service: 2 }] });
    expect(timesOf(await tryPlan(problem, 'a | b'))).toEqual(['start 0, a 3, reload 20, b 27, end 32']);
    expect(timesOf(await tryPlan(onALine([0, 3, 5], jobs), 'a b'))).toEqual(['start 20, a 23, b 25, end 30']);
  });

  it('is broken by a vehicle that must leave before it', async () => {
    const { violations } = await tryPlan(onALine([0, 3, 5], jobs, { departure: 8 }), 'a b');
    expect(violations).toMatchObject([{ kind: 'release', job: 'b', amount: 12 }]);
  });

  it('is the reason for a job that could not be served in the shift after it', async () => {
    const result = await solve(onALine([0, 3, 5], jobs, { shift: [0, 29] }), QUICKLY);
    expect([result.status, reasonsOf(result)]).toEqual(['infeasible', { b: 'release' }]);
  });
});

describe('priorities', () => {
  const jobs = [
    { location: 1, delivery: [2], priority: 3 },
    { location: 1, delivery: [1], priority: 2 },
    { location: 1, delivery: [1], priority: 2 },
  ];
  const problem = onALine([0, 1], jobs, { capacity: [2] });

  it('put one that is higher before any number of lower ones', async () => {
    expect(reasonsOf(await solve(problem, QUICKLY))).toEqual({ b: 'priority', c: 'priority' });
  });

  it('serve the greatest total under the rule `sum`', async () => {
    expect(reasonsOf(await solve({ ...problem, priorityRule: 'sum' }, QUICKLY))).toEqual({ a: 'no-room' });
  });
});

describe('time at a stop', () => {
  it('has a setup only after another location, which may run past the window', async () => {
    const jobs = [
      { location: 0, setup: 9 },
      { location: 1, setup: 4, service: 1, windows: [[5, 5]] },
      { location: 1, setup: 9, service: 2 },
    ];
    const found = await tryPlan(onALine([0, 3], jobs, { serviceCost: 10 }), 'a b c');
    expect(found).toMatchObject({ feasible: true, objective: 6 + 10 * 7 });
    expect(timesOf(found)).toEqual(['start 2, a 2, b 5, c 10, end 15']);
    expect(found.routes[0].stops.map(({ setup }) => setup)).toEqual([
      undefined,
      undefined,
      4,
      undefined,
      undefined,
    ]);
  });

  it.each([
    ['bike', 6 + 2 + 1],
    ['lorry', 6 + 2 + 5],
    ['constructor', 6 + 2 + 5],
  ])('follows the type %s', async (type, duration) => {
    const job = { location: 1, setup: 2, service: 5, byVehicleType: { bike: { service: 1 } } };
    expect((await tryPlan(onALine([0, 3], [job], { type }), 'a')).routes[0].duration).toBe(duration);
  });
});

describe('lateness and overtime', () => {
  const jobs = (lateCost: number) => [
    { location: 1, due: 4, lateCost },
    { location: 2, windows: [[15, 20]] },
  ];

  it.each([
    [1, 'start 10, a 13, b 15, end 20', 10 + 2 * 10 + 9, 9],
    [3, 'start 1, a 4, b 15, end 20', 10 + 2 * 19, undefined],
  ])('weigh a late cost of %d against waiting', async (lateCost, times, objective, late) => {
    const found = await tryPlan(onALine([0, 3, 5], jobs(lateCost), { durationCost: 2 }), 'a b');
    expect([timesOf(found), found.objective, found.routes[0].stops[1].late]).toEqual([
      [times],
      objective,
      late,
    ]);
  });

  it('accept lateness only while it saves overtime', async () => {
    const found = await tryPlan(onALine([0, 3, 5], jobs(1), { overtime: { after: 14, cost: 2 } }), 'a b');
    expect([timesOf(found), found.objective]).toEqual([['start 6, a 9, b 15, end 20'], 10 + 5]);
  });

  it('charge overtime on top of the cost of duration', async () => {
    const van = { durationCost: 1, overtime: { after: 4, cost: 5 } };
    expect((await tryPlan(onALine([0, 3], [{ location: 1 }], van), 'a')).objective).toBe(6 + 6 + 5 * 2);
  });
});

describe('a ride time', () => {
  const riding = (maxRideTime: number, windows = [[0, 99]]): RoutingProblem => ({
    ...onALine([0, 3, 5], [], { departure: 0 }),
    shipments: [
      {
        id: 's',
        amount: [1],
        maxRideTime,
        pickup: { location: 1, service: 1 },
        delivery: { location: 2, windows },
      },
    ],
  });

  it('makes the vehicle wait before the pickup', async () => {
    expect(timesOf(await tryPlan(riding(4, [[20, 30]]), 's s'))).toEqual(['start 0, s 15, s 20, end 25']);
  });

  it('is a violation, and a reason, where the way is longer', async () => {
    const { violations } = await tryPlan(riding(0.5), 's s');
    expect(violations).toMatchObject([{ kind: 'max-ride-time', job: 's', stop: 'delivery', amount: 1.5 }]);
    const result = await solve(riding(0.5), QUICKLY);
    expect([result.status, reasonsOf(result)]).toEqual(['infeasible', { s: 'max-ride-time' }]);
  });
});

describe('a break', () => {
  const resting = (fields: object, van?: Partial<Vehicle>) =>
    onALine([0, 3], [{ location: 1, delivery: [5] }], {
      departure: 0,
      breaks: [{ id: 'tea', window: [0, 1], duration: 2, ...fields }],
      ...van,
    });

  it.each([
    ['ends as it opens', [6, 9], 0, 'start 0, a 3, end 6'],
    ['ends after it opens', [3, 3], 0, 'start 0, a 3, tea 3, end 8'],
    ['begins as it closes', [0, 4], 4, 'start 4, a 7, end 10'],
  ])('is only for those at work: a route that %s', async (_, window, departure, times) => {
    expect(timesOf(await tryPlan(resting({ window, onlyIfWorking: true }, { departure }), 'a'))).toEqual([
      times,
    ]);
  });

  it('waits for a later window in which the load is small enough', async () => {
    const found = await tryPlan(resting({ laterWindows: [[8, 9]], maxLoad: [2] }), 'a');
    expect([found.feasible, timesOf(found)]).toEqual([true, ['start 0, a 3, tea 8, end 10']]);
  });

  it('is broken by too great a load', async () => {
    const { violations } = await tryPlan(resting({ maxLoad: [2] }), 'tea a');
    expect(violations).toMatchObject([{ kind: 'break', break: 'tea', dimension: 0, amount: 3 }]);
  });

  it('is excused only the load that locked stops force', async () => {
    const problem = {
      ...resting({ window: [0, 0], maxLoad: [4] }, { locked: [{ id: 'a' }] }),
      jobs: [
        { id: 'a', location: 1, delivery: [5] },
        { id: 'b', location: 1, delivery: [1] },
      ],
    };
    const { violations } = await tryPlan(problem, 'tea a b');
    expect(violations).toMatchObject([
      { kind: 'break', dimension: 0, amount: 1 },
      { kind: 'break', dimension: 0, amount: 1, allowed: true },
    ]);
  });

  it('is taken by a vehicle whose locked stops would have it work through', async () => {
    const van = { locked: [{ id: 'a' }], shift: [0, 6] };
    const problem = resting({ window: [5, 5], duration: 4, onlyIfWorking: true }, van);
    const result = await solve(problem, QUICKLY);
    expect(timesOf(result)).toEqual(['start 0, a 3, tea 5, end 10']);
    expect((await evaluate(problem, result)).violations).toMatchObject([
      { kind: 'shift', amount: 4, allowed: true },
    ]);
  });
});

describe('balance', () => {
  it('is charged on the longest route, and shares out the work', async () => {
    const problem = {
      ...withTwoVans(
        onALine(
          [0, 3, 5],
          [
            { location: 1, service: 9 },
            { location: 2, service: 4 },
          ],
        ),
      ),
      balanceCost: 2,
    };
    expect((await tryPlan(problem, 'a b')).objective).toBe(10 + 2 * 23);
    expect((await solve(problem, QUICKLY)).objective).toBe(16 + 2 * 15);
  });
});

describe('the time of day', () => {
  const way = (time: number) => [0, time, time, 0];
  const durations = [
    { from: 10, duration: way(12) },
    { from: 40, duration: way(2) },
  ];
  const matrices = { default: { distance: way(1), duration: way(4), durations } };

  it.each([
    [0, 4],
    [8, 2 + 6],
    [10, 12],
    [37, 3 + 1.5],
    [99, 2],
    [undefined, 2],
  ])('gives one who leaves at %s a time of %d', (leaves, time) => {
    expect(travelOf({ ...onALine([0, 1], []), matrices }).duration(0, 1, undefined, leaves)).toBe(time);
  });

  it('holds from the first period back, without a `duration`', () => {
    const problem = { ...onALine([0, 1], []), matrices: { default: { distance: way(1), durations } } };
    expect(travelOf(problem).duration(0, 1, 'default', -20)).toBe(12);
  });

  it('lets a vehicle drive while the roads are fast, and rest once they are slow', async () => {
    const van = { departure: 7, breaks: [{ id: 'tea', window: [7, 11], duration: 3 }] };
    const found = await tryPlan(
      { ...onALine([0, 1], [{ location: 1, windows: [[0, 16]] }], van), matrices },
      'a',
    );
    expect([found.feasible, ...timesOf(found)]).toEqual([true, 'start 7, tea 10, a 16, end 28']);
  });

  it('lets a vehicle leave as late as it can, though the roads slow down on its way', async () => {
    const problem = {
      ...onALine([0, 1], [{ location: 1, windows: [[13, 13]] }], { durationCost: 1 }),
      matrices,
    };
    const found = await tryPlan(problem, 'a');
    expect([timesOf(found), found.objective]).toEqual([['start 7, a 13, end 25'], 2 + 18]);
  });
});

describe('staying close to a plan', () => {
  const problem = withTwoVans(onALine([0, 3, 5], [{ location: 1 }, { location: 2 }]));
  const start = tripsWith({ van: 'a', car: 'b' });

  it.each([
    [5, 10, { stops: 1, cost: 5 }],
    [7, 16, { stops: 0, cost: 0 }],
  ])('moves a stop only if that saves more than %d', async (changeCost, objective, changes) => {
    expect(await solve(problem, { ...QUICKLY, start, changeCost })).toMatchObject({ objective, changes });
  });

  it('begins from `initialStops`, unless the solve has a start', async () => {
    const vehicles = problem.vehicles.map((it, i) => ({ ...it, initialStops: start.routes[i].stops }));
    const options = { ...QUICKLY, changeCost: 7 };
    expect((await solve({ ...problem, vehicles }, options)).objective).toBe(16);
    const { routes } = await solve(
      { ...problem, vehicles },
      { ...options, start: tripsWith({ car: 'a b' }) },
    );
    expect(routes).toMatchObject([{ vehicle: 'car', cost: 10 }]);
  });
});

describe("the user's own data", () => {
  const meta = { phone: '555' };
  const problem: RoutingProblem<number> = {
    kind: 'routing',
    locations: [0, 3].map((x) => ({ x, y: 0 })),
    vehicles: [
      { id: 0, start: 0, meta: 'van', breaks: [{ id: 1, window: [0, 0], duration: 1, meta: 'tea' }] },
    ],
    jobs: [
      { id: 0, location: 1, windows: [[9, 9]], meta },
      { id: 8, location: 1, skills: ['cold'], meta: 'ice' },
    ],
    shipments: [
      {
        id: 9,
        amount: [],
        meta: 'box',
        pickup: { location: 0, meta: 'shop' },
        delivery: { location: 1, windows: [[0, 8]] },
      },
    ],
  };

  it('comes back on routes, stops and what is unassigned, with ids that are numbers', async () => {
    const { routes, unassigned } = await solve(problem, QUICKLY);
    expect(routes).toMatchObject([{ vehicle: 0, meta: 'van' }]);
    const stopOf = (type: string) => routes[0].stops.find((stop) => stop.type === type)!;
    expect(['break', 'pickup', 'delivery', 'job'].map(stopOf)).toMatchObject([
      { id: 1, meta: 'tea' },
      { id: 9, meta: 'shop' },
      { id: 9, meta: 'box' },
      { id: 0 },
    ]);
    expect(stopOf('job').meta).toBe(meta);
    expect(unassigned).toMatchObject([{ id: 8, meta: 'ice' }]);
  });

  it('has one id for a number and its text', async () => {
    const { violations } = await evaluate(
      problem as RoutingProblem<string | number>,
      tripsWith({ 0: '9 9 0 8' }),
    );
    expect(violations).toMatchObject([{ kind: 'skills', job: 8, vehicle: 0 }]);
  });
});
