/** The distance and the time from one location to another. No matrix is ever built from coordinates. */
import { EARTH_RADIUS, type Instance, type Profile } from './instance.js';
import type { Rounding } from './problem.js';

export type Measure = (from: number, to: number) => number;

/** The arcs of one profile. Both measures are infinite on a forbidden one. */
export interface Roads {
  distance: Measure;
  duration: Measure;
}

type Ground = Pick<Instance, 'locationCount' | 'coordinates' | 'spherical' | 'rounding' | 'speed'>;

const RADIANS = Math.PI / 180;

const ROUND: Record<Rounding, (distance: number) => number> = {
  none: (distance) => distance,
  nearest: (distance) => Math.floor(distance + 0.5),
  up: Math.ceil,
  'one-decimal': (distance) => Math.floor(distance * 10) / 10,
};

function straightLine(points: Float64Array, from: number, to: number): number {
  const dx = points[2 * from] - points[2 * to];
  const dy = points[2 * from + 1] - points[2 * to + 1];
  return Math.sqrt(dx * dx + dy * dy);
}

function greatCircle(points: Float64Array, from: number, to: number): number {
  const fromLat = points[2 * from] * RADIANS;
  const toLat = points[2 * to] * RADIANS;
  const north = Math.sin((toLat - fromLat) / 2);
  const east = Math.sin((points[2 * to + 1] * RADIANS - points[2 * from + 1] * RADIANS) / 2);
  const haversine = north * north + Math.cos(fromLat) * Math.cos(toLat) * east * east;
  return 2 * EARTH_RADIUS * Math.asin(Math.min(1, Math.sqrt(haversine)));
}

export function roadsOf(ground: Ground, { distance: lengths, duration: times }: Profile): Roads {
  const { locationCount: side, coordinates, speed } = ground;
  if (lengths && times) {
    const unless =
      (wanted: Float64Array, other: Float64Array): Measure =>
      (from, to) =>
        other[from * side + to] === Infinity ? Infinity : wanted[from * side + to];
    return { distance: unless(lengths, times), duration: unless(times, lengths) };
  }
  const round = ROUND[ground.rounding];
  const between = ground.spherical ? greatCircle : straightLine;
  const distance: Measure = lengths
    ? (from, to) => lengths[from * side + to]
    : (from, to) => round(between(coordinates!, from, to));
  return { distance, duration: (from, to) => distance(from, to) / speed };
}

/** A leg from a missing start, or to a missing end, costs nothing. */
export function leg(measure: Measure, from: number | undefined, to: number | undefined): number {
  return from === undefined || to === undefined ? 0 : measure(from, to);
}
