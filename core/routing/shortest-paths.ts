/** Lower bounds on the way between two locations through any stops, since a detour may be shorter than an arc. */
import type { Steps } from '../run/slices.js';
import { perInstance, type Instance, type Profile } from './instance.js';
import { roadsOf, type Measure, type Roads } from './travel.js';

/** The arcs that one instance may look at in all. Past that, a bound is 0, which proves nothing. */
const ARC_BUDGET = 2e7;

/** Sums of arcs are exact but for the last bits. */
const ROUNDING_MARGIN = 1 - 1e-12;

type Bounds = Pick<Roads, 'distance' | 'duration'>;

export interface TravelBounds {
  outward: Bounds;
  /** It answers only for a `from` at which there is a visit. */
  homeward: Bounds;
}

export interface ShortestPaths extends TravelBounds {
  /** Finds the ways from these locations and to this end. Until then their bounds are 0. */
  prepare(sources: readonly (number | undefined)[], end: number | undefined): Steps;
}

/** Straight lines do, unless they are rounded down. */
export function obeysTriangle({ rounding }: Instance, profile: Profile): boolean {
  return !profile.distance && (rounding === 'none' || rounding === 'up');
}

/** Dijkstra's method on a full graph. `dwell` is the least that passing through each place costs. */
function* shortestFrom(
  source: number,
  arc: Measure,
  places: readonly number[],
  dwell: Float64Array,
): Steps<Float64Array> {
  const least = new Float64Array(dwell.length);
  const open = Int32Array.from(places);
  for (const place of open) least[place] = arc(source, place);
  for (let left = open.length, via = -1; left > 0;) {
    let nearest = 0;
    for (let i = 0; i < left; i++) {
      const place = open[i];
      if (via >= 0) least[place] = Math.min(least[place], least[via] + dwell[via] + arc(via, place));
      if (least[place] < least[open[nearest]]) nearest = i;
    }
    via = open[nearest];
    open[nearest] = open[--left];
    yield;
  }
  return least;
}

const reversed =
  (arc: Measure): Measure =>
  (from, to) =>
    arc(to, from);

/** By profile. */
export const shortestPathsOf = perInstance((instance): ShortestPaths[] => {
  const free = new Float64Array(instance.locationCount);
  const service = new Float64Array(instance.locationCount).fill(Infinity);
  const calls = [...instance.visits, ...instance.vehicles.flatMap(({ reloads }) => reloads)];
  for (const call of calls) service[call.location] = Math.min(service[call.location], call.service);
  const places = [...new Set(calls.map(({ location }) => location))];
  let budget = ARC_BUDGET;

  function through(arc: Measure, dwell: Float64Array): { bound: Measure; prepare(source?: number): Steps } {
    const bySource = new Map<number, Float64Array>();
    return {
      bound: (source, target) => (bySource.get(source)?.[target] ?? 0) * ROUNDING_MARGIN,
      *prepare(source) {
        if (source === undefined || bySource.has(source) || (budget -= places.length ** 2 / 2) < 0) return;
        bySource.set(source, yield* shortestFrom(source, arc, places, dwell));
      },
    };
  }

  return instance.profiles.map((profile): ShortestPaths => {
    const roads = roadsOf(instance, profile);
    const { distance, duration } = roads;
    const out = [through(distance, free), through(duration, service)];
    const home = [through(reversed(distance), free), through(reversed(duration), service)];
    const isDirect = obeysTriangle(instance, profile);
    return {
      outward: isDirect ? roads : { distance: out[0].bound, duration: out[1].bound },
      homeward: isDirect ? roads : { distance: reversed(home[0].bound), duration: reversed(home[1].bound) },
      *prepare(sources, end) {
        yield;
        if (isDirect) return;
        for (const ways of out) for (const source of sources) yield* ways.prepare(source);
        for (const ways of home) yield* ways.prepare(end);
      },
    };
  });
});
