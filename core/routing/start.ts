/** Fits an earlier plan to a problem whose jobs and vehicles may have changed. */
import { InputError } from '../input/errors.js';
import { isVisit, type Instance, type Itinerary } from './instance.js';
import { lockedItineraries, lockedVisits, readPlan, withWaysHome } from './plan.js';
import type { Plan, RoutingProblem } from './problem.js';
import { hasSoftTiming } from './soft-timing.js';
import { unfinishedPart } from './unfinished.js';
import { nameOfVehicle, nameOfVisit } from './names.js';

const DROPPED = {
  vehicle: 'route(s) of vehicles that the problem lacks',
  stop: 'stop(s) that the problem lacks',
  repeated: 'repeated stop(s)',
  taken: 'stop(s) that now belong to another vehicle',
  half: 'stop(s) of shipments that are not picked up and then delivered on one route',
};

type Drop = (cause: keyof typeof DROPPED, example: string) => void;

function withinFleet({ vehicles }: Instance, listed: readonly Itinerary[], drop: Drop): Itinerary[] {
  const used = new Set<string>();
  return listed.filter(({ vehicle, copy }) => {
    const exists = copy < vehicles[vehicle].count && !used.has(`${vehicle}:${copy}`);
    if (!exists) drop('vehicle', `there is no further ${nameOfVehicle(vehicles[vehicle], copy)}`);
    used.add(`${vehicle}:${copy}`);
    return exists;
  });
}

function cleaned(instance: Instance, listed: readonly Itinerary[], drop: Drop): Itinerary[] {
  const { vehicles, visits, tasks } = instance;
  const locked = lockedVisits(instance);
  const placed = new Set<number>();
  const dropVisit = (cause: keyof typeof DROPPED, visit: number): false => {
    drop(cause, nameOfVisit(instance, visits[visit]));
    return false;
  };
  const itineraries = listed.map(({ vehicle, copy, visits: given, pinned }) => {
    const positions = new Map<number, number>();
    given.forEach((visit, position) => positions.set(visit, positions.get(visit) ?? position));
    const kept = given.filter((visit) => {
      if (!isVisit(visit)) return true;
      const { carrier, visits: own } = tasks[visits[visit].task];
      if ((carrier ?? vehicle) !== vehicle) return dropVisit('taken', visit);
      if (placed.has(visit)) return dropVisit('repeated', visit);
      const paired = own.length === 2 && carrier === undefined;
      if (paired && !((positions.get(own[0]) ?? Infinity) < (positions.get(own[1]) ?? -1))) {
        return dropVisit('half', visit);
      }
      placed.add(visit);
      return !locked.has(visit);
    });
    const route = [...vehicles[vehicle].locked, ...kept];
    // Breaks are placed afresh, unless the route is as it was and the check might not find their places again.
    const isIntact = route.length === given.length && route.every((visit, at) => visit === given[at]);
    return { vehicle, copy, visits: route, ...(isIntact && hasSoftTiming(instance) && { pinned }) };
  });
  const used = new Set(listed.map(({ vehicle }) => vehicle));
  const missing = lockedItineraries(instance).filter(({ vehicle }) => !used.has(vehicle));
  return withWaysHome(
    instance,
    [...itineraries, ...missing].filter((itinerary) => itinerary.visits.some(isVisit)),
  );
}

/** The start that the vehicles' `initialStops` make, if any has them. */
export function initialPlanOf({ vehicles }: RoutingProblem): Plan | undefined {
  const routes = vehicles.flatMap(({ id, initialStops }) =>
    initialStops?.length ? [{ vehicle: id, stops: initialStops }] : [],
  );
  return routes.length > 0 ? { routes } : undefined;
}

/** What it costs to take the start's visits from their vehicles. */
export function changeFrom(start: readonly Itinerary[], cost: number): Instance['change'] {
  const homes = start.flatMap((itinerary) =>
    itinerary.visits.filter(isVisit).map((visit) => [visit, itinerary] as const),
  );
  return { cost, homes: new Map(homes) };
}

/**
 * A start is only a hint: what does not fit is dropped, with one warning for each cause. What is left has
 * each visit at most once, whole shipments, and the locked visits first, but its routes may break their limits.
 */
export function readStart(
  instance: Instance,
  start: unknown,
  warn: (message: string) => void,
): Itinerary[] | undefined {
  if (start === undefined) return undefined;
  const dropped = new Map<keyof typeof DROPPED, { count: number; example: string }>();
  const drop: Drop = (cause, example) => {
    if (!dropped.has(cause)) dropped.set(cause, { count: 0, example });
    dropped.get(cause)!.count++;
  };
  try {
    const listed = readPlan(
      instance,
      unfinishedPart(instance, start),
      (what, error) => (what === 'vehicle' || what === 'stop') && drop(what, error.reason),
    );
    const itineraries = cleaned(instance, withinFleet(instance, listed.itineraries, drop), drop);
    for (const [cause, { count, example }] of dropped) {
      warn(`the start lost ${count} ${DROPPED[cause]}; the first: ${example}`);
    }
    return itineraries;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(`the start was dropped: ${error.message}`);
    return undefined;
  }
}
