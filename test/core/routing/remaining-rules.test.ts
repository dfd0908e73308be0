/** `remaining` under the rules for fleets. INCUMBENT_TEST_RUNS gives more problems. */
import { expect, it } from 'vitest';
import {
  evaluate,
  remaining,
  solve,
  travelOf,
  type Route,
  type RoutingProblem,
  type TimedStop,
} from '../../../index.js';
import { compile } from '../../../core/routing/compile.js';
import { unfinishedPart } from '../../../core/routing/unfinished.js';
import { briefly, problemWithRules, SEEDS } from '../../support/routing-rule-mixes.js';

const isTask = ({ type }: TimedStop) => type === 'job' || type === 'pickup' || type === 'delivery';

/** What the part of a route costs that a vehicle has behind it when it is free to go on as `left`. */
function spent(problem: RoutingProblem, route: Route, later: RoutingProblem, left: Route): number {
  const vehicle = problem.vehicles.find(({ id }) => id === route.vehicle)!;
  const { departure } = later.vehicles.find(({ id }) => id === left.vehicle)!;
  const { fixedCost = 0, distanceCost = 1, durationCost = 0, serviceCost = 0, overtime, type = '' } = vehicle;
  if (departure === undefined || departure === route.stops[0].arrival) return 0;
  const tasks = route.stops.filter(isTask);
  const done = tasks.slice(0, tasks.length - left.stops.filter(isTask).length);
  const worked = departure - route.stops[0].arrival;
  let cost =
    fixedCost + durationCost * worked + (overtime?.cost ?? 0) * Math.max(0, worked - (overtime?.after ?? 0));
  for (const { id, type: kind, setup = 0, late = 0 } of done) {
    const stop =
      problem.jobs!.find((it) => it.id === id) ??
      problem.shipments!.find((it) => it.id === id)![kind as 'pickup'];
    cost +=
      serviceCost * (setup + (stop.byVehicleType?.[type]?.service ?? stop.service ?? 0)) +
      late * (stop.lateCost ?? 1);
  }
  const places = route.stops.filter((stop) => stop.type !== 'break');
  const ahead = left.stops.filter((stop) => stop.type !== 'break').length - 1;
  const driven = [...places.slice(0, places.length - ahead), left.stops[0]];
  const { distance } = travelOf(problem);
  for (let at = 1; at < driven.length; at++)
    cost += distanceCost * distance(driven[at - 1].location, driven[at].location, vehicle.profile);
  return cost;
}

it.each(SEEDS)(
  'leaves the rest of plan %i feasible, at no greater cost, and a solve keeps it',
  async (seed) => {
    const problem = { ...problemWithRules(12, seed), balanceCost: 0 };
    const plan = await solve(problem, briefly);
    const optional = new Set(
      [...problem.jobs!, ...(problem.shipments ?? [])]
        .filter(({ prize }) => prize !== undefined)
        .map(({ id }) => id),
    );
    const moments = plan.routes.flatMap(({ stops }) =>
      stops.flatMap(({ arrival, start }) => [arrival - 1, start, start + 1]),
    );
    for (const now of moments.filter((_, at) => at % 7 === seed % 7)) {
      const later = JSON.parse(
        JSON.stringify(remaining(problem, plan, { now })),
        (_, it: unknown) => it ?? Infinity,
      ) as RoutingProblem;
      const rest = await evaluate(later, unfinishedPart(compile(later).instance, plan));
      expect(
        rest.violations.filter(({ kind, allowed }) => kind !== 'unserved' && !allowed),
        `at ${now}`,
      ).toEqual([]);
      expect(rest.unassigned.map(({ id }) => id).sort()).toEqual(plan.unassigned.map(({ id }) => id).sort());
      for (const left of rest.routes) {
        const route = plan.routes.find(
          ({ vehicle, copy }) =>
            `${vehicle}#${copy}` === left.vehicle || (vehicle === left.vehicle && copy === left.copy),
        )!;
        expect(spent(problem, route, later, left) + left.cost, `${left.vehicle} at ${now}`).toBeLessThan(
          route.cost + 1e-6,
        );
      }
      const next = await solve(later, { ...briefly, start: plan, changeCost: 1e6, iterationLimit: 10 });
      expect(
        next.warnings.filter((it) => it.startsWith('the start')),
        `at ${now}`,
      ).toEqual([]);
      const required = ({ unassigned }: typeof rest | typeof next) =>
        unassigned.filter(({ id }) => !optional.has(id)).length;
      expect(required(next)).toBeLessThanOrEqual(required(rest));
      if (required(next) === required(rest) && !problem.minimizeVehicles) {
        expect(next.changes, `at ${now}`).toEqual({ stops: 0, cost: 0 });
        expect(next.objective, `at ${now}`).toBeLessThan(rest.objective + 1e-6);
      }
    }
  },
);
