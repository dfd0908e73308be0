import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { evaluate, readSolution, writeSolution } from '../../../index.js';
import { fileWith } from '../mps-files.js';
import { read, triangle } from './files.js';

const fleet = ['VEHICLES: 2', 'CAPACITY: 5', 'DEMAND_SECTION', '1 0', '2 4', '3 5'];
const reloads = ['VEHICLES_RELOAD_DEPOT_SECTION', '1 1', '2 1'];
const releases = ['RELEASE_TIME_SECTION', '1 0', '2 0', '3 20'];
const windows = ['TIME_WINDOW_SECTION', '1 0 90', '2 0 50', '3 0 50'];

async function warningsOf(text: string): Promise<string> {
  const warnings: string[] = [];
  await read(text, '.vrp', { onWarning: (message) => warnings.push(message) });
  return warnings.join('\n');
}

test('reload depots go to the vehicles, and release times to the jobs', async () => {
  const text = triangle('TYPE: MTVRPTWR', ...fleet, ...windows, ...releases, ...reloads);
  const { vehicles, jobs } = await read(text);
  expect(vehicles).toEqual([
    { id: '1-2', count: 2, start: 0, end: 0, capacity: [5], shift: [0, 90], reloads: [{ location: 0 }] },
  ]);
  expect(jobs?.map(({ release }) => release)).toEqual([undefined, 20]);
  expect(await warningsOf(text)).toBe('');
});

test('a vehicle has any number of reload depots, each with its service time', async () => {
  const { vehicles } = await read(
    triangle(
      ...['VEHICLES: 2', 'DEPOT_SECTION', '1', '2', 'SERVICE_TIME_SECTION', '1 0', '2 7', '3 1'],
      ...['VEHICLES_RELOAD_DEPOT_SECTION', '1 2 1 2', '2'],
    ),
  );
  expect(vehicles.map((it) => it.reloads)).toEqual([
    [{ location: 1, service: 7 }, { location: 0 }],
    undefined,
  ]);
});

test.each([
  [['VEHICLES_MAX_RELOADS: 2'], [3]],
  [
    ['VEHICLES_MAX_RELOADS: 2', 'VEHICLES_MAX_RELOADS_SECTION', '2 0', '1 4'],
    [5, 1],
  ],
])('%j limits the trips to %j', async (limit, trips) => {
  const { vehicles } = await read(triangle(...fleet, ...reloads, ...limit));
  expect(vehicles.map(({ maxTrips }) => maxTrips)).toEqual(trips);
});

test.each([
  [[...fleet, 'VEHICLES_RELOAD_DEPOT_SECTION', '1 1', '2 3'], /node 3 is not a depot/],
  [[...fleet, ...reloads, 'VEHICLES_MAX_RELOADS: 1.5'], /reloads must be a whole number/],
  [reloads, /needs VEHICLES/],
  [['RELEASE_TIME_SECTION', '1 0', '2 -1', '3 0'], /must not be negative/],
  [['TYPE: MTVRPTWR', ...fleet, ...windows, ...releases], /RELOAD_DEPOT_SECTION is missing/],
  [['TYPE: MTVRPTWR', ...fleet, ...windows, ...reloads], /RELEASE_TIME_SECTION is missing/],
])('%j is refused', async (rest, message) => {
  await expect(read(triangle(...rest))).rejects.toThrow(message);
});

test('what has no effect on reloads is a warning', async () => {
  expect(await warningsOf(triangle('VEHICLES_MAX_RELOADS: 2'))).toMatch(/no vehicle reloads/);
  const second = ['VEHICLES: 1', 'DEPOT_SECTION', '1', '2', 'VEHICLES_RELOAD_DEPOT_SECTION', '1 2'];
  expect(await warningsOf(triangle(...second, ...windows))).toMatch(/window of node 2 does not limit/);
});

test('a .sol file has a reload as its location', async () => {
  const problem = await read(triangle(...fleet, ...releases, ...reloads));
  const text = 'Route #1: 1 0 2\nCost 16\n';
  const file = fileWith(text, '.sol');
  const checked = await evaluate(problem, await readSolution(file, problem));
  expect(checked.feasible).toBe(true);
  expect(checked.routes[0].stops[2]).toMatchObject({ type: 'reload', location: 0, start: 20 });
  await writeSolution(file, problem, checked);
  expect(readFileSync(file, 'utf8')).toBe(text);

  const shared = { ...problem, jobs: [{ id: 'yard', location: 0 }] };
  await expect(writeSolution(file, shared, checked)).rejects.toThrow(/a reload and .yard. share location 0/);
});
