/** Holds a plan to its relations. Stops that `before` and `together` tie are made as early as all of them allow. */
import { printable } from '../input/printable.js';
import { excess, periodStartsOf, type Course, type Drive } from './course.js';
import type { Instance, Itinerary, Lag } from './instance.js';
import { figure } from './limits.js';
import { nameOfVisit } from './names.js';
import { vehicleGroupsOf } from './relations.js';
import { bestTiming, postponed, settle, soonestPlaces } from './soft-timing.js';
import type { RoutingViolation } from './violation.js';

/** Each pass settles a lag or moves on by a window. Only the time of day can need more. */
const EXTRA_PASSES = 100;

type Places = Map<number, { route: number; at: number }>;

interface Planned {
  course: Course;
  itinerary: Itinerary;
}

interface Timed {
  drives: Map<number, Drive>;
  violations: RoutingViolation[];
}

function violation(relation: number, job: string, amount: number, fault: string): RoutingViolation {
  return {
    kind: 'relation',
    relation,
    job,
    amount,
    message: printable(`${fault}, against relations[${relation}]`),
  };
}

/** `routeOf` has the position of each visit's itinerary, or -1. */
export function checkVehicleRelations(
  { relations, tasks }: Instance,
  routeOf: Int32Array,
): RoutingViolation[] {
  const groups = vehicleGroupsOf(relations);
  /** For each group, the first of its tasks that is served. */
  const leaders = new Map<number, number>();
  const reported = new Set<number>();
  const on = (task: number): number => routeOf[tasks[task].visits[0]];
  return relations.flatMap(({ type, tasks: own }, relation) => {
    const byRoute = new Map<number, number>();
    return own.flatMap((task) => {
      if (on(task) < 0) return [];
      const broken = (other: number, where: string): RoutingViolation[] => [
        violation(
          relation,
          tasks[task].id,
          1,
          `'${tasks[other].id}' and '${tasks[task].id}' are on ${where}`,
        ),
      ];
      if (type === 'same-vehicle') {
        const leader = leaders.get(groups.get(task)!) ?? task;
        leaders.set(groups.get(task)!, leader);
        if (on(leader) === on(task) || reported.has(task)) return [];
        reported.add(task);
        return broken(leader, 'different vehicles');
      }
      const other = byRoute.get(on(task));
      byRoute.set(on(task), task);
      return type === 'different-vehicles' && other !== undefined ? broken(other, 'the same vehicle') : [];
    });
  });
}

/** Times the routes that lags tie together. */
class LinkedRoutes {
  readonly places: Places = new Map();
  readonly lags: Lag[];
  /** The visits at the ends of those lags. */
  readonly related: ReadonlySet<number>;

  constructor(
    private readonly instance: Instance,
    private readonly planned: readonly Planned[],
    private readonly isHurried: boolean,
  ) {
    planned.forEach(({ itinerary }, route) =>
      itinerary.visits.forEach((visit, at) => this.places.set(visit, { route, at })),
    );
    this.lags = instance.lags.filter(({ from, to }) => this.places.has(from) && this.places.has(to));
    this.related = new Set(this.lags.flatMap(({ from, to }) => [from, to]));
  }

  /** The earliest that the lag lets its second visit begin, and when that does. */
  timesOf({ from, to, least, fromEnd }: Lag, drives: ReadonlyMap<number, Drive>): [number, number] {
    const [first, second] = [this.places.get(from)!, this.places.get(to)!];
    const work = fromEnd ? this.planned[first.route].course.steps[first.at].work : 0;
    return [
      drives.get(first.route)!.starts[first.at] + work + least,
      drives.get(second.route)!.starts[second.at],
    ];
  }

  /** Breaks that the plan does not list go where they suit the route with these holds or, in a hurry, its related stops. */
  #breakLegs(route: number, holds: Drive['holds']): readonly number[] {
    const { course, itinerary } = this.planned[route];
    if (course.vehicle.breaks.every((_, at) => course.pinned[at] !== undefined))
      return course.pinned as number[];
    const { breakLegs } = bestTiming(this.instance, course, holds);
    if (!this.isHurried) return breakLegs;
    const tied = itinerary.visits.flatMap((visit, at) => (this.related.has(visit) ? at : []));
    return soonestPlaces(course, { departure: course.departure[0], breakLegs, holds }, tied);
  }

  earliest(route: number, holds: Drive['holds']): Drive {
    const { course } = this.planned[route];
    const breakLegs = this.#breakLegs(route, holds);
    const from = (departure: number): Drive => settle(course, { departure, breakLegs, holds });
    const first = from(course.departure[0]);
    // Its driving may be too long at one time of day, and not at another.
    const later = first.fault > 0 ? periodStartsOf(course).filter((time) => time > first.departure) : [];
    return later.map(from).find(({ fault }) => fault === 0) ?? first;
  }

  /** The earliest schedules, from these on, that meet the lags too. Undefined if that puts a route at fault. */
  raise(given: ReadonlyMap<number, Drive>, lags: readonly Lag[]): Map<number, Drive> | undefined {
    const drives = new Map(given);
    const visits = new Set(lags.map(({ to }) => to)).size;
    for (let pass = 0; pass < visits + EXTRA_PASSES; pass++) {
      const raised = new Map<number, (number | undefined)[]>();
      for (const lag of lags) {
        const [least, start] = this.timesOf(lag, drives);
        if (excess(least, start) === 0) continue;
        const { route, at } = this.places.get(lag.to)!;
        const holds = raised.get(route) ?? [...(drives.get(route)!.holds ?? [])];
        holds[at] = Math.max(least, holds[at] ?? least);
        raised.set(route, holds);
      }
      if (raised.size === 0) return drives;
      for (const [route, holds] of raised) {
        const drive = this.earliest(route, holds);
        if (drive.fault > 0 && given.get(route)!.fault === 0) return undefined;
        drives.set(route, drive);
      }
    }
    return undefined;
  }

  /** The best timing of a route in which its related stops keep their times. */
  around(route: number, { departure, starts, breakLegs, holds }: Drive): Drive {
    const { course, itinerary } = this.planned[route];
    const steps = course.steps.map((step, at) =>
      this.related.has(itinerary.visits[at])
        ? { ...step, windows: [[starts[at], starts[at]] as const] }
        : step,
    );
    const fixed = { ...course, steps };
    return postponed(this.instance, fixed, settle(fixed, { departure, breakLegs, holds }), holds);
  }
}

function timeTogether(instance: Instance, planned: readonly Planned[], isHurried: boolean): Timed {
  const linked = new LinkedRoutes(instance, planned, isHurried);
  const routes = new Set([...linked.related].map((visit) => linked.places.get(visit)!.route));
  const alone = new Map([...routes].map((route) => [route, linked.earliest(route, undefined)]));
  let drives = linked.raise(alone, linked.lags);
  if (!drives) {
    // Each relation that can be met beside those before it is met.
    let met: Lag[] = [];
    drives = alone;
    for (const relation of new Set(linked.lags.map((lag) => lag.relation))) {
      const more = [...met, ...linked.lags.filter((lag) => lag.relation === relation)];
      const raised = linked.raise(drives, more);
      if (raised) [drives, met] = [raised, more];
    }
  }
  const worst = new Map<number, RoutingViolation>();
  for (const lag of linked.lags) {
    const early = excess(...linked.timesOf(lag, drives));
    if (early <= (worst.get(lag.relation)?.amount ?? 0)) continue;
    const [from, to] = [instance.visits[lag.from], instance.visits[lag.to]];
    const fault = `${nameOfVisit(instance, to)} begins ${figure(early)} too early for ${nameOfVisit(instance, from)}`;
    worst.set(lag.relation, violation(lag.relation, instance.tasks[to.task].id, early, fault));
  }
  for (const [route, drive] of drives) {
    const better = drive.fault === 0 ? linked.around(route, drive) : drive;
    if (better.fault === 0) drives.set(route, better);
  }
  return { drives, violations: [...worst.values()] };
}

function isValid({ drives, violations }: Timed): boolean {
  return violations.length === 0 && [...drives.values()].every(({ fault }) => fault === 0);
}

/** As a result lists it, with the breaks of this drive. It is the same object if they are all listed already. */
function withBreaksOf(route: Planned, drive: Drive | undefined): Planned {
  const { course, itinerary } = route;
  if (!drive?.rests.some(({ index }) => course.pinned[index] === undefined)) return route;
  const pinned = course.vehicle.breaks.map((_, at) => drive.rests.find(({ index }) => index === at)?.leg);
  return { course: { ...course, pinned }, itinerary };
}

/**
 * The drive of each route, by its position, that has a stop which another served stop is tied to. Breaks that are placed
 * here are then taken as listed, so that the plan that comes back is timed the same way again.
 */
export function timeRelations(instance: Instance, planned: readonly Planned[]): Timed {
  const cheapest = timeTogether(instance, planned, false);
  const hurried = isValid(cheapest) ? cheapest : timeTogether(instance, planned, true);
  const timed = isValid(hurried) ? hurried : cheapest;
  const listed = planned.map((route, at) => withBreaksOf(route, timed.drives.get(at)));
  if (listed.every((route, at) => route === planned[at])) return timed;
  const again = timeRelations(instance, listed);
  return isValid(again) ? again : timed;
}
