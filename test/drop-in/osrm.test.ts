import { expect, test, vi } from 'vitest';
import { osrmTable, solveVroom, type MatrixQuery, type OsrmOptions } from '../../index.js';
import { AT_SEA, ISLAND, osrmServer, secondsBetween } from '../support/osrm-server.js';

const queryOf = (count: number): MatrixQuery => ({
  profile: 'car',
  locations: Array.from({ length: count }, (_, at) => [
    (4_000_000 + at * 1237) / 1e6,
    (45_000_000 + ((at * 7919) % 99_991)) / 1e6,
  ]),
});
const visiting = (...places: number[][]) => ({
  vehicles: [{ id: 1, start: [4, 45] }],
  jobs: places.map((location, id) => ({ id, location })),
});

test.each([
  [1, {}, 0],
  [100, {}, 1],
  [101, {}, 8],
  [230, {}, 25],
  [5, { maxTableSize: 2 }, 20],
  [300, { maxTableSize: 1000 }, 9],
  [60, { maxUrlLength: 1000 }, 16],
])('%i locations with %j take %i queries', async (count, limits, queries) => {
  const { url, seen } = await osrmServer(limits);
  const query = queryOf(count);
  const { durations, distances } = await osrmTable({ url, ...limits })(query);
  const expected = query.locations.map((from) => query.locations.map((to) => secondsBetween(from, to)));
  expect(durations).toEqual(expected);
  expect(distances).toEqual(expected.map((row) => row.map((it) => 10 * it)));
  expect(seen.targets).toHaveLength(queries);
});

test('calls share the limit on queries at once', async () => {
  const { url, seen } = await osrmServer({ delayMs: 30 });
  const table = osrmTable({ url, maxTableSize: 4, concurrency: 2 });
  await Promise.all([table(queryOf(6)), table(queryOf(6))]);
  expect(seen.mostAtOnce).toBe(2);
});

test('each profile has its server, with a path, a query and headers', async () => {
  const { url, seen } = await osrmServer();
  const table = osrmTable({ url: { bike: `${url}/osrm/?exclude=ferry` }, headers: { 'x-key': 'k' } });
  await table({
    profile: 'bike',
    locations: [
      [1e-7, 45],
      [-0.5, 45],
    ],
  });
  expect(seen.targets[0]).toMatch(/^\/osrm\/table\/v1\/bike\/0,45;-0.5,45\?.*&exclude=ferry$/);
  expect([...seen.keys]).toEqual(['k']);
  await expect(table(queryOf(2))).rejects.toMatchObject({ code: 'InputError' });
  await expect(osrmTable({ url })({ ...queryOf(2), profile: '..' })).rejects.toMatchObject({
    code: 'InputError',
  });
});

test.each([
  [{}, {}, [ISLAND], "jobs[0].location: 'car' finds no route to or from [9, 42]"],
  [{}, { maxTableSize: 2 }, [[4, 46], AT_SEA], 'NoSegment: there is no road near [-30, 40]'],
  [{ maxTableSize: 2 }, {}, [[4, 46]], '--max-table-size'],
  [{ maxUrlLength: 10 }, {}, [], 'HTTP status 414'],
  [{ delayMs: 60_000 }, { timeoutSeconds: 0.05 }, [], 'no answer within 0.05 s'],
])('a failure is code 3 (%#)', async (limits, options, places, error) => {
  const { url } = await osrmServer(limits);
  const response = await solveVroom(visiting(...places, [5, 45]), {
    matrices: osrmTable({ url, ...options }),
  });
  expect(response).toEqual({ code: 3, error: expect.stringContaining(error) });
});

test('so is a server that hangs up', async () => {
  const { url, server } = await osrmServer();
  server.on('request', ({ socket }) => socket.destroy());
  const response = await solveVroom(visiting([5, 45]), { matrices: osrmTable({ url }) });
  expect(response).toEqual({ code: 3, error: expect.stringContaining(`OSRM at ${url}: `) });
});

test('an abort rejects with its reason, and frees the turns', async () => {
  const { url, seen } = await osrmServer({ delayMs: 300 });
  const [table, controller] = [osrmTable({ url, concurrency: 1 }), new AbortController()];
  const aborted = table({ ...queryOf(500), signal: controller.signal });
  await vi.waitUntil(() => seen.targets.length > 0, { interval: 5, timeout: 10_000 });
  controller.abort('enough');
  await expect(aborted).rejects.toBe('enough');
  await table(queryOf(2));
  expect(seen.targets.length).toBeLessThan(5);
});

test.each([
  [{}, 'url'],
  [{ url: 'osrm.invalid:5000' }, 'url'],
  [{ url: { car: 'http://me:secret@osrm.invalid' } }, 'url.car'],
  [{ url: 'http://osrm.invalid', maxTableSize: 1 }, 'maxTableSize'],
])('%j is refused at once', (options, path) => {
  expect(() => osrmTable(options as OsrmOptions)).toThrow(
    expect.objectContaining({ path, message: expect.not.stringContaining('secret') }),
  );
});
