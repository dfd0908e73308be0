/**
 * Every field of a routing problem, declared once. Validation, compiling, the list of features and the columns that
 * cross to C++ all read these tables. problem.ts documents the fields for users.
 */
import { z } from 'zod';
import { numbers } from '../input/numbers.js';
import { closedObject } from '../input/schema.js';
import type { Break, Job, RoutingFeature, RoutingProblem, Shipment, Stop, Vehicle } from './problem.js';

export interface Field {
  schema: z.ZodType;
  /** What a solver must declare to be given a problem that sets it, other than to its default, `false` or `[]`. */
  feature?: RoutingFeature;
  /** For a field that is not plain: the number at which it has no effect. */
  neutral?: number;
  /** An empty list sets it too. */
  countsIfEmpty?: true;
  /**
   * Makes it a plain field: a number that is compiled, and crosses to C++, under its own name. One whose default is
   * infinite is a limit.
   */
  default?: number;
  /** It limits a difference of two clock times, and so has their tolerance. */
  onClock?: true;
  /** It has an entry for each dimension of load. */
  isLoad?: true;
}

/** The compiler holds each table to the keys of its public type. */
export type Fields<Of = Record<string, unknown>> = Record<keyof Of, Field>;

/** The plain fields of a table, as they are compiled. */
export type Plain<Table> = {
  [Name in keyof Table as Table[Name] extends { default: number } ? Name : never]: number;
};

type Shape<Table extends Fields> = { [Name in keyof Table]: Table[Name]['schema'] };

export function schemaOf<Table extends Fields>(table: Table): z.ZodObject<Shape<Table>, z.core.$strict> {
  const shape = Object.fromEntries(Object.entries(table).map(([name, { schema }]) => [name, schema]));
  return closedObject('field', shape as Shape<Table>);
}

export function plainFieldsOf<Table extends Fields>(table: Table): (Field & { name: keyof Plain<Table> })[] {
  return Object.entries(table).flatMap(([name, field]) =>
    field.default === undefined ? [] : [{ ...field, name: name as keyof Plain<Table> }],
  );
}

/** Returns a function that adds a table's plain fields to a compiled item, with their defaults filled in. */
export function plainCompiler<Table extends Fields>(
  table: Table,
): <Item extends object>(given: object, item: Item) => Item & Plain<Table> {
  const fields = plainFieldsOf(table);
  return <Item>(given: Partial<Plain<Table>>, item: Item) => {
    for (const { name, default: absent } of fields)
      (item as Record<typeof name, unknown>)[name] = given[name] ?? absent;
    return item as Item & Plain<Table>;
  };
}

/** zod's own numbers are finite. */
function numberFrom(least: number, expected: string): z.ZodType<number> {
  return z.custom<number>((value) => typeof value === 'number' && value >= least, expected);
}

const id = z.union([z.string().min(1), z.number()], 'expected a string or a number') as z.ZodType<string>;
const ids = z.array(id).optional();
const size = z.number().min(0);
const limit = numberFrom(0, 'expected a number of 0 or more, or Infinity');
const count = limit.refine((value) => Math.floor(value) === value, 'expected a whole number');
const time = numberFrom(-Infinity, 'expected a number');
const index = z.int().min(0);
const amounts = z.array(size);
const skills = z.array(z.union([z.string(), z.number()], 'expected a string or a number')).optional();
const window = z
  .tuple([time, time], 'expected [earliest, latest]')
  .refine(([open, close]) => open <= close, 'expected a window that opens no later than it closes')
  .refine(
    ([open, close]) => open < Infinity && close > -Infinity,
    'expected a window with a finite time in it',
  );
const windows = z.array(window).min(1, 'expected at least one window, or no such field');
const shift = window.refine(([open]) => open > -Infinity, 'expected a shift that opens at a finite time');
const meta = { schema: z.unknown().optional(), feature: 'meta' } as const;

export const BREAK_FIELDS = {
  id: { schema: id },
  window: { schema: window },
  laterWindows: { schema: z.array(window).optional(), feature: 'conditional-breaks' },
  duration: { schema: size },
  maxLoad: { schema: z.array(limit).optional(), feature: 'conditional-breaks' },
  onlyIfWorking: { schema: z.boolean().optional(), feature: 'conditional-breaks' },
  meta,
} satisfies Fields<Break>;

const reload = closedObject('field', { location: index, service: size.optional() });
const relation = closedObject('field', {
  type: z.enum(['before', 'together', 'same-vehicle', 'different-vehicles']),
  ids: z.array(id).min(2, 'expected at least two ids'),
  gap: size.optional(),
});
const initialStop = closedObject('field', {
  id: id.optional(),
  type: z.enum(['start', 'job', 'pickup', 'delivery', 'break', 'reload', 'end']).optional(),
  location: index.optional(),
});
const times = closedObject('field', { service: size.optional(), setup: size.optional() });
const lockedStop = closedObject('field', { id, type: z.enum(['job', 'pickup', 'delivery']).optional() });
const onTheWay = closedObject('field', {
  loaded: ids,
  collected: amounts.optional(),
  breaks: z.array(schemaOf({ ...BREAK_FIELDS, start: { schema: z.number() } })).optional(),
});
const location = closedObject('field', {
  x: z.number().optional(),
  y: z.number().optional(),
  lat: z.number().min(-90).max(90).optional(),
  lon: z.number().min(-180).max(180).optional(),
});
const profile = closedObject('field', {
  distance: numbers,
  duration: numbers.optional(),
  durations: z.array(closedObject('field', { from: z.number(), duration: numbers })).optional(),
  cost: numbers.optional(),
});

export const STOP_FIELDS = {
  location: { schema: index },
  service: { schema: size.optional(), default: 0, feature: 'service-times' },
  windows: { schema: windows.optional(), feature: 'time-windows' },
  setup: { schema: size.optional(), default: 0, feature: 'setup-times' },
  byVehicleType: { schema: z.record(z.string(), times).optional(), feature: 'vehicle-types' },
  due: {
    schema: time.refine((it) => it > -Infinity, 'expected a number').optional(),
    default: Infinity,
    onClock: true,
    feature: 'lateness',
  },
  lateCost: { schema: size.optional(), default: 1 },
  meta,
} satisfies Fields<Stop>;

/** Those that jobs and shipments share. */
export const TASK_FIELDS = {
  skills: { schema: skills, feature: 'skills' },
  prize: { schema: size.optional(), feature: 'prizes' },
  priority: { schema: size.optional(), neutral: 0, feature: 'priorities' },
} satisfies Fields;

const JOB_FIELDS = {
  id: { schema: id },
  ...STOP_FIELDS,
  delivery: { schema: amounts.optional(), isLoad: true },
  pickup: { schema: amounts.optional(), isLoad: true, feature: 'pickups' },
  release: { schema: z.number().optional(), feature: 'release-times' },
  ...TASK_FIELDS,
} satisfies Fields<Job>;

const SHIPMENT_FIELDS = {
  id: { schema: id },
  amount: { schema: amounts, isLoad: true },
  pickup: { schema: schemaOf(STOP_FIELDS) },
  delivery: { schema: schemaOf(STOP_FIELDS) },
  maxRideTime: { schema: limit.optional(), neutral: Infinity, feature: 'ride-times' },
  handover: { schema: z.boolean().optional() },
  meta,
  ...TASK_FIELDS,
} satisfies Fields<Shipment>;

export const VEHICLE_FIELDS = {
  id: { schema: id },
  type: { schema: z.string().optional() },
  meta,
  count: { schema: index.optional() },
  start: { schema: index.optional() },
  end: { schema: index.optional() },
  capacity: { schema: z.array(limit).optional(), isLoad: true, feature: 'capacities' },
  shift: { schema: shift.optional(), feature: 'shifts' },
  profile: { schema: z.string().optional() },
  skills: { schema: skills },
  maxDistance: { schema: limit.optional(), default: Infinity, feature: 'route-limits' },
  maxDuration: { schema: limit.optional(), default: Infinity, onClock: true, feature: 'route-limits' },
  maxTravelTime: { schema: limit.optional(), default: Infinity, feature: 'route-limits' },
  maxStops: { schema: count.optional(), default: Infinity, feature: 'route-limits' },
  fixedCost: { schema: size.optional(), default: 0, feature: 'vehicle-costs' },
  distanceCost: { schema: size.optional(), default: 1, feature: 'vehicle-costs' },
  durationCost: { schema: size.optional(), default: 0, feature: 'vehicle-costs' },
  serviceCost: { schema: size.optional(), default: 0, feature: 'service-costs' },
  overtime: { schema: closedObject('field', { after: size, cost: size }).optional(), feature: 'overtime' },
  reloads: { schema: z.array(reload).optional(), feature: 'reloads' },
  maxTrips: { schema: count.refine((it) => it >= 1, 'expected 1 or more').optional(), default: Infinity },
  initialStops: { schema: z.array(initialStop).optional() },
  breaks: { schema: z.array(schemaOf(BREAK_FIELDS)).optional(), feature: 'breaks' },
  departure: { schema: z.number().optional(), feature: 'fixed-departures' },
  locked: { schema: z.array(lockedStop).optional(), feature: 'locked-stops' },
  onboard: { schema: ids, feature: 'goods-on-board' },
  loaded: { schema: ids, countsIfEmpty: true, feature: 'goods-on-board' },
  collected: { schema: amounts.optional(), isLoad: true, feature: 'goods-on-board' },
  loadsAtEnd: { schema: z.boolean().optional() },
  onTheWay: { schema: onTheWay.optional() },
} satisfies Fields<Vehicle>;

export const PROBLEM_FIELDS = {
  kind: { schema: z.literal('routing') },
  locations: { schema: z.array(location).optional() },
  matrices: { schema: z.record(z.string(), profile).optional(), feature: 'matrices' },
  vehicles: { schema: z.array(schemaOf(VEHICLE_FIELDS)) },
  jobs: { schema: z.array(schemaOf(JOB_FIELDS)).optional() },
  shipments: { schema: z.array(schemaOf(SHIPMENT_FIELDS)).optional(), feature: 'shipments' },
  relations: { schema: z.array(relation).optional(), feature: 'relations' },
  balanceCost: { schema: size.optional(), neutral: 0, feature: 'balance' },
  priorityRule: { schema: z.enum(['strict', 'sum']).optional() },
  speed: { schema: z.number().positive().optional() },
  rounding: { schema: z.enum(['none', 'nearest', 'up', 'one-decimal']).optional() },
  minimizeVehicles: { schema: z.boolean().optional(), feature: 'minimize-vehicles' },
} satisfies Fields<RoutingProblem>;

/** The problem's lists of items, each with its table. */
export const LISTS = [
  ['vehicles', VEHICLE_FIELDS],
  ['jobs', JOB_FIELDS],
  ['shipments', SHIPMENT_FIELDS],
] as [list: 'vehicles' | 'jobs' | 'shipments', table: Fields][];

const FIELDS = [PROBLEM_FIELDS, ...LISTS.map(([, table]) => table), BREAK_FIELDS].flatMap((table: Fields) =>
  Object.values(table),
);

export const ROUTING_FEATURES: readonly RoutingFeature[] = [
  ...new Set(FIELDS.flatMap(({ feature }) => feature ?? [])),
  'time-of-day',
  'numeric-ids',
];

function isSet(value: unknown, field: Field): boolean {
  if (Array.isArray(value)) return value.length > 0 || field.countsIfEmpty === true;
  return value !== undefined && value !== false && value !== (field.default ?? field.neutral);
}

function featuresIn(items: readonly object[], table: Fields): RoutingFeature[] {
  return Object.entries(table).flatMap(([name, field]) =>
    field.feature && items.some((item) => isSet((item as Record<string, unknown>)[name], field))
      ? field.feature
      : [],
  );
}

/** The features that a validated problem uses. */
export function routingFeaturesOf(problem: RoutingProblem): RoutingFeature[] {
  const stopsOf = (side: 'pickup' | 'delivery'): object[] => problem.shipments?.map((it) => it[side]) ?? [];
  const breaks = problem.vehicles.flatMap((vehicle) => vehicle.breaks ?? []);
  const named = [breaks, ...LISTS.map(([list]) => problem[list])];
  const used = [
    ...featuresIn([problem], PROBLEM_FIELDS),
    ...LISTS.flatMap(([list, table]) => featuresIn(problem[list] ?? [], table)),
    ...featuresIn(stopsOf('pickup').concat(stopsOf('delivery')), STOP_FIELDS),
    ...featuresIn(breaks, BREAK_FIELDS),
    Object.values(problem.matrices ?? {}).some(({ durations }) => durations?.length) && 'time-of-day',
    named.some((items) => items?.some(({ id }) => typeof id === 'number')) && 'numeric-ids',
  ];
  return ROUTING_FEATURES.filter((feature) => used.includes(feature));
}
