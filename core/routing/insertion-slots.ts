/** The routes that could take another job, and the places between their listed stops. */
import type { Instance, Itinerary } from './instance.js';
import { indicesOf, routesOf, type ListedRoute } from './plan.js';

export interface Slot {
  /** Among the stops that the plan lists. */
  position: number;
  /** How many visits and reloads come before it, and how many listed breaks. */
  at: number;
  breaks: number;
  /** How many of the former are visits. */
  visits: number;
  /** The id of the last job or shipment before it. */
  after?: string;
}

export interface Host {
  itinerary: Itinerary;
  /** Its position among the plan's itineraries, or their number if it is a new one. */
  route: number;
  slots: Slot[];
}

/** The visits and reloads that go into one slot. */
export interface Addition {
  slot: Slot;
  visits: readonly number[];
}

function slotsOf(instance: Instance, stops: ListedRoute['stops']): Slot[] {
  const { tasks } = indicesOf(instance);
  const slots: Slot[] = [];
  let [at, breaks, visits, after] = [0, 0, 0, undefined as string | undefined];
  stops.forEach(({ id, type }, position) => {
    if (type === 'start' || type === 'end') return;
    slots.push({ position, at, breaks, visits, after });
    const task = type === 'break' || type === 'reload' ? undefined : tasks.get(id);
    if (task !== undefined) [after, visits] = [instance.tasks[task].id, visits + 1];
    if (task !== undefined || type === 'reload') at++;
    else breaks++;
  });
  slots.push({ position: stops.findLastIndex(({ type }) => type !== 'end') + 1, at, breaks, visits, after });
  return slots;
}

/** Each of the itineraries that were read from the plan, and one unused copy of each vehicle that has one. */
export function hostsOf(instance: Instance, plan: unknown, itineraries: readonly Itinerary[]): Host[] {
  const { vehicles } = instance;
  const listed = routesOf(plan)
    .map(({ vehicle, stops }) => ({
      vehicle: indicesOf(instance).vehicles.get(vehicle)!,
      slots: slotsOf(instance, stops),
    }))
    .filter(({ vehicle, slots }) => slots.at(-1)!.visits > 0 || vehicles[vehicle].underWay);
  const hosts = itineraries.map((itinerary, route) => ({
    itinerary,
    route,
    slots: listed.at(route)?.slots ?? slotsOf(instance, []),
  }));
  const used = vehicles.map(() => new Set<number>());
  for (const { vehicle, copy } of itineraries) used[vehicle].add(copy);
  vehicles.forEach(({ count }, vehicle) => {
    let copy = 0;
    while (used[vehicle].has(copy)) copy++;
    if (copy < count)
      hosts.push({
        itinerary: { vehicle, copy, visits: [] },
        route: itineraries.length,
        slots: slotsOf(instance, []),
      });
  });
  return hosts;
}

/** The additions are in order. Listed breaks stay between the same stops. */
export function withAdditions(itinerary: Itinerary, additions: readonly Addition[]): Itinerary {
  const visits = additions.reduceRight<readonly number[]>(
    (list, it) => list.toSpliced(it.slot.at, 0, ...it.visits),
    itinerary.visits,
  );
  let listed = 0;
  const pinned = itinerary.pinned?.map((leg) => {
    if (leg === undefined) return undefined;
    const before = listed++;
    return additions.reduce((sum, it) => sum + (it.slot.breaks <= before ? it.visits.length : 0), leg);
  });
  return { ...itinerary, visits, pinned };
}
