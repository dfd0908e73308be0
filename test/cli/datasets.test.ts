import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { generateProblem, instancesOf, readProblem, suiteNames } from '../../datasets/index.js';
import { hasShared, shared, startMirror } from '../datasets/mirror.js';
import { folder, incumbent, launch, type Ending } from './command.js';

const datasets = (line: string): Promise<Ending> => incumbent('datasets', ...line.split(' '));

describe('datasets list', () => {
  it('shows every suite, and the families', async () => {
    const { stdout } = await datasets('list');
    expect(stdout.split('\n').map((line) => line.split(' ')[0])).toEqual(
      expect.arrayContaining([...suiteNames(), 'lot-sizing']),
    );
  });

  it("shows a suite's instances and credit, as text or JSON", async () => {
    expect((await datasets('list solomon')).stdout).toMatch(/^C101 +828.94 .*credit: Solomon/ms);
    expect(JSON.parse((await datasets('list quick --json')).stdout)).toEqual(instancesOf('quick'));
  });
});

describe('datasets fetch', () => {
  it('writes quick to a folder with a manifest, from two processes that share a cache', async () => {
    const endings = await Promise.all(
      ['a', 'b'].map((out) => datasets(`fetch quick --cache both --out ${out}`)),
    );
    expect(endings).toMatchObject([
      { status: 0, stderr: '' },
      { status: 0, stderr: '' },
    ]);
    const entries: { name: string; file: string }[] = JSON.parse(
      readFileSync(join(folder, 'a/manifest.json'), 'utf8'),
    );
    expect(entries.map(({ name }) => name)).toEqual(instancesOf('quick').map(({ name }) => name));
    expect(readdirSync(join(folder, 'both'))).toHaveLength(entries.length);
    for (const { file } of entries) {
      expect(await readProblem(join(folder, 'a', file))).toEqual(await readProblem(join(folder, 'b', file)));
    }
  });

  it.skipIf(!hasShared)('keeps what arrives, and reports what does not', async () => {
    const { url } = await startMirror((request, response) => {
      if (request.url!.endsWith('/afiro.mps.gz'))
        response.end(readFileSync(`${shared}data/netlib/afiro.mps.gz`));
      else response.writeHead(404).end();
    });
    const ending = await datasets(`fetch netlib --only adlittle --only afiro --cache some --mirror ${url}`);
    expect(ending.status).toBe(1);
    expect(ending.stderr).toMatch(
      /adlittle.mps.gz: the server answered 404 Not Found\nnetlib: 1 of 2 could not be fetched\n$/,
    );
    expect(await readProblem(ending.stdout.trim())).toMatchObject({ kind: 'linear' });
  });

  it.each([
    ['SIGINT', { status: 130, stderr: '' }],
    ['SIGKILL', { signal: 'SIGKILL' }],
  ] as const)('leaves nothing after %s in mid-download', async (signal, expected) => {
    const { url } = await startMirror((_, response) => response.write('NAME', () => child.kill(signal)));
    const { child, ending } = launch(['datasets', 'fetch', 'cvrp', '--cache', signal, '--mirror', url]);
    expect(await ending).toMatchObject(expected);
    expect(existsSync(join(folder, signal))).toBe(false);
  });
});

describe('datasets generate', () => {
  it.each(['k.mps', 'k.lp.gz', 'k.json'])('writes %s', async (out) => {
    const { stdout } = await datasets(`generate knapsack --size 6 --seed 3 --out ${out}`);
    expect(stdout).toBe(`${out}: 10 rows, 6 columns, 60 nonzeros\n`);
    expect(await readProblem(join(folder, out))).toMatchObject(
      await generateProblem('knapsack', { size: 6, seed: 3 }),
    );
  });

  it('passes on the routing flags', async () => {
    await datasets(
      'generate cvrp --size 9 --capacity 20 --vehicles 4 --clusters 2 --windows --lat-lon --out r.json',
    );
    const options = { size: 9, capacity: 20, vehicles: 4, clusters: 2, windows: true, latLon: true };
    expect(await readProblem(join(folder, 'r.json'))).toEqual(await generateProblem('cvrp', options));
  });
});

it.each([
  ['list netlb', "unknown suite 'netlb'; the known ones are: quick, "],
  ['fetch quick --only plan-2', "--only: suite 'quick' has no 'plan-2'; did you mean 'plan-20'?"],
  ['fetch quick --mirror there', "--mirror: expected an http or https URL, received 'there'"],
  ['fetch quick --data nowhere', 'manifest.json: the file cannot be read'],
  ['generate flow --out x.mps', '--size: this flag is required'],
  ['generate flow --size big --out x.mps', "--size: expected a whole number from 4 to 500, received 'big'"],
  ['generate flow --size 5 --lat-lon --out x.mps', '--lat-lon: it applies to routing families'],
  ['generate tsp --size 5 --out x.mps', 'can be written only as .json'],
])('datasets %s is refused', async (line, cause) => {
  expect(await datasets(line)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
