/** What stands in the way when a vehicle does one task and nothing else, after its locked visits. */
import { checkRoute, costOf } from './check-route.js';
import type { FleetVehicle, Instance, Task } from './instance.js';
import { exceeds, lastClose, serviceStart } from './limits.js';
import type { Shortcuts } from './shortcuts.js';
import { leg, roadsOf } from './travel.js';
import type { RoutingViolation } from './violation.js';

/** In the order in which they are tested, so a vehicle that fails on a later one came nearer. */
export const OBSTACLES = [
  'no-vehicle',
  'skills',
  'capacity',
  'max-stops',
  'unreachable',
  'time-window',
  'max-distance',
  'max-duration',
] as const;

export type Obstacle = (typeof OBSTACLES)[number];

const OBSTACLE_BY_VIOLATION: Partial<Record<RoutingViolation['kind'], Obstacle>> = {
  capacity: 'capacity',
  'max-duration': 'max-duration',
};

/** Where a vehicle stands, at best, as far as it has got. Breaks are not counted. */
interface Progress {
  location?: number;
  time: number;
  /** The time without waiting. */
  busy: number;
  distance: number;
  late: boolean;
}

export class Errands {
  readonly vehicle: FleetVehicle;
  readonly #direct: Shortcuts;
  readonly #afterLocked: Progress;
  readonly #startingLoad: readonly number[];

  constructor(
    private readonly instance: Instance,
    readonly index: number,
  ) {
    const vehicle = (this.vehicle = instance.vehicles[index]);
    const roads = roadsOf(instance, instance.profiles[vehicle.profile]);
    this.#direct = { outward: roads, homeward: roads };
    const outset = { location: vehicle.start, time: vehicle.departure[0], busy: 0, distance: 0, late: false };
    this.#afterLocked = this.#advance(outset, vehicle.locked, this.#direct);
    this.#startingLoad = vehicle.carried.map((carried, dimension) =>
      vehicle.locked.reduce((sum, visit) => sum + instance.visits[visit].loaded[dimension], carried),
    );
  }

  /** The obstacle on the direct route, or else about what that route costs. */
  direct(task: Task): Obstacle | number {
    const { vehicle, index } = this;
    const found = this.bounded(task, this.#direct);
    const plain = vehicle.breaks.length === 0 && vehicle.maxDuration === Infinity;
    const committed = vehicle.locked.length > 0 || vehicle.carried.some(Boolean);
    if (typeof found !== 'number' || (plain && !committed)) return found;
    const visits = [...vehicle.locked, ...this.#remaining(task)];
    const { route, violations } = checkRoute(this.instance, { vehicle: index, copy: 0, visits });
    return violations.length === 0
      ? route.cost
      : (OBSTACLE_BY_VIOLATION[violations[0].kind] ?? 'time-window');
  }

  /** An obstacle that every route with this task meets, if `ways` are lower bounds. Otherwise a cost. */
  bounded(task: Task, ways: Shortcuts): Obstacle | number {
    const { vehicle } = this;
    for (const skill of task.skills) if (!vehicle.skills.has(skill)) return 'skills';
    if (task.carrier === undefined && this.#overloads(task)) return 'capacity';
    const visits = this.#remaining(task);
    if (vehicle.locked.length + visits.length > vehicle.maxStops) return 'max-stops';

    const { location, time, busy, distance, late } = this.#advance(this.#afterLocked, visits, ways);
    const length = distance + leg(ways.homeward.distance, location, vehicle.end);
    if (length === Infinity) return 'unreachable';
    const home = leg(ways.homeward.duration, location, vehicle.end);
    if (late || exceeds(time + home, vehicle.deadline)) return 'time-window';
    if (exceeds(length, vehicle.maxDistance)) return 'max-distance';
    const duration = Math.max(busy, time - vehicle.departure[1]) + home;
    return exceeds(duration, vehicle.maxDuration) ? 'max-duration' : costOf(vehicle, length, duration);
  }

  #remaining({ visits, carrier }: Task): readonly number[] {
    return carrier === undefined ? visits : visits.filter((visit) => !this.vehicle.locked.includes(visit));
  }

  /** What is on board at the start may be gone before the task's own pickup. */
  #overloads(task: Task): boolean {
    const { loaded, change } = this.instance.visits[task.visits[0]];
    const { capacity } = this.vehicle;
    for (let i = 0; i < capacity.length; i++) {
      if (exceeds(loaded[i] + Math.max(this.#startingLoad[i], change[i]), capacity[i])) return true;
    }
    return false;
  }

  #advance(from: Progress, visits: readonly number[], { outward }: Shortcuts): Progress {
    let { location, time, busy, distance, late } = from;
    for (let i = 0; i < visits.length; i++) {
      const visit = this.instance.visits[visits[i]];
      const travel = leg(outward.duration, location, visit.location);
      distance += leg(outward.distance, location, visit.location);
      late ||= exceeds(time + travel, lastClose(visit.windows));
      time = serviceStart(visit.windows, time + travel) + visit.service;
      busy += travel + visit.service;
      location = visit.location;
    }
    return { location, time, busy, distance, late };
  }
}
