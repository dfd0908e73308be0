/** How long a whole call of `insertions` takes on a plan of 1,000 stops with capacities and windows. */
import {
  insertions,
  solve,
  type Job,
  type RoutingProblem,
  type Shipment,
  type Vehicle,
} from '../../index.js';
import { Random } from '../../solvers/random.js';
import { fixed, quantile } from './figures.js';

const STOPS = 1000;
const CALLS = 100;

const random = new Random(1);
const below = (limit: number): number => Math.floor(limit * random.fraction());
const locations = Array.from({ length: STOPS + 1 }, (_, at) =>
  at > 0 ? { x: below(100), y: below(100) } : { x: 50, y: 50 },
);
const jobs = locations.slice(1).map((_, at): Job => {
  const open = below(700);
  return {
    id: `job ${at}`,
    location: at + 1,
    service: 5,
    delivery: [1 + below(9)],
    windows: [[open, open + 200]],
  };
});
const distance = Float64Array.from(
  locations.flatMap((a) => locations.map((b) => Math.hypot(a.x - b.x, a.y - b.y))),
);

function fleetOf(terms: Partial<Vehicle> = {}): RoutingProblem {
  const van = { id: 'van', count: 80, start: 0, end: 0, capacity: [150], shift: [0, 1100], ...terms };
  return { kind: 'routing', locations, vehicles: [van], jobs };
}

const job: Job = { id: 'new', location: 1, service: 5, delivery: [1] };
const shipment: Shipment = { id: 'new', amount: [1], pickup: { location: 1 }, delivery: { location: 2 } };
const cases: Record<string, [RoutingProblem, Job | Shipment]> = {
  coordinates: [fleetOf(), job],
  matrix: [{ ...fleetOf(), locations: undefined, matrices: { default: { distance } } }, job],
  shipment: [fleetOf(), shipment],
  reloads: [fleetOf({ capacity: [50], reloads: [{ location: 0 }] }), job],
  breaks: [fleetOf({ breaks: [{ id: 'lunch', window: [400, 500], duration: 30 }] }), job],
};

const rows: Record<string, object> = {};
for (const [name, [problem, order]] of Object.entries(cases)) {
  const plan = await solve(problem, { device: 'cpu', timeLimitSeconds: 1 });
  const [times, cpuTimes]: number[][] = [[], []];
  let places = 0;
  for (let call = 0; call < CALLS; call++) {
    const [began, used] = [performance.now(), process.cpuUsage()];
    places = (await insertions(problem, plan, order)).length;
    const { user, system } = process.cpuUsage(used);
    times.push(performance.now() - began);
    cpuTimes.push((user + system) / 1000);
  }
  rows[name] = {
    places,
    'first call, ms': fixed(times[0]),
    'median, ms': fixed(quantile(times, 0.5)),
    'median of processor time, ms': fixed(quantile(cpuTimes, 0.5)),
  };
}
console.table(rows);
