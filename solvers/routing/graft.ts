/** Recombines two plans. */
import type { Layout } from './layout.js';
import { beats, partOf, planWith, spareOf, tasksOn, type Part, type Trip } from './part.js';

/** The smallest groups of trips, from either plan, such that no stop is in two groups. */
function groupsOf(layout: Layout, host: Part, donor: Part): [Trip[], Trip[]][] {
  const trips = [...host.trips, ...donor.trips];
  const parent = Int32Array.from(trips.keys());
  const rootOf = (trip: number): number => {
    while (parent[trip] !== trip) trip = parent[trip] = parent[parent[trip]];
    return trip;
  };
  const firstSeenIn = new Int32Array(layout.size).fill(-1);
  trips.forEach(({ stops }, trip) => {
    for (let i = 0; i < stops.length; i++) {
      if (firstSeenIn[stops[i]] < 0) firstSeenIn[stops[i]] = trip;
      else parent[rootOf(firstSeenIn[stops[i]])] = rootOf(trip);
    }
  });
  const groups = new Map<number, [Trip[], Trip[]]>();
  trips.forEach((trip, number) => {
    const root = rootOf(number);
    if (!groups.has(root)) groups.set(root, [[], []]);
    groups.get(root)![number < host.trips.length ? 0 : 1].push(trip);
  });
  return [...groups.values()];
}

/** Takes the donor's trips wherever they serve the same stops better than the host's, and the fleet allows. */
export function graft(layout: Layout, host: Part, donor: Part): Part {
  const [hostLacks, donorLacks] = [host, donor].map(({ absent }) => new Set(absent));
  const missed = (lacks: Set<number>, others: Trip[]): number[] =>
    lacks.size > 0 ? tasksOn(layout, others).filter((task) => lacks.has(task)) : [];
  let spare = spareOf(layout, host);
  let changed = false;
  const trips = groupsOf(layout, host, donor).flatMap(([own, other]) => {
    const offered = partOf(layout, other, missed(donorLacks, own));
    if (!beats(offered, partOf(layout, own, missed(hostLacks, other)))) return own;
    const left = spare.slice();
    for (const { type } of own) left[type]++;
    if (other.some(({ type }) => --left[type] < 0)) return own;
    spare = left;
    changed = true;
    // A copy, or each grafted trip would keep the whole of its batch's array alive.
    return other.map((trip) => ({ ...trip, stops: trip.stops.slice() }));
  });
  return changed ? planWith(layout, trips) : host;
}
