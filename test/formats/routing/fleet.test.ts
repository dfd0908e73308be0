import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  evaluate,
  formatProblem,
  readSolution,
  routesToGeoJson,
  routesToSvg,
  writeSolution,
  type Id,
  type RoutingProblem,
} from '../../../index.js';
import { fileWith } from '../mps-files.js';
import { dispatch } from './dispatch.js';
import { read, readJson } from './files.js';
import { awkward, fleet, fleetPlan } from './fleet.js';
import { midShift } from './mid-shift.js';

const timed = await evaluate(fleet, fleetPlan);
const json = (problem: RoutingProblem<Id>): Promise<string> => formatProblem(problem, { format: 'json' });
const lone = { kind: 'routing', locations: [{ x: 0, y: 0 }], vehicles: [{ id: 'van' }] } as const;
const stop = { location: 0 };

test('a problem comes back whole, with its meta untouched', async () => {
  const shipments = [
    { id: 9, amount: [1], pickup: { ...stop, meta: awkward }, delivery: stop, maxRideTime: Infinity },
  ];
  expect(await read(await json({ ...fleet, shipments }), '.json')).toEqual({ ...fleet, shipments });
});

test.each<[Partial<RoutingProblem<Id>>, number]>([
  [dispatch, 1],
  [midShift, 1],
  [{ jobs: [{ id: 'a', location: 0, skills: [7], priority: undefined }] }, 1],
  [{ jobs: [{ id: 'a', location: 0, priority: 0 }] }, 2],
  [{ jobs: [{ id: 7, location: 0 }] }, 2],
  [{ jobs: [{ id: '7', location: 0 }], vehicles: [{ id: 'van', loaded: [7] }] }, 2],
  [{ shipments: [{ id: 'a', amount: [1], pickup: stop, delivery: { ...stop, due: 3 } }] }, 2],
  [{ vehicles: [{ id: 'van', breaks: [{ id: 'tea', window: [0, 1], duration: 1, meta: null }] }] }, 2],
  [{ matrices: { default: { distance: [0], durations: [{ from: 0, duration: [0] }] } } }, 2],
  [{ relations: [] }, 2],
])('only what version 1 lacks raises the version: case %#', async (fields, formatVersion) => {
  expect(JSON.parse(await json({ ...lone, ...fields }))).toMatchObject({ formatVersion });
});

const cycle: unknown[] = [];
cycle.push(cycle);

test.each([[Infinity], [new Date(0)], [{ count: 1n }], [[undefined]], [() => {}], [new Map()], [cycle]])(
  'meta that JSON would change is refused: case %#',
  async (meta) => {
    const problem = { ...lone, jobs: [{ id: 'a', location: 0, meta }] };
    const refusal = { code: 'InputError', message: expect.stringContaining('must be JSON') };
    await expect(json(problem)).rejects.toMatchObject({ ...refusal, path: 'jobs[0].meta' });
    await expect(
      writeSolution(fileWith('', '.json'), problem, await evaluate(problem, { routes: [] })),
    ).rejects.toMatchObject({
      ...refusal,
      path: 'result.unassigned[0].meta',
    });
  },
);

test('periods are limited', async () => {
  const durations = Array.from({ length: 10_001 }, (_, from) => ({ from, duration: [0] }));
  await expect(readJson({ ...lone, matrices: { default: { distance: [0], durations } } })).rejects.toThrow(
    'at most 10000 periods',
  );
});

test.each(['.json', '.sol'])('a plan in %s keeps its reloads and numeric ids', async (extension) => {
  const file = fileWith('', extension);
  const result = { ...timed, changes: { stops: 1, cost: 3 } };
  await writeSolution(file, fleet, result);
  if (extension === '.json') expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(result);
  const plan = await readSolution(file, fleet);
  expect(plan.routes[0].vehicle).toBe(1);
  expect(await evaluate(fleet, plan)).toEqual(timed);
});

test("a reload's location must be an index", async () => {
  const file = fileWith('{"routes":[{"vehicle":1,"stops":[{"type":"reload","location":"0"}]}]}', '.json');
  await expect(readSolution(file, fleet)).rejects.toMatchObject({ path: 'routes[0].stops[0].location' });
});

test('the picture tells trips apart, and marks each rule', () => {
  const svg = routesToSvg(fleet, timed);
  const trips = svg.match(/<g class="trip">.*?<\/g>/g)!;
  expect(trips.map((trip) => trip.includes('dasharray'))).toEqual([false, true]);
  for (const part of ['1, trip 2', 'class="reload"', '0 is late by 6', '>0 ★2<', '>Infinity ≥40<'])
    expect(svg).toContain(part);
  expect(svg).toContain('<title>before: 0, Infinity, &#60;piano&#62;</title>');
  expect(svg).toMatch(/1 reload .* 1 late.* 1 relation.* priority .* release/);
  expect(svg).not.toMatch(/<piano>|NaN|undefined/);
});

test('GeoJSON has trips, reloads and relations, and meta as it is', () => {
  const { features } = routesToGeoJson(fleet, timed);
  expect(features.map(({ properties }) => properties)).toMatchObject([
    { kind: 'route', vehicle: 1, meta: awkward },
    { kind: 'trip', trip: 0 },
    { kind: 'trip', trip: 1 },
    { kind: 'relation', type: 'before', gap: 1 },
    { kind: 'stop', id: 0, trip: 0, sequence: 0, setup: 2, late: 6, priority: 2, meta: awkward },
    { kind: 'reload', trip: 1, location: 0, start: 40 },
    { kind: 'stop', trip: 1, sequence: 1, release: 40 },
    { kind: 'depot' },
    { kind: 'unassigned', id: '<piano>', priority: 1, reason: 'capacity', meta: '-Infinity' },
  ]);
  expect(features.slice(0, 4).map(({ geometry }) => geometry.coordinates.length)).toEqual([5, 3, 3, 2]);
});
