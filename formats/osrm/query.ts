/** One query to OSRM's table service. */
import { z } from 'zod';
import { messageOf } from '../../core/input/errors.js';
import { atDeadline, onAbort } from '../../core/run/waiting.js';
import { RoutingError } from '../vroom/routing-error.js';
import type { Tile } from './tiles.js';

/** VROOM's. Without one, a place far off the map would be moved to the map's edge. */
const SNAPPING_METRES = 35_000;
const OPTIONS = 'annotations=duration,distance&generate_hints=false';

export interface Service {
  /** As far as the profile. */
  url: URL;
  headers?: Record<string, string>;
  timeoutSeconds: number;
}

const rows = z.array(z.array(z.number().nullable()));
const answerSchema = z.object({
  code: z.string(),
  message: z.string().optional(),
  durations: rows.optional(),
  distances: rows.optional(),
});
type Answer = z.output<typeof answerSchema>;
export type Table = Required<Pick<Answer, 'durations' | 'distances'>>;

/** OSRM keeps six decimals, and takes no exponent. */
export const pointOf = (location: readonly number[]): string =>
  location.map((degrees) => Number(degrees.toFixed(6))).join(',');

function urlOf({ origin, pathname, search }: URL, points: readonly string[], sources?: number): string {
  const indices = sources === undefined ? [] : [...points.keys()];
  const parts = [
    OPTIONS,
    `radiuses=${points.map(() => SNAPPING_METRES).join(';')}`,
    sources &&
      `sources=${indices.slice(0, sources).join(';')}&destinations=${indices.slice(sources).join(';')}`,
    search.slice(1),
  ];
  return `${origin}${pathname}/${points.join(';')}?${parts.filter(Boolean).join('&')}`;
}

/** How many of these locations are sure to fit in a URL. */
export function locationsWithin(length: number, { url }: Service, points: readonly string[]): number {
  const longest = points.reduce((most, point) => Math.max(most, point.length), 0);
  const each = `${SNAPPING_METRES};;${points.length};`.length + longest;
  return Math.floor((length - urlOf(url, ['', ''], 1).length) / each);
}

async function textAt(
  url: string,
  service: Service,
  signal: AbortSignal,
): Promise<[status: number, text: string]> {
  const controller = new AbortController();
  const timeout = new Error(`no answer within ${service.timeoutSeconds} s`);
  const forget = onAbort(signal, () => controller.abort());
  const cancel = atDeadline(performance.now() + 1000 * service.timeoutSeconds, () =>
    controller.abort(timeout),
  );
  try {
    const response = await fetch(url, { headers: service.headers, signal: controller.signal });
    return [response.status, await response.text()];
  } catch (error) {
    signal.throwIfAborted();
    // Node keeps the reason for a failed fetch in its cause.
    const cause = (controller.signal.reason ?? (error as Error).cause ?? error) as Error & { code?: string };
    throw new RoutingError(`OSRM at ${service.url.origin}: ${messageOf(cause) || cause.code}`, { cause });
  } finally {
    forget();
    cancel();
  }
}

function answerIn(text: string): Answer | undefined {
  try {
    return answerSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function refusalOf({ code, message = '' }: Answer, points: readonly string[]): string {
  // The server counts the locations of this query, which mean nothing to the caller.
  const point = code === 'NoSegment' && points[Number(/coordinate (\d+)/.exec(message)?.[1])];
  if (point) return `${code}: there is no road near [${point.replace(',', ', ')}]`;
  const remedy = code === 'TooBig' ? "; lower the table size to the server's --max-table-size" : '';
  return `${code}${message && `: ${message}`}${remedy}`;
}

export async function queryTile(
  service: Service,
  all: readonly string[],
  { sources, destinations }: Tile,
  signal: AbortSignal,
): Promise<Table> {
  const isSquare = sources === destinations;
  const points = (isSquare ? sources : [...sources, ...destinations]).map((at) => all[at]);
  const [status, text] = await textAt(
    urlOf(service.url, points, isSquare ? undefined : sources.length),
    service,
    signal,
  );
  const failure = (reason: string): RoutingError =>
    new RoutingError(`OSRM at ${service.url.origin}: ${reason}`);
  const answer = answerIn(text);
  if (!answer) throw failure(`HTTP status ${status}, and no answer of the table service`);
  if (answer.code !== 'Ok') throw failure(refusalOf(answer, points));
  for (const name of ['durations', 'distances'] as const) {
    const table = answer[name];
    if (table?.length !== sources.length || table.some(({ length }) => length !== destinations.length))
      throw failure(`expected ${sources.length} by ${destinations.length} ${name} in its answer`);
  }
  return answer as Table;
}
