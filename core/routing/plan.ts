/** Between plans, which name things, and itineraries, which index them. */
import { InputError } from '../input/errors.js';
import { printable } from '../input/printable.js';
import { show } from '../input/schema.js';
import {
  callsOf,
  isVisit,
  perInstance,
  type FleetVehicle,
  type Instance,
  type Itinerary,
} from './instance.js';
import type { Id, Plan } from './problem.js';
import type { RoutingViolation } from './violation.js';
import { nameOfVehicle } from './names.js';

export type ListedRoute = Plan['routes'][number];
type ListedStop = ListedRoute['stops'][number];

/** One of a vehicle's breaks, and how many visits come before it. */
type ListedBreak = { index: number; legIndex: number };

/** Is called for a name that the problem lacks. If it returns, what was named is left out. */
export type OnUnknown = (what: 'vehicle' | 'stop' | 'break' | 'reload', error: InputError) => void;

const STOP_TYPES = new Set<unknown>([
  undefined,
  'start',
  'job',
  'pickup',
  'delivery',
  'break',
  'reload',
  'end',
]);

/** Finds a position by id. A number and its text are the same id. */
class Positions {
  readonly #byText = new Map<string, number>();

  constructor(items: readonly { id: string }[]) {
    items.forEach(({ id }, index) => this.#byText.set(String(id), index));
  }

  get(id: Id | undefined): number | undefined {
    return id === undefined ? undefined : this.#byText.get(String(id));
  }

  has(id: Id | undefined): boolean {
    return this.get(id) !== undefined;
  }
}

export const indicesOf = perInstance(({ tasks, vehicles }) => ({
  tasks: new Positions(tasks),
  vehicles: new Positions(vehicles),
}));

const isId = (id: unknown): boolean => typeof id === 'string' || typeof id === 'number';

export const lockedVisits = perInstance(({ vehicles }) => new Set(vehicles.flatMap(({ locked }) => locked)));

/** By hand, since every offer passes here. Other fields are ignored, so that a result is a plan. */
export function routesOf(plan: unknown): Plan['routes'] {
  const refuse = (expected: string, value: unknown, path: string): never => {
    throw new InputError(`expected ${expected}, received ${show(value)}`, { path });
  };
  const { routes } = (plan ?? {}) as { routes?: (Partial<ListedRoute> | undefined)[] };
  if (!Array.isArray(routes)) return refuse('a plan with { routes }', plan, 'solution');
  for (const [r, route] of routes.entries()) {
    const { vehicle, copy = 0, stops } = route ?? {};
    if (!isId(vehicle)) refuse("a vehicle's id", vehicle, `routes[${r}].vehicle`);
    if (!Number.isInteger(copy) || copy < 0) refuse('a whole number from 0', copy, `routes[${r}].copy`);
    if (!Array.isArray(stops)) return refuse('an array', stops, `routes[${r}].stops`);
    for (let s = 0; s < stops.length; s++) {
      const { id, type } = (stops[s] ?? {}) as ListedStop;
      if (!STOP_TYPES.has(type)) refuse('a type of stop', type, `routes[${r}].stops[${s}].type`);
      const named = isId(id) || type === 'start' || type === 'end' || type === 'break' || type === 'reload';
      if (!named) refuse('a stop with a string or a number as its id', stops[s], `routes[${r}].stops[${s}]`);
    }
  }
  return routes as Plan['routes'];
}

/** Gives each route without a `copy` the lowest that its vehicle has free. */
function copiesOf(routes: Plan['routes']): (route: ListedRoute) => number {
  const taken = new Set(routes.map(({ vehicle, copy }) => `${copy}:${vehicle}`));
  const next = new Map<string, number>();
  return ({ vehicle, copy }) => {
    if (copy !== undefined) return copy;
    let free = next.get(String(vehicle)) ?? 0;
    while (taken.has(`${free}:${vehicle}`)) free++;
    next.set(String(vehicle), free + 1);
    return free;
  };
}

class PlanReader {
  readonly violations: RoutingViolation[] = [];
  readonly #seen: Uint8Array;

  constructor(
    private readonly instance: Instance,
    private readonly onUnknown: OnUnknown,
  ) {
    this.#seen = new Uint8Array(instance.visits.length);
  }

  stops(
    stops: ListedRoute['stops'],
    { breaks, reloads }: FleetVehicle,
    path: string,
  ): { visits: number[]; listedBreaks: ListedBreak[] } {
    const { tasks } = indicesOf(this.instance);
    const visits: number[] = [];
    const listedBreaks: ListedBreak[] = [];
    stops.forEach(({ id, type, location }, s) => {
      if (type === 'start' || type === 'end') return;
      if (type === 'reload') {
        const at = reloads.findIndex((reload) => reload.location === (location ?? reload.location));
        if (at >= 0) return void visits.push(~at);
        const cause = `the vehicle cannot reload${reloads.length > 0 ? ` at location ${location}` : ''}`;
        return this.onUnknown('reload', new InputError(cause, { path: `${path}.stops[${s}]` }));
      }
      const task = type === 'break' ? undefined : tasks.get(id);
      const visit = task === undefined ? undefined : this.#visitOf(task, type);
      if (visit !== undefined) return void visits.push(visit);
      const mayBeBreak = task === undefined && (type ?? 'break') === 'break';
      const index =
        id === undefined ? listedBreaks.length : breaks.findIndex((it) => String(it.id) === String(id));
      if (mayBeBreak && breaks[index]) return void listedBreaks.push({ index, legIndex: visits.length });

      let cause =
        task === undefined ? `no job or shipment has the id '${id}'` : `'${id}' has no ${type} stop to make`;
      if (type === 'break')
        cause = `the vehicle has no ${id !== undefined ? `break '${id}'` : 'further break'} to take`;
      this.onUnknown(
        type === 'break' ? 'break' : 'stop',
        new InputError(cause, { path: `${path}.stops[${s}]` }),
      );
    });
    return { visits, listedBreaks };
  }

  /** Breaks that are repeated or out of order are a violation, and are placed afresh. */
  pin(listedBreaks: ListedBreak[], vehicle: FleetVehicle, copy: number): (number | undefined)[] {
    const misplaced = listedBreaks.find(({ index }, i) => i > 0 && index <= listedBreaks[i - 1].index);
    if (!misplaced)
      return vehicle.breaks.map((_, at) => listedBreaks.find(({ index }) => index === at)?.legIndex);
    const { id } = vehicle.breaks[misplaced.index];
    const message = printable(`${nameOfVehicle(vehicle, copy)} takes break '${id}' twice or out of order`);
    this.violations.push({ kind: 'break', break: id, vehicle: vehicle.id, copy, amount: 1, message });
    return [];
  }

  #visitOf(task: number, type: ListedStop['type']): number | undefined {
    const own = this.instance.tasks[task].visits;
    const second = type === undefined ? this.#seen[own[0]] : type === 'delivery';
    const visit = own[second ? own.length - 1 : 0];
    if (type !== undefined && this.instance.visits[visit].type !== type) return undefined;
    this.#seen[visit] = 1;
    return visit;
  }
}

const refuseUnknown: OnUnknown = (_, error) => {
  throw error;
};

/** Adds an itinerary without visits for each vehicle under way that has none. */
export function withWaysHome({ vehicles }: Instance, listed: Itinerary[]): Itinerary[] {
  const present = new Set(listed.map(({ vehicle, copy }) => `${vehicle}:${copy}`));
  const missing = vehicles.flatMap(({ underWay, count }, vehicle) =>
    Array.from({ length: underWay ? count : 0 }, (_, copy) => ({ vehicle, copy, visits: [] })),
  );
  return [...listed, ...missing.filter(({ vehicle, copy }) => !present.has(`${vehicle}:${copy}`))];
}

/** The routes that make a visit, and those of vehicles under way, listed or not. What is not a plan throws an `InputError`; so, by default, does a wrong name. */
export function readPlan(
  instance: Instance,
  plan: unknown,
  onUnknown = refuseUnknown,
): { itineraries: Itinerary[]; violations: RoutingViolation[] } {
  const routes = routesOf(plan);
  const copyOf = copiesOf(routes);
  const reader = new PlanReader(instance, onUnknown);
  const itineraries = routes.flatMap((route, r) => {
    const vehicle = indicesOf(instance).vehicles.get(route.vehicle);
    if (vehicle === undefined) {
      const path = `routes[${r}].vehicle`;
      onUnknown('vehicle', new InputError(`no vehicle has the id '${route.vehicle}'`, { path }));
      return [];
    }
    const { visits, listedBreaks } = reader.stops(route.stops, instance.vehicles[vehicle], `routes[${r}]`);
    if (!visits.some(isVisit) && !instance.vehicles[vehicle].underWay) return [];
    const copy = copyOf(route);
    return [{ vehicle, copy, visits, pinned: reader.pin(listedBreaks, instance.vehicles[vehicle], copy) }];
  });
  return { itineraries: withWaysHome(instance, itineraries), violations: reader.violations };
}

/** Without the breaks. */
export function itinerariesOf(instance: Instance, plan: Plan): Itinerary[] {
  return readPlan(instance, plan).itineraries.map(({ vehicle, copy, visits }) => ({ vehicle, copy, visits }));
}

function stopsOf(instance: Instance, itinerary: Itinerary): ListedStop[] {
  const stops: ListedStop[] = callsOf(instance, itinerary).map((call) =>
    call.type === 'reload'
      ? { type: call.type, location: call.location }
      : { id: instance.tasks[call.task].id, type: call.type },
  );
  const { breaks } = instance.vehicles[itinerary.vehicle];
  for (let at = (itinerary.pinned?.length ?? 0) - 1; at >= 0; at--) {
    const leg = itinerary.pinned![at];
    if (leg !== undefined) stops.splice(leg, 0, { id: breaks[at].id, type: 'break' });
  }
  return stops;
}

export function planOf(instance: Instance, itineraries: readonly Itinerary[]): Plan {
  const routes = itineraries
    .filter((itinerary) => itinerary.visits.length > 0)
    .map((itinerary) => ({
      vehicle: instance.vehicles[itinerary.vehicle].id,
      copy: itinerary.copy,
      stops: stopsOf(instance, itinerary),
    }));
  return { routes };
}

/** The least that any plan does. */
export function lockedItineraries(instance: Instance): Itinerary[] {
  const listed = instance.vehicles.flatMap(({ locked }, vehicle) =>
    locked.length > 0 ? [{ vehicle, copy: 0, visits: locked }] : [],
  );
  return withWaysHome(instance, listed);
}
