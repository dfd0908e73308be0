/** Shortens long routes with moves of their own, where the order of stops decides only the distance. */
import { partOf, type Trip } from './part.js';
import type { Search } from './search.js';
import type { Path } from './session.js';

/** Strings are removed and put back well enough in a shorter route. */
const LONG = 150;
/** A route is cut into stretches for several threads only if each has about this many stops. */
const STRETCH = 500;

/** A path, and where in its trip its first stop is. */
interface Stretch extends Path {
  trip: number;
  from: number;
}

export function hasLongRoutes({ survey, best, layout }: Search): boolean {
  const stops = best.trips.reduce((sum, { stops: { length } }) => sum + (length >= LONG ? length : 0), 0);
  return survey.orderIsFree && stops >= layout.size / 2;
}

function stretchesOf(
  { layout, random }: Search,
  { type, stops }: Trip,
  trip: number,
  most: number,
): Stretch[] {
  const whole = Int32Array.from([-1, ...stops, -1]);
  const first = layout.types[type].locked.length;
  const length = whole.length - 1 - first;
  const count = Math.max(1, Math.min(most, Math.floor(length / STRETCH)));
  const shift = (random.fraction() - 0.5) * 1.6;
  const cutAt = (k: number): number =>
    first + Math.round((length * (k % count === 0 ? k : k + shift)) / count);
  return Array.from({ length: count }, (_, k) => ({
    type,
    trip,
    from: cutAt(k) - 1,
    stops: whole.slice(cutAt(k), cutAt(k + 1) + 1),
  }));
}

/** The first pass over a route is a descent on the whole of it. */
export async function polish(search: Search, until: number): Promise<void> {
  const { layout, clock, random } = search;
  const { session, breadth: threads } = search.engines.cpu;
  const settled = new Set<Trip>();
  for (let turn = 0; search.isBefore(until); turn += threads) {
    await search.takeNews();
    const trips = [...search.best.trips];
    const long = [...trips.keys()].filter((trip) => trips[trip].stops.length >= LONG);
    if (long.length === 0) return;
    const chosen = long.slice(0, threads).map((_, k) => long[(turn + k) % long.length]);
    const isSettled = chosen.every((trip) => settled.has(trips[trip]));
    const most = isSettled && random.fraction() > 0.2 ? Math.floor(threads / chosen.length) : 1;
    const stretches = chosen.flatMap((trip) => stretchesOf(search, trips[trip], trip, most));
    const { absent } = search.best;
    const [{ paths, kicks }] = await Promise.all([
      session.shorten(stretches, clock.batch(until, stretches.length), random.seed(), isSettled),
      search.publish(),
    ]);
    clock.trials += Math.max(1, kicks);
    stretches.forEach(({ trip, from, type }, k) => {
      const stops = trips[trip].stops.slice();
      stops.set(paths[k].stops.subarray(1, -1), from + 1);
      settled.delete(trips[trip]);
      trips[trip] = {
        type,
        stops,
        cost: trips[trip].cost - paths[k].gain * layout.types[type].like.distanceCost,
      };
      settled.add(trips[trip]);
    });
    // A route of equal length is kept too, since the next kick may gain from there.
    search.best = partOf(layout, trips, absent);
  }
}
