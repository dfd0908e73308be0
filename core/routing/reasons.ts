/** Says why a task is not in a plan. */
import { printable } from '../input/printable.js';
import { eachOf, type Steps } from '../run/slices.js';
import type { Obstacle } from './single-task.js';
import { perInstance, type FleetVehicle, type Instance, type Task } from './instance.js';
import { screeningOf } from './screening.js';
import type { Unassigned } from './problem.js';
import { figure, withTolerance } from './limits.js';

const CANNOT = {
  'max-stops': 'serve it within its limit on stops',
  unreachable: 'get there and away without a forbidden arc',
  'time-window': 'serve it in time, given its windows and the shift and breaks',
  release: 'serve it in time after its release',
  'max-ride-time': 'deliver it within its ride time',
  'max-distance': 'serve it within its limit on distance',
  'max-travel-time': 'serve it within its limit on travel time',
  'max-duration': 'serve it within its limit on duration',
};

function describe({ vehicles, visits }: Instance, task: Task, obstacle: Obstacle): string {
  const skilled = task.skills.length > 0 ? ' with its skills' : '';
  const nobody =
    task.carrier === undefined ? `no vehicle${skilled} can` : `vehicle '${vehicles[task.carrier].id}' cannot`;
  if (obstacle === 'no-vehicle') return 'the problem has no vehicles';
  if (obstacle === 'skills') return `no vehicle has all of its skills: ${task.skills.join(', ')}`;
  if (obstacle === 'not-loaded') return `its goods are not on board, and ${nobody} still load them`;
  if (obstacle !== 'capacity') return `${nobody} ${CANNOT[obstacle]}`;
  const { loaded, change } = visits[task.visits[0]];
  const load = loaded.map((amount, dimension) => amount + Math.max(0, change[dimension]));
  return `${nobody} take on its load of [${load.join(', ')}]`;
}

/** What a vehicle holds in all its trips. */
export function roomOf({ capacity, reloads, maxTrips }: FleetVehicle, dimension: number): number {
  return withTolerance(capacity[dimension]) * (reloads.length > 0 ? maxTrips : 1);
}

const relatedTasks = perInstance(({ relations }) => new Set(relations.flatMap(({ tasks }) => tasks)));
const highestPriority = perInstance(({ tasks }) =>
  tasks.reduce((most, { priority }) => Math.max(most, priority), 0),
);

/** Without a dimension, it is of stops. */
type Shortage = { message: string; dimension?: number };

/** Why the whole fleet is too small for the required tasks, if that shows from their totals. */
const shortageOf = perInstance(({ tasks, visits, vehicles, dimensions }): Shortage | undefined => {
  const fleet = vehicles.filter(({ count }) => count > 0);
  const required = visits.filter(({ task }) => tasks[task].prize === undefined);
  const stops = fleet.reduce((sum, { count, maxStops }) => sum + count * maxStops, 0);
  if (required.length > stops)
    return { message: `${required.length} stops are required, and the fleet can make ${stops}` };

  const jobs = required.filter(({ type }) => type === 'job');
  for (let at = 0; at < dimensions; at++) {
    const room = fleet.reduce((sum, vehicle) => sum + vehicle.count * roomOf(vehicle, at), 0);
    const deliveries = jobs.reduce((sum, { loaded }) => sum + loaded[at], 0);
    const pickups = jobs.reduce((sum, { change }) => sum + change[at], deliveries);
    if (Math.max(deliveries, pickups) <= room) continue;
    const total =
      deliveries > room ? `deliveries come to ${figure(deliveries)}` : `pickups come to ${figure(pickups)}`;
    const where = dimensions > 1 ? ` in dimension ${at}` : '';
    return { message: `the required ${total}${where}, and the fleet holds ${figure(room)}`, dimension: at };
  }
  return undefined;
});

/** A vehicle with one trip is compiled without its reloads. */
const limitsTrips = perInstance(({ vehicles }) =>
  vehicles.some(
    ({ count, reloads, maxTrips }) =>
      count > 0 && (reloads.length > 0 ? maxTrips < Infinity : maxTrips === 1),
  ),
);

/** Whether it is a job with a load of the sort for which the fleet's trips are too few. */
function wantsAnotherTrip(instance: Instance, task: Task): boolean {
  const dimension = shortageOf(instance)?.dimension;
  const { type, loaded, change } = instance.visits[task.visits[0]];
  if (dimension === undefined || type !== 'job') return false;
  return limitsTrips(instance) && (loaded[dimension] > 0 || change[dimension] > 0);
}

function explain(instance: Instance, index: number): Unassigned {
  const task = instance.tasks[index];
  const { id, prize } = task;
  const { alone, impossible } = screeningOf(instance);
  const outcome = alone[index];
  if (outcome === undefined)
    return { id, reason: 'time-limit', message: 'time ran out before it was placed, or shown not to fit' };
  if (typeof outcome !== 'number') {
    const qualifier = impossible.has(index) ? '' : 'on a route of its own, ';
    return { id, reason: outcome, message: qualifier + printable(describe(instance, task, outcome)) };
  }
  // A prize that would pay for a trip of its own was not what kept it out.
  if (prize !== undefined && (prize <= outcome || instance.minimizeVehicles)) {
    const message = `it is optional, and the plan pays its prize of ${prize} instead`;
    return { id, reason: 'not-worth-it', message };
  }
  const shortage = shortageOf(instance);
  const message = 'a vehicle could serve it alone, but no room was found for it in this plan';
  if (relatedTasks(instance).has(index) && !shortage)
    return { id, reason: 'relation', message: `${message} that keeps its relations` };
  if (task.priority < highestPriority(instance))
    return { id, reason: 'priority', message: `${message}, in which work of higher priority comes first` };
  const reason = wantsAnotherTrip(instance, task) ? 'max-trips' : 'no-room';
  return { id, reason, message: shortage ? `${message}: ${shortage.message}` : message };
}

const explanationsOf = perInstance(() => new Map<number, Unassigned>());

/** A reason depends on the task alone, so each is worked out once, and shared: it is copied for users. */
export function* unassignedOf(instance: Instance, tasks: readonly number[]): Steps<Unassigned[]> {
  const known = explanationsOf(instance);
  const unassigned: Unassigned[] = [];
  yield* eachOf(tasks, (task) => {
    const { meta } = instance.tasks[task];
    if (!known.has(task))
      known.set(task, { ...explain(instance, task), ...(meta !== undefined && { meta }) });
    unassigned.push(known.get(task)!);
  });
  return unassigned;
}

/** For the log: how many tasks no plan can serve, by reason. */
export function describeImpossible(instance: Instance): string[] {
  const { alone, impossible } = screeningOf(instance);
  const reasons = [...impossible].map((task) => alone[task]);
  const counts = [...new Set(reasons)].map(
    (reason) => `${reasons.filter((it) => it === reason).length} for ${reason}`,
  );
  return counts.length > 0 ? [`leaves out jobs that no vehicle can serve: ${counts.join(', ')}`] : [];
}

/** Why no plan serves every required task, if that can be proved. */
export function proofOfInfeasibility(instance: Instance): string | undefined {
  const required = [...screeningOf(instance).impossible].filter(
    (task) => instance.tasks[task].prize === undefined,
  );
  if (required.length === 0) return shortageOf(instance)?.message;
  const first = required.reduce((a, b) => Math.min(a, b));
  const { id, message } = explain(instance, first);
  return `'${id}'${required.length > 1 ? ` and ${required.length - 1} more` : ''} cannot be served: ${message}`;
}
