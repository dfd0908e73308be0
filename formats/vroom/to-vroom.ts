import { checkArguments } from '../../core/input/arguments.js';
import { InputError } from '../../core/input/errors.js';
import { show } from '../../core/input/schema.js';
import type { Route } from '../../core/routing/problem.js';
import type { Stats } from '../../core/run/result.js';
import { distancesOf } from './distances.js';
import { withoutAbsent } from './fields.js';
import { distanceFieldOf, perSecondOf } from './matrices.js';
import type { VroomRequest } from './request.js';
import type { VroomRoute, VroomSolution, VroomTotals } from './response.js';
import { inputOf, ownMatricesOf, SECONDS_PER_HOUR, type InputVehicle } from './schema.js';
import { callsOf, keyOf, labelOf, stepsOf, travelTimesOf, whole, type Call } from './steps.js';
import { dimensionsOf, tasksOf, vehicleIdsOf } from './tasks.js';
import { addViolations, mergedViolations } from './violations.js';

function sum<Item>(items: readonly Item[], valueOf: (item: Item) => number | undefined): number {
  return items.reduce((total, item) => total + (valueOf(item) ?? 0), 0);
}

function loadsOf(parts: readonly Partial<VroomTotals>[], dimensions: number): Partial<VroomTotals> {
  if (dimensions === 0) return {};
  const total = (name: 'delivery' | 'pickup'): number[] =>
    Array.from({ length: dimensions }, (_, dimension) => sum(parts, (part) => part[name]?.[dimension]));
  return { delivery: total('delivery'), amount: total('delivery'), pickup: total('pickup') };
}

/**
 * VROOM cuts the cost of tasks and that of travel to whole numbers apart. In a request with windows or breaks it
 * instead prices the travel time that it reports, `reported`, and rounds.
 */
function costOf(route: Route, calls: readonly Call[], vehicle: InputVehicle, reported?: number): number {
  const { fixed, per_hour: perHour, per_task_hour: perTaskHour } = vehicle.costs;
  const work =
    (perTaskHour * sum(calls, ({ task, setup, service }) => task && setup + service)) / SECONDS_PER_HOUR;
  const travel = route.cost - fixed - work;
  if (reported === undefined) return whole(fixed + travel) + whole(work);
  const repricing =
    (reported * perHour) / SECONDS_PER_HOUR - travelTimesOf(calls).at(-1)! * perSecondOf(vehicle);
  return whole(fixed + travel + repricing + 0.5) + whole(work);
}

function requireTimedRoutes(result: unknown): void {
  const { routes } = (result ?? {}) as { routes?: Partial<Route>[] };
  const isTimed = (route?: Partial<Route>): boolean =>
    typeof route?.cost === 'number' && Array.isArray(route.stops) && route.stops.length > 0;
  if (Array.isArray(routes) && routes.every(isTimed)) return;
  throw new InputError(`expected what solve or evaluate resolves to, received ${show(result)}`, {
    path: 'result',
  });
}

/** VROOM's response for a result, an incumbent or an evaluation of the request's problem. */
export function toVroom(request: VroomRequest, result: { routes: readonly Route[] }): VroomSolution {
  checkArguments('toVroom', arguments, 2);
  const input = inputOf(request);
  requireTimedRoutes(result);
  const { vehicles } = input;
  const [tasks, dimensions, own] = [tasksOf(input), dimensionsOf(input), ownMatricesOf(input)];
  const byKey = new Map(tasks.map((task) => [keyOf(task), task]));
  const positions = new Map(vehicleIdsOf(input).map((id, at) => [id, at]));
  const distances = distancesOf(request, input);
  const hasCosts = ({ profile }: InputVehicle): boolean => own.get(profile)?.costs !== undefined;
  const hasDistance = (vehicle: InputVehicle): boolean =>
    distances.has(vehicle.profile) || distanceFieldOf(vehicle, hasCosts(vehicle)) !== undefined;
  const isTimed =
    vehicles.some((it) => it.time_window ?? it.breaks?.length) ||
    tasks.some(({ given }) => given.time_windows);
  const unassigned = new Set(tasks);

  function routeOf(route: Route, vehicle: InputVehicle, path: string): VroomRoute {
    const calls = callsOf(route, vehicle, byKey, path);
    const steps = stepsOf(calls, distances.get(vehicle.profile));
    addViolations(steps, calls, vehicle);
    const served = calls.flatMap(({ task }) => task ?? []);
    for (const task of served) unassigned.delete(task);
    const { duration } = steps.at(-1)!;
    return withoutAbsent({
      vehicle: vehicle.id,
      cost: costOf(route, calls, vehicle, isTimed && !hasCosts(vehicle) ? duration : undefined),
      description: vehicle.description || undefined,
      ...loadsOf(served, dimensions),
      setup: sum(steps, (it) => it.setup),
      service: sum(steps, (it) => it.service),
      duration,
      waiting_time: sum(steps, (it) => it.waiting_time),
      priority: sum(served, (it) => it.priority),
      distance: hasDistance(vehicle) ? Math.round(route.distance) : undefined,
      steps,
      violations: mergedViolations(steps),
    });
  }

  const routes = result.routes
    .map((route, at) => {
      const [position, path] = [positions.get(String(route.vehicle)), `result.routes[${at}]`];
      if (position !== undefined) return { position, route: routeOf(route, vehicles[position], path) };
      throw new InputError(`the request has no vehicle ${show(route.vehicle)}`, { path: `${path}.vehicle` });
    })
    .sort((a, b) => a.position - b.position)
    .map(({ route }) => route);
  const { stats } = result as { stats?: Stats };
  const seconds = stats ? stats.setupSeconds + stats.solveSeconds : 0;
  return {
    code: 0,
    summary: withoutAbsent({
      cost: sum(routes, (it) => it.cost),
      routes: routes.length,
      unassigned: unassigned.size,
      ...loadsOf(routes, dimensions),
      setup: sum(routes, (it) => it.setup),
      service: sum(routes, (it) => it.service),
      duration: sum(routes, (it) => it.duration),
      waiting_time: sum(routes, (it) => it.waiting_time),
      priority: sum(routes, (it) => it.priority),
      distance: vehicles.every(hasDistance) ? sum(routes, (it) => it.distance) : undefined,
      violations: mergedViolations(routes),
      computing_times: { loading: 0, solving: Math.round(1000 * seconds), routing: 0 },
    }),
    unassigned: [...unassigned].map(({ type, given }) => ({ id: given.id, type, ...labelOf(given) })),
    routes,
  };
}
