/** A routing problem as its author writes it. Units are the caller's, and may be fractional. */
import type { Numbers } from '../input/number-arrays.js';

export type Location = { x: number; y: number } | { lat: number; lon: number };

/** Rows of numbers, or all rows in one array. Row `i`, column `j` is the way from `i` to `j`; `Infinity` forbids it. */
export type Matrix = readonly Numbers[] | Numbers;

/** The earliest and the latest time. */
export type Window = readonly [number, number];

/** TypeScript takes `[0, 10]` in a plain object for a list of any length, so a problem takes that for a `Window`. */
type GivenWindow = readonly number[];

/** Ids come back as they were given. The types default to strings, and code here only compares and prints them. */
export type Id = string | number;

export type Skill = string | number;

/** `nearest` takes halves up, `up` is the ceiling, and `one-decimal` truncates. */
export type Rounding = 'none' | 'nearest' | 'up' | 'one-decimal';

export interface Stop {
  /** An index into `locations` and the matrices. */
  location: number;
  /** How long it takes. Default 0. */
  service?: number;
  /** Comes before the service, unless the vehicle's last stop, start or reload was at the same location. Default 0. */
  setup?: number;
  /** Other times for vehicles of a `type`. */
  byVehicleType?: Readonly<Record<string, { service?: number; setup?: number }>>;
  /** Service, with any setup, begins within one of them. Default: at any time. */
  windows?: readonly GivenWindow[];
  /** Each unit of time by which it begins after this costs `lateCost`, whose default is 1. */
  due?: number;
  lateCost?: number;
  /** Anything of yours. It comes back on the stop. */
  meta?: unknown;
}

export interface Job<I extends Id = string> extends Stop {
  id: I;
  /** On board from its trip's start to this stop. */
  delivery?: readonly number[];
  /** On board from this stop to its trip's end. */
  pickup?: readonly number[];
  /** The vehicle must have them all. */
  skills?: readonly Skill[];
  /** Makes it optional, and is charged if it is skipped. */
  prize?: number;
  /** Among required work, the higher is served first. Default 0. */
  priority?: number;
  /** Its trip begins no earlier. */
  release?: number;
}

/** A load that one vehicle takes from one stop to another. */
export interface Shipment<I extends Id = string> {
  id: I;
  amount: readonly number[];
  pickup: Stop;
  delivery: Stop;
  skills?: readonly Skill[];
  prize?: number;
  priority?: number;
  /** From the end of the pickup to the beginning of the delivery. */
  maxRideTime?: number;
  /** Its pickup only takes over a broken vehicle's cargo, so `before` and `together` bind its delivery alone. */
  handover?: boolean;
  /** Comes back on each of its stops that has none of its own. */
  meta?: unknown;
}

export interface Break<I extends Id = string> {
  id: I;
  /** It begins within this, or within one of `laterWindows`. */
  window: GivenWindow;
  laterWindows?: readonly GivenWindow[];
  duration: number;
  /** The most that may be on board. */
  maxLoad?: readonly number[];
  /** It is left out if the route ends before its window opens, or begins after that has closed. */
  onlyIfWorking?: boolean;
  meta?: unknown;
}

/** A place where a vehicle unloads what it has collected, and loads its next trip. */
export interface Reload {
  location: number;
  /** Default 0. */
  service?: number;
}

/**
 * A rule between jobs or shipments, which binds those of them that are served. Under `before`, each ends at least `gap`
 * before the next begins. Under `together`, all begin within `gap` of one another. `gap` defaults to 0.
 */
export interface Relation<I extends Id = string> {
  type: 'before' | 'together' | 'same-vehicle' | 'different-vehicles';
  ids: readonly I[];
  gap?: number;
}

/** Travel times from a time of day until the next period's. */
export interface Period {
  from: number;
  duration: Matrix;
}

export interface Vehicle<I extends Id = string> {
  id: I;
  /** Its key in a stop's `byVehicleType`. */
  type?: string;
  /** Comes back on its routes. */
  meta?: unknown;
  /** How many there are alike. Default 1. */
  count?: number;
  /** Without one, the route begins at its first stop. */
  start?: number;
  /** Without one, the route ends at its last stop. */
  end?: number;
  /** One limit for each dimension of load. Default: none. */
  capacity?: readonly number[];
  /** It leaves and ends within this. Default: from 0 on. */
  shift?: GivenWindow;
  /** The key of its matrices. Default `default`. */
  profile?: string;
  skills?: readonly Skill[];
  maxDistance?: number;
  maxDuration?: number;
  /** Counts driving alone. */
  maxTravelTime?: number;
  /** Counts jobs, pickups and deliveries. */
  maxStops?: number;
  /** Charged if it is used. Default 0. */
  fixedCost?: number;
  /** For each unit of distance, or of its profile's `cost` matrix. Default 1. */
  distanceCost?: number;
  /** For each unit of time from leaving to ending. Default 0. */
  durationCost?: number;
  /** For each unit of setup and service at jobs and shipments. Default 0. */
  serviceCost?: number;
  /** Each unit of its duration beyond `after` costs this much more. */
  overtime?: { after: number; cost: number };
  /** If it is used it takes them all, each at a stop or on the way to the next. */
  breaks?: readonly Break<I>[];
  /** Where it may end a trip and begin another. */
  reloads?: readonly Reload[];
  /** One more than the reloads that it may make. */
  maxTrips?: number;
  /** A route for the search to begin from, unless the solve has a `start`. */
  initialStops?: Plan<I>['routes'][number]['stops'];
  /** Fixes when it leaves. If it has a `start` and another `end`, it is under way: it has a route even with no stop. */
  departure?: number;
  /** The stops that it makes first, in this order, even if late. */
  locked?: readonly { id: I; type?: 'job' | 'pickup' | 'delivery' }[];
  /** The ids of shipments that it has picked up and has still to deliver. */
  onboard?: readonly I[];
  /** The ids of jobs whose delivery is on board. With this field, even empty, it takes no other job's delivery before a reload. */
  loaded?: readonly I[];
  /** A load that stays on board to the end, or to a reload. */
  collected?: readonly number[];
  /** Tells `remaining` that it can load again once it is at its end. Default: if it starts there, without `loaded`. */
  loadsAtEnd?: boolean;
  /** Tells `remaining` what it has yet to unload at its start, and the breaks that it takes on the way there. */
  onTheWay?: {
    loaded?: readonly I[];
    collected?: readonly number[];
    breaks?: readonly (Break<I> & { start: number })[];
  };
}

export interface RoutingProblem<I extends Id = string> {
  kind: 'routing';
  /** Give straight-line distances, or great-circle metres, where the default profile has no matrix. */
  locations?: readonly Location[];
  /** By profile. With `cost`, a vehicle's `distanceCost` is charged on that in place of the distance. */
  matrices?: Readonly<
    Record<string, { distance: Matrix; duration?: Matrix; durations?: readonly Period[]; cost?: Matrix }>
  >;
  vehicles: readonly Vehicle<I>[];
  jobs?: readonly Job<I>[];
  shipments?: readonly Shipment<I>[];
  relations?: readonly Relation<I>[];
  /** For each unit of the longest route's duration. Default 0. */
  balanceCost?: number;
  /** `strict` (default) serves a higher priority before any number of lower ones. `sum` serves the greatest total. */
  priorityRule?: 'strict' | 'sum';
  /** Where no durations are given, each is its distance over this. Default 1, except with lat/lon. */
  speed?: number;
  /** Applies to distances that come from `locations`. Default `none`. */
  rounding?: Rounding;
  /** Fewest vehicles first, then cost. */
  minimizeVehicles?: boolean;
}

/** What a solver must declare to be given a problem that has it. fields.ts gives the fields of each. */
export type RoutingFeature =
  | 'matrices'
  | 'shipments'
  | 'minimize-vehicles'
  | 'capacities'
  | 'shifts'
  | 'route-limits'
  | 'vehicle-costs'
  | 'breaks'
  | 'fixed-departures'
  | 'locked-stops'
  | 'goods-on-board'
  | 'service-times'
  | 'time-windows'
  | 'pickups'
  | 'skills'
  | 'prizes'
  | 'reloads'
  | 'release-times'
  | 'priorities'
  | 'setup-times'
  | 'vehicle-types'
  | 'service-costs'
  | 'lateness'
  | 'overtime'
  | 'ride-times'
  | 'conditional-breaks'
  | 'relations'
  | 'balance'
  | 'time-of-day'
  | 'numeric-ids'
  | 'meta';

export type StopType = 'start' | 'job' | 'pickup' | 'delivery' | 'break' | 'reload' | 'end';

/** Who goes where, in order. A shipment's id without a type is its pickup at first, and then its delivery. */
export interface Plan<I extends Id = string> {
  routes: readonly {
    vehicle: I;
    copy?: number;
    /** `location` tells a vehicle's reloads apart. */
    stops: readonly { id?: I; type?: StopType; location?: number }[];
  }[];
}

export interface TimedStop<I extends Id = string> {
  type: StopType;
  /** Of the job, shipment or break. */
  id?: I;
  location: number;
  /** For a break on the road: the share of the leg's time from `location` to the next stop that has been driven. */
  along?: number;
  arrival: number;
  /** When service begins, after any wait. */
  start: number;
  /** The setup that is spent here, and how long after `due` it begins. Each is absent if it is 0. */
  setup?: number;
  late?: number;
  /** On board when the vehicle leaves this stop. */
  load: number[];
  meta?: unknown;
}

export interface Route<I extends Id = string> {
  vehicle: I;
  /** Tells the `count` vehicles of one id apart, from 0. */
  copy: number;
  /** With the vehicle's fixed cost, its overtime and its stops' lateness. */
  cost: number;
  distance: number;
  /** From leaving to ending, with waiting, service and breaks. */
  duration: number;
  stops: TimedStop<I>[];
  meta?: unknown;
}

export interface Unassigned<I extends Id = string> {
  id: I;
  /** A code, such as `capacity`, `time-window`, `skills` or `not-worth-it`. */
  reason: string;
  message: string;
  meta?: unknown;
}
