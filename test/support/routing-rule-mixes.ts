/** Seeded problems with a random choice of the rules for fleets, on top of one of the older features. */
import {
  createResources,
  ruinRecreate,
  type Job,
  type Relation,
  type RoutingProblem,
  type Stop,
  type Vehicle,
} from '../../index.js';
import { Random } from '../../solvers/random.js';
import { FEATURES, fleetProblem, type Feature } from './fleets.js';

export const SEEDS = Array.from({ length: Number(process.env.INCUMBENT_TEST_RUNS ?? 16) }, (_, seed) => seed);

/** Options for a short search that gives the same plan each time. */
export const briefly = {
  resources: createResources({ device: 'cpu', threads: 1 }),
  timeLimitSeconds: Infinity,
  iterationLimit: 100,
  solvers: [ruinRecreate({ exact: false })],
};

type Draw = (least: number, most: number) => number;
type Rule = (problem: RoutingProblem, draw: Draw) => Partial<RoutingProblem>;

const eachVehicle =
  (change: (draw: Draw, vehicle: Vehicle) => Partial<Vehicle>): Rule =>
  ({ vehicles }, draw) => ({ vehicles: vehicles.map((it) => ({ ...it, ...change(draw, it) })) });

const someJobs =
  (change: (draw: Draw) => Partial<Job>): Rule =>
  ({ jobs }, draw) => ({ jobs: jobs!.map((job) => (draw(0, 2) ? job : { ...job, ...change(draw) })) });

const someStops =
  (change: (draw: Draw) => Partial<Stop>): Rule =>
  (problem, draw) => ({
    ...someJobs(change)(problem, draw),
    shipments: problem.shipments?.map((it) => ({
      ...it,
      pickup: { ...it.pickup, ...change(draw) },
      delivery: { ...it.delivery, ...change(draw) },
    })),
  });

const related =
  (type: Relation['type'], gap?: number): Rule =>
  ({ jobs = [], shipments = [], relations = [] }, draw) => {
    const taken = new Set(relations.flatMap(({ ids }) => ids));
    const free = [...jobs.slice(1), ...shipments.slice(1)].map(({ id }) => id).filter((id) => !taken.has(id));
    const ids = [0, 1, 2].flatMap(() => free.splice(draw(0, free.length - 1), 1));
    return { relations: ids.length > 1 ? [...relations, { type, ids, gap }] : relations };
  };

const RULES = {
  reloads: eachVehicle((draw, { capacity, count = 1 }) => ({
    reloads: [{ location: 0, service: draw(0, 1) * 7 }, { location: 1 }].slice(0, draw(1, 2)),
    maxTrips: draw(2, 5),
    capacity: capacity?.with(0, 22),
    count: Math.min(count, 2),
  })),
  releases: someJobs((draw) => ({ release: draw(0, 200) })),
  'shared places': someStops((draw) => ({ location: draw(0, 5) })),
  setups: someStops((draw) => ({ setup: draw(1, 12) })),
  types: (problem, draw) => ({
    ...someStops(() => ({ byVehicleType: { van: { service: draw(0, 9) }, truck: { setup: draw(0, 9) } } }))(
      problem,
      draw,
    ),
    ...eachVehicle((_, { id }) => ({ type: id, serviceCost: 0.5 }))(problem, draw),
  }),
  lateness: someStops((draw) => ({ due: draw(50, 500), lateCost: draw(1, 3) / 4 })),
  overtime: eachVehicle((draw) => ({ overtime: { after: draw(50, 300), cost: 0.5 } })),
  rides: ({ shipments }, draw) => ({
    shipments: shipments?.map((it) => ({ ...it, maxRideTime: draw(100, 250) })),
  }),
  'conditional breaks': eachVehicle((draw) => ({
    breaks: [
      {
        id: 'tea',
        window: [80, 90],
        laterWindows: [[130, 150]],
        duration: 10,
        onlyIfWorking: draw(0, 1) > 0,
      },
      { id: 'lunch', window: [400, 400 + 30 * draw(0, 1)], duration: 20, onlyIfWorking: true },
    ],
  })),
  before: related('before', 15),
  together: related('together', 60),
  'same vehicle': related('same-vehicle'),
  'different vehicles': related('different-vehicles'),
  balance: () => ({ balanceCost: 0.75 }),
  'times of day': ({ locations, matrices }) => {
    const points = locations as { x: number; y: number }[];
    const given = matrices?.default.distance as number[][] | undefined;
    const distance = given ?? points.map((a) => points.map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
    const period = (from: number, factor: number) => ({
      from,
      duration: distance.map((row) => row.map((it) => it * factor)),
    });
    return {
      matrices: {
        ...matrices,
        default: { distance, durations: [period(0, 1), period(60, 1.6), period(330, 0.8)] },
      },
    };
  },
} satisfies Record<string, Rule>;

/** One seed in four has no rule that needs more than windows and capacities to price a place. */
export function problemWithRules(stops: number, seed: number): RoutingProblem {
  const random = new Random(seed);
  const draw: Draw = (least, most) => least + Math.floor(random.fraction() * (most - least + 1));
  const isPlain = seed % 4 === 0;
  const isWanted = (it: Feature) =>
    it === 'capacity' || (draw(0, 2) === 0 && !(isPlain && /breaks|several/.test(it)));
  let problem = fleetProblem(stops, FEATURES.filter(isWanted), seed);
  for (const [name, rule] of Object.entries<Rule>(RULES)) {
    const isUsed = isPlain
      ? /reloads|places|setups|types|overtime|vehicle|balance/.test(name) && draw(0, 1) > 0
      : draw(0, 2) === 0;
    if (isUsed) problem = { ...problem, ...rule(problem, draw) };
  }
  return problem;
}
