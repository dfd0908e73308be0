/** The check that every plan passes: who serves what, and then each route. */
import { printable } from '../input/printable.js';
import { atOnce, type Steps } from '../run/slices.js';
import { checkVehicleRelations, timeRelations } from './check-relations.js';
import { RouteChecker } from './check-route.js';
import { isVisit, type Instance, type Itinerary } from './instance.js';
import { missedBy } from './priorities.js';
import type { Route } from './problem.js';
import type { RoutingViolation } from './violation.js';
import { atVisit, nameOfVehicle, nameOfVisit } from './names.js';

export interface PlanCheck {
  objective: number;
  routes: Route[];
  /** The tasks that are not served in full, and how many of them are required. */
  skipped: number[];
  unserved: number;
  /** How many of those are on board. */
  stranded: number;
  /** Their weight at each level of priority. */
  missed: number[];
  changes?: { stops: number; cost: number };
  /** All but those of required tasks left out: a plan without any is a valid partial plan. */
  violations: RoutingViolation[];
}

type Note = (kind: RoutingViolation['kind'], message: string, details: Partial<RoutingViolation>) => void;

function checkFleet({ vehicles }: Instance, itineraries: readonly Itinerary[], note: Note): void {
  const used = new Set<string>();
  for (const { vehicle: index, copy } of itineraries) {
    const { id, count } = vehicles[index];
    const key = `${index}:${copy}`;
    if (copy >= count || used.has(key)) {
      const fault = copy >= count ? `does not exist, as its count is ${count}` : 'has more than one route';
      note('vehicle', `${nameOfVehicle(vehicles[index], copy)} ${fault}`, { vehicle: id, copy });
    }
    used.add(key);
  }
}

function checkLocks(instance: Instance, itineraries: readonly Itinerary[], note: Note): void {
  const byVehicle = new Map(itineraries.map(({ vehicle, visits }) => [vehicle, visits]));
  instance.vehicles.forEach(({ id, locked }, index) => {
    const position = locked.findIndex((visit, i) => byVehicle.get(index)?.[i] !== visit);
    if (position < 0) return;
    const visit = instance.visits[locked[position]];
    const message = `vehicle '${id}' has ${nameOfVisit(instance, visit)} locked as its stop number ${position + 1}`;
    note('locked', message, { ...atVisit(instance, visit), vehicle: id, copy: 0 });
  });
}

/** Returns the position of each visit's itinerary, or -1. */
function checkVisits(instance: Instance, itineraries: readonly Itinerary[], note: Note): Int32Array {
  const { visits, tasks, vehicles } = instance;
  const routeOf = new Int32Array(visits.length).fill(-1);
  const noteAt = (kind: RoutingViolation['kind'], index: number, route: number, fault: string): void => {
    const { vehicle, copy } = itineraries[route];
    const details = { ...atVisit(instance, visits[index]), vehicle: vehicles[vehicle].id, copy };
    note(kind, `${nameOfVisit(instance, visits[index])} ${fault}`, details);
  };
  itineraries.forEach(({ vehicle, visits: listed }, route) => {
    for (const index of listed.filter(isVisit)) {
      const { carrier = vehicle, visits: own } = tasks[visits[index].task];
      if (routeOf[index] >= 0) noteAt('repeated', index, route, 'is made more than once');
      else if (carrier !== vehicle)
        noteAt('locked', index, route, `belongs to vehicle '${vehicles[carrier].id}'`);
      else if (index !== own[0] && routeOf[own[0]] !== route) {
        noteAt('precedence', index, route, 'does not follow its pickup on the same vehicle');
      }
      routeOf[index] = route;
    }
  });
  for (const { visits: own, carrier } of tasks) {
    if (own.length === 2 && carrier === undefined && routeOf[own[0]] >= 0 && routeOf[own[1]] < 0) {
      noteAt('precedence', own[0], routeOf[own[0]], 'is not followed by its delivery');
    }
  }
  return routeOf;
}

/** How many visits have another vehicle than in the start, and what that costs. */
function changesOf({ change }: Instance, itineraries: readonly Itinerary[]): PlanCheck['changes'] {
  if (!change) return undefined;
  let stops = 0;
  for (const { vehicle, copy, visits } of itineraries) {
    for (const visit of visits) {
      const home = change.homes.get(visit);
      if (home && (home.vehicle !== vehicle || home.copy !== copy)) stops++;
    }
  }
  return { stops, cost: stops * change.cost };
}

/** Each itinerary has a visit, or its vehicle is under way. */
export function* checkingPlan(instance: Instance, itineraries: readonly Itinerary[]): Steps<PlanCheck> {
  const check: PlanCheck = {
    objective: 0,
    routes: [],
    skipped: [],
    unserved: 0,
    stranded: 0,
    missed: [],
    changes: changesOf(instance, itineraries),
    violations: [],
  };
  const note: Note = (kind, message, details) =>
    check.violations.push({ kind, ...details, amount: 1, message: printable(message) });
  checkFleet(instance, itineraries, note);
  checkLocks(instance, itineraries, note);
  const routeOf = checkVisits(instance, itineraries, note);
  const checkers = instance.lags.length > 0 ? itineraries.map((it) => new RouteChecker(instance, it)) : [];
  const timed = timeRelations(instance, checkers);
  for (const [at, itinerary] of itineraries.entries()) {
    yield;
    const { route, violations } = (checkers.at(at) ?? new RouteChecker(instance, itinerary)).finish(
      timed.drives.get(at),
    );
    check.routes.push(route);
    check.objective += route.cost;
    for (const violation of violations) check.violations.push(violation);
  }
  check.violations = check.violations.concat(checkVehicleRelations(instance, routeOf), timed.violations);
  check.objective +=
    instance.balanceCost * check.routes.reduce((most, { duration }) => Math.max(most, duration), 0);
  instance.tasks.forEach(({ visits, prize, onBoard }, task) => {
    if (routeOf[visits[0]] >= 0 && routeOf[visits[visits.length - 1]] >= 0) return;
    check.skipped.push(task);
    if (onBoard) check.stranded++;
    if (prize === undefined) check.unserved++;
    else check.objective += prize;
  });
  check.missed = missedBy(instance, check.skipped);
  return check;
}

export function checkPlan(instance: Instance, itineraries: readonly Itinerary[]): PlanCheck {
  return atOnce(checkingPlan(instance, itineraries));
}
