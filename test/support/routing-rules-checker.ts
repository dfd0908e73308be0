/** Holds a result's own times, loads and costs to the rules for fleets. It shares no code with the product. */
import type { RoutingProblem, RoutingResult } from '../../index.js';
import { isUnderWay, total } from './routing-oracle.js';
import type { Case } from './routing-rules-problems.js';
import {
  changesFrom,
  courseOf,
  driverName,
  isVisit,
  keepsVehicleRelations,
  omissionsOf,
  tasksOf,
  visitsOf,
  type Course,
  type RouteStop,
} from './routing-rules-route.js';
import {
  arrivalAfter,
  breaksInOrder,
  closeOf,
  latenessOf,
  pacesOf,
  priceOf,
  shareDriven,
  SLACK,
  tiesOf,
  windowsOf,
} from './routing-rules-timing.js';

type Route = RoutingResult['routes'][number];
export type TimedPlan = Pick<RoutingResult, 'routes' | 'objective' | 'unassigned' | 'changes'>;

class Fault extends Error {}

function demand(holds: unknown, what: string): asserts holds {
  if (!holds) throw new Fault(what);
}

const demandEqual = (given: number, right: number, what: string) =>
  demand(Math.abs(given - right) <= 10 * SLACK, `${what} is ${given}, not ${right}`);

const isWithin = (time: number, windows?: readonly (readonly number[])[]) =>
  windows?.some(([open, close]) => time >= open - SLACK && time <= close + SLACK) ?? true;

function courseFrom(problem: RoutingProblem, route: Route): Course {
  const vehicle = problem.vehicles.find(({ id }) => id === route.vehicle)!;
  demand(route.copy < (vehicle.count ?? 1), 'a copy beyond the count');
  const stops = route.stops.flatMap(({ type, id, location }): RouteStop[] => {
    if (type === 'start' || type === 'end' || type === 'break') return [];
    const stop =
      type === 'reload'
        ? vehicle.reloads?.map((it) => ({ ...it, type })).find((it) => it.location === location)
        : visitsOf(problem).find((it) => it.id === id && it.type === type && it.location === location);
    demand(stop, `an unknown ${type}`);
    return [stop];
  });
  const course = courseOf(problem, vehicle, stops);
  if (typeof course === 'string') throw new Fault(course);
  return course;
}

/** The departure, the beginning of each stop, and the end, once each leg is shown to be drivable. */
function timesFrom(problem: RoutingProblem, course: Course, route: Route): number[] {
  const { vehicle, stops, loads, stays, setups } = course;
  const paces = pacesOf(problem, course);
  const [first] = route.stops;
  const times = [first.type === 'start' ? first.start : first.arrival];
  let [free, driven, hasRested] = [times[0], 0, false];
  for (const { type, id, arrival, start, load, setup = 0, along } of route.stops) {
    const leg = times.length - 1;
    const name = `${type} ${id ?? ''}`;
    demand(start >= arrival - SLACK && arrival >= free - SLACK, `the clock runs back at ${name}`);
    if (type === 'start' || type === 'break') demandEqual(load[0] ?? 0, loads[leg][0], `the load at ${name}`);
    if (type === 'start') continue;
    if (type === 'break') {
      const rest = vehicle.breaks!.find((it) => it.id === id)!;
      demand(isWithin(start, windowsOf(rest)), `${name} is outside its windows`);
      demand(loads[leg][0] <= (rest.maxLoad?.[0] ?? Infinity), `too much is on board at ${name}`);
      driven += shareDriven(paces[leg], free, arrival + SLACK);
      demand((along ?? 0) <= driven + SLACK, `${name} is further along than it can be`);
      driven = Math.min(1, along ?? driven);
      [free, hasRested] = [start + rest.duration, true];
      continue;
    }
    const earliest = arrivalAfter(paces[leg], free, 1 - driven);
    demand(arrival >= earliest - 10 * SLACK, `${name} is reached too soon`);
    if (!hasRested) demandEqual(arrival, earliest, `the arrival at ${name}`);
    times.push(start);
    if (type === 'end') return times;
    const stop = stops[leg];
    demand(!isVisit(stop) || isWithin(start, stop.windows), `${name} is outside its windows`);
    demandEqual(load[0] ?? 0, loads[leg + 1][0], `the load at ${name}`);
    demandEqual(setup, setups[leg], `the setup at ${name}`);
    [free, driven, hasRested] = [start + stays[leg], 0, false];
  }
  demand(vehicle.end === undefined, 'the route has no end');
  return [...times, free];
}

function checkBreaks({ vehicle }: Course, route: Route, times: number[]): void {
  const taken = route.stops.filter(({ type }) => type === 'break').map(({ id }) => id);
  const breaks = breaksInOrder(vehicle);
  const isExcused = (first: number) =>
    breaks.every((rest, i) => {
      if (i >= first && i < first + taken.length) return rest.id === taken[i - first];
      return (
        rest.onlyIfWorking &&
        (i < first ? times[0] >= closeOf(rest) - SLACK : times.at(-1)! <= rest.window[0] + SLACK)
      );
    });
  const firsts = Array.from({ length: breaks.length - taken.length + 1 }, (_, first) => first);
  demand(firsts.some(isExcused), 'a break is missing or out of order');
}

function checkTimes(course: Course, route: Route, times: number[]): void {
  const { shift = [0, Infinity], departure = times[0], maxDuration = Infinity } = course.vehicle;
  demand(isWithin(times[0], [shift]) && isWithin(times.at(-1)!, [shift]), 'shift');
  demandEqual(times[0], departure, 'the departure');
  demand(
    course.releases.every((release, i) => times[i] >= release - SLACK),
    'release',
  );
  for (const { pickup, delivery, limit } of course.rides)
    demand(times[delivery + 1] - times[pickup + 1] - course.stays[pickup] <= limit + SLACK, 'max-ride-time');
  const made = route.stops.filter(({ type }) => !/start|break|end/.test(type));
  latenessOf(course, times).forEach((late, i) => demandEqual(made[i].late ?? 0, late, 'lateness'));
  const { cost, duration } = priceOf(course, times);
  demand(duration <= maxDuration + SLACK, 'max-duration');
  demandEqual(route.duration, duration, 'a duration');
  demandEqual(route.distance, course.distance, 'a distance');
  demandEqual(route.cost, cost, "a route's cost");
}

function rankOf({ problem, options }: Case, plan: TimedPlan) {
  const { routes } = plan;
  const courses = routes.map((route) => courseFrom(problem, route));
  const times = routes.map((route, i) => timesFrom(problem, courses[i], route));
  routes.forEach((route, i) => checkBreaks(courses[i], route, times[i]));
  routes.forEach((route, i) => checkTimes(courses[i], route, times[i]));

  const names = routes.map(({ vehicle, copy }) => driverName(vehicle, copy));
  const made = courses.flatMap(({ stops }, i) =>
    stops.filter(isVisit).map((it) => ({ ...it, driver: names[i] })),
  );
  demand(new Set(names).size === names.length, 'a vehicle is used twice');
  demand(new Set(made.map(({ id, type }) => id + type)).size === made.length, 'a stop is repeated');
  for (const vehicle of problem.vehicles.filter((it) => it.locked || isUnderWay(problem, it)))
    demand(names.includes(driverName(vehicle.id)), `${vehicle.id} has no route`);
  const driverOf = new Map(made.map(({ id, driver }) => [id, driver]));
  demand(keepsVehicleRelations(problem, driverOf), 'a relation between vehicles');
  for (const { earlier, later, lag } of tiesOf(problem, courses))
    demand(times[later[0]][later[1]] >= times[earlier[0]][earlier[1]] + lag - SLACK, 'a timed relation');

  const left = tasksOf(problem).filter(({ id }) => !driverOf.has(id));
  const listed = (tasks: readonly { id: string }[]) =>
    tasks
      .map(({ id }) => id)
      .sort()
      .join();
  demand(listed(left) === listed(plan.unassigned), 'the list of what is unassigned');
  const { weights, unserved, prizes } = omissionsOf(problem, new Set(driverOf.keys()));
  const balance = (problem.balanceCost ?? 0) * Math.max(0, ...routes.map(({ duration }) => duration));
  demandEqual(plan.objective, total(routes.map(({ cost }) => cost)) + prizes + balance, 'the objective');
  const changes = changesFrom(options.start, driverOf);
  const charge = changes * (options.changeCost ?? 0);
  if (plan.changes) {
    demandEqual(plan.changes.stops, changes, 'the number of changes');
    demandEqual(plan.changes.cost, charge, 'the cost of changes');
  }
  const rank = [...weights, problem.minimizeVehicles ? routes.length : 0, plan.objective + charge];
  return { rank, unserved, courses };
}

/** The plan's rank, for `compareRanks`, or its first fault. */
export function checkPlan(given: Case, plan: TimedPlan): ReturnType<typeof rankOf> | string {
  try {
    return rankOf(given, plan);
  } catch (error) {
    if (error instanceof Fault) return error.message;
    throw error;
  }
}
