/** Compiles jobs and shipments into tasks and their visits. */
import { InputError } from '../input/errors.js';
import { eachOf, type Steps } from '../run/slices.js';
import { LISTS, plainCompiler, STOP_FIELDS, TASK_FIELDS } from './fields.js';
import { requireLocation, type Geography } from './geography.js';
import type { Instance, Task, Visit } from './instance.js';
import type { Job, RoutingProblem, Shipment, Skill, Stop, Window } from './problem.js';

export interface CompiledTasks {
  tasks: Task[];
  visits: Visit[];
  /** By the id as text, so that 7 and '7' are one id. */
  taskById: Map<string, number>;
}

/** What tasks and vehicles are both compiled against. */
export interface Common {
  geography: Geography;
  /** A load of nothing. */
  empty: readonly number[];
  /** No vehicle leaves before this. It stands in for an opening of minus infinity. */
  horizonStart: number;
  vehicleTypes: Instance['vehicleTypes'];
}

const NO_SKILLS: readonly Skill[] = [];
const withStopFields = plainCompiler(STOP_FIELDS);
const withTaskFields = plainCompiler(TASK_FIELDS);

/** The one length of all capacities and amounts. */
export function countDimensions(problem: RoutingProblem): number {
  let first: { length: number; path: string } | undefined;
  for (const [list, table] of LISTS) {
    const names = Object.keys(table).filter((name) => table[name].isLoad);
    problem[list]?.forEach((item: object, position) => {
      for (const name of names) {
        const load = (item as Partial<Record<string, number[]>>)[name];
        if (!load || load.length === first?.length) continue;
        const path = `${list}[${position}].${name}`;
        if (first) {
          const cause = `expected ${first.length} dimension(s) of load, as ${first.path} has, received ${load.length}`;
          throw new InputError(cause, { path });
        }
        first = { length: load.length, path };
      }
    });
  }
  return first?.length ?? 0;
}

export function withFiniteOpening(window: readonly number[], horizonStart: number): Window {
  return window[0] === -Infinity ? [Math.min(horizonStart, window[1]), window[1]] : (window as Window);
}

/** The types of vehicle that some stop has times for, after a first that stands for the rest. */
export function vehicleTypesOf({
  vehicles,
  jobs = [],
  shipments = [],
}: RoutingProblem): Instance['vehicleTypes'] {
  const types = new Set(vehicles.flatMap(({ type }) => type ?? []));
  if (types.size === 0) return [undefined];
  const stops: Stop[] = [...jobs, ...shipments.flatMap(({ pickup, delivery }) => [pickup, delivery])];
  const named = new Set(stops.flatMap(({ byVehicleType = {} }) => Object.keys(byVehicleType)));
  return [undefined, ...[...types].filter((type) => named.has(type))];
}

function addTimesByType(
  visit: Visit,
  given: NonNullable<Stop['byVehicleType']>,
  types: Instance['vehicleTypes'],
): void {
  const { setup, service } = visit;
  const byType = types.map((type) => {
    const own = type !== undefined && Object.hasOwn(given, type) ? given[type] : {};
    return { setup: own.setup ?? setup, service: own.service ?? service };
  });
  const least = (name: 'setup' | 'service'): number => Math.min(...byType.map((it) => it[name]));
  Object.assign(visit, { byType, setup: least('setup'), service: least('service') });
}

export function merged(windows: NonNullable<Stop['windows']>, horizonStart: number): readonly Window[] {
  if (windows.length === 1 && windows[0][0] > -Infinity) return windows as Window[];
  const apart: [number, number][] = [];
  for (const [open, close] of windows
    .map((it) => withFiniteOpening(it, horizonStart))
    .sort((a, b) => a[0] - b[0])) {
    const last = apart.at(-1);
    if (last && open <= last[1]) last[1] = Math.max(last[1], close);
    else apart.push([open, close]);
  }
  return apart;
}

export function* compileTasks(
  problem: RoutingProblem,
  { geography, empty, horizonStart, vehicleTypes }: Common,
): Steps<CompiledTasks> {
  const { jobs = [], shipments = [] } = problem;
  const work: CompiledTasks = { tasks: [], visits: [], taskById: new Map() };
  const { tasks, visits, taskById } = work;
  const always: readonly Window[] = [[horizonStart, Infinity]];
  const onboard = new Set(problem.vehicles.flatMap((vehicle) => vehicle.onboard?.map(String) ?? []));
  const pathOf = (task: number): string =>
    task < jobs.length ? `jobs[${task}]` : `shipments[${task - jobs.length}]`;

  function addVisit(
    type: Visit['type'],
    stop: Stop,
    loaded: Visit['loaded'],
    change: Visit['change'],
    shared?: unknown,
  ): number {
    const { location, meta = shared } = stop;
    const task = tasks.length;
    const fieldOf = (name: string): string => `${pathOf(task)}${type === 'job' ? '' : `.${type}`}.${name}`;
    if (location >= geography.locationCount) requireLocation(geography, location, fieldOf('location'));
    if (stop.lateCost && stop.due === undefined)
      throw new InputError('it needs a due time to count from', { path: fieldOf('lateCost') });
    const windows = stop.windows ? merged(stop.windows, horizonStart) : always;
    const visit: Visit = withStopFields(stop, { type, task, location, windows, loaded, change });
    if (meta !== undefined) visit.meta = meta;
    if (stop.byVehicleType && vehicleTypes.length > 1)
      addTimesByType(visit, stop.byVehicleType, vehicleTypes);
    return visits.push(visit) - 1;
  }

  function addTask(given: Job | Shipment, own: number[]): void {
    const { id, skills = NO_SKILLS, prize, priority = 0, meta } = given;
    if (prize !== undefined && priority > 0) {
      const cause = 'a priority ranks required work, and a prize makes it optional; give one of them';
      throw new InputError(cause, { path: `${pathOf(tasks.length)}.priority` });
    }
    const earlier = taskById.get(String(id));
    if (earlier !== undefined) {
      throw new InputError(`the id '${id}' is already that of ${pathOf(earlier)}`, {
        path: `${pathOf(tasks.length)}.id`,
      });
    }
    taskById.set(String(id), tasks.length);
    const { maxRideTime = Infinity, handover } = given as Shipment;
    tasks.push(
      withTaskFields(given, { id, visits: own, skills, prize, priority, maxRideTime, handover, meta }),
    );
  }

  yield* eachOf(jobs, (job) => {
    const { delivery = empty, pickup = empty } = job;
    const change = pickup.map((amount, dimension) => amount - delivery[dimension]);
    const index = addVisit('job', job, delivery, change);
    if (job.pickup) visits[index].collects = job.pickup;
    if (job.release !== undefined) visits[index].release = job.release;
    addTask(job, [index]);
  });
  yield* eachOf(shipments, (shipment, i) => {
    const { id, amount, pickup, delivery, meta } = shipment;
    if (onboard.has(String(id)))
      requireLocation(geography, pickup.location, `shipments[${i}].pickup.location`);
    const own = onboard.has(String(id)) ? [] : [addVisit('pickup', pickup, empty, amount, meta)];
    const unloading = amount.map((it) => 0 - it);
    addTask(shipment, [...own, addVisit('delivery', delivery, empty, unloading, meta)]);
  });
  return work;
}
