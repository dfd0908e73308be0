/** A local stand-in for OSRM's table service, which enforces its limits. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

type Point = readonly number[];

/** Uphill, to the east, takes longer, so that a transposed table shows. */
export const secondsBetween = ([x, y]: Point, [u, v]: Point): number =>
  Math.round(1e5 * (Math.abs(x - u) * (u > x ? 2 : 1) + Math.abs(y - v))) / 10;

/** No road is near the one, and no route leads to or from the other. */
export const [AT_SEA, ISLAND] = [
  [-30, 40],
  [9, 42],
];

interface Limits {
  maxTableSize?: number;
  maxUrlLength?: number;
  delayMs?: number;
}

function answerTo(target: string, maxTableSize: number): { code: string; [field: string]: unknown } {
  const { pathname, searchParams: query } = new URL(target, 'http://localhost');
  const listed = /\/table\/v1\/\w+\/((?:-?\d+(?:\.\d+)?[,;]?)+)$/.exec(pathname)?.[1];
  if (!listed) return { code: 'InvalidUrl', message: 'malformed' };
  const points = listed.split(';').map((it) => it.split(',').map(Number));
  const [sources, destinations] = ['sources', 'destinations'].map(
    (name) =>
      query
        .get(name)
        ?.split(';')
        .map((at) => points[Number(at)]) ?? points,
  );
  const radiuses = query.get('radiuses')?.split(';') ?? points;
  if (points.length < 2 || radiuses.length !== points.length || ![...sources, ...destinations].every(Boolean))
    return { code: 'InvalidOptions' };
  if (points.length > maxTableSize) return { code: 'TooBig', message: 'too many' };
  const lost = points.findIndex(([lon]) => lon === AT_SEA[0]);
  if (lost >= 0) return { code: 'NoSegment', message: `nothing matches coordinate ${lost}` };
  const table = (factor: number) =>
    sources.map((from) =>
      destinations.map((to) =>
        (from[0] === ISLAND[0]) === (to[0] === ISLAND[0]) ? factor * secondsBetween(from, to) : null,
      ),
    );
  return {
    code: 'Ok',
    durations: table(1),
    distances: query.get('annotations')?.includes('distance') ? table(10) : undefined,
  };
}

/** It ends with the test. */
export async function osrmServer({ maxTableSize = 100, maxUrlLength = 8000, delayMs = 0 }: Limits = {}) {
  const seen = { targets: [] as string[], keys: new Set<unknown>(), running: 0, mostAtOnce: 0 };
  const server = createServer(({ url: target = '', headers }, response) => {
    seen.targets.push(target);
    seen.keys.add(headers['x-key']);
    seen.mostAtOnce = Math.max(seen.mostAtOnce, ++seen.running);
    void setTimeout(delayMs, undefined, { ref: false }).then(() => {
      seen.running--;
      if (target.length > maxUrlLength) return response.writeHead(414).end('<h1>Too long</h1>');
      const answer = answerTo(target, maxTableSize);
      return response.writeHead(answer.code === 'Ok' ? 200 : 400).end(JSON.stringify(answer));
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, port, seen, server };
}
