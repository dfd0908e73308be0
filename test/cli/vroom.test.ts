import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ISLAND, osrmServer } from '../support/osrm-server.js';
import { folder, incumbent, launch, write } from './command.js';

const request = {
  vehicles: [{ id: 1, start_index: 0 }],
  jobs: [{ id: 2, location_index: 1 }],
  matrix: [
    [0, 9],
    [9, 0],
  ],
};
const file = write('request.json', request);
const visiting = (location: number[]) =>
  JSON.stringify({ vehicles: [{ id: 1, profile: 'bike', start: [4, 45] }], jobs: [{ id: 2, location }] });

test('from standard input to standard output', async () => {
  const { child, ending } = launch(['vroom']);
  child.stdin.end(JSON.stringify(request));
  const { status, stdout, stderr } = await ending;
  expect([status, stderr]).toEqual([0, '']);
  expect(JSON.parse(stdout)).toMatchObject({ code: 0, summary: { cost: 9 }, routes: [{ vehicle: 1 }] });
});

test("from file to file, with VROOM's flags", async () => {
  const ending = await incumbent(
    'vroom',
    '-i',
    file,
    '-o',
    'out',
    '-l',
    '5',
    '-t',
    '1',
    '-x',
    '5',
    '-r',
    'ors',
  );
  expect(ending).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(JSON.parse(readFileSync(join(folder, 'out'), 'utf8')).summary.cost).toBe(9);
});

test('with a routing server', async () => {
  const { port, seen } = await osrmServer();
  const flags = ['-a', 'bike:127.0.0.1/osrm', '-p', `bike:${port}`];
  expect(JSON.parse((await incumbent('vroom', visiting([4, 45.1]), ...flags)).stdout).summary.cost).toBe(
    1000,
  );
  expect(seen.targets[0]).toMatch(/^\/osrm\/table\/v1\/bike\//);
  const { status, stdout } = await incumbent('vroom', visiting(ISLAND), ...flags);
  expect([status, JSON.parse(stdout).code]).toEqual([3, 3]);
});

test.each([
  [['{'], 'not JSON'],
  [['-i', 'absent.json'], 'absent.json'],
  [[visiting([4, 46])], 'matrices: the request has none'],
  [[visiting([4, 46]), '-r', 'ors'], '--router'],
  [['-i', file, '-g'], '--geometry'],
  [['-i', file, '-c'], '--choose-eta'],
  [['-i', file, '-l', 'soon'], '--limit'],
  [['-i', file, '-t', '0'], '--threads'],
  [['-i', file, '-a', 'osrm.invalid:5000'], '--host'],
  [['-i', file, '-o', 'absent/out.json'], 'absent/out.json'],
])('%j is code 2', async (words, error) => {
  const { status, stdout, stderr } = await incumbent('vroom', ...words);
  expect(JSON.parse(stdout)).toEqual({ code: 2, error: expect.stringContaining(error) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(error)]);
});

test('a short flag is not taken for an unknown one', async () => {
  expect(await incumbent('vroom', '-i', file, '-l')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^-l: expected a value/),
  });
});
