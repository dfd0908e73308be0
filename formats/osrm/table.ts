import { z } from 'zod';
import { checkArguments } from '../../core/input/arguments.js';
import { InputError } from '../../core/input/errors.js';
import { closedObject, parse, show } from '../../core/input/schema.js';
import { onAbort } from '../../core/run/waiting.js';
import { unlessAborted } from '../files/abort.js';
import type { MatrixAnswer, MatrixQuery } from '../vroom/request.js';
import { locationsWithin, pointOf, queryTile, type Table } from './query.js';
import { tilesOf, type Tile } from './tiles.js';

export interface OsrmOptions {
  /** The server's address, before `/table`, or one for each profile. */
  url: string | Readonly<Record<string, string>>;
  /** The server's `--max-table-size`: the most locations in one query. Default 100. */
  maxTableSize?: number;
  /** Default 8,000 characters. */
  maxUrlLength?: number;
  /** The most queries at once, over all calls. Default 4. */
  concurrency?: number;
  /** For each query. Default 30. */
  timeoutSeconds?: number;
  headers?: Readonly<Record<string, string>>;
}

const optionsSchema = closedObject('option', {
  url: z.union([z.string(), z.record(z.string(), z.string())], 'expected a URL, or one for each profile'),
  maxTableSize: z.int().min(2).default(100),
  maxUrlLength: z.int().positive().default(8000),
  concurrency: z.int().min(1).max(1000).default(4),
  timeoutSeconds: z.number().positive().default(30),
  headers: z.record(z.string(), z.string()).optional(),
}) satisfies z.ZodType<OsrmOptions>;

/** The text is not repeated in an error, since it may hold a key. */
function serverAt(text: string, path: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError('expected an http or https URL', { path });
  if (url.username || url.password) throw new InputError('give credentials in headers, not here', { path });
  return url;
}

function serversOf(given: OsrmOptions['url']): (profile: string) => URL | undefined {
  if (typeof given === 'string') {
    const url = serverAt(given, 'url');
    return () => url;
  }
  const urls = new Map(
    Object.entries(given).map(([profile, it]) => [profile, serverAt(it, `url.${profile}`)]),
  );
  return (profile) => urls.get(profile);
}

/** Runs at most `most` tasks at once, in the order that they came. */
function turns(most: number): <Value>(task: () => Promise<Value>) => Promise<Value> {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (task) => {
    if (running < most) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}

function copyInto(whole: Table, part: Table, { sources, destinations }: Tile): void {
  for (const name of ['durations', 'distances'] as const) {
    part[name].forEach((row, i) =>
      // Places on one stretch of road can come out a little below zero.
      row.forEach((entry, j) => (whole[name][sources[i]][destinations[j]] = entry && Math.max(0, entry))),
    );
  }
}

/** A source of matrices for `fromVroom` and `solveVroom`, which asks the table service of your OSRM server. */
export function osrmTable(options: OsrmOptions): (query: MatrixQuery) => Promise<Required<MatrixAnswer>> {
  checkArguments('osrmTable', arguments, 1);
  const {
    url: given,
    maxTableSize,
    maxUrlLength,
    concurrency,
    ...settings
  } = parse(optionsSchema, options, 'options');
  const [serverOf, inTurn] = [serversOf(given), turns(concurrency)];

  return async ({ profile, locations, signal }) => {
    const server = serverOf(profile);
    if (!server) throw new InputError(`no routing server is given for the profile ${show(profile)}`);
    const service = { ...settings, url: new URL(server) };
    // A request's author chooses the profile, and must not steer the path with it.
    if (!/^[\w-]+$/.test(profile)) throw new InputError(`OSRM can have no profile ${show(profile)}`);
    service.url.pathname = `${server.pathname.replace(/\/+$/, '')}/table/v1/${profile}`;
    const points = locations.map(pointOf);
    const most = Math.min(maxTableSize, locationsWithin(maxUrlLength, service, points));
    if (most < 2) throw new InputError('it leaves no room for two locations', { path: 'maxUrlLength' });

    const zeros = (): number[][] => points.map(() => points.map(() => 0));
    const table: Table = { durations: zeros(), distances: zeros() };
    const tiles = tilesOf(points.length, most);
    const controller = new AbortController();
    const forget = onAbort(signal, () => controller.abort(signal!.reason));
    const work = async (): Promise<void> => {
      for (const tile of tiles)
        copyInto(table, await inTurn(() => queryTile(service, points, tile, controller.signal)), tile);
    };
    try {
      await unlessAborted(Promise.all(Array.from({ length: concurrency }, work)), signal);
      return table;
    } finally {
      forget();
      controller.abort();
    }
  };
}
