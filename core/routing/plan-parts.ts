/** What files, pictures and reports call the parts of a plan. */
import type { Id, Route, RoutingProblem, TimedStop } from './problem.js';

export interface TaskStop<I extends Id = string> {
  id: I;
  type: 'job' | 'pickup' | 'delivery';
  location: number;
}

/** Every place where a job or a shipment asks for a stop. */
export function taskStopsOf<I extends Id>({ jobs = [], shipments = [] }: RoutingProblem<I>): TaskStop<I>[] {
  return [
    ...jobs.map(({ id, location }): TaskStop<I> => ({ id, type: 'job', location })),
    ...shipments.flatMap(({ id, pickup, delivery }): TaskStop<I>[] => [
      { id, type: 'pickup', location: pickup.location },
      { id, type: 'delivery', location: delivery.location },
    ]),
  ];
}

/** It also serves for a problem that has not been validated. */
export function stopCountOf({ jobs, shipments }: RoutingProblem): number {
  return (jobs?.length || 0) + 2 * (shipments?.length || 0);
}

/** Unlike a start, an end, a break or a reload. */
export function isTaskStop({ type }: TimedStop<Id>): boolean {
  return type === 'job' || type === 'pickup' || type === 'delivery';
}

/** A shipment's two stops share an id, so a sign tells its pickup from its delivery. */
export function stopLabel({ id, type }: Pick<TimedStop<Id>, 'id' | 'type'>): string {
  return `${type === 'pickup' ? '+' : type === 'delivery' ? '-' : ''}${id}`;
}

/** A route's stops without its breaks, cut at each reload, which ends one trip and begins the next. */
export function tripsOf<I extends Id>({ stops }: Route<I>): TimedStop<I>[][] {
  const trips: TimedStop<I>[][] = [[]];
  for (const stop of stops) {
    if (stop.type !== 'break') trips[trips.length - 1].push(stop);
    if (stop.type === 'reload') trips.push([stop]);
  }
  return trips;
}

export interface Urgency {
  priority?: number;
  release?: number;
}

/** Looks up the priority and the release of a job or a shipment. Each is absent if it has none. */
export function urgencyLookup({ jobs = [], shipments = [] }: RoutingProblem<Id>): (id?: Id) => Urgency {
  const byId = new Map<string, Urgency>();
  const tasks: (Urgency & { id: Id })[] = [...jobs, ...shipments];
  for (const { id, priority, release } of tasks) {
    if (priority || release !== undefined)
      byId.set(String(id), { ...(priority ? { priority } : {}), ...(release !== undefined && { release }) });
  }
  return (id) => byId.get(String(id)) ?? {};
}

/** Looks up where a job or a shipment begins, if it is served. */
export function beginningLookup<I extends Id>(
  routes: readonly Route<I>[],
): (id: Id) => { route: Route<I>; stop: TimedStop<I> } | undefined {
  const byId = new Map<string, { route: Route<I>; stop: TimedStop<I> }>();
  for (const route of routes) {
    for (const stop of route.stops.filter(isTaskStop).reverse()) byId.set(String(stop.id), { route, stop });
  }
  return (id) => byId.get(String(id));
}

export function vehicleLabels({ vehicles }: RoutingProblem<Id>): (route: Route<Id>) => string {
  const several = new Set(vehicles.filter(({ count = 1 }) => count > 1).map(({ id }) => String(id)));
  return ({ vehicle, copy }) =>
    several.has(String(vehicle)) ? `${vehicle} (copy ${copy})` : String(vehicle);
}
