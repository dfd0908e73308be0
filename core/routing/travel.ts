/** The distance and the time from one location to another. No matrix is ever built from coordinates. */
import { EARTH_RADIUS, type Geometry, type Profile } from './instance.js';
import type { Rounding } from './problem.js';

export type Measure = (from: number, to: number) => number;

/** The arcs of one profile. All measures are infinite on a forbidden one. */
export interface Roads {
  distance: Measure;
  /** The least, if it depends on the time of day. */
  duration: Measure;
  /** What `distanceCost` is charged on. */
  cost: Measure;
}

const RADIANS = Math.PI / 180;

export const ROUND: Record<Rounding, (distance: number) => number> = {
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

export function roadsOf(geometry: Geometry, profile: Profile): Roads {
  const { locationCount: side, coordinates, speed } = geometry;
  const { distance: lengths, duration: times = lengths, cost: costs = lengths } = profile;
  if (!lengths || !times || !costs) {
    const round = ROUND[geometry.rounding];
    const between = geometry.spherical ? greatCircle : straightLine;
    const distance: Measure = (from, to) => round(between(coordinates!, from, to));
    return { distance, duration: (from, to) => distance(from, to) / speed, cost: distance };
  }
  const entryOf =
    (wanted: Float64Array, divisor = 1): Measure =>
    (from, to) => {
      const arc = from * side + to;
      return Math.max(lengths[arc], times[arc], costs[arc]) === Infinity ? Infinity : wanted[arc] / divisor;
    };
  const distance = entryOf(lengths);
  return {
    distance,
    duration: entryOf(times, profile.duration ? 1 : speed),
    cost: profile.cost ? entryOf(costs) : distance,
  };
}

/** A leg from a missing start, or to a missing end, costs nothing. */
export function leg(measure: Measure, from: number | undefined, to: number | undefined): number {
  return from === undefined || to === undefined ? 0 : measure(from, to);
}
