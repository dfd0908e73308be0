/** Each file is read in a process of its own, with too little memory for what the file claims or holds. */
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { truncateSync } from 'node:fs';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fileWith, lines } from './mps-files.js';
import { triangle } from './routing/files.js';

const MIB = 2 ** 20;
const MEMORY_MIB = 1280;
const entry = new URL('../../dist/datasets/index.js', import.meta.url).href;

/** `CODE: message`, or `read`. A process that runs out of memory rejects. */
async function outcomeOf(file: string, heapMib: number): Promise<string> {
  const script = `
    const { readProblem, readSolution } = await import(${JSON.stringify(entry)});
    const file = process.argv[1];
    await (file.includes('.sol') ? readSolution : readProblem)(file).then(
      () => console.log('read'),
      (error) => console.log(error.code + ': ' + error.message),
    );`;
  const node = [
    process.execPath,
    `--max-old-space-size=${heapMib}`,
    '--input-type=module',
    '-e',
    script,
    file,
  ];
  const capped = `ulimit -d ${MEMORY_MIB * 1024} && exec "$@"`;
  return (await promisify(execFile)('sh', ['-c', capped, 'sh', ...node])).stdout.trim();
}

/** Gzip members may follow one another, so a huge file is quick to make. */
function packed(mebibyte: string, times: number, extension: string): string {
  return fileWith(Buffer.concat(new Array<Buffer>(times).fill(gzipSync(mebibyte))), `${extension}.gz`);
}

function sparse(bytes: number, extension: string): string {
  const file = fileWith('', extension);
  truncateSync(file, bytes);
  return file;
}

const listOf = (length: number, itemAt: (at: number) => string, separator = ','): string =>
  Array.from({ length }, (_, at) => itemAt(at)).join(separator);
const repeated = (item: string, times: number): string => `[${`${item},`.repeat(times - 1)}${item}]`;
const blanks = '\n'.repeat(MIB);
/** It packs about a hundredfold, which is allowed. */
const letters = listOf(256, (at) => createHash('sha256').update(String(at)).digest('hex'), '').repeat(64);
const routing = (fields: string): string => fileWith(`{"kind":"routing",${fields}}`, '.json');
const tour = (type: string, nodes: number): string =>
  fileWith(lines(`DIMENSION: ${nodes}`, `EDGE_WEIGHT_TYPE: ${type}`, 'NODE_COORD_SECTION', '1 0 0'), '.tsp');

function vroomWithSpeeds(): string {
  const vehicles = listOf(2000, (id) => `{"id":${id},"start_index":0,"speed_factor":${1 + id / 1000}}`);
  return fileWith(`{"vehicles":[${vehicles}],"matrix":${repeated(repeated('1', 500), 500)}}`, '.json');
}

test.each<[string, () => string, RegExp]>([
  ['an MPS file of 129 GiB', () => sparse(129 * 2 ** 30, '.mps'), /at most 131072 MiB/],
  ['a JSON file of 4 GiB', () => sparse(2 ** 32, '.json'), /at most 500 MiB/],
  ['text that unpacks to 2 GiB', () => packed(letters, 2048, '.vrp'), /at most 500 MiB, unpacked/],
  ['a solution that unpacks to 4 GiB', () => packed(blanks, 4096, '.solution.json'), /at most 500 MiB/],
  ['4 GiB of blank lines as MPS', () => packed(blanks, 4096, '.mps'), /more than 300 times its size/],
  ['4 GiB of blank lines as JSON', () => packed(blanks, 4096, '.json'), /more than 300 times its size/],
  ['an MPS line of 2 GiB', () => packed(letters, 2048, '.mps'), /:1: .*longer than 1048576 bytes/],
  ['an LP line of 2 GiB', () => packed(letters, 2048, '.lp'), /:1: .*longer than 268435456 bytes/],
  ['a VRPLIB line of 65 MiB', () => packed(letters, 65, '.vrp'), /:1: .*limit of 67108864 characters/],
  ['a solution line of 2 MiB', () => packed(letters, 2, '.sol'), /:1: .*limit of 1048576 characters/],
  ['two billion nodes', () => tour('EUC_2D', 2e9), /:1: .*at most 1000000 nodes/],
  ['a matrix of 100,000 nodes', () => tour('EXPLICIT', 1e5), /:2: .*at most 16384 nodes/],
  [
    'two billion listed vehicles',
    () =>
      fileWith(
        triangle('VEHICLES: 2000000000', 'CAPACITY_SECTION', '1 5', 'DEMAND_SECTION', '1 0', '2 1', '3 1'),
        '.vrp',
      ),
    /:7: .*at most 1000000 listed vehicles/,
  ],
  ['8,000,001 lines', () => fileWith('1\n'.repeat(8_000_001), '.txt'), /at most 8000000 lines/],
  ['120 million values', () => packed(','.repeat(MIB), 115, '.solution.json'), /at most 120000000 values/],
  ['8,000,001 fields', () => routing('"":0,'.repeat(8e6)), /at most 8000000 fields/],
  ['JSON without a bottom', () => fileWith('['.repeat(8 * MIB), '.json'), /at most 64 deep/],
  ['1,000,001 jobs', () => routing(`"jobs":${repeated('0', 1_000_001)}`), /jobs: .*at most 1000000 entries/],
  [
    'a load of 1,001 dimensions',
    () => routing(`"vehicles":[{"id":"van","capacity":${repeated('1', 1001)}}]`),
    /vehicles\[0\]\.capacity: .*at most 1000 dimensions/,
  ],
  [
    'a collected load of 1,001 dimensions',
    () => routing(`"vehicles":[{"id":"van","collected":${repeated('1', 1001)}}]`),
    /vehicles\[0\]\.collected: .*at most 1000 dimensions/,
  ],
  [
    'a job with 1,000,001 skills',
    () => routing(`"jobs":[{"skills":${repeated('1', 1_000_001)}}]`),
    /jobs\[0\]: .*at most 1000000 entries/,
  ],
  ['2,000 speeds in VROOM', vroomWithSpeeds, /and 268435456 arcs/],
  [
    '10,001 profiles',
    () => routing(`"matrices":{${listOf(10_001, (at) => `"p${at}":0`)}}`),
    /at most 10000 profiles/,
  ],
])('past a limit: %s', async (_, make, limit) => {
  const outcome = await outcomeOf(make(), 256);
  expect(outcome).toMatch(/^InputError: /);
  expect(outcome).toMatch(limit);
});

test.each<[string, () => string]>([
  ['characters', () => packed(letters, 100, '.txt')],
  ['lines', () => fileWith('1\n'.repeat(3e6), '.vrp')],
  ['numbers in a line', () => fileWith(triangle('DEPOT_SECTION', '10 '.repeat(5e6)), '.vrp')],
  ['nodes', () => fileWith(`9 9 1\n${listOf(250_000, (node) => `${node} 0 0 0 0 9 0 0 0`, '\n')}`, '.txt')],
  ['vehicles', () => routing(`"locations":[],"vehicles":[${listOf(100_000, (id) => `{"id":"${id}"}`)}]`)],
  ['objects', () => routing(`"jobs":${repeated('{}', 3e6)}`)],
  [
    'values by name',
    () =>
      fileWith(
        listOf(800_000, (column) => `x${column} 0.5`, '\n'),
        '.sol',
      ),
  ],
  ['names', () => fileWith(`min\n${listOf(2e6, (column) => `+column${column}`, '\n')}\nend`, '.lp')],
])('more %s than the heap holds', async (_, make) => {
  expect(await outcomeOf(make(), 64)).toMatch(/^InputError: .*raise Node's --max-old-space-size$/);
});

test.each([
  [`"kind":"routing","vehicles":[],"jobs":${repeated('0', 500_000)}`, /jobs\[0\]: expected object/],
  [`"vehicles":[{"id":1,"start_index":0}],"matrix":${repeated('0', 500_000)}`, /matrix\[0\]: expected a row/],
  [
    `"kind":"routing","vehicles":[{"id":"van","onboard":${repeated('true', 200_000)}}]`,
    /too many faulty values/,
  ],
])('a fault in every entry of a long list is one InputError (%#)', async (fields, cause) => {
  const outcome = await outcomeOf(fileWith(`{${fields}}`, '.json'), 256);
  expect(outcome).toMatch(/^InputError: /);
  expect(outcome).toMatch(cause);
});

test('30,000 stops fit a small heap', async () => {
  const nodes = listOf(30_000, (node) => `${node + 1} ${node % 173} ${node % 181}`, '\n');
  const text = lines('DIMENSION: 30000', 'EDGE_WEIGHT_TYPE: EUC_2D', 'NODE_COORD_SECTION', nodes);
  expect(await outcomeOf(fileWith(text, '.tsp'), 128)).toBe('read');
});
