/**
 * Turns a VROOM request into a problem. VROOM serves the greatest sum of priorities, then the most tasks, and then saves
 * cost, which is how required jobs rank here. With prizes, the objective would no longer be VROOM's cost.
 */
import { InputError } from '../../core/input/errors.js';
import { attachWarnings } from '../../core/input/warnings.js';
import type { Break, Job, RoutingProblem, Shipment, Stop, Vehicle } from '../../core/routing/problem.js';
import { withoutAbsent } from './fields.js';
import { initialStopsOf } from './initial-stops.js';
import { VroomMatrices } from './matrices.js';
import { misspellingsIn } from './misspellings.js';
import { Places } from './places.js';
import type { VroomRequest } from './request.js';
import { inputOf, SECONDS_PER_HOUR, type Input, type InputBreak, type InputTask } from './schema.js';
import { tablesOf, type Tables } from './tables.js';
import { dimensionsOf, requireDistinctIds, tasksOf, vehicleIdsOf, type Task } from './tasks.js';

/** A private copy of a request, validated in all that needs no further matrices. */
export interface Reading {
  input: Input;
  tasks: Task[];
  dimensions: number;
  places: Places;
  /** For each profile that a vehicle has. */
  tables: Map<string, Tables>;
  initialStops: Vehicle['initialStops'][];
  warnings: string[];
}

/** `canFetch` says whether the matrices may come from elsewhere. */
export function readingOf(request: unknown, canFetch: boolean): Reading {
  const input = inputOf(request);
  const { tables, side } = tablesOf(input);
  if (side === undefined && !canFetch) {
    const reason =
      'the request has none, and no routing server is named; give solveVroom or fromVroom the option';
    throw new InputError(`${reason} 'matrices', or incumbent vroom the flag -a`, {
      path: 'matrices',
    });
  }
  const tasks = tasksOf(input);
  requireDistinctIds(tasks, 'job');
  requireDistinctIds(tasks, 'pickup');
  return {
    input,
    tasks,
    dimensions: dimensionsOf(input),
    places: new Places(input, tasks, side),
    tables,
    initialStops: initialStopsOf(input, tasks),
    warnings: misspellingsIn(request as VroomRequest),
  };
}

function stopOf(task: InputTask, location: number): Stop {
  const { setup, service, setup_per_type: setups, service_per_type: services, time_windows: windows } = task;
  const times = new Map<string, { setup?: number; service?: number }>();
  for (const [type, setup] of Object.entries(setups ?? {})) times.set(type, { setup });
  for (const [type, service] of Object.entries(services ?? {}))
    times.set(type, { ...times.get(type), service });
  const byVehicleType = times.size > 0 ? Object.fromEntries(times) : undefined;
  return withoutAbsent({ location, service, setup: setup || undefined, byVehicleType, windows });
}

function breakOf({ id, time_windows: windows, service, max_load: maxLoad }: InputBreak): Break {
  const [window, ...later] = windows?.toSorted((a, b) => a[0] - b[0]) ?? [[0, Infinity]];
  const laterWindows = later.length > 0 ? later : undefined;
  return withoutAbsent({ id: String(id), window, laterWindows, duration: service, maxLoad });
}

function vehiclesOf(
  { input, places, dimensions, initialStops }: Reading,
  matrices: VroomMatrices,
): Vehicle[] {
  const ids = vehicleIdsOf(input);
  return input.vehicles.map((vehicle, at) => {
    const limitsLoad = vehicle.breaks?.some((it) => it.max_load);
    return withoutAbsent({
      id: ids[at],
      type: vehicle.type || undefined,
      ...places.ofVehicles[at],
      capacity: vehicle.capacity ?? (limitsLoad ? Array<number>(dimensions).fill(Infinity) : undefined),
      shift: vehicle.time_window,
      skills: vehicle.skills,
      maxStops: vehicle.max_tasks,
      maxDistance: vehicle.max_distance,
      maxTravelTime: vehicle.max_travel_time,
      fixedCost: vehicle.costs.fixed,
      serviceCost: vehicle.costs.per_task_hour / SECONDS_PER_HOUR || undefined,
      ...matrices.travelOf(vehicle, `vehicles[${at}]`),
      breaks: vehicle.breaks?.map(breakOf),
      initialStops: initialStops[at],
    });
  });
}

/** VROOM counts a shipment's priority at both of its ends. Where all weigh the same, the problem needs none. */
function prioritiesOf(tasks: readonly Task[]): ((task: Task) => number | undefined) | undefined {
  const weightOf = ({ type, priority }: Task): number => (type === 'job' ? priority : 2 * priority);
  if (tasks.every((task) => weightOf(task) === weightOf(tasks[0]))) return undefined;
  return (task) => weightOf(task) || undefined;
}

export function problemOf(reading: Reading): RoutingProblem {
  const { tasks, places, dimensions } = reading;
  const matrices = new VroomMatrices(reading.tables);
  const vehicles = vehiclesOf(reading, matrices);
  const priorityOf = prioritiesOf(tasks);
  const stopAt = (at: number): Stop => stopOf(tasks[at].given, places.ofTasks[at]);
  const [jobs, shipments]: [Job[], Shipment[]] = [[], []];
  tasks.forEach((task, at) => {
    const { type, id, delivery, pickup, skills } = task;
    const terms = { skills, priority: priorityOf?.(task) };
    if (type === 'job') jobs.push(withoutAbsent({ id, ...stopAt(at), delivery, pickup, ...terms }));
    if (type !== 'pickup') return;
    const amount = pickup ?? Array<number>(dimensions).fill(0);
    shipments.push(withoutAbsent({ id, amount, pickup: stopAt(at), delivery: stopAt(at + 1), ...terms }));
  });
  const problem = withoutAbsent<RoutingProblem>({
    kind: 'routing',
    locations: places.locations(),
    matrices: matrices.profiles(),
    vehicles,
    jobs,
    shipments,
    priorityRule: priorityOf && 'sum',
  });
  attachWarnings(problem, reading.warnings);
  return problem;
}

export function parseVroom(data: object): RoutingProblem {
  return problemOf(readingOf(data, false));
}
