/** Validates a problem's locations and matrices, and packs them. */
import { InputError } from '../input/errors.js';
import { isNumbers, requireLength, toDoubles } from '../input/numbers.js';
import { show, suggest } from '../input/schema.js';
import type { Geometry, Profile } from './instance.js';
import type { Location, Matrix, Period, RoutingProblem } from './problem.js';

type Periods = NonNullable<Profile['periods']>;

export type Matrices = Record<
  string,
  { distance: Float64Array; duration?: Float64Array; durations?: Periods; cost?: Float64Array }
>;

export interface Geography extends Geometry {
  matrices?: Matrices;
}

function packLocations(locations: readonly Location[], spherical: boolean): Float64Array {
  const coordinates = new Float64Array(2 * locations.length);
  for (let i = 0; i < locations.length; i++) {
    const { x, y, lat, lon } = locations[i] as Partial<Record<'x' | 'y' | 'lat' | 'lon', number>>;
    const first = spherical ? lat : x;
    const second = spherical ? lon : y;
    if (first === undefined || second === undefined || (spherical ? (x ?? y) : (lat ?? lon)) !== undefined) {
      const like = `${spherical ? '{ lat, lon }' : '{ x, y }'} as locations[0] is`;
      const expected = i === 0 ? 'either { x, y } or { lat, lon }' : like;
      throw new InputError(`expected ${expected}, received ${show(locations[i])}`, {
        path: `locations[${i}]`,
      });
    }
    coordinates[2 * i] = first;
    coordinates[2 * i + 1] = second;
  }
  return coordinates;
}

function hasRows(matrix: Matrix): boolean {
  return typeof matrix[0] === 'object';
}

function sideOf(matrix: Matrix, path: string): number {
  const side = hasRows(matrix) ? matrix.length : Math.sqrt(matrix.length);
  if (Number.isInteger(side)) return side;
  throw new InputError(`expected a square matrix, received ${matrix.length} entries`, { path });
}

function firstBadEntry(entries: ArrayLike<unknown>): number {
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (typeof entry !== 'number' || !(entry >= 0)) return i;
  }
  return -1;
}

function requireEntries(entries: ArrayLike<unknown>, path: string): void {
  const bad = firstBadEntry(entries);
  if (bad < 0) return;
  throw new InputError(`expected a number of 0 or more, or Infinity, received ${show(entries[bad])}`, {
    path: `${path}[${bad}]`,
  });
}

function packMatrix(matrix: Matrix, side: number, path: string, borrow: boolean): Float64Array {
  if (!hasRows(matrix)) {
    requireLength(matrix, side * side, `${side} by ${side} locations`, path);
    const packed = toDoubles(matrix as Float64Array, path, borrow);
    requireEntries(packed, path);
    return packed;
  }
  requireLength(matrix, side, 'a row for each location', path);
  const rows = Array.from(matrix as unknown[], (row, i) => {
    const place = `${path}[${i}]`;
    if (!isNumbers(row))
      throw new InputError(`expected a row of numbers, received ${show(row)}`, { path: place });
    requireLength(row, side, 'one for each location', place);
    requireEntries(row, place);
    return row;
  });
  const packed = new Float64Array(side * side);
  rows.forEach((row, i) => packed.set(row, i * side));
  return packed;
}

function packPeriods(periods: readonly Period[], side: number, path: string, borrow: boolean): Periods {
  return periods.map(({ from, duration }, at) => {
    if (at > 0 && from <= periods[at - 1].from) {
      const cause = `expected a time after the ${periods[at - 1].from} of the period before, received ${from}`;
      throw new InputError(cause, { path: `${path}[${at}].from` });
    }
    return { from, duration: packMatrix(duration, side, `${path}[${at}].duration`, borrow) };
  });
}

/** Before the first period `duration` holds or, without it, that period's. */
function profileOf({ durations = [], ...profile }: Matrices[string], path: string): Profile {
  if (durations.length === 0) return profile;
  const first = { from: -Infinity, duration: profile.duration ?? durations[0].duration };
  const least = first.duration.slice();
  durations.forEach(({ duration }, at) => {
    for (let arc = 0; arc < least.length; arc++) {
      if ((duration[arc] === Infinity) !== (least[arc] === Infinity)) {
        const side = Math.sqrt(least.length);
        const cause =
          'expected an arc to be Infinity at all times of day, or at none; give a long time instead';
        throw new InputError(cause, {
          path: `${path}.durations[${at}].duration[${Math.floor(arc / side)}][${arc % side}]`,
        });
      }
      least[arc] = Math.min(least[arc], duration[arc]);
    }
  });
  return { ...profile, duration: least, periods: [first, ...durations.slice(profile.duration ? 0 : 1)] };
}

export function packGeography(problem: RoutingProblem, borrow: boolean): Geography {
  const { locations, rounding = 'none', speed = 1 } = problem;
  const spherical = (locations?.[0] as { lat?: number } | undefined)?.lat !== undefined;
  const coordinates = locations && packLocations(locations, spherical);
  let side = locations?.length;
  const packed = Object.entries(problem.matrices ?? {}).map(
    ([name, { distance, duration, durations, cost }]) => {
      const path = `matrices.${name}`;
      side ??= sideOf(distance, `${path}.distance`);
      const pair: Matrices[string] = { distance: packMatrix(distance, side, `${path}.distance`, borrow) };
      if (duration) pair.duration = packMatrix(duration, side, `${path}.duration`, borrow);
      if (durations) pair.durations = packPeriods(durations, side, `${path}.durations`, borrow);
      if (cost) pair.cost = packMatrix(cost, side, `${path}.cost`, borrow);
      return [name, pair] as const;
    },
  );
  const matrices = problem.matrices && Object.fromEntries(packed);
  return { locationCount: side ?? 0, coordinates, spherical, rounding, speed, matrices };
}

export function requireLocation(
  { locationCount }: Pick<Geography, 'locationCount'>,
  location: number,
  path: string,
): void {
  if (location < locationCount) return;
  const known =
    locationCount > 0 ? `expected 0 to ${locationCount - 1}` : 'there are no locations or matrices';
  throw new InputError(`location ${location} is out of range: ${known}`, { path });
}

export function profileNamed({ matrices = {}, coordinates }: Geography, name: string, path: string): Profile {
  if (Object.hasOwn(matrices, name)) return profileOf(matrices[name], `matrices.${name}`);
  if (name === 'default' && coordinates) return {};
  const known = [...new Set([...Object.keys(matrices), ...(coordinates ? ['default'] : [])])];
  const hint = known.length > 0 ? suggest(name, known) : 'the problem has neither locations nor matrices';
  throw new InputError(`unknown profile '${name}'; ${hint}`, { path });
}
