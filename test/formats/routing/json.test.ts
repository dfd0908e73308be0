import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readProblem, writeProblem, type RoutingProblem } from '../../../index.js';
import { ending, fileWith, folder } from '../mps-files.js';
import { dispatch } from './dispatch.js';
import { read, readJson } from './files.js';

const plain = { kind: 'routing', locations: [{ x: 0, y: 0 }], vehicles: [{ id: 'van' }] };

test('a problem survives writing, with its infinities and with names that look like them', async () => {
  const problem: RoutingProblem = {
    kind: 'routing',
    matrices: { id: { distance: [Float64Array.of(0, Infinity), [0.1 + 0.2, 0]] } },
    vehicles: [
      { id: 'Infinity', profile: 'id', skills: ['Infinity'], shift: [0, Infinity], maxStops: Infinity },
    ],
    jobs: [{ id: '-Infinity', location: 1, windows: [[-Infinity, 5]] }],
  };
  const file = join(folder, 'round.json');
  await writeProblem(file, problem);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
    formatVersion: 1,
    vehicles: [{ shift: [0, 'Infinity'] }],
  });
  expect(await readProblem(file)).toEqual({
    ...problem,
    matrices: { id: { distance: Float64Array.of(0, Infinity, 0.1 + 0.2, 0) } },
  });
});

test.each([
  [{ formatVersion: 3 }, 'formatVersion'],
  [{ kind: undefined }, 'kind'],
  [{ kind: 'routes' }, 'kind'],
  [{ jobs: [{ id: 'a', location: 1 }] }, 'jobs[0].location'],
  [{ vehicles: [{ id: 'van', capacty: [1] }] }, 'vehicles[0].capacty'],
  [{ vehicles: [{ id: 'van', maxDistance: null }] }, 'vehicles[0].maxDistance'],
])('%j is refused at %s', async (change, path) => {
  await expect(readJson({ ...plain, ...change })).rejects.toMatchObject({
    code: 'InputError',
    path,
    file: expect.stringMatching(/json$/),
  });
});

test('rounding replaces the field, and is refused where it could do nothing', async () => {
  expect(await readJson({ ...plain, rounding: 'up' }, { rounding: 'none' })).toMatchObject({
    rounding: 'none',
  });
  await expect(readJson(dispatch, { rounding: 'nearest' })).rejects.toMatchObject({ path: 'rounding' });
  await expect(readProblem(fileWith(ending()), { rounding: 'none' })).rejects.toMatchObject({
    path: 'rounding',
  });
});

test('no other format holds a routing problem', async () => {
  await expect(writeProblem(join(folder, 'no.mps'), dispatch)).rejects.toThrow(/only as \.json/);
});

test('a field that is given twice is refused, unless the two are in different objects or in a string', async () => {
  const start =
    '{"kind":"routing","locations":[{"x":0,"y":0},{"x":1,"y":0}],"vehicles":[{"id":"\\"id\\":{"}]';
  const jobs = '\n,"jobs":[{"id":"id","location":1}]';
  expect(await read(`${start}${jobs}}`, '.json')).toMatchObject({ jobs: [{ id: 'id' }] });
  await expect(read(`${start}${jobs}${jobs}}`, '.json')).rejects.toThrow(
    /:3: the field 'jobs' is given twice/,
  );
});
