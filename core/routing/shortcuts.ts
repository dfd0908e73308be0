/** Lower bounds on the way between two locations through any stops, since a detour may be shorter than an arc. */
import type { Instance, Profile } from './instance.js';
import { roadsOf, type Measure, type Roads } from './travel.js';

/** The arcs that one instance may look at in all. Past that, a bound is 0, which proves nothing. */
const ARC_BUDGET = 2e7;

/** Straight lines obey the triangle inequality up to the last bits. */
const SHAVE = 1 - 1e-12;

export interface Shortcuts {
  /** Cheap for many locations that share a `from`. */
  outward: Roads;
  /** Cheap for many that share a `to`. It answers only for a `from` at which there is a visit. */
  homeward: Roads;
}

/** Dijkstra's method on a full graph. `toll` is the least that passing through each place costs. */
function shortestFrom(
  source: number,
  arc: Measure,
  places: readonly number[],
  toll: Float64Array,
): Float64Array {
  const least = new Float64Array(toll.length);
  const open = Int32Array.from(places);
  for (const place of open) least[place] = arc(source, place);
  for (let left = open.length, via = -1; left > 0;) {
    let nearest = 0;
    for (let i = 0; i < left; i++) {
      const place = open[i];
      if (via >= 0) least[place] = Math.min(least[place], least[via] + toll[via] + arc(via, place));
      if (least[place] < least[open[nearest]]) nearest = i;
    }
    via = open[nearest];
    open[nearest] = open[--left];
  }
  return least;
}

/** By profile. Nothing is computed until a bound is asked for. */
export function shortcutsOf(instance: Instance): Shortcuts[] {
  const free = new Float64Array(instance.locationCount);
  const service = new Float64Array(instance.locationCount).fill(Infinity);
  for (const visit of instance.visits)
    service[visit.location] = Math.min(service[visit.location], visit.service);
  const places = [...new Set(instance.visits.map(({ location }) => location))];
  let budget = ARC_BUDGET;

  function through(arc: Measure, toll: Float64Array): Measure {
    const bySource = new Map<number, Float64Array>();
    return (source, target) => {
      if (!bySource.has(source)) {
        if ((budget -= places.length ** 2 / 2) < 0) return 0;
        bySource.set(source, shortestFrom(source, arc, places, toll));
      }
      return bySource.get(source)![target] * SHAVE;
    };
  }

  function forProfile(profile: Profile): Shortcuts {
    const { distance, duration } = roadsOf(instance, profile);
    if (!profile.distance && (instance.rounding === 'none' || instance.rounding === 'up')) {
      const shaved =
        (arc: Measure): Measure =>
        (from, to) =>
          arc(from, to) * SHAVE;
      const direct = { distance: shaved(distance), duration: shaved(duration) };
      return { outward: direct, homeward: direct };
    }
    const reversed =
      (arc: Measure): Measure =>
      (from, to) =>
        arc(to, from);
    return {
      outward: { distance: through(distance, free), duration: through(duration, service) },
      homeward: {
        distance: reversed(through(reversed(distance), free)),
        duration: reversed(through(reversed(duration), service)),
      },
    };
  }
  return instance.profiles.map(forProfile);
}
