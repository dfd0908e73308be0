import { describe, expect, test } from 'vitest';
import { evaluate, solve } from '../../../index.js';
import { readJson } from './files.js';

const scaled = (factor: number): number[][] =>
  [
    [0, 1, 4],
    [2, 0, 3],
    [5, 6, 0],
  ].map((row) => row.map((entry) => factor * entry));
// The one tour, 0 > 1 > 2 > 0, takes 900 s on the road and is 18 km long.
const car = { durations: scaled(100), distances: scaled(2000) };
const tour = { routes: [{ vehicle: '7', stops: [{ id: '1' }, { id: '2' }] }] };
const parcel = { pickup: { id: 3, location_index: 1 }, delivery: { id: 4, location_index: 2 } };

function input(vehicle: object = {}, job: object = {}, rest: object = {}): object {
  return {
    vehicles: [{ id: 7, start_index: 0, end_index: 0, ...vehicle }],
    jobs: [
      { id: 1, location_index: 1, service: 50, ...job },
      { id: 2, location_index: 2, time_windows: [[5000, 6000]] },
    ],
    matrices: { car },
    ...rest,
  };
}

test.each([
  [{}, {}, 900],
  [{ description: null }, {}, 900],
  [{}, { matrices: undefined, matrix: scaled(10) }, 90],
  [{ costs: { fixed: 40, per_hour: 7200 } }, {}, 1840],
  [{ speed_factor: 2 }, {}, 450],
  [{ speed_factor: 1.5 }, {}, 600],
  [{ costs: { per_task_hour: 7200 } }, {}, 1000],
  [{ colour: 'red', profile: '' }, { options: { g: true }, matrix: scaled(10) }, 900],
  [{ costs: { per_hour: 0, per_km: 3 } }, {}, 54],
  [{ costs: { per_km: 3 }, speed_factor: 2 }, {}, 504],
  [{ costs: { fixed: 1 }, speed_factor: 2 }, { matrices: { car: { ...car, costs: scaled(7) } } }, 64],
  [{ profile: 'bike' }, { matrices: { car, bike: { durations: scaled(300) } } }, 2700],
])('a vehicle with %j pays for the road alone (%#)', async (vehicle, rest, cost) => {
  const problem = await readJson(input(vehicle, { time_windows: [[0, 400]] }, rest));
  expect(await evaluate(problem, tour)).toMatchObject({ feasible: true, objective: expect.closeTo(cost, 9) });
});

const tariffs = [
  ['time', { per_hour: 60 }, car],
  ['distance', { per_hour: 0, per_km: 1 }, car],
  ['both', { per_km: 1 }, car],
  ['a matrix of costs', {}, { ...car, costs: scaled(7) }],
] as const;

describe.each(tariffs)('a vehicle that pays for %s', (_, costs, matrices) => {
  const problemWith = (limits: object) =>
    readJson(input({ costs, speed_factor: 2, ...limits }, {}, { matrices: { car: matrices } }));

  test('has its distance in metres', async () => {
    expect((await evaluate(await problemWith({}), tour)).routes[0].distance).toBe(18_000);
  });

  test.each([
    ['max_travel_time', 450, 'max-travel-time'],
    ['max_distance', 18_000, 'max-distance'],
    ['max_tasks', 2, 'max-stops'],
  ])('keeps to %s, which is the reason for what is left out', async (field, used, kind) => {
    const limits = { max_travel_time: 450, max_distance: 18_000, max_tasks: 2 };
    expect((await evaluate(await problemWith(limits), tour)).feasible).toBe(true);
    const { violations } = await evaluate(await problemWith({ ...limits, [field]: used - 1 }), tour);
    expect(violations).toMatchObject([{ kind, amount: 1 }]);
    const { unassigned } = await evaluate(await problemWith({ [field]: 0 }), { routes: [] });
    expect(unassigned).toMatchObject([{ reason: kind }, { reason: kind }]);
  });
});

test.each([
  [{}, { durations: car.durations }, 900],
  [{}, { durations: car.durations, distances: car.durations }, 900],
  [{}, { ...car, costs: car.distances }, 18_000],
  [{ per_hour: 0, per_km: 1 }, car, 18_000],
])('no matrix of costs repeats the distances (%#)', async (costs, matrices, distance) => {
  const problem = await readJson(input({ costs }, {}, { matrices: { car: matrices } }));
  expect(Object.values(problem.matrices!).map(Object.keys)).toEqual([['distance', 'duration']]);
  expect((await evaluate(problem, tour)).routes[0].distance).toBe(distance);
});

test('loads, skills, times, breaks, shipments and coordinates', async () => {
  const breaks = [{ id: 3, service: 9, time_windows: [[10, 20]] }];
  const problem = await readJson({
    vehicles: [
      { id: 7, start_index: 0, start: [2, 48], capacity: [9], skills: [4], time_window: [5, 99], breaks },
    ],
    jobs: [{ id: 1, location_index: 1, location: [3, 49], amount: [2], skills: [4], setup: 1, service: 2 }],
    shipments: [
      {
        amount: [3],
        pickup: { id: 1, location_index: 2, location: [4, 50] },
        delivery: { id: 5, location_index: 0, service: 6 },
      },
    ],
    matrices: { car },
  });
  expect(problem).toMatchObject({
    locations: [
      { lat: 48, lon: 2 },
      { lat: 49, lon: 3 },
      { lat: 50, lon: 4 },
    ],
    vehicles: [
      {
        id: '7',
        start: 0,
        capacity: [9],
        skills: [4],
        shift: [5, 99],
        breaks: [{ id: '3', window: [10, 20], duration: 9 }],
      },
    ],
    jobs: [{ id: '1', location: 1, delivery: [2], skills: [4], setup: 1, service: 2 }],
    shipments: [
      { id: 'shipment-1', amount: [3], pickup: { location: 2 }, delivery: { location: 0, service: 6 } },
    ],
  });
  expect(problem.vehicles[0].end).toBeUndefined();
});

test('a task that cannot be served is left out at no cost', async () => {
  const result = await solve(await readJson(input({}, { skills: [1] })), {
    timeLimitSeconds: 0.3,
    device: 'cpu',
  });
  expect(result).toMatchObject({ objective: 900, unassigned: [{ id: '1', reason: 'skills' }] });
});

test.each([
  [input({}, { location_index: 3 }), 'jobs[0].location_index'],
  [input({}, { time_windows: [[2, 1]] }), 'jobs[0].time_windows[0]'],
  [input({}, { id: 2 }), 'jobs[1].id'],
  [input({}, {}, { shipments: [parcel, parcel] }), 'shipments[1].pickup.id'],
  [input({ id: '7' }), 'vehicles[0].id'],
  [
    input({ max_distance: 5 }, {}, { matrices: { car: { durations: scaled(1) } } }),
    'vehicles[0].max_distance',
  ],
  [input({ profile: 'boat' }), 'vehicles[0].profile'],
  [input({ end_index: undefined, end: [1, 1] }), 'vehicles[0].end_index'],
  [
    input({ costs: { per_km: 1 } }, {}, { matrices: { car: { durations: scaled(1) } } }),
    'vehicles[0].costs.per_km',
  ],
  [
    input(
      {},
      {},
      {
        matrices: {
          car: {
            durations: [
              [0, null],
              [1, 0],
            ],
          },
        },
      },
    ),
    'matrices.car.durations[0][1]',
  ],
  [input({}, {}, { matrices: undefined }), 'matrices'],
])('refusal %#', async (data, path) => {
  await expect(readJson(data)).rejects.toMatchObject({ code: 'InputError', path });
});
