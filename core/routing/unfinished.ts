/** An earlier plan, seen from a problem in which part of it has been driven. */
import type { FleetVehicle, Instance } from './instance.js';
import { exceeds } from './limits.js';
import { indicesOf, routesOf, type ListedRoute } from './plan.js';
import type { Plan } from './problem.js';

/** The id that `remaining` gives to one copy of a vehicle. */
export function idOfCopy(id: string, copy: number): string {
  return `${id}#${copy}`;
}

/**
 * Whether the vehicle has yet to make the reload with which these stops begin. Its time cannot always tell, since the
 * vehicle may be late or just arriving. But after a reload, the trip's goods are on board and nothing that was collected.
 */
function isReloadAhead(
  instance: Instance,
  vehicle: FleetVehicle,
  [reload, ...rest]: ListedRoute['stops'],
): boolean {
  const { tasks } = indicesOf(instance);
  const end = rest.findIndex(({ type }) => type === 'reload');
  const trip = rest
    .slice(0, end < 0 ? undefined : end)
    .filter(({ type }) => type !== 'break' && type !== 'end');
  const visits = trip.map(({ id, type }) => {
    const task = instance.tasks.at(tasks.get(id) ?? Infinity);
    return task && !(type === 'pickup' && task.onBoard) ? instance.visits[task.visits[0]] : undefined;
  });
  const [leaves, leavesBy] = vehicle.departure;
  if (!vehicle.canLoad && visits.some((visit) => visit?.loaded.some(Boolean))) return true;
  if (!visits[0]) return false;
  const { start } = reload as { start?: unknown };
  return (
    leaves < leavesBy ||
    vehicle.canLoad ||
    vehicle.collected.some(Boolean) ||
    visits.some((visit) => exceeds(visit?.release ?? -Infinity, leaves)) ||
    (typeof start === 'number' && exceeds(start - instance.timeOrigin, leaves))
  );
}

/** The plan without the stops that the problem lacks because they are finished, and with copies under their own ids. */
export function unfinishedPart(instance: Instance, plan: unknown): Plan {
  const { tasks, vehicles } = indicesOf(instance);
  const isOpen = ({ id, type }: ListedRoute['stops'][number]): boolean => {
    const task = type === 'break' ? undefined : tasks.get(id);
    return task !== undefined && !(type === 'pickup' && instance.tasks[task].onBoard);
  };
  const routes = routesOf(plan).flatMap((route): ListedRoute[] => {
    const own = idOfCopy(route.vehicle, route.copy ?? 0);
    const listed =
      !vehicles.has(route.vehicle) && vehicles.has(own) ? { ...route, vehicle: own, copy: 0 } : route;
    const vehicle = instance.vehicles.at(vehicles.get(listed.vehicle) ?? Infinity);
    // A vehicle that is gone, as when its shift is over, loses nothing unless it had stops to make.
    if (!vehicle) return route.stops.some(isOpen) ? [route] : [];
    const [leaves, leavesBy] = vehicle.departure;
    const firstOpen = route.stops.findIndex(isOpen);
    const stops = route.stops.filter((stop, at) => {
      const { start } = stop as { start?: unknown };
      if (isOpen(stop)) return true;
      if (stop.type === 'break' && stop.id !== undefined)
        return vehicle.breaks.some(({ id }) => String(id) === String(stop.id));
      if (stop.type === 'reload')
        return firstOpen >= 0 && (at > firstOpen || isReloadAhead(instance, vehicle, route.stops.slice(at)));
      if (tasks.has(stop.id) || (typeof start === 'number' && start - instance.timeOrigin <= leaves))
        return false;
      // What comes before the first open stop of a vehicle that has left is behind it, and so is a route with none.
      return firstOpen >= 0 && (leaves < leavesBy || at > firstOpen);
    });
    return [{ ...listed, stops }];
  });
  return { routes };
}
