/** 30,000 stops given as coordinates, on the GPU if there is one. Where order is free, the first plan is by savings. */
import { solve, type RoutingProblem } from '../../index.js';
import { Random } from '../../solvers/random.js';
import { tabulateShapes } from './shapes.js';

const STOPS = 30_000;
const SECONDS = 14;

interface Shape {
  capacity: number;
  vehicles: number;
  onEarth?: boolean;
  windows?: boolean;
}

function problemOf({ capacity, vehicles, onEarth, windows }: Shape): RoutingProblem {
  const random = new Random(1);
  const place = (u: number, v: number): { x: number; y: number } | { lat: number; lon: number } =>
    onEarth ? { lat: 48 + u / 10, lon: 2 + v / 10 } : { x: 10_000 * u, y: 10_000 * v };
  const stops = Array.from({ length: STOPS }, () => place(random.fraction(), random.fraction()));
  return {
    kind: 'routing',
    locations: [place(0.5, 0.5), ...stops],
    vehicles: [{ id: 'van', count: vehicles, start: 0, end: 0, capacity: [capacity] }],
    jobs: stops.map((_, stop) => {
      const open = 8000 + 30_000 * random.fraction();
      return {
        id: `job ${stop}`,
        location: stop + 1,
        delivery: [1 + (random.seed() % 9)],
        ...(windows && { service: 100, windows: [[open, open + 5000]] }),
      };
    }),
  };
}

await tabulateShapes<Shape>(
  {
    short: { capacity: 100, vehicles: 2000 },
    long: { capacity: 2500, vehicles: 100 },
    tour: { capacity: 1e6, vehicles: 1 },
    earth: { capacity: 500, vehicles: 400, onEarth: true },
    windows: { capacity: 250, vehicles: 2000, windows: true },
  },
  async (shape) => {
    const problem = problemOf(shape);
    const began = performance.now();
    let first = { objective: NaN, seconds: NaN };
    const result = await solve(problem, { timeLimitSeconds: SECONDS }).on('incumbent', (plan) => {
      if (plan.unassigned.length === 0 && Number.isNaN(first.seconds)) first = plan;
    });
    return {
      device: result.device,
      routes: result.routes.length,
      unserved: result.unassigned.length,
      'all served, s': Number(first.seconds.toFixed(1)),
      'ended, s': Number(((performance.now() - began) / 1000).toFixed(1)),
      'below the first plan, %': Number((100 * (1 - result.objective / first.objective)).toFixed(2)),
    };
  },
);
