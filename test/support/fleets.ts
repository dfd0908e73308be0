/** Seeded routing problems of any size, whose fleets have room for every job. */
import type { Job, RoutingProblem, Stop, Vehicle, Window } from '../../index.js';
import { Random } from '../../solvers/random.js';

/** The side of the square that the locations lie in. Locations 0 and 1 are depots. */
const SIDE = 100;

type Draw = (least: number, most: number) => number;
type Twist = (
  problem: Required<Pick<RoutingProblem, 'jobs'>> & RoutingProblem,
  draw: Draw,
) => Partial<RoutingProblem>;

function eachJob(change: (draw: Draw, job: Job) => Partial<Job>): Twist {
  return ({ jobs }, draw) => ({ jobs: jobs.map((job) => ({ ...job, ...change(draw, job) })) });
}

function eachVehicle(change: (second: boolean) => Partial<Vehicle>): Twist {
  return ({ vehicles }) => ({ vehicles: vehicles.map((it, i) => ({ ...it, ...change(i === 1) })) });
}

const windowAt = (open: number, width: number): Window => [open, open + width];
const stopOf = ({ location, service, windows }: Job): Stop => ({ location, service, windows });
const earliest = ({ windows }: Job) => windows?.[0][0] ?? 0;

/** They apply in this order. */
const TWISTS = {
  capacity: (problem, draw) => ({
    ...eachJob(() => ({ delivery: [draw(1, 9), draw(0, 3) / 10] }))(problem, draw),
    ...eachVehicle((second) => ({ capacity: second ? [70, 1.5] : [45, 2.1] }))(problem, draw),
  }),
  pickups: eachJob((draw) => ({ pickup: [draw(0, 9), 0] })),
  windows: eachJob((draw) => ({ service: draw(0, 9), windows: [windowAt(draw(200, 600), 90)] })),
  'several windows': eachJob((draw) => ({
    windows: [150, 400, 650].map((at) => windowAt(at + draw(0, 150), 40)),
  })),
  skills: (problem, draw) => ({
    ...eachJob(() => ({ skills: [[], ['cold'], ['lift']][draw(0, 2)] }))(problem, draw),
    ...eachVehicle((second) => ({ skills: [second ? 'lift' : 'cold'] }))(problem, draw),
  }),
  prizes: eachJob((draw) => (draw(0, 1) ? { prize: draw(0, 20) } : {})),
  shipments: ({ jobs }, draw) => {
    const pairs = Math.floor(jobs.length / 3);
    const shipments = Array.from({ length: pairs }, (_, i) => {
      const [from, to] = jobs.slice(2 * i, 2 * i + 2).sort((a, b) => earliest(a) - earliest(b));
      const windows = to.windows?.map(([open, close]): Window => [open, close + 150]);
      const { id, skills, prize } = from;
      return {
        id,
        skills,
        prize,
        amount: [draw(1, 9), 0],
        pickup: stopOf(from),
        delivery: { ...stopOf(to), windows },
      };
    });
    return { shipments, jobs: jobs.slice(2 * pairs) };
  },
  depots: eachVehicle((second) => (second ? { start: 1, end: 1 } : {})),
  'open routes': eachVehicle((second) => (second ? { start: undefined } : { end: undefined })),
  shifts: eachVehicle((second) => ({ shift: [second ? 20 : 0, 1200] })),
  limits: eachVehicle(() => ({ maxDistance: 450, maxDuration: 900, maxStops: 12 })),
  costs: eachVehicle((second) => (second ? { fixedCost: 80, distanceCost: 0.7 } : { durationCost: 0.25 })),
  breaks: eachVehicle(() => ({ breaks: [{ id: 'lunch', window: [300, 500], duration: 30 }] })),
  /** One way differs from the other, and some arcs between stops are forbidden. */
  profiles: (problem, draw) => {
    const points = problem.locations as { x: number; y: number }[];
    const matrix = () =>
      points.map((a, from) =>
        points.map((b, to) =>
          Math.min(from, to) > 1 && Math.abs(from - to) > 1 && draw(0, 19) === 0
            ? Infinity
            : (Math.hypot(a.x - b.x, a.y - b.y) * draw(70, 100)) / 100,
        ),
      );
    return {
      matrices: { default: { distance: matrix() }, bike: { distance: matrix() } },
      ...eachVehicle((second) => (second ? { profile: 'bike' } : {}))(problem, draw),
    };
  },
  'mid-shift': ({ vehicles, jobs, shipments = [] }) => {
    const onboard = shipments.slice(0, 1).map(({ id }) => id);
    const out = { ...vehicles[0], id: 'out', count: 1, start: 1, departure: 30, skills: ['cold', 'lift'] };
    return { vehicles: [...vehicles, { ...out, locked: [{ id: jobs[0].id }], onboard }] };
  },
  'fewest vehicles': () => ({ minimizeVehicles: true }),
} satisfies Record<string, Twist>;

export type Feature = keyof typeof TWISTS;
export const FEATURES = Object.keys(TWISTS) as Feature[];

export function fleetProblem(stops: number, features: readonly Feature[], seed = 1): RoutingProblem {
  const random = new Random(seed);
  const draw: Draw = (least, most) => least + Math.floor(random.fraction() * (most - least + 1));
  const points = Array.from({ length: stops }, () => ({ x: draw(0, SIDE), y: draw(0, SIDE) }));
  let problem = {
    kind: 'routing' as const,
    locations: [{ x: 50, y: 50 }, { x: 35, y: 60 }, ...points],
    vehicles: ['van', 'truck'].map((id) => ({ id, count: Math.ceil(stops / 4), start: 0, end: 0 })),
    jobs: points.map((_, i) => ({ id: `j${i}`, location: i + 2 })),
  } as Parameters<Twist>[0];
  for (const feature of FEATURES.filter((it) => features.includes(it))) {
    problem = { ...problem, ...TWISTS[feature](problem, draw) };
  }
  return problem;
}

/** One vehicle and a shuffled square grid of unit spacing. With an even side, the best tour has a unit for each point. */
export function gridTour(side: number): RoutingProblem {
  const random = new Random(side);
  const locations = Array.from({ length: side * side }, (_, i) => ({ i, lot: random.fraction() }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ i }) => ({ x: i % side, y: Math.floor(i / side) }));
  const jobs = locations.slice(1).map((_, i) => ({ id: `j${i}`, location: i + 1 }));
  return { kind: 'routing', locations, vehicles: [{ id: 'van', start: 0, end: 0 }], jobs };
}
