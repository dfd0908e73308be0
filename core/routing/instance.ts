/** A routing problem once it is validated: every default filled in, and every reference an index. */
import type { Plain, STOP_FIELDS, TASK_FIELDS, VEHICLE_FIELDS } from './fields.js';
import type { Relation, Rounding, Skill, Window } from './problem.js';
import type { RoutingViolation } from './violation.js';

export interface WorkTimes {
  setup: number;
  service: number;
}

/** A place in a route, as its timing sees it. Where times depend on the vehicle, `setup` and `service` are the least. */
export interface Call extends Plain<typeof STOP_FIELDS> {
  /** For each of the instance's `vehicleTypes`. */
  byType?: readonly WorkTimes[];
  /** Its trip begins no earlier. */
  release?: number;
  location: number;
  /** At least one, in order and apart. Those of a locked visit are widened as far as it is late. */
  windows: readonly Window[];
  /** What the vehicle takes on at the trip's start for this visit, in each dimension. */
  loaded: readonly number[];
  /** What the visit adds to the load. */
  change: readonly number[];
}

/** A call that serves a task. */
export interface Visit extends Call {
  type: 'job' | 'pickup' | 'delivery';
  task: number;
  /** What it puts on board that stays there to the trip's end. */
  collects?: readonly number[];
  meta?: unknown;
}

export interface ReloadCall extends Call {
  type: 'reload';
}

/** A job or a shipment. */
export interface Task extends Plain<typeof TASK_FIELDS> {
  id: string;
  /** One; or a pickup and then its delivery, which has the next index. A shipment on board has only its delivery. */
  visits: readonly number[];
  skills: readonly Skill[];
  /** Absent if it is required. */
  prize?: number;
  /** The vehicle that has it on board or has locked a visit of it. No other may serve it. */
  carrier?: number;
  /** Its goods are on its carrier already, so it outranks every task whose are not. */
  onBoard?: boolean;
  priority: number;
  maxRideTime: number;
  /** Timed relations do not bind its pickup. */
  handover?: boolean;
  meta?: unknown;
}

/** One visit begins at least `least` after another begins or, with `fromEnd`, ends. */
export interface Lag {
  from: number;
  to: number;
  least: number;
  fromEnd: boolean;
  relation: number;
}

export interface TaskRelation extends Pick<Relation, 'type'> {
  tasks: readonly number[];
}

export interface FleetBreak {
  id: string;
  /** At least one, in order and apart. */
  windows: readonly Window[];
  duration: number;
  maxLoad?: readonly number[];
  onlyIfWorking: boolean;
  meta?: unknown;
}

/** A limit that is absent is infinite. Limits are widened as far as the locked visits alone need. */
export interface FleetVehicle extends Plain<typeof VEHICLE_FIELDS> {
  id: string;
  count: number;
  start?: number;
  end?: number;
  capacity: readonly number[];
  /** When it may leave. */
  departure: Window;
  /** When it must have ended. */
  deadline: number;
  profile: number;
  skills: ReadonlySet<Skill>;
  /** In the order in which they are taken: by opening, then closing. Those that close before it leaves are left out. */
  breaks: readonly FleetBreak[];
  /** Its place in the instance's `vehicleTypes`. */
  type: number;
  /** Without overtime, the cost is 0. */
  overtime: { after: number; cost: number };
  /** None if it may make only one trip. */
  reloads: readonly ReloadCall[];
  meta?: unknown;
  /** The visits that it makes first. A route of these alone is feasible. */
  locked: readonly number[];
  /** What is on board as it leaves, whichever visits it makes. */
  carried: readonly number[];
  /** The part of that which it unloads at a reload. */
  collected: readonly number[];
  /** Whether it can still take on the deliveries of jobs at its start. */
  canLoad: boolean;
  /** Each of its copies has a route even with no visit. */
  underWay: boolean;
}

/** Row-major. Without distances they come from the coordinates, and without durations from the speed. */
export interface Profile {
  distance?: Float64Array;
  duration?: Float64Array;
  cost?: Float64Array;
  /** The first is from minus infinity. With them, `duration` is the least of each arc. */
  periods?: readonly { from: number; duration: Float64Array }[];
}

/** What gives distances and times where there is no matrix. */
export interface Geometry {
  locationCount: number;
  /** x and y, or latitude and longitude in degrees, for each location in turn. */
  coordinates?: Float64Array;
  /** Whether the coordinates are on a sphere of radius `EARTH_RADIUS`. */
  spherical: boolean;
  rounding: Rounding;
  speed: number;
}

export interface Instance extends Geometry {
  /** Those that some vehicle uses. An arc is forbidden if any of its entries is infinite. */
  profiles: readonly Profile[];
  /** Of load. */
  dimensions: number;
  visits: readonly Visit[];
  /** The jobs, then the shipments. */
  tasks: readonly Task[];
  vehicles: readonly FleetVehicle[];
  /** Those that some stop has times for. The first stands for all others. */
  vehicleTypes: readonly (string | undefined)[];
  relations: readonly TaskRelation[];
  /** What `before` and `together` come to. */
  lags: readonly Lag[];
  balanceCost: number;
  priorityRule: 'strict' | 'sum';
  /** With `changeCost`: that, and the vehicle that each visit of the start had. */
  change?: { cost: number; homes: ReadonlyMap<number, VehicleCopy> };
  minimizeVehicles: boolean;
  /** The user's time at which the instance's is 0. */
  timeOrigin: number;
  /** The limits that were widened, because what is already decided breaks them. */
  allowedViolations: RoutingViolation[];
}

export interface VehicleCopy {
  vehicle: number;
  copy: number;
}

/** One vehicle's visits in order, the locked ones included. A negative one, `~k`, is the vehicle's reload `k`. */
export interface Itinerary extends VehicleCopy {
  visits: readonly number[];
  /** For each of the vehicle's breaks that is listed, how many visits come before it. */
  pinned?: readonly (number | undefined)[];
}

export const isVisit = (index: number): boolean => index >= 0;

export function callsOf({ visits, vehicles }: Instance, itinerary: Itinerary): (Visit | ReloadCall)[] {
  const { reloads } = vehicles[itinerary.vehicle];
  return itinerary.visits.map((index) => (isVisit(index) ? visits[index] : reloads[~index]));
}

/** What a vehicle spends at a call, when its last call or its start was at `previous`. */
export function workAt(call: Call, { type }: FleetVehicle, previous: number | undefined): WorkTimes {
  const { setup, service } = call.byType?.[type] ?? call;
  return { setup: previous === call.location ? 0 : setup, service };
}

/** The mean radius, in metres. */
export const EARTH_RADIUS = 6_371_008.8;

/** Derives something from an instance when it is first asked for, and keeps it as long as the instance. */
export function perInstance<T>(derive: (instance: Instance) => T): (instance: Instance) => T {
  const derived = new WeakMap<Instance, T>();
  return (instance) => {
    if (!derived.has(instance)) derived.set(instance, derive(instance));
    return derived.get(instance)!;
  };
}
