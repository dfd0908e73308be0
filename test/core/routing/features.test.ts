import { describe, expect, it } from 'vitest';
import { ROUTING_FEATURES, routingFeaturesOf } from '../../../core/routing/fields.js';
import type { RoutingFeature } from '../../../core/routing/problem.js';
import { defineSolver, solve, type RoutingProblem, type Shipment, type Vehicle } from '../../../index.js';
import { onALine } from '../../support/routing.js';

const withJob = (fields: object) => onALine([0, 1], [{ location: 1, ...fields }]);
const withVan = (fields: Partial<Vehicle>) => onALine([0, 1], [{ location: 1 }], fields);
const withShipment = (fields: Partial<Shipment>): RoutingProblem => ({
  ...withJob({}),
  shipments: [{ id: 's', amount: [], pickup: { location: 0 }, delivery: { location: 1 }, ...fields }],
});

/** Each has that feature alone. These are all that there were before solvers declared any. */
const FIRST = {
  matrices: { ...withJob({}), matrices: { default: { distance: [0, 1, 1, 0] } } },
  shipments: withShipment({}),
  'minimize-vehicles': { ...withJob({}), minimizeVehicles: true },
  capacities: withVan({ capacity: [1] }),
  shifts: withVan({ shift: [0, 9] }),
  'route-limits': withVan({ maxStops: 3 }),
  'vehicle-costs': withVan({ distanceCost: 0 }),
  breaks: withVan({ breaks: [{ id: 'lunch', window: [0, 9], duration: 1 }] }),
  'fixed-departures': withVan({ departure: 0 }),
  'locked-stops': onALine([0, 1], [{ location: 1 }, { location: 1 }], { locked: [{ id: 'a' }] }),
  'goods-on-board': withVan({ loaded: [] }),
  'service-times': withJob({ service: 1 }),
  'time-windows': withJob({ windows: [[0, 9]] }),
  pickups: withJob({ pickup: [1] }),
  skills: { ...withJob({ skills: ['cold'] }), vehicles: withVan({ skills: ['cold'] }).vehicles },
  prizes: withJob({ prize: 0 }),
};

const EXAMPLES: Record<RoutingFeature, RoutingProblem> = {
  ...FIRST,
  reloads: withVan({ reloads: [{ location: 0 }] }),
  'release-times': withJob({ release: 0 }),
  priorities: withJob({ priority: 1 }),
  'setup-times': withJob({ setup: 1 }),
  'vehicle-types': withJob({ byVehicleType: { bike: { service: 1 } } }),
  'service-costs': withVan({ serviceCost: 1 }),
  lateness: withJob({ due: 0 }),
  overtime: withVan({ overtime: { after: 1, cost: 1 } }),
  'ride-times': withShipment({ maxRideTime: 5 }),
  'conditional-breaks': withVan({
    breaks: [{ id: 'lunch', window: [0, 9], duration: 1, onlyIfWorking: true }],
  }),
  relations: {
    ...onALine([0, 1], [{ location: 1 }, { location: 1 }]),
    relations: [{ type: 'before', ids: ['a', 'b'] }],
  },
  balance: { ...withJob({}), balanceCost: 1 },
  'time-of-day': {
    ...withJob({}),
    matrices: { default: { distance: [0, 1, 1, 0], durations: [{ from: 0, duration: [0, 2, 2, 0] }] } },
  },
  'numeric-ids': withJob({ id: 7 }),
  meta: withJob({ meta: 'fragile' }),
};

/** What a feature cannot be had without. */
const BASES: Partial<Record<RoutingFeature, RoutingFeature>> = {
  'ride-times': 'shipments',
  'conditional-breaks': 'breaks',
  'time-of-day': 'matrices',
};

/** Whether a user's solver is run, beside one that takes everything. */
async function isGiven(problem: RoutingProblem, features?: readonly RoutingFeature[]) {
  let given = false;
  const mine = defineSolver({ name: 'mine', features, run: () => void (given = true) });
  const other = defineSolver({ name: 'other', features: ROUTING_FEATURES, run() {} });
  await solve(problem, { solvers: [mine, other], timeLimitSeconds: 60 });
  return given;
}

it('gives every feature to some field', () => {
  expect(ROUTING_FEATURES.toSorted()).toEqual(Object.keys(EXAMPLES).sort());
});

describe.each(ROUTING_FEATURES)('a problem with %s', (feature) => {
  const problem = EXAMPLES[feature];

  it('reaches a solver that declares it', async () => {
    const features = [BASES[feature] ?? [], feature].flat();
    expect(routingFeaturesOf(problem)).toEqual(features);
    expect(await isGiven(problem, features)).toBe(true);
  });

  it('does not reach one that declares all the others', async () => {
    const others = ROUTING_FEATURES.filter((it) => it !== feature);
    expect(await isGiven(problem, others)).toBe(false);
  });

  it(`${feature in FIRST ? 'reaches' : 'does not reach'} one that declares nothing`, async () => {
    expect(await isGiven(problem)).toBe(feature in FIRST);
  });
});

it('refuses a problem that no solver handles', async () => {
  const mine = defineSolver({ name: 'mine', features: ['capacities'], run() {} });
  await expect(solve(EXAMPLES.breaks, { solvers: [mine] })).rejects.toThrow('mine cannot solve this');
});

it('counts no field that is empty or has its default', () => {
  const van = { breaks: [], locked: [], onboard: [], maxDistance: Infinity, distanceCost: 1, fixedCost: 0 };
  const problem = onALine([0, 1], [{ location: 1, service: 0, skills: [] }], van);
  expect(routingFeaturesOf({ ...problem, shipments: [], minimizeVehicles: false })).toEqual([]);
});

it("counts the fields of a shipment's stops", () => {
  const problem = withShipment({
    pickup: { location: 0, service: 1 },
    delivery: { location: 1, windows: [[0, 9]] },
  });
  expect(routingFeaturesOf(problem)).toEqual(['shipments', 'service-times', 'time-windows']);
});
