/** Short ways to write and read the plans of problems whose answers are worked out by hand. */
import { evaluate, type Plan, type RoutingProblem, type RoutingResult } from '../../index.js';

export const QUICKLY = { timeLimitSeconds: Infinity, iterationLimit: 2000, threads: 1 };

/** Each vehicle's stops, written as ids between spaces. A `|` is a reload. */
export function tripsWith(routes: Record<string, string>): Plan {
  return {
    routes: Object.entries(routes).map(([vehicle, ids]) => ({
      vehicle,
      stops: ids.split(' ').map((id) => (id === '|' ? { type: 'reload' } : { id })),
    })),
  };
}

/** A string is the route of the vehicle `van`. */
export const tryPlan = (problem: RoutingProblem, routes: string | Record<string, string>) =>
  evaluate(problem, tripsWith(typeof routes === 'string' ? { van: routes } : routes));

/** Each route as its stops, with the times at which they begin. */
export const timesOf = ({ routes }: Pick<RoutingResult, 'routes'>) =>
  routes.map(({ stops }) =>
    stops.map(({ id, type, start }) => `${id ?? type} ${+start.toFixed(6)}`).join(', '),
  );

export const reasonsOf = ({ unassigned }: Pick<RoutingResult, 'unassigned'>) =>
  Object.fromEntries(unassigned.map(({ id, reason }) => [id, reason]));
