/** Takes the matrices that a request lacks from the caller's source. */
import { InputError, messageOf } from '../../core/input/errors.js';
import { isNumbers } from '../../core/input/numbers.js';
import { show } from '../../core/input/schema.js';
import { onAbort } from '../../core/run/waiting.js';
import { unlessAborted } from '../files/abort.js';
import { distanceFieldOf } from './matrices.js';
import type { Place } from './places.js';
import type { Reading } from './read.js';
import type { MatrixAnswer, MatrixSource } from './request.js';
import { RoutingError } from './routing-error.js';

type Located = Required<Place>;

function requireCoordinates(places: Place[], profile: string): asserts places is Located[] {
  for (const { coordinates, path } of places) {
    if (!coordinates) throw new InputError(`it is needed to get the matrices of ${show(profile)}`, { path });
    if (Math.abs(coordinates[0]) > 180 || Math.abs(coordinates[1]) > 90)
      throw new InputError(`expected [longitude, latitude], received ${show(coordinates)}`, { path });
  }
}

/** Blames the place that lacks the most routes. */
function requireRoutes(gaps: Uint32Array, places: Located[], profile: string): void {
  const worst = gaps.reduce((best, count, at) => (count >= gaps[best] ? at : best), 0);
  if (gaps[worst] === 0) return;
  const { path, coordinates } = places[worst];
  throw new RoutingError(`${path}: ${show(profile)} finds no route to or from [${coordinates.join(', ')}]`);
}

/** In whole seconds or metres, as VROOM takes them from a server, and by the places' own indices. */
function packed(rows: unknown, name: string, profile: string, places: Located[], side: number): Float64Array {
  const { length } = places;
  const fault = (expected: string, at: string, value: unknown): RoutingError =>
    new RoutingError(`${name}${at} of ${show(profile)}: expected ${expected}, received ${show(value)}`);
  if (!Array.isArray(rows) || rows.length !== length) throw fault(`${length} rows`, '', rows);
  const [matrix, gaps] = [new Float64Array(side * side), new Uint32Array(length)];
  for (let from = 0; from < length; from++) {
    const row: unknown = rows[from];
    if (!isNumbers(row) || row.length !== length) throw fault(`${length} numbers`, `[${from}]`, row);
    for (let to = 0; to < length; to++) {
      const entry: unknown = row[to];
      if (typeof entry === 'number' && entry >= 0)
        matrix[places[from].index * side + places[to].index] = Math.round(entry);
      else if (entry === null) for (const end of [from, to]) gaps[end]++;
      else throw fault('a number from 0 up', `[${from}][${to}]`, entry);
    }
  }
  requireRoutes(gaps, places, profile);
  return matrix;
}

function profilesLacking({ input, tables }: Reading): string[] {
  const lacking = input.vehicles.filter((vehicle) => {
    const { durations, distances, costs } = tables.get(vehicle.profile)!;
    return !durations || (!distances && distanceFieldOf(vehicle, costs !== undefined));
  });
  return [...new Set(lacking.map(({ profile }) => profile))];
}

/** Adds them to the reading's tables, and resolves to the profiles that were asked for. One failure ends all. */
export async function fetchTables(
  reading: Reading,
  source: MatrixSource,
  given?: AbortSignal,
): Promise<string[]> {
  given?.throwIfAborted();
  const profiles = profilesLacking(reading);
  if (profiles.length === 0) return [];
  const { used, size } = reading.places;
  requireCoordinates(used, profiles[0]);
  const controller = new AbortController();
  const { signal } = controller;
  const forget = onAbort(given, () => controller.abort(given!.reason));

  const fetchOne = async (profile: string): Promise<void> => {
    let answer: MatrixAnswer | undefined;
    try {
      answer = await source({ profile, locations: used.map(({ coordinates }) => [...coordinates]), signal });
    } catch (cause) {
      if (cause instanceof InputError || cause instanceof RoutingError) throw cause;
      throw new RoutingError(`the matrices of ${show(profile)}: ${messageOf(cause)}`, { cause });
    }
    const tables = reading.tables.get(profile)!;
    tables.durations ??= packed(answer?.durations, 'durations', profile, used, size);
    if (answer?.distances) tables.distances = packed(answer.distances, 'distances', profile, used, size);
  };
  try {
    await unlessAborted(Promise.all(profiles.map(fetchOne)), given);
    return profiles;
  } catch (error) {
    controller.abort();
    given?.throwIfAborted();
    throw error;
  } finally {
    forget();
  }
}
