/** The problem that is left when part of a plan has been driven. */
import { z } from 'zod';
import { checkArguments } from '../input/arguments.js';
import { InputError } from '../input/errors.js';
import { closedObject, parse, suggest } from '../input/schema.js';
import { cargoOf, releaseCargo } from './cargo.js';
import { compile } from './compile.js';
import { readDrivable } from './drivable.js';
import { requireLocation } from './geography.js';
import type { Instance } from './instance.js';
import { withPendingSetup } from './pending-setup.js';
import type { Id, Job, Plan, Route, RoutingProblem, Shipment, TimedStop, Vehicle } from './problem.js';
import { isCall, progressOf, type Observation, type TimedRoads } from './progress.js';
import { relationsBesideLocks, RelationsLeft } from './relations-left.js';
import { cargoLeft, diverted, isArriving, resumed, stayAtEnd, waiting } from './resumed.js';
import { driveArc } from './time-of-day.js';
import { roadsOf, type Roads } from './travel.js';
import { idOfCopy } from './unfinished.js';
import { without, Work } from './work.js';

export interface RemainingOptions {
  /** On the problem's clock. */
  now: number;
  /** The location of each vehicle that is not where the plan has it. */
  positions?: Readonly<Record<string, number>>;
  /** For each vehicle that is behind or ahead of the plan: how many of its stops in this plan, reloads included, it has finished. */
  completed?: Readonly<Record<string, number>>;
  /** The ids of vehicles that drive no further. Their loads become pickups where they stand. */
  broken?: readonly Id[];
}

/** A problem whose lists are there to be added to. */
type Remaining<I extends Id = string> = RoutingProblem<I> & {
  vehicles: Vehicle<I>[];
  jobs: Job<I>[];
  shipments: Shipment<I>[];
};

/** A `count` is split into no more vehicles than this, or than the plan uses. */
const MOST_COPIES = 10_000;

const byVehicle = z.record(z.string(), z.int().min(0)).default({});
const remainingOptions = closedObject('option', {
  now: z.number(),
  positions: byVehicle,
  completed: byVehicle,
  broken: z
    .array(z.union([z.string(), z.number()], 'expected a string or a number').transform(String))
    .default([]),
});

interface VehicleCopy {
  vehicle: Vehicle;
  /** Its position in the problem's fleet. */
  index: number;
  route?: Route;
}

/** Once one of its copies has left or is named, each copy of a vehicle becomes a vehicle of its own. */
function splitFleet(
  vehicles: readonly Vehicle[],
  routes: readonly Route[],
  now: number,
  named: string[],
): VehicleCopy[] {
  const routesBy = new Map<string, Route[]>(vehicles.map(({ id }) => [id, []]));
  for (const route of routes) routesBy.get(route.vehicle)!.push(route);
  return vehicles.flatMap((vehicle, index): VehicleCopy[] => {
    const { id, count = 1 } = vehicle;
    const own = routesBy.get(id)!;
    if (count === 1) return [{ vehicle, index, route: own[0] }];
    if (!own.some(({ stops }) => stops[0].arrival < now) && !named.some((name) => name.startsWith(`${id}#`)))
      return [{ vehicle, index }];
    const byCopy = new Map(own.map((route) => [route.copy, route]));
    const copies = new Set([...Array(Math.min(count, MOST_COPIES)).keys(), ...byCopy.keys()]);
    return [...copies].map((copy) => ({
      vehicle: { ...vehicle, id: idOfCopy(id, copy), count: 1 },
      index,
      route: byCopy.get(copy),
    }));
  });
}

function requireSingle(fleet: readonly VehicleCopy[], ids: readonly string[], path: string): void {
  const counts = new Map(fleet.map(({ vehicle: { id, count = 1 } }) => [String(id), count]));
  for (const id of ids) {
    if (counts.get(id) === 1) continue;
    const first = idOfCopy(id, 0);
    const cause =
      counts.has(id) || counts.has(first)
        ? `'${id}' stands for several vehicles; name one copy, such as '${first}'`
        : `no vehicle has the id '${id}'; ${suggest(id, [...counts.keys()])}`;
    throw new InputError(cause, { path });
  }
}

/** A position that is no way from the vehicle's start or end is taken for that very place. */
function observationOf(
  { vehicle, route }: VehicleCopy,
  roads: Roads,
  position?: number,
  completed?: number,
): Observation {
  const planned = route?.stops.filter(isCall).length ?? 0;
  if (completed !== undefined && completed > planned) {
    const cause = `expected at most the ${planned} stop(s) that this plan gives it, received ${completed}`;
    throw new InputError(cause, { path: `completed.${vehicle.id}` });
  }
  const isThere = (place?: number): boolean =>
    place !== undefined &&
    position !== undefined &&
    roads.distance(position, place) + roads.duration(position, place) === 0;
  return { position: [vehicle.start, vehicle.end].find(isThere) ?? position, completed };
}

function timedRoadsOf(instance: Instance, vehicle: number): TimedRoads {
  const profile = instance.profiles[instance.vehicles[vehicle].profile];
  const [roads, { periods }] = [roadsOf(instance, profile), profile];
  if (!periods) return roads;
  const durationAt: TimedRoads['durationAt'] = (from, to, leaves) => {
    const time = leaves - instance.timeOrigin;
    return driveArc({ periods, arc: from * instance.locationCount + to }, time).time - time;
  };
  return { ...roads, durationAt };
}

/**
 * Takes out what is finished at `now`, and has each vehicle go on from where it is, with what it has on board. Neither
 * argument is changed, though the result shares `Float64Array` matrices with `problem`. Bad input throws an `InputError`.
 */
export function remaining(problem: RoutingProblem, plan: Plan, options: RemainingOptions): Remaining;
export function remaining(
  problem: RoutingProblem<Id>,
  plan: Plan<Id>,
  options: RemainingOptions,
): Remaining<Id>;
export function remaining(
  problem: RoutingProblem<Id>,
  plan: Plan<Id>,
  options: RemainingOptions,
): Remaining<Id> {
  checkArguments('remaining', arguments, 3);
  const { now, broken, ...reported } = parse(remainingOptions, options, 'options');
  const [positions, completed] = [reported.positions, reported.completed].map(
    (it) => new Map(Object.entries(it)),
  );
  const { problem: own, instance } = compile(problem, true);
  const { routes } = readDrivable(instance, plan).check;

  const fleet = splitFleet(own.vehicles, routes, now, [...positions.keys(), ...completed.keys(), ...broken]);
  requireSingle(fleet, [...positions.keys()], 'positions');
  requireSingle(fleet, [...completed.keys()], 'completed');
  requireSingle(fleet, broken, 'broken');
  for (const [id, location] of positions) requireLocation(instance, location, `positions.${id}`);

  const work = new Work(own);
  const related = new RelationsLeft(instance, work, now);
  const arrivals = new Map<string, { stop: TimedStop; roads: Roads }>();
  const driving = fleet.flatMap((entry): Vehicle[] => {
    const name = String(entry.vehicle.id);
    const roads = timedRoadsOf(instance, entry.index);
    const observed = observationOf(entry, roads, positions.get(name), completed.get(name));
    let { route } = entry;
    let vehicle: Vehicle = without(entry.vehicle, 'initialStops');
    if (!isArriving(vehicle, now)) vehicle = without(vehicle, 'onTheWay');
    else if (broken.includes(name) || observed.position !== undefined)
      [vehicle, route] = [diverted(vehicle, now), undefined];
    route ??= stayAtEnd(vehicle);
    const progress = route && progressOf(route, now, observed, { vehicle, work, roads });
    const cargo = cargoOf(vehicle, route, progress, work, now);
    related.noteStops(vehicle.id, progress?.made ?? []);
    if (progress?.reached) arrivals.set(vehicle.id, { stop: progress.reached, roads });
    if (!broken.includes(name))
      return route && progress
        ? resumed(vehicle, route, progress, cargo, now)
        : waiting(vehicle, now, observed.position);
    const standing = progress?.standing ?? observed.position ?? vehicle.start;
    related.noteBreakdown(
      vehicle.id,
      releaseCargo(vehicle, cargoLeft(vehicle, progress, cargo), standing, work),
    );
    return [];
  });
  const relations = related.apply(own.relations ?? [], driving);
  const vehicles = driving.map((vehicle) => {
    const reached = arrivals.get(vehicle.id);
    return reached ? withPendingSetup(vehicle, reached.stop, own, work, reached.roads) : vehicle;
  });
  const matrices = problem.matrices && { matrices: problem.matrices };
  const left = {
    ...own,
    ...matrices,
    vehicles,
    jobs: work.jobs.values(),
    shipments: work.shipments.values(),
  };
  return own.relations ? { ...left, relations: relationsBesideLocks({ ...left, relations }) } : left;
}
