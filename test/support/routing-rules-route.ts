/** What docs/reference/fleet-rules.md asks of a route and a plan, apart from the clock. It shares no code with the product. */
import type { Plan, RoutingProblem, Vehicle } from '../../index.js';
import { arc, callsOf, cargoOf, hasSkills, total, type Call } from './routing-oracle.js';

export type Visit = Call & { release?: number };
export type ReloadStop = { type: 'reload'; location: number; service?: number };
export type RouteStop = Visit | ReloadStop;

/** A route that keeps every rule but those of time. Leg `i` leads to stop `i`, and the last leg to the end. */
export interface Course {
  vehicle: Vehicle;
  stops: readonly RouteStop[];
  /** For each leg. */
  loads: number[][];
  /** For each stop: its setup, and that with its service. */
  setups: number[];
  stays: number[];
  /** The earliest departure, and then the earliest beginning of each stop. */
  releases: number[];
  rides: { pickup: number; delivery: number; limit: number }[];
  distance: number;
  /** All that does not depend on the clock. */
  cost: number;
}

export const isVisit = (stop: RouteStop): stop is Visit => stop.type !== 'reload';

export const tasksOf = ({ jobs = [], shipments = [] }: RoutingProblem) => [...jobs, ...shipments];

const goodsOn = ({ onboard = [], loaded = [] }: Vehicle) => [...onboard, ...loaded];

export const holderOf = ({ vehicles }: RoutingProblem, id: string) =>
  vehicles.find((it) => goodsOn(it).includes(id) || it.locked?.some((stop) => stop.id === id));

/** The stops from `first` up to the next reload. */
function tripFrom(stops: readonly RouteStop[], first: number): Visit[] {
  const trip: Visit[] = [];
  for (let i = first; i < stops.length && isVisit(stops[i]); i++) trip.push(stops[i] as Visit);
  return trip;
}

/** In the one dimension that these problems have. */
function loadsOf(problem: RoutingProblem, vehicle: Vehicle, stops: readonly RouteStop[]): number[] {
  const broughtFrom = (first: number) => total(tripFrom(stops, first).map((it) => it.brought?.[0] ?? 0));
  let collected = vehicle.collected?.[0] ?? 0;
  let load = (goodsOn(vehicle).length > 0 ? cargoOf(problem, vehicle, 0) : collected) + broughtFrom(0);
  const loads = [load];
  for (const [i, stop] of stops.entries()) {
    if (isVisit(stop)) {
      load += (stop.collected?.[0] ?? 0) - (stop.dropped?.[0] ?? 0);
      if (stop.type === 'job') collected += stop.collected?.[0] ?? 0;
    } else {
      load += broughtFrom(i + 1) - collected;
      collected = 0;
    }
    loads.push(load);
  }
  return loads;
}

function faultOfOrder(problem: RoutingProblem, vehicle: Vehicle, stops: readonly RouteStop[]) {
  const visits = stops.filter(isVisit);
  const position = (id: string, type: string) => visits.findIndex((it) => it.id === id && it.type === type);
  const inOrder = ({ id, type }: Visit) =>
    type === 'job' ||
    vehicle.onboard?.includes(id) ||
    (position(id, 'pickup') >= 0 && position(id, 'pickup') < position(id, 'delivery'));
  if (!visits.every(inOrder)) return 'precedence';
  if (!(vehicle.locked ?? []).every(({ id }, i) => (stops[i] as Visit | undefined)?.id === id))
    return 'locked';
  if (visits.some(({ id }) => (holderOf(problem, id) ?? vehicle) !== vehicle)) return 'locked';
  if (!visits.every((visit) => hasSkills(vehicle, visit))) return 'skills';
  if (vehicle.loaded && tripFrom(stops, 0).some(({ brought }) => brought?.some(Boolean))) return 'not-loaded';
  if (visits.length > (vehicle.maxStops ?? Infinity)) return 'max-stops';
  if (stops.length - visits.length >= (vehicle.maxTrips ?? Infinity)) return 'max-trips';
  return undefined;
}

/** The course, or the name of a rule that it breaks. */
export function courseOf(
  problem: RoutingProblem,
  vehicle: Vehicle,
  stops: readonly RouteStop[],
): Course | string {
  const fault = faultOfOrder(problem, vehicle, stops);
  if (fault) return fault;
  const loads = loadsOf(problem, vehicle, stops);
  if (Math.max(...loads) > (vehicle.capacity?.[0] ?? Infinity)) return 'capacity';
  const places = [vehicle.start, ...stops.map(({ location }) => location), vehicle.end];
  const legs = places.slice(1).map((to, i) => arc(problem, vehicle, places[i], to));
  const distance = total(legs.map((leg) => leg.distance));
  if (distance === Infinity) return 'forbidden-arc';
  if (distance > (vehicle.maxDistance ?? Infinity)) return 'max-distance';

  const own = (stop: RouteStop, field: 'setup' | 'service') =>
    (isVisit(stop) ? (stop.byVehicleType?.[vehicle.type ?? '']?.[field] ?? stop[field]) : undefined) ?? 0;
  const setups = stops.map((stop, i) => (places[i] === stop.location ? 0 : own(stop, 'setup')));
  const stays = stops.map((stop, i) =>
    isVisit(stop) ? setups[i] + own(stop, 'service') : (stop.service ?? 0),
  );
  const releaseFrom = (first: number) =>
    Math.max(...tripFrom(stops, first).map((it) => it.release ?? -Infinity));
  const rides = (problem.shipments ?? []).flatMap(({ id, maxRideTime: limit }) => {
    const [pickup, delivery] = stops.flatMap((stop, i) => (isVisit(stop) && stop.id === id ? [i] : []));
    return limit === undefined || delivery === undefined ? [] : [{ pickup, delivery, limit }];
  });
  const { fixedCost = 0, distanceCost = 1, serviceCost = 0 } = vehicle;
  return {
    ...{ vehicle, stops, setups, stays, rides, distance },
    loads: loads.map((load) => [load]),
    releases: [releaseFrom(0), ...stops.map((stop, i) => (isVisit(stop) ? -Infinity : releaseFrom(i + 1)))],
    cost:
      fixedCost +
      distanceCost * total(legs.map((leg) => leg.price)) +
      serviceCost * total(stays.filter((_, i) => isVisit(stops[i]))),
  };
}

/** What leaving out all but `served` weighs, the gravest first, and the prizes that it forfeits. */
export function omissionsOf(problem: RoutingProblem, served: ReadonlySet<string>) {
  const tasks = tasksOf(problem);
  const left = tasks.filter(({ id }) => !served.has(id));
  const required = left.filter(({ id, prize }) => prize === undefined || holderOf(problem, id));
  const priorities = required.map(({ priority = 0 }) => priority);
  const levels = [...new Set(tasks.map(({ priority = 0 }) => priority))].sort((a, b) => b - a);
  return {
    weights: [
      left.filter(({ id }) => problem.vehicles.flatMap(goodsOn).includes(id)).length,
      ...(problem.priorityRule === 'sum'
        ? [total(priorities)]
        : levels.map((level) => priorities.filter((it) => it === level).length)),
      required.length,
    ],
    unserved: required.length,
    prizes: total(left.filter((task) => !required.includes(task)).map(({ prize }) => prize!)),
  };
}

/** `driverOf` names the vehicle and copy of each id that is served. */
export function keepsVehicleRelations(
  { relations = [] }: RoutingProblem,
  driverOf: ReadonlyMap<string, string>,
) {
  return relations.every(({ type, ids }) => {
    const drivers = ids.flatMap((id) => driverOf.get(id) ?? []);
    if (type === 'same-vehicle') return new Set(drivers).size <= 1;
    return type !== 'different-vehicles' || new Set(drivers).size === drivers.length;
  });
}

export const driverName = (vehicle: string, copy = 0) => `${vehicle} ${copy}`;

/** How many stops have another vehicle than in `start`. */
export function changesFrom(start: Plan | undefined, driverOf: ReadonlyMap<string, string>): number {
  return total(
    (start?.routes ?? []).map(
      ({ vehicle, copy, stops }) =>
        stops.filter(({ id }) => driverOf.has(id!) && driverOf.get(id!) !== driverName(vehicle, copy)).length,
    ),
  );
}

/** Above zero if the first rank is the worse. Each is a list of weights, the gravest first. */
export function compareRanks(a: readonly number[], b: readonly number[]): number {
  return a.map((weight, i) => weight - b[i]).find((excess) => Math.abs(excess) > 0.01) ?? 0;
}

export const visitsOf = (problem: RoutingProblem): Visit[] => callsOf(problem);
