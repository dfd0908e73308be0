/** The best plan under the rules for fleets, by trying every assignment, order, reload, place for a break and departure. */
import type { Plan, RoutingProblem, Vehicle } from '../../index.js';
import { isUnderWay, total } from './routing-oracle.js';
import type { Case } from './routing-rules-problems.js';
import {
  changesFrom,
  compareRanks,
  courseOf,
  driverName,
  isVisit,
  keepsVehicleRelations,
  omissionsOf,
  tasksOf,
  visitsOf,
  type Course,
  type RouteStop,
  type Visit,
} from './routing-rules-route.js';
import {
  earliestTimes,
  pacesOf,
  pinsOf,
  placementsOf,
  pricesOf,
  tiesOf,
  type Pace,
  type Placement,
  type Price,
} from './routing-rules-timing.js';

function* combinations<T>(lists: readonly (readonly T[])[], chosen: T[] = []): Generator<T[]> {
  if (chosen.length === lists.length) yield chosen;
  else for (const item of lists[chosen.length]) yield* combinations(lists, [...chosen, item]);
}

/** A stop follows each reload. */
function* orders(vehicle: Vehicle, left: readonly Visit[], made: RouteStop[] = []): Generator<RouteStop[]> {
  if (left.length === 0) yield made;
  const mayReload = made.filter((stop) => !isVisit(stop)).length + 1 < (vehicle.maxTrips ?? Infinity);
  for (const visit of left) {
    if (visit.type === 'delivery' && left.some((it) => it.id === visit.id && it !== visit)) continue;
    const others = left.filter((it) => it !== visit);
    yield* orders(vehicle, others, [...made, visit]);
    for (const reload of mayReload ? (vehicle.reloads ?? []) : [])
      yield* orders(vehicle, others, [...made, { type: 'reload', ...reload }, visit]);
  }
}

/** A course, which is timed only when that is needed. */
export class Candidate {
  #timing?: { paces: Pace[]; placements: Placement[] };
  #prices?: Price[];

  constructor(
    readonly problem: RoutingProblem,
    readonly course: Course,
  ) {}

  get timing() {
    if (this.#timing) return this.#timing;
    const paces = pacesOf(this.problem, this.course);
    const placements = placementsOf(this.course).filter((it) => earliestTimes(this.course, paces, it, []));
    return (this.#timing = { paces, placements });
  }

  get isFeasible() {
    return this.timing.placements.length > 0;
  }

  get prices() {
    return (this.#prices ??= pricesOf(this.course, this.timing.paces, this.timing.placements));
  }
}

function cheapestWithBalance({ balanceCost = 0 }: RoutingProblem, prices: Price[][]): number {
  const longest = [0, ...prices.flat().map(({ duration }) => duration)];
  const costWithin = (limit: number) =>
    total(prices.map((list) => list.find(({ duration }) => duration <= limit)?.cost ?? Infinity));
  return Math.min(...longest.map((limit) => balanceCost * limit + costWithin(limit)));
}

/** What the routes cost together, with balance. It is infinite if they cannot keep their relations. */
export function costTogether(problem: RoutingProblem, routes: readonly Candidate[]): number {
  const courses = routes.map(({ course }) => course);
  const ties = tiesOf(problem, courses);
  if (ties.length === 0)
    return cheapestWithBalance(
      problem,
      routes.map(({ prices }) => prices),
    );
  const paces = routes.map(({ timing }) => timing.paces);
  const tried = new Set<string>();
  let best = Infinity;
  for (const placements of combinations(routes.map(({ timing }) => timing.placements))) {
    const pins = pinsOf(courses, paces, placements, ties);
    if (!pins || tried.has(JSON.stringify(pins))) continue;
    tried.add(JSON.stringify(pins));
    const prices = routes.map(({ course, timing }, i) =>
      pricesOf(course, paces[i], timing.placements, pins[i]),
    );
    best = Math.min(best, cheapestWithBalance(problem, prices));
  }
  return best;
}

export interface Optimum {
  /** As `checkPlan` gives it. */
  rank: number[];
  unserved: number;
  plan: Plan;
  /** Whether some valid route serves it, whatever the relations. */
  isServable: (id: string) => boolean;
}

/** With times of day it may not be the very best, since it tries only whole departures. */
export function optimumUnderRules({ problem, options }: Case): Optimum {
  const ids = tasksOf(problem).map(({ id }) => id);
  const visits = visitsOf(problem);
  const drivers = problem.vehicles.flatMap((vehicle) =>
    Array.from({ length: vehicle.count ?? 1 }, (_, copy) => ({
      vehicle,
      copy,
      name: driverName(vehicle.id, copy),
    })),
  );
  const known = new Map<string, Candidate[]>();
  const candidatesOf = (vehicle: Vehicle, served: string[]) => {
    const key = [vehicle.id, ...served].join();
    if (known.has(key)) return known.get(key)!;
    const courses = [
      ...orders(
        vehicle,
        visits.filter(({ id }) => served.includes(id)),
      ),
    ]
      .map((stops) => courseOf(problem, vehicle, stops))
      .filter((course) => typeof course !== 'string')
      .sort((a, b) => a.cost - b.cost);
    return known
      .set(
        key,
        courses.map((course) => new Candidate(problem, course)),
      )
      .get(key)!;
  };

  const assignments = [...combinations(ids.map(() => [...drivers, undefined]))].flatMap((chosen) => {
    const driverOf = new Map(chosen.flatMap((driver, i) => (driver ? [[ids[i], driver.name] as const] : [])));
    if (!keepsVehicleRelations(problem, driverOf)) return [];
    const used = drivers.filter(
      (it) => chosen.includes(it) || it.vehicle.locked || isUnderWay(problem, it.vehicle),
    );
    const { weights, unserved, prizes } = omissionsOf(problem, new Set(driverOf.keys()));
    const charges = prizes + (options.changeCost ?? 0) * changesFrom(options.start, driverOf);
    return {
      driverOf,
      used,
      unserved,
      charges,
      weights: [...weights, problem.minimizeVehicles ? used.length : 0],
    };
  });
  assignments.sort((a, b) => compareRanks(a.weights, b.weights));

  let best: Omit<Optimum, 'isServable'> | undefined;
  for (const { driverOf, used, unserved, charges, weights } of assignments) {
    if (best && compareRanks(weights, best.rank) > 0) break;
    const lists = used.map(({ vehicle, name }) =>
      candidatesOf(
        vehicle,
        ids.filter((id) => driverOf.get(id) === name),
      ),
    );
    const extend = (routes: Candidate[], least: number): void => {
      const bound = () => best?.rank.at(-1) ?? Infinity;
      if (routes.length < used.length) {
        for (const next of lists[routes.length]) {
          if (least + next.course.cost >= bound()) break;
          if (next.isFeasible && least + next.prices[0].cost < bound())
            extend([...routes, next], least + next.prices[0].cost);
        }
        return;
      }
      const cost = charges + costTogether(problem, routes);
      if (cost >= bound()) return;
      const plan = routes.map(({ course }, i) => ({
        vehicle: used[i].vehicle.id,
        copy: used[i].copy,
        stops: course.stops.map((it) =>
          isVisit(it) ? { id: it.id, type: it.type } : { type: it.type, location: it.location },
        ),
      }));
      best = { rank: [...weights, cost], unserved, plan: { routes: plan } };
    };
    extend([], charges);
  }

  const isServable = (id: string) =>
    [...combinations(ids.map((other) => (other === id ? [[id]] : [[], [other]])))].some((served) =>
      problem.vehicles.some((vehicle) =>
        candidatesOf(vehicle, served.flat()).some(({ isFeasible }) => isFeasible),
      ),
    );
  return { ...best!, isServable };
}
