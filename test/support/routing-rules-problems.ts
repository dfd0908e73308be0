/** Small random problems in whole numbers, with the rules for fleets. */
import type { Job, Plan, RoutingProblem, Shipment, Stop, Vehicle } from '../../index.js';
import { isUnderWay } from './routing-oracle.js';
import { courseOf, holderOf, tasksOf, visitsOf } from './routing-rules-route.js';
import { earliestTimes, pacesOf, placementsOf } from './routing-rules-timing.js';

export const RULES = [
  ...[
    'reloads',
    'maxTrips',
    'release',
    'priority',
    'prioritySum',
    'setup',
    'byVehicleType',
    'serviceCost',
    'due',
  ],
  ...['overtime', 'maxRideTime', 'onlyIfWorking', 'laterWindows', 'maxLoad', 'before', 'together'],
  ...['same-vehicle', 'different-vehicles', 'balanceCost', 'durations', 'changeCost'],
] as const;

/** The older features that a rule may meet. */
export const COMPANY = [
  ...['windows', 'shipments', 'prizes', 'open', 'durationCost', 'limits', 'locked', 'onboard', 'departure'],
  ...['shortcuts', 'forbidden', 'unix', 'breaks', 'capacity', 'pickups', 'shifts', 'count', 'minimize'],
  'plane',
] as const;

export type Feature = (typeof RULES)[number] | (typeof COMPANY)[number];

export interface Case {
  features: Feature[];
  problem: RoutingProblem;
  options: { start?: Plan; changeCost?: number };
}

/** What a rule needs if it is to matter. */
const NEEDS: Partial<Record<Feature, Feature[]>> = {
  reloads: ['capacity'],
  maxTrips: ['reloads', 'capacity'],
  priority: ['capacity'],
  prioritySum: ['priority', 'capacity'],
  maxRideTime: ['shipments'],
  onlyIfWorking: ['breaks'],
  laterWindows: ['breaks'],
  maxLoad: ['breaks', 'capacity'],
  onboard: ['capacity'],
};

const PLACES = 5;

class Draw {
  features: Feature[] = [];

  constructor(private state: number) {}

  /** Mulberry32. */
  share(): number {
    let bits = (this.state = (this.state + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  int = (min: number, max: number) => min + Math.floor(this.share() * (max - min + 1));
  place = () => this.int(0, PLACES - 1);
  has = (feature: Feature) => this.features.includes(feature);
  time = (min: number, max: number) => (this.has('unix') ? 1_800_000_000 : 0) + this.int(min, max);
  list = <T>(length: number, item: (i: number) => T) => Array.from({ length }, (_, i) => item(i));
  maybe = <T>(value: T, chance = 0.5) => (this.share() < chance ? value : undefined);
  when = <T>(feature: Feature, value: T, chance = 0.6) => this.maybe(value, this.has(feature) ? chance : 0);
  span = (open: number, widest: number) => [open, open + this.int(0, widest)];
  shuffled = <T>(items: readonly T[]) =>
    items
      .map((item) => ({ item, key: this.share() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
}

function matricesFrom({ int, list, has, when, maybe, time }: Draw): RoutingProblem['matrices'] {
  const points = list(PLACES, () => [int(0, 5), int(0, 5)]);
  const rough = (i: number, j: number) =>
    i === j ? (maybe(1, 0.1) ?? 0) : (maybe(int(10, 25), 0.2) ?? int(0, 7));
  const distance = points.map(([x, y], i) =>
    points.map(
      ([u, v], j) =>
        (i !== j && when('forbidden', Infinity, 0.15)) ||
        (has('shortcuts') ? rough(i, j) : Math.abs(x - u) + Math.abs(y - v)),
    ),
  );
  const varied = () => distance.map((row) => row.map((it) => (it > 0 && it < Infinity ? int(1, 9) : it)));
  const slowed = (factor: number) => distance.map((row) => row.map((it) => it * factor));
  const durations = list(int(1, 3), (i) => ({
    from: time(12 * i + 1, 12 * i + 12),
    duration: when('shortcuts', varied()) ?? slowed(int(1, 3)),
  }));
  const duration = when('shortcuts', varied()) ?? when('durations', distance);
  return { default: { distance, duration, durations: when('durations', durations, 1) } };
}

function stopFrom({ int, place, when, maybe, list, span, time }: Draw): Stop {
  const due = when('due', time(0, 30));
  return {
    location: place(),
    service: maybe(int(0, 4)),
    windows: when(
      'windows',
      list(int(1, 2), () => span(time(0, 40), 18)),
    ),
    setup: when('setup', int(1, 5)),
    byVehicleType: when('byVehicleType', {
      slow: { service: maybe(int(0, 8), 0.7), setup: maybe(int(0, 4)) },
    }),
    due,
    lateCost: due === undefined ? undefined : maybe(int(0, 4)),
  };
}

function termsFrom({ int, when }: Draw) {
  const prize = when('prizes', int(0, 30), 0.4);
  return { prize, priority: prize === undefined ? when('priority', int(0, 4), 0.8) : undefined };
}

function jobFrom(draw: Draw, i: number): Job {
  const { int, when, time } = draw;
  return {
    id: `j${i}`,
    ...stopFrom(draw),
    ...termsFrom(draw),
    delivery: when('capacity', [int(1, 4)], 0.8),
    pickup: when('pickups', [int(1, 4)], 0.5),
    release: when('release', time(0, 30), 0.5),
  };
}

function shipmentFrom(draw: Draw, i: number): Shipment {
  return {
    id: `s${i}`,
    amount: [draw.int(0, 3)],
    pickup: stopFrom(draw),
    delivery: stopFrom(draw),
    ...termsFrom(draw),
    maxRideTime: draw.when('maxRideTime', draw.int(2, 14), 0.9),
  };
}

function vehicleFrom(draw: Draw, i: number): Vehicle {
  const { int, place, when, maybe, list, span, time, has } = draw;
  const open = time(0, has('shifts') ? 8 : 0);
  const breaks = list(int(1, 2), (k) => ({
    id: `b${k}`,
    window: span(open + 14 * k + int(0, 10), 8),
    laterWindows: when('laterWindows', [span(open + 14 * k + int(20, 28), 5)], 0.8),
    duration: int(0, 4),
    maxLoad: when('maxLoad', [int(0, 4)], 0.8),
    onlyIfWorking: when('onlyIfWorking', true, 0.8),
  }));
  const reloads = draw.shuffled([0, 1, 2]).slice(maybe(1, 0.25) ?? 2);
  const depot = () => (when('open', true, 0.5) ? undefined : (maybe(place(), 0.3) ?? 0));
  return {
    id: `v${i}`,
    type: when('byVehicleType', 'slow'),
    start: depot(),
    end: depot(),
    capacity: when('capacity', [int(3, 7)], 1),
    shift: [open, open + (when('shifts', int(has('breaks') ? 48 : 20, 60), 0.8) ?? 300)],
    departure: when('departure', open + int(0, 10)),
    fixedCost: maybe(int(0, 15), 0.3),
    distanceCost: maybe(int(0, 3), 0.3),
    durationCost: when('durationCost', int(1, 3), 0.8),
    serviceCost: when('serviceCost', int(1, 3), 0.8),
    overtime: when('overtime', { after: int(0, 25), cost: int(1, 4) }, 0.8),
    maxDuration: when('limits', int(12, 45)),
    maxDistance: when('limits', int(10, 40), 0.3),
    maxStops: when('limits', int(1, 4), 0.3),
    breaks: when('breaks', breaks, 0.8),
    reloads: when(
      'reloads',
      reloads.map((location) => ({ location, service: maybe(int(0, 4)) })),
      0.9,
    ),
  };
}

/** Whether it can make its locked stops and get home without breaking a rule, so that no limit is widened for it. */
function needsNoLeniency(problem: RoutingProblem, vehicle: Vehicle): boolean {
  const alone = { ...problem, vehicles: [vehicle] };
  const locked = (vehicle.locked ?? []).map(({ id }) => visitsOf(alone).find((it) => it.id === id)!);
  const course = courseOf(alone, vehicle, locked);
  if (typeof course === 'string') return false;
  return placementsOf(course).some((it) => earliestTimes(course, pacesOf(alone, course), it, []));
}

/** Gives the first vehicle goods and locked stops, as far as it can bear them. */
function commit(draw: Draw, problem: RoutingProblem, vehicles: Vehicle[]): void {
  const { when, maybe, int } = draw;
  const jobs = draw.shuffled(problem.jobs!);
  const loaded = jobs.filter(({ delivery, release }) => delivery && release === undefined && maybe(true));
  const onboard = problem.shipments!.filter(({ maxRideTime }) => maxRideTime === undefined).slice(1);
  for (const fields of [
    when('onboard', { loaded: loaded.map(({ id }) => id) }),
    when('onboard', { onboard: onboard.map(({ id }) => id) }),
    when('onboard', { collected: [int(1, 2)] }),
    when('locked', { locked: jobs.slice(0, int(1, 2)).map(({ id }) => ({ id })) }, jobs.length > 0 ? 1 : 0),
  ]) {
    if (needsNoLeniency(problem, { ...vehicles[0], ...fields })) vehicles[0] = { ...vehicles[0], ...fields };
  }
}

function startFrom({ int }: Draw, problem: RoutingProblem): Plan {
  const { vehicles } = problem;
  const drivers = vehicles.flatMap(({ id, count = 1 }) =>
    Array.from({ length: count }, (_, copy) => ({ vehicle: id, copy })),
  );
  const free = visitsOf(problem).filter(({ id }) => !holderOf(problem, id));
  const picks = new Map(free.map(({ id }) => [id, int(0, drivers.length)]));
  return {
    routes: drivers.map((driver, i) => ({
      ...driver,
      stops: free.filter(({ id }) => picks.get(id) === i).map(({ id, type }) => ({ id, type })),
    })),
  };
}

function tidy<T>(value: T): T {
  if (Array.isArray(value)) return value.map(tidy) as T;
  if (typeof value !== 'object') return value;
  const fields = Object.entries(value!).filter(([, field]) => field !== undefined);
  return Object.fromEntries(fields.map(([name, field]) => [name, tidy(field)])) as T;
}

/**
 * A problem of 4 to 6 stops and up to 3 vehicles. Seeds take the rules in turn: first each alone, then with older
 * features, and then twice with other rules too. Its relations may contradict each other.
 */
export function caseWithRules(seed: number, without: readonly Feature[] = []): Case {
  const draw = new Draw(Math.imul(seed + 1, 0x9e3779b1));
  const { int, list, has, when, maybe } = draw;
  const round = Math.floor(seed / RULES.length) % 4;
  const drawn = [
    RULES[seed % RULES.length],
    ...RULES.filter(() => draw.share() < [0, 0, 0.08, 0.25][round]),
    ...COMPANY.filter(() => draw.share() < [0, 0.35, 0.35, 0.3][round]),
  ].filter((it) => !without.includes(it));
  draw.features = [...new Set(drawn.flatMap((it) => [it, ...(NEEDS[it] ?? [])]))];

  const stops = int(4, has('reloads') ? 5 : 6);
  const shipments = list(has('shipments') ? int(1, 2) : 0, (i) => shipmentFrom(draw, i));
  const jobs = list(stops - 2 * shipments.length, (i) => jobFrom(draw, i));
  const wantsCompany = (['together', 'different-vehicles', 'balanceCost', 'changeCost'] as const).some(has);
  const vehicles = list(int(wantsCompany ? 2 : 1, has('priority') ? 2 : 3), (i) => vehicleFrom(draw, i));
  const problem: RoutingProblem = {
    kind: 'routing',
    ...(has('plane') && !has('durations')
      ? { locations: list(PLACES, () => ({ x: int(0, 7), y: int(0, 7) })), rounding: 'up' }
      : { matrices: matricesFrom(draw) }),
    ...{ vehicles, jobs, shipments },
    balanceCost: when('balanceCost', int(1, 4), 1),
    priorityRule: when('prioritySum', 'sum' as const, 1),
    minimizeVehicles: when('minimize', true, 1),
  };
  for (const vehicle of vehicles) {
    if (vehicle.reloads) vehicle.maxTrips = when('maxTrips', int(1, 3), 0.9);
    if (isUnderWay(problem, vehicle) && !needsNoLeniency(problem, vehicle)) vehicle.departure = undefined;
  }
  if (vehicles.length === 2 && vehicles[1].departure === undefined) vehicles[1].count = when('count', 2, 1);
  commit(draw, problem, vehicles);

  const ids = tasksOf(problem).map(({ id }) => id);
  const locked = vehicles[0].locked?.map(({ id }) => id) ?? [];
  problem.relations = (['before', 'together', 'same-vehicle', 'different-vehicles'] as const)
    .filter(has)
    .flatMap((type) =>
      list(maybe(2, 0.25) ?? 1, () => ({
        type,
        ids: draw.shuffled(ids.filter((id) => id !== locked[1])).slice(0, maybe(3, 0.3) ?? 2),
        gap: type === 'before' || type === 'together' ? maybe(int(0, 8)) : undefined,
      })),
    );
  const options = has('changeCost') ? { start: startFrom(draw, problem), changeCost: int(1, 8) } : {};
  return { features: draw.features, problem: tidy(problem), options };
}

/** The first vehicle has left, with all the stops of up to three tasks locked, whatever limits that breaks. */
export function overcommitted({ problem, ...given }: Case): Case {
  const [first, ...others] = problem.vehicles;
  const ids = tasksOf(problem)
    .map(({ id }) => id)
    .slice(-3);
  const locked = visitsOf(problem)
    .filter(({ id }) => ids.includes(id))
    .map(({ id, type }) => ({ id, type }));
  const [open, close] = first.shift!;
  const late = {
    locked,
    capacity: [30],
    departure: open + 3,
    shift: [open, Math.min(close, open + (first.breaks ? 48 : 25))],
  };
  return {
    ...given,
    problem: { ...problem, vehicles: [{ ...first, loaded: undefined, ...late }, ...others] },
  };
}
