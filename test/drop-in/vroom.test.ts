import { describe, expect, test, vi } from 'vitest';
import {
  evaluate,
  fromVroom,
  solve,
  solveVroom,
  toVroom,
  type MatrixSource,
  type VroomRequest,
  type VroomSolution,
} from '../../index.js';
import { richRequest } from '../support/vroom-requests.js';

const durations = [
  [0, 100, 400],
  [200, 0, 300],
  [500, 600, 0],
];
const distances = durations.map((row) => row.map((it) => 10 * it));
const quickly = { device: 'cpu', threads: 1, iterationLimit: 2000 } as const;

function requestOf(vehicle: object = {}, job: object = {}, rest: object = {}): VroomRequest {
  return {
    vehicles: [{ id: 7, start_index: 0, end_index: 0, ...vehicle }],
    jobs: [
      { id: 1, location_index: 1, ...job },
      { id: 2, location_index: 2 },
    ],
    matrices: { car: { durations } },
    ...rest,
  };
}

async function answer(request: VroomRequest, matrices?: MatrixSource): Promise<VroomSolution> {
  const response = await solveVroom(request, { ...quickly, matrices });
  if (response.code !== 0) throw new Error(response.error);
  return response;
}

const parcel = (id: number, rest: object = {}) => ({
  pickup: { id, location_index: 1 },
  delivery: { id: id + 1, location_index: 2 },
  ...rest,
});
const stepsOf = (...steps: [string, number?][]) => ({ steps: steps.map(([type, id]) => ({ type, id })) });

test('the whole response', async () => {
  const breaks = [
    {
      id: 4,
      description: 'tea',
      service: 30,
      time_windows: [
        [900, 900],
        [200, 200],
      ],
    },
  ];
  const costs = { fixed: 5, per_km: 2, per_task_hour: 1800 };
  const request = {
    vehicles: [
      {
        id: 7,
        description: 'van',
        type: 'slow',
        start_index: 0,
        capacity: [5],
        time_window: [0, 800],
        breaks,
        costs,
      },
    ],
    jobs: [
      {
        id: 1,
        location_index: 1,
        location: [4, 45, 170],
        amount: [2],
        setup: 10,
        service: 1,
        service_per_type: { slow: 40 },
        priority: 3,
        time_windows: [[0, 100]],
      },
      {
        id: 2,
        location_index: 2,
        description: 'far',
        pickup: [1],
        setup_per_type: { slow: 7 },
        time_windows: [[500, 600]],
      },
    ],
    shipments: [parcel(1, { skills: [1] })],
    matrices: { car: { durations, distances } },
  };
  const none = { setup: 0, service: 0, waiting_time: 0, violations: [] };
  const totals = {
    cost: 5 + 408 + 28,
    delivery: [2],
    amount: [2],
    pickup: [1],
    setup: 17,
    service: 70,
    duration: 400,
    waiting_time: 20,
    priority: 3,
    distance: 4000,
    violations: [],
  };
  expect(await answer(request)).toStrictEqual({
    code: 0,
    summary: {
      ...totals,
      routes: 1,
      unassigned: 2,
      computing_times: { loading: expect.any(Number), solving: expect.any(Number), routing: 0 },
    },
    unassigned: [
      { id: 1, type: 'pickup', location_index: 1 },
      { id: 2, type: 'delivery', location_index: 2 },
    ],
    routes: [
      {
        vehicle: 7,
        description: 'van',
        ...totals,
        steps: [
          { ...none, type: 'start', location_index: 0, load: [2], arrival: 0, duration: 0, distance: 0 },
          {
            ...none,
            type: 'job',
            id: 1,
            job: 1,
            location: [4, 45],
            location_index: 1,
            setup: 10,
            service: 40,
            load: [0],
            arrival: 100,
            duration: 100,
            distance: 1000,
          },
          {
            ...none,
            type: 'break',
            id: 4,
            description: 'tea',
            service: 30,
            load: [0],
            arrival: 200,
            duration: 150,
            distance: 1500,
          },
          {
            ...none,
            type: 'job',
            id: 2,
            job: 2,
            description: 'far',
            location_index: 2,
            setup: 7,
            waiting_time: 20,
            load: [1],
            arrival: 480,
            duration: 400,
            distance: 4000,
          },
          { ...none, type: 'end', location_index: 2, load: [1], arrival: 507, duration: 400, distance: 4000 },
        ],
      },
    ],
  });
});

test.each([1, 2])('the figures of a rich request add up, and it is not changed (%i)', async (seed) => {
  const request = richRequest(80, seed);
  const result = await solve(fromVroom(request), quickly);
  const { summary, routes, unassigned } = toVroom(request, result);
  expect(request).toEqual(richRequest(80, seed));
  expect(JSON.stringify(routes, (key, it) => (key === 'location' ? 0 : it))).not.toMatch(/\d\.\d|null|-\d/);
  expect(summary.violations).toEqual([]);
  expect(Math.abs(summary.cost / result.objective - 1)).toBeLessThan(1e-3);
  expect(routes.flatMap(({ steps }) => steps.filter((it) => 'job' in it)).length + unassigned.length).toBe(
    80,
  );
  for (const { steps, duration, setup, service, waiting_time: waiting, distance } of routes) {
    expect(steps.at(-1)).toMatchObject({ type: 'end', duration, distance });
    expect(steps.at(-1)!.arrival - steps[0].arrival).toBe(duration + setup + service + waiting);
  }
});

test.each([
  [{ time_window: [0, 603] }, 0, 603],
  [{ time_window: [0, 602] }, 1, 201],
  [{}, 0, 600],
])('a speed_factor is rounded as in VROOM, with %j', async (shift, unassigned, cost) => {
  expect((await answer(requestOf({ speed_factor: 1.5, ...shift }))).summary).toMatchObject({
    unassigned,
    cost,
  });
});

test('the greatest sum of priorities is served, in which a shipment counts twice', async () => {
  const served = async (priority: number) =>
    (await answer(requestOf({ max_tasks: 2 }, { priority }, { shipments: [parcel(5, { priority: 10 })] })))
      .summary.priority;
  expect([await served(19), await served(21)]).toEqual([20, 21]);
});

test('a break waits for its max_load', async () => {
  const request = requestOf({ capacity: [1], breaks: [{ id: 1, max_load: [0] }] }, { delivery: [1] });
  const { steps } = (await answer(request)).routes[0];
  expect(steps.find(({ type }) => type === 'break')!.load).toEqual([0]);
});

test('steps are the start', () => {
  const vehicle = {
    breaks: [{ id: 1 }],
    ...stepsOf(['start'], ['pickup', 1], ['break', 1], ['job', 1], ['delivery', 2], ['end']),
  };
  expect(fromVroom(requestOf(vehicle, {}, { shipments: [parcel(1)] })).vehicles[0].initialStops).toEqual([
    { type: 'pickup', id: 'shipment-1' },
    { type: 'job', id: '1' },
    { type: 'delivery', id: 'shipment-1' },
  ]);
});

test('vehicles may share an id, and matrices differ in size', async () => {
  const vehicles = ['car', 'bike'].map((profile) => ({ id: 7, profile, start_index: 0, max_tasks: 1 }));
  const bike = { durations: [...durations, [1, 1, 1]].map((row) => [...row, 0]) };
  const { routes } = await answer(requestOf({}, {}, { vehicles, matrices: { bike, car: { durations } } }));
  expect(routes.map(({ vehicle, cost }) => [vehicle, cost]).sort()).toEqual([
    [7, 100],
    [7, 400],
  ]);
});

test('a misspelt key is ignored with a warning', async () => {
  const onWarning = vi.fn();
  await solveVroom(requestOf({ colour: 1 }, { timeWindows: [] }, { options: {} }), { ...quickly, onWarning });
  expect(onWarning.mock.calls).toEqual([
    ["jobs[0].timeWindows: it has no effect; did you mean 'time_windows'?"],
  ]);
});

test('an evaluated plan has its violations', async () => {
  const vehicle = { capacity: [1], max_tasks: 2, max_travel_time: 899, time_window: [0, 890] };
  const request = requestOf(
    vehicle,
    { delivery: [2], skills: [1], time_windows: [[0, 95]] },
    { shipments: [parcel(5)] },
  );
  const stops = [{ id: '1' }, { id: '5' }, { id: '2' }];
  const evaluation = await evaluate(fromVroom(request), { routes: [{ vehicle: '7', stops }] });
  const { summary, routes } = toVroom(request, evaluation);
  expect(routes[0].steps.map(({ violations }) => violations.map(({ cause }) => cause))).toEqual([
    ['load'],
    ['delay', 'skills'],
    ['precedence'],
    ['max_tasks'],
    ['delay', 'max_travel_time'],
  ]);
  expect(summary.violations).toContainEqual({ cause: 'delay', duration: 15 });
});

test.each<[VroomRequest, string]>([
  [null as never, 'request'],
  [requestOf({}, {}, { vehicles: [] }), 'vehicles'],
  [requestOf({}, {}, { jobs: [] }), 'jobs'],
  [requestOf({}, {}, { matrices: {} }), 'matrices'],
  [requestOf({}, {}, { matrices: { car: { distances } } }), 'matrices.car.durations'],
  [requestOf({}, {}, { matrices: undefined, matrix: [[NaN]] }), 'matrix[0][0]'],
  [
    requestOf({}, {}, { shipments: [parcel(1), { ...parcel(1), pickup: parcel(5).pickup }] }),
    'shipments[1].delivery.id',
  ],
  [requestOf({}, { priority: 101 }), 'jobs[0].priority'],
  [requestOf({}, { location_index: undefined }), 'jobs[0].location_index'],
  [requestOf({ capacity: [1] }, { amount: [1, 2] }), 'jobs[0].amount'],
  [requestOf({ capacity: [1], breaks: [{ id: 1, max_load: [] }] }), 'vehicles[0].breaks[0].max_load'],
  [requestOf({ breaks: [{ id: 1 }, { id: 1 }] }), 'vehicles[0].breaks[1].id'],
  [requestOf({ time_window: [0, 9], breaks: [{ id: 1, service: 10 }] }), 'vehicles[0].breaks[0]'],
  [requestOf({ start_index: undefined, end_index: undefined }), 'vehicles[0]'],
  [requestOf({ speed_factor: 6 }), 'vehicles[0].speed_factor'],
  [requestOf(stepsOf(['job', 3])), 'vehicles[0].steps[0].id'],
  [requestOf(stepsOf(['job', 1], ['job', 1])), 'vehicles[0].steps[1].id'],
  [requestOf(stepsOf(['end'], ['job', 1])), 'vehicles[0].steps[0]'],
  [requestOf(stepsOf(['job', 1]), { skills: [1] }), 'vehicles[0].steps'],
  [requestOf(stepsOf(['pickup', 5]), {}, { shipments: [parcel(5)] }), 'vehicles[0].steps'],
])('bad input is code 2, with its path (%#)', async (request, path) => {
  expect(() => fromVroom(request)).toThrow(expect.objectContaining({ code: 'InputError', path }));
  const { code, error } = await solveVroom(request);
  expect([code, error?.split(': ')[0]]).toEqual([2, path]);
});

test('a bad option is code 2, and any other failure code 1', async () => {
  expect(await solveVroom(requestOf(), { threads: -1 })).toMatchObject({ code: 2 });
  const onWarning = () => {
    throw new Error('oops');
  };
  expect(await solveVroom(requestOf({}, { servce: 1 }), { ...quickly, onWarning })).toEqual({
    code: 1,
    error: 'oops',
  });
});

test('toVroom refuses the result of another request', async () => {
  const result = await solve(fromVroom(requestOf()), quickly);
  expect(() => toVroom(requestOf({ id: 8 }), result)).toThrow('result.routes[0].vehicle');
  expect(() => toVroom(requestOf({}, { id: 3 }), result)).toThrow('result.routes[0].stops[1]');
  expect(() => toVroom(requestOf(), Promise.resolve(result) as never)).toThrow('result: expected');
});

describe('matrices from a callback', () => {
  // A place's longitude is its row.
  const source = () =>
    vi.fn<MatrixSource>(({ locations }) => {
      const pick = (rows: number[][]) =>
        locations.map(([from]) => locations.map(([to]) => rows[from][to] + 0.4));
      return { durations: pick(durations), distances: pick(distances) };
    });
  const located = {
    vehicles: [{ id: 7, start: [0, 45], end: [0, 45] }],
    jobs: [2, 1, 2].map((lon, id) => ({ id, location: [lon, 45] })),
  };
  const indexed = (vehicle: object) =>
    requestOf(
      {},
      {},
      {
        vehicles: [{ id: 7, start_index: 0, start: [0, 45], ...vehicle }],
        jobs: [{ id: 1, location_index: 2, location: [2, 45] }],
        matrices: { car: { durations: distances } },
      },
    );

  test('serve toVroom too, without a change to the request', async () => {
    const [request, matrices] = [structuredClone(located), source()];
    const result = await solve(await fromVroom(request, { matrices }), quickly);
    expect(request).toStrictEqual(located);
    expect(matrices.mock.calls).toMatchObject([
      [
        {
          profile: 'car',
          locations: [
            [0, 45],
            [2, 45],
            [1, 45],
          ],
        },
      ],
    ]);
    const { summary, routes } = toVroom(request, result);
    expect(summary).toMatchObject({ cost: 900, distance: 9000 });
    expect(routes[0].steps[1]).toMatchObject({ location: [1, 45], distance: 1000 });
    expect(routes[0].steps[1]).not.toHaveProperty('location_index');
    expect(toVroom(located, result).summary.cost).toBe(900);
  });

  test.each([
    [{}, 0, 4000],
    [{ profile: 'bike' }, 1, 400],
    [{ costs: { per_km: 1 } }, 1, 4004],
    [{ max_distance: 3999 }, 1, 0],
  ])('fill only what is lacking for %j', async (vehicle, calls, cost) => {
    const matrices = source();
    expect((await answer(indexed(vehicle), matrices)).summary.cost).toBe(cost);
    expect(matrices).toHaveBeenCalledTimes(calls);
  });

  test('may forbid arcs', async () => {
    const cut = durations.map((row, from) => row.map((it, to) => (to === 2 && from !== 2 ? Infinity : it)));
    expect((await answer(located, () => ({ durations: cut }))).unassigned).toMatchObject([{ id: 1 }]);
  });

  test.each<[VroomRequest, MatrixSource, number, string]>([
    [located, () => Promise.reject(new Error('down')), 3, 'down'],
    [located, () => undefined as never, 3, 'expected 3 rows'],
    [located, () => ({ durations: durations.map(() => [0, -1, 0]) }), 3, 'durations[0][1]'],
    [{ ...located, jobs: [{ id: 1, location: [45, 100] }] }, source(), 2, 'jobs[0].location: expected [lon'],
    [requestOf({ profile: 'bike' }), source(), 2, 'vehicles[0].start: it is needed'],
  ])('may fail (%#)', async (request, matrices, code, error) => {
    expect(await solveVroom(request, { matrices })).toEqual({ code, error: expect.stringContaining(error) });
  });

  test('are not waited for after an abort', async () => {
    const matrices = () => new Promise<never>(() => {});
    await expect(fromVroom(located, { matrices, signal: AbortSignal.timeout(10) })).rejects.toMatchObject({
      name: 'TimeoutError',
    });
  });
});
