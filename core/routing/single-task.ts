/** What stands in the way when a vehicle does one task and nothing else, after its locked visits. */
import { checkRoute, costOf } from './check-route.js';
import { perInstance, type FleetVehicle, type Instance, type Task, type Visit } from './instance.js';
import { exceeds, lastClose, serviceStart } from './limits.js';
import { obeysTriangle, type TravelBounds } from './shortest-paths.js';
import { hasSoftTiming } from './soft-timing.js';
import { leg, roadsOf, type Roads } from './travel.js';

/** In the order in which they are tested, so a vehicle that fails on a later one came nearer. */
export const OBSTACLES = [
  'no-vehicle',
  'skills',
  'not-loaded',
  'capacity',
  'max-stops',
  'unreachable',
  'time-window',
  'release',
  'max-ride-time',
  'max-distance',
  'max-travel-time',
  'max-duration',
] as const;

export type Obstacle = (typeof OBSTACLES)[number];

/** Where a vehicle stands, at best, as far as it has got. Breaks are not counted. */
interface RouteState {
  location?: number;
  time: number;
  /** The time without waiting. */
  busy: number;
  distance: number;
  /** What `distanceCost` is charged on, and the time spent driving. Only the direct way has them. */
  charged: number;
  driving: number;
  late: boolean;
}

/** Whether a route's times may be longer, or dearer, than `bounded` takes them to be. */
const hasFineTimes = perInstance(
  (instance) =>
    hasSoftTiming(instance) ||
    instance.vehicles.some(({ serviceCost }) => serviceCost > 0) ||
    instance.visits.some(
      ({ setup, byType, release }) => setup > 0 || byType !== undefined || release !== undefined,
    ),
);

export class SingleTaskCheck {
  readonly #direct: TravelBounds;
  readonly #roads: Roads;
  /** Whether `bounded` knows all of the vehicle's rules. */
  readonly #isSimple: boolean;
  /** Whether that is so, and no way round by other stops is shorter. */
  readonly #isPlain: boolean;
  readonly #afterLocked: RouteState;
  readonly #startingLoad: readonly number[];

  /** `index` is the vehicle's in the instance. Without one it stands for several, and has no breaks or locks. */
  constructor(
    private readonly instance: Instance,
    readonly vehicle: FleetVehicle,
    private readonly index?: number,
  ) {
    const profile = instance.profiles[vehicle.profile];
    const roads = (this.#roads = roadsOf(instance, profile));
    const isCommitted = vehicle.locked.length > 0 || vehicle.carried.some(Boolean);
    this.#isSimple =
      index === undefined ||
      (vehicle.breaks.length === 0 &&
        vehicle.maxDuration === Infinity &&
        !isCommitted &&
        !hasFineTimes(instance) &&
        (vehicle.canLoad || vehicle.reloads.length === 0));
    this.#isPlain = this.#isSimple && obeysTriangle(instance, profile);
    this.#direct = { outward: roads, homeward: roads };
    const atStart = {
      location: vehicle.start,
      time: vehicle.departure[0],
      busy: 0,
      distance: 0,
      charged: 0,
      driving: 0,
      late: false,
    };
    this.#afterLocked = this.#advance(atStart, vehicle.locked, this.#direct);
    // A reload may come after all of this has gone.
    this.#startingLoad = vehicle.carried.map((carried, dimension) =>
      vehicle.reloads.length > 0
        ? 0
        : vehicle.locked.reduce((sum, visit) => sum + instance.visits[visit].loaded[dimension], carried),
    );
  }

  /** The obstacle on the direct route, or else about what that route costs. */
  direct(task: Task): Obstacle | number {
    const { vehicle, index } = this;
    const found = this.bounded(task, this.#direct);
    if (typeof found !== 'number' || this.#isSimple) return found;
    let nearest: Obstacle = 'no-vehicle';
    for (const reload of [[], ...vehicle.reloads.map((_, at) => [~at])]) {
      const visits = [...vehicle.locked, ...reload, ...this.#remaining(task)];
      const { route, violations } = checkRoute(this.instance, { vehicle: index!, copy: 0, visits });
      if (violations.length === 0) return route.cost;
      const obstacle = OBSTACLES.find((it) => it === violations[0].kind) ?? 'time-window';
      if (OBSTACLES.indexOf(obstacle) > OBSTACLES.indexOf(nearest)) nearest = obstacle;
    }
    return nearest;
  }

  /** Whether an obstacle that `direct` has found is sure to stand on every route. */
  isFinal(obstacle: Obstacle): boolean {
    return this.#isPlain || obstacle === 'skills' || obstacle === 'not-loaded' || obstacle === 'max-stops';
  }

  /** The locations from which `bounded` asks for the way to another stop. */
  sourcesFor(task: Task): (number | undefined)[] {
    const earlier = this.#remaining(task).slice(0, -1);
    return [this.#afterLocked.location, ...earlier.map((visit) => this.instance.visits[visit].location)];
  }

  /** An obstacle that every route with this task meets, if `ways` are lower bounds. Otherwise a cost. */
  bounded(task: Task, ways: TravelBounds): Obstacle | number {
    const { vehicle } = this;
    for (const skill of task.skills) if (!vehicle.skills.has(skill)) return 'skills';
    const first = this.instance.visits[task.visits[0]];
    if (!vehicle.canLoad && vehicle.reloads.length === 0 && first.loaded.some(Boolean)) return 'not-loaded';
    if (task.carrier === undefined && this.#overloads(task)) return 'capacity';
    const visits = this.#remaining(task);
    if (vehicle.locked.length + visits.length > vehicle.maxStops) return 'max-stops';

    const last = this.#advance(this.#afterLocked, visits, ways);
    const { location, time, busy, distance, charged, driving, late } = last;
    const length = distance + leg(ways.homeward.distance, location, vehicle.end);
    if (length === Infinity) return 'unreachable';
    const home = leg(ways.homeward.duration, location, vehicle.end);
    if (late || exceeds(time + home, vehicle.deadline)) return 'time-window';
    if (first.release !== undefined && this.#missesRelease(first, home, ways)) return 'release';
    if (visits.length === 2) {
      const ride = ways.outward.duration(first.location, location!);
      if (exceeds(ride, task.maxRideTime)) return 'max-ride-time';
    }
    if (exceeds(length, vehicle.maxDistance)) return 'max-distance';
    if (ways === this.#direct && exceeds(driving + home, vehicle.maxTravelTime)) return 'max-travel-time';
    const duration = Math.max(busy, time - vehicle.departure[1]) + home;
    if (exceeds(duration, vehicle.maxDuration)) return 'max-duration';
    return costOf(vehicle, charged + leg(this.#roads.cost, location, vehicle.end), duration);
  }

  /** With a reload, which may be anywhere, the way to the job is taken to be none. */
  #missesRelease(
    { release, location, windows, service }: Visit,
    home: number,
    { outward }: TravelBounds,
  ): boolean {
    const { reloads, departure, deadline, start, locked } = this.vehicle;
    if (reloads.length === 0 && exceeds(release!, departure[1])) return true;
    const isFromStart = reloads.length === 0 && locked.length === 0 && this.index !== undefined;
    const arrival = release! + (isFromStart ? leg(outward.duration, start, location) : 0);
    return (
      exceeds(arrival, lastClose(windows)) ||
      exceeds(serviceStart(windows, arrival) + service + home, deadline)
    );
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

  #advance(from: RouteState, visits: readonly number[], { outward }: TravelBounds): RouteState {
    let { location, time, busy, distance, charged, driving, late } = from;
    for (let i = 0; i < visits.length; i++) {
      const visit = this.instance.visits[visits[i]];
      const travel = leg(outward.duration, location, visit.location);
      const length = leg(outward.distance, location, visit.location);
      distance += length;
      charged +=
        this.#roads.cost === outward.distance ? length : leg(this.#roads.cost, location, visit.location);
      driving += travel;
      late ||= exceeds(time + travel, lastClose(visit.windows));
      time = serviceStart(visit.windows, time + travel) + visit.service;
      busy += travel + visit.service;
      location = visit.location;
    }
    return { location, time, busy, distance, charged, driving, late };
  }
}
