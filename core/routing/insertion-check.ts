/** What a plan's objective gains when one of its routes changes, by the full check of the routes that this can affect. */
import type { PlanCheck } from './check.js';
import { checkVehicleRelations, timeRelations } from './check-relations.js';
import { RouteChecker } from './check-route.js';
import { withAdditions, type Addition, type Host } from './insertion-slots.js';
import { isVisit, type Instance, type Itinerary } from './instance.js';
import { isTaskStop } from './plan-parts.js';
import type { Route } from './problem.js';

/** The growth of the routes' costs and of the balance, and when each new visit begins on the user's clock. */
export interface Outcome {
  extraCost: number;
  starts: number[];
}

/** A plan that is to take the `missing` visits of one task. */
export class Baseline {
  /** The position of each visit's itinerary, or -1. */
  readonly routeOf: Int32Array;
  /** The routes' positions, the longest first. */
  readonly byDuration: number[];
  /** The routes that break a rule as they are. */
  readonly faulty: Set<string>;
  readonly #relationFaults: number;

  constructor(
    readonly instance: Instance,
    readonly itineraries: readonly Itinerary[],
    readonly check: PlanCheck,
    readonly missing: readonly number[],
  ) {
    const { routes, violations } = check;
    this.routeOf = new Int32Array(instance.visits.length).fill(-1);
    itineraries.forEach(({ visits }, route) => {
      for (const visit of visits) if (isVisit(visit)) this.routeOf[visit] = route;
    });
    this.byDuration = [...routes.keys()].sort((a, b) => routes[b].duration - routes[a].duration);
    this.faulty = new Set(violations.map(({ vehicle, copy }) => `${copy}:${vehicle}`));
    this.#relationFaults = checkVehicleRelations(instance, this.routeOf).length;
  }

  #routeOfWith(route: number): Int32Array {
    const routeOf = this.routeOf.slice();
    for (const visit of this.missing) routeOf[visit] = route;
    return routeOf;
  }

  /** Whether `same-vehicle` and `different-vehicles` let the task go there. */
  admits(route: number): boolean {
    const { instance } = this;
    return (
      instance.relations.length === 0 ||
      checkVehicleRelations(instance, this.#routeOfWith(route)).length <= this.#relationFaults
    );
  }

  /** The routes that timed relations would tie to this one, itself included, in order. None if they do not bind it. */
  tiedTo(route: number): number[] {
    if (this.instance.lags.length === 0) return [];
    const routeOf = this.#routeOfWith(route);
    const lags = this.instance.lags.filter(({ from, to }) => routeOf[from] >= 0 && routeOf[to] >= 0);
    const tied = new Set<number>();
    const isTied = (it: number): boolean => it === route || tied.has(it);
    for (let size = -1; size < tied.size;) {
      size = tied.size;
      for (const { from, to } of lags)
        if (isTied(routeOf[from]) || isTied(routeOf[to])) tied.add(routeOf[from]).add(routeOf[to]);
    }
    return [...tied].sort((a, b) => a - b);
  }
}

export class HostCheck {
  /** Whether timed relations bind the route. */
  readonly isTied: boolean;
  readonly #affected: number[];
  readonly #cost: number;
  readonly #longest: number;
  readonly #longestOther: number;

  constructor(
    private readonly baseline: Baseline,
    private readonly host: Host,
  ) {
    const { check, byDuration } = baseline;
    const routeAt = (route = Infinity): Route | undefined => check.routes.at(route);
    const tied = baseline.tiedTo(host.route);
    this.isTied = tied.length > 0;
    this.#affected = this.isTied ? tied : [host.route];
    this.#cost = this.#affected.reduce((sum, route) => sum + (routeAt(route)?.cost ?? 0), 0);
    this.#longest = routeAt(byDuration.at(0))?.duration ?? 0;
    this.#longestOther = routeAt(byDuration.find((route) => !this.#affected.includes(route)))?.duration ?? 0;
  }

  /** From the new total cost of the affected routes, and the longest of their durations. */
  extraCost(cost: number, duration: number): number {
    const longer = Math.max(duration, this.#longestOther) - this.#longest;
    return cost - this.#cost + this.baseline.instance.balanceCost * longer;
  }

  /** Undefined if any affected route would break a rule. */
  outcomeOf(additions: readonly Addition[]): Outcome | undefined {
    const [{ instance, itineraries, missing }, { host }] = [this.baseline, this];
    const changed = withAdditions(host.itinerary, additions);
    const checkers = this.#affected.map(
      (route) => new RouteChecker(instance, route === host.route ? changed : itineraries[route]),
    );
    const timed = this.isTied ? timeRelations(instance, checkers) : undefined;
    if (timed?.violations.length) return undefined;
    const checks = checkers.map((checker, at) => checker.finish(timed?.drives.get(at)));
    if (checks.some(({ violations }) => violations.length > 0)) return undefined;
    const routes = checks.map(({ route }) => route);
    const stops = routes[this.#affected.indexOf(host.route)].stops.filter(isTaskStop);
    const visits = changed.visits.filter(isVisit);
    return {
      extraCost: this.extraCost(
        routes.reduce((sum, { cost }) => sum + cost, 0),
        Math.max(...routes.map(({ duration }) => duration)),
      ),
      starts: missing.map((visit) => stops[visits.indexOf(visit)].start),
    };
  }
}
