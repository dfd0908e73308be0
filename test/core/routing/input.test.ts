import { describe, expect, it } from 'vitest';
import { compile } from '../../../core/routing/compile.js';
import { explain, solve, travelOf, valuesByName, type RoutingProblem } from '../../../index.js';
import { onALine } from '../../support/routing.js';

const shipment = { id: 's', amount: [2], pickup: { location: 1 }, delivery: { location: 2 } };
const base = {
  ...onALine([0, 1, 2], [{ location: 1, delivery: [1] }], { capacity: [2] }),
  shipments: [shipment],
};
const van = (fields: object) => ({ vehicles: [{ ...base.vehicles[0], ...fields }] });
const job = (fields: object) => ({ jobs: [{ ...base.jobs![0], ...fields }] });
const distance = (matrix: unknown) => ({ matrices: { default: { distance: matrix } } });
const rest = (window: number[], duration = 1, id = 'lunch') => ({ id, window, duration });
const row = [0, 1, 1];
const periods = (...list: [number, number[]][]) => ({
  matrices: {
    default: {
      distance: [row, row, row],
      durations: list.map(([from, first]) => ({ from, duration: [first, row, row] })),
    },
  },
});
const globe = [0, 1, 2].map((lon) => ({ lat: 0, lon }));
const many = Array.from({ length: 300 }, (_, i) => ({ id: `j${i}`, location: 1 }));
const locking = (id: string) => ({ id, locked: [{ id: 'a' }] });

describe('bad input', () => {
  it('is an InputError even with more faults than the validator can list', async () => {
    const run = solve({ ...onALine([0], []), jobs: Array(300_000).fill(0) });
    await expect(run).rejects.toMatchObject({ code: 'InputError' });
  });

  it.each<[string, string, object]>([
    ['jobs[0].location', 'out of range: expected 0 to 2', job({ location: 3 })],
    ['jobs[0].location', 'received 0.5', job({ location: 0.5 })],
    ['jobs[0].location', 'no locations or matrices', { locations: undefined }],
    ['vehicles[0].end', 'out of range', van({ end: 9 })],
    [
      'shipments[0].pickup.location',
      'out of range',
      { shipments: [{ ...shipment, pickup: { location: 7 } }] },
    ],
    ['shipments[0].id', "'s' is already that of jobs[0]", job({ id: 's' })],
    ['vehicles[1].id', 'already that of vehicles[0]', { vehicles: [{ id: 'v' }, { id: 'v' }] }],
    ['jobs[0].windows[0]', 'opens no later than it closes', job({ windows: [[5, 4]] })],
    ['jobs[0].windows[0][1]', 'received NaN', job({ windows: [[5, NaN]] })],
    ['jobs[0].windows[0]', '[earliest, latest]', job({ windows: [4, 5] })],
    ['jobs[0].windows', 'at least one', job({ windows: [] })],
    ['jobs[0].window', "did you mean 'windows'", job({ window: [0, 1] })],
    ['jobs[300].servce', "did you mean 'service'", { jobs: [...many, { id: 'z', location: 1, servce: 1 }] }],
    ['jobs[300].service', 'received -1', { jobs: [...many, { id: 'z', location: 1, service: -1 }] }],
    ['jobs[0].timeWindows', "did you mean 'windows'?", job({ timeWindows: [[0, 1]] })],
    ['locations[0].lng', "did you mean 'lat' or 'lon'?", { locations: [{ lat: 0, lng: 0 }] }],
    ['jobs[0].prize', 'expected a finite number, received Infinity', job({ prize: Infinity })],
    ['minimiseVehicles', "did you mean 'minimizeVehicles'", { jobs: many, minimiseVehicles: true }],
    ['kind', "'linear' or 'routing'", { kind: 'routng' }],
    [
      'jobs[0].delivery',
      'expected 1 dimension(s) of load, as vehicles[0].capacity',
      job({ delivery: [1, 1] }),
    ],
    ['jobs[0].delivery[0]', 'received -1', job({ delivery: [-1] })],
    ['matrices.default.distance', 'expected 3 entries', distance([row, row])],
    ['matrices.default.distance', 'expected 9 entries', distance(new Float64Array(4))],
    ['matrices.default.distance', 'square', { ...distance(new Float64Array(5)), locations: undefined }],
    ['matrices.default.distance[1]', 'expected 3 entries', distance([row, [0], row])],
    ['matrices.default.distance[2][1]', 'received NaN', distance([row, row, [0, NaN, 0]])],
    ['matrices.default.distance[2][1]', 'received null', distance([row, row, [0, null, 0]])],
    ['matrices.default.distance[4]', 'received -1', distance(new Int32Array(9).fill(-1, 4))],
    ['vehicles[0].profile', "unknown profile 'bike'", van({ profile: 'bike' })],
    ['vehicles[0].profile', "unknown profile 'toString'", van({ profile: 'toString' })],
    ['locations[1]', '{ x, y } as locations[0] is', { locations: [{ x: 0, y: 0 }, globe[1], globe[2]] }],
    ['locations[0]', 'either { x, y } or { lat, lon }', { locations: [{ x: 0 }] }],
    ['locations[0].lat', 'received 91', { locations: [{ lat: 91, lon: 0 }] }],
    ['speed', 'need a speed', { locations: globe, ...job({ windows: [[0, 9]] }) }],
    ['vehicles[0].departure', "no earlier than the shift's 5", van({ shift: [5, 9], departure: 4 })],
    ['vehicles[0].breaks[0]', 'never fit', van({ shift: [0, 9], breaks: [rest([8, 9], 2)] })],
    [
      'vehicles[0].breaks[0]',
      'after the breaks before',
      van({ breaks: [rest([1, 2]), rest([0, 1], 5, 'tea')] }),
    ],
    ['vehicles[0].locked', 'its count is 2', van({ count: 2, locked: [{ id: 'a' }] })],
    ['vehicles[0].onboard', 'its count is 2', van({ count: 2, onboard: ['s'] })],
    ['vehicles[0].locked[0].id', "no job or shipment has the id 'z'", van({ locked: [{ id: 'z' }] })],
    ['vehicles[0].locked[1]', 'locked twice', van({ locked: [{ id: 'a' }, { id: 'a' }] })],
    ['vehicles[1].locked[0].id', "already with vehicle 'v'", { vehicles: [locking('v'), locking('w')] }],
    ['vehicles[0].locked[0]', 'pickup locked before it', van({ locked: [{ id: 's', type: 'delivery' }] })],
    [
      'vehicles[0].locked[0].type',
      'already on board',
      van({ onboard: ['s'], locked: [{ id: 's', type: 'pickup' }] }),
    ],
    ['vehicles[0].locked', 'capacity of 2 by 1', van({ locked: [{ id: 's' }, { id: 'a' }] })],
    ['vehicles[0].locked[0].id', "skill 'cold'", { ...van(locking('v')), ...job({ skills: ['cold'] }) }],
    [
      'vehicles[0].locked',
      'forbidden arc',
      { ...van(locking('v')), ...distance([[0, Infinity, 1], row, row]) },
    ],
    ['vehicles[0].onboard[0]', 'only a shipment', van({ onboard: ['a'] })],
    ['jobs[1].id', 'already that of jobs[0]', { jobs: [7, '7'].map((id) => ({ id, location: 1 })) }],
    ['jobs[0].priority', 'give one of them', job({ priority: 1, prize: 5 })],
    ['jobs[0].lateCost', 'needs a due time', job({ lateCost: 2 })],
    ['jobs[0].setup', 'received -1', job({ setup: -1 })],
    ['jobs[0].release', 'received Infinity', job({ release: Infinity })],
    [
      'jobs[0].byVehicleType.bike.servce',
      "did you mean 'service'",
      job({ byVehicleType: { bike: { servce: 1 } } }),
    ],
    ['shipments[0].maxRideTime', 'received -1', { shipments: [{ ...shipment, maxRideTime: -1 }] }],
    ['priorityRule', 'strict', { priorityRule: 'total' }],
    ['vehicles[0].maxTrips', '1 or more', van({ maxTrips: 0 })],
    ['vehicles[0].overtime.cost', 'number', van({ overtime: { after: 1 } })],
    ['vehicles[0].reloads[0].location', 'out of range', van({ reloads: [{ location: 3 }] })],
    ['vehicles[0].reloads[1].location', 'already has', van({ reloads: [{ location: 0 }, { location: 0 }] })],
    [
      'vehicles[0].breaks[0].maxLoad',
      'expected 1 dimension',
      van({ breaks: [{ ...rest([0, 9]), maxLoad: [1, 1] }] }),
    ],
    [
      'vehicles[0].breaks',
      'at most 8',
      { ...job({ due: 5 }), ...van({ breaks: many.slice(0, 9).map(({ id }) => rest([0, 99], 1, id)) }) },
    ],
    ['matrices.default.durations[1].from', 'after the 5', periods([5, row], [5, row])],
    [
      'matrices.default.durations[1].duration[0][1]',
      'at all times of day',
      periods([5, row], [6, [0, Infinity, 1]]),
    ],
    ['vehicles[0].onboard[1]', 'twice', van({ onboard: ['s', 's'] })],
    ['vehicles[0].onboard', 'above the capacity of 1', van({ onboard: ['s'], capacity: [1] })],
  ])('%s: %s', async (path, cause, change) => {
    const problem = { ...base, ...change } as RoutingProblem;
    await expect(solve(problem)).rejects.toMatchObject({
      code: 'InputError',
      path,
      reason: expect.stringContaining(cause),
    });
  });

  it('includes a routing problem where only a linear one will do', async () => {
    await expect(explain(base)).rejects.toThrow('only a linear problem can be explained');
    expect(() => valuesByName(base, { x: [] })).toThrow('a routing problem has no variables');
  });
});

describe('compiling', () => {
  it('sorts and merges windows, and gives each a finite opening', () => {
    const windows = [
      [8, 9],
      [2, 5],
      [-Infinity, 1],
      [4, 6],
      [6, 7],
      [3, 4],
    ];
    const { instance } = compile({ ...base, ...job({ windows }) });
    expect(instance.visits[0].windows).toEqual([
      [0, 1],
      [2, 7],
      [8, 9],
    ]);
  });

  it.each([1, 300])("shares nothing with the caller's problem of %i jobs", (count) => {
    const jobs = many.slice(0, count).map((it) => ({ ...it, delivery: [1], windows: [[0, 5]] }));
    const matrix = new Float64Array(9);
    const { problem, instance } = compile({ ...base, jobs, ...distance(matrix) });
    jobs[0].delivery[0] = jobs[0].windows[0][1] = matrix[1] = 9;
    expect(instance.visits[0]).toMatchObject({ loaded: [1], change: [-1], windows: [[0, 5]] });
    expect(problem.matrices).toEqual({ default: { distance: new Float64Array(9) } });
  });

  it('warns of a matrix that no vehicle uses, if some go in straight lines instead', () => {
    const car = { distance: new Float64Array(9) };
    expect(compile({ ...base, matrices: { car } }).warnings).toEqual([
      expect.stringContaining("profile 'car'"),
    ]);
    expect(compile({ ...base, matrices: { car, default: car } }).warnings).toEqual([]);
  });

  it('borrows a matrix when asked, and builds none from coordinates', () => {
    const matrix = new Float64Array(9);
    expect(compile({ ...base, ...distance(matrix) }, true).instance.profiles[0].distance.buffer).toBe(
      matrix.buffer,
    );
    expect(compile(base).instance.profiles).toEqual([{}]);
  });

  it('widens only what the locked stops need, and drops a break that is past', () => {
    const breaks = [rest([0, 2], 1, 'tea'), rest([3, 4], 2)];
    const limits = { shift: [0, 20], maxDistance: 5, maxDuration: 50, maxStops: 0 } as const;
    const late = onALine(
      [0, 10],
      [
        {
          location: 1,
          windows: [
            [0, 1],
            [5, 8],
          ],
        },
      ],
      { ...limits, departure: 3 },
    );
    const { instance, warnings } = compile({
      ...late,
      vehicles: [{ ...late.vehicles[0], ...locking('van'), breaks }],
    });
    expect(instance.visits[0].windows).toEqual([
      [0, 1],
      [5, 15],
    ]);
    expect(instance.vehicles[0]).toMatchObject({
      deadline: 25,
      maxDistance: 20,
      maxDuration: 50,
      maxStops: 1,
    });
    expect(instance.vehicles[0].breaks).toEqual([
      { id: 'lunch', windows: [[3, 4]], duration: 2, onlyIfWorking: false },
    ]);
    expect(warnings).toHaveLength(4);
    expect(warnings[0]).toBe("locked stops are made all the same: vehicle 'van' is 7 late for job 'a'");
  });
});

describe('travelOf', () => {
  it.each([
    ['none', 2.5, 0.26],
    ['nearest', 3, 0],
    ['up', 3, 1],
    ['one-decimal', 2.5, 0.2],
  ] as const)('rounds by %s', (rounding, far, near) => {
    const travel = travelOf({ ...onALine([0, 2.5, 0.26], []), rounding, speed: 2 });
    expect([travel.distance(0, 1), travel.distance(2, 0), travel.duration(1, 0)]).toEqual([
      far,
      near,
      far / 2,
    ]);
  });

  it('gives great-circle metres, and reads a profile from row to column', () => {
    const bike = {
      distance: [
        [7, 1],
        [2, 0],
      ],
      duration: [
        [0, Infinity],
        [5, 0],
      ],
    };
    const travel = travelOf({
      kind: 'routing',
      locations: globe.slice(0, 2),
      matrices: { bike },
      vehicles: [],
    });
    expect(travel.distance(0, 1)).toBeCloseTo(111_195.08, 2);
    const pairs = [
      [0, 0],
      [0, 1],
      [1, 0],
    ];
    expect(pairs.map(([from, to]) => travel.distance(from, to, 'bike'))).toEqual([7, Infinity, 2]);
    expect(travel.duration(1, 0, 'bike')).toBe(5);
    expect(() => travel.distance(0, 2)).toThrow('to: location 2 is out of range');
    expect(() => travel.distance(0, 1, 'bkie')).toThrow("did you mean 'bike'");
  });
});
