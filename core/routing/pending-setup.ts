/** A vehicle spends no setup where it starts. One that has only just got there has still to spend it. */
import { taskStopsOf, type TaskStop } from './plan-parts.js';
import type { RoutingProblem, Stop, TimedStop, Vehicle } from './problem.js';
import type { Roads } from './travel.js';
import type { Work } from './work.js';

function hasSetup({ setup, byVehicleType = {} }: Stop): boolean {
  return Boolean(setup) || Object.values(byVehicleType).some((times) => times.setup);
}

function setupAsService({ service = 0, setup = 0, byVehicleType }: Stop): Partial<Stop> {
  const byType = Object.entries(byVehicleType ?? {}).map(
    ([type, own]) => [type, { service: (own.service ?? service) + (own.setup ?? setup) }] as const,
  );
  return {
    service: service + setup,
    setup: 0,
    ...(byVehicleType && { byVehicleType: Object.fromEntries(byType) }),
  };
}

/**
 * Moves the setup of the stop that the vehicle has reached into that stop's service. Where another stop at the place
 * could take its turn, and so skip the setup, the stop is locked, if the vehicle could make it alone.
 */
export function withPendingSetup(
  vehicle: Vehicle,
  reached: TimedStop,
  problem: RoutingProblem,
  work: Work,
  roads: Roads,
): Vehicle {
  const { id, type, location } = reached as TaskStop;
  const stop = work.stop(id, type);
  const here = taskStopsOf(problem).filter((it) => it.location === location && work.task(it.id));
  const isContested = here.length > 1 && here.some((it) => hasSetup(work.stop(it.id, it.type)));
  if (hasSetup(stop)) work.updateStop(id, type, setupAsService(stop));
  const isOpen = stop.windows?.some(([, close]) => close >= vehicle.departure!) ?? true;
  const isLockable =
    isOpen &&
    [location, vehicle.end ?? location].every((to) => roads.distance(location, to) < Infinity) &&
    (work.task(id)!.skills ?? []).every((skill) => vehicle.skills?.includes(skill));
  return isContested && isLockable && !vehicle.locked ? { ...vehicle, locked: [{ id, type }] } : vehicle;
}
