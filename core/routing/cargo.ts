/** What a vehicle has on board in mid-shift, and what becomes of that if it breaks down. */
import type { Route, Stop, TimedStop, Vehicle } from './problem.js';
import type { RouteProgress } from './progress.js';
import { ById, without, type Work } from './work.js';

export type Cargo = Pick<Vehicle, 'collected'> & Required<Pick<Vehicle, 'loaded' | 'onboard'>>;

/** The stops from the last reload that is behind the vehicle to the next. */
function presentTrip({ stops }: Route, { past }: RouteProgress): TimedStop[] {
  const first = stops.findLastIndex((stop) => stop.type === 'reload' && past.includes(stop)) + 1;
  const next = stops.findIndex(({ type }, at) => type === 'reload' && at >= first);
  return stops.slice(first, next < 0 ? undefined : next);
}

/** What the vehicle has on board by then. What it has finished is taken out of `work`, and a ride that has begun closes its delivery's windows. */
export function cargoOf(
  vehicle: Vehicle,
  route: Route | undefined,
  progress: RouteProgress | undefined,
  work: Work,
  now: number,
): Cargo {
  const [loaded, onboard] = [new ById<string>(), new ById<string>()];
  for (const id of vehicle.loaded ?? []) loaded.set(id, id);
  for (const id of vehicle.onboard ?? []) onboard.set(id, id);
  let { collected } = vehicle;
  for (const { type, id = '' } of progress ? presentTrip(route!, progress) : []) {
    if (type === 'job' && work.jobs.get(id)!.delivery?.some(Boolean)) loaded.set(id, id);
  }
  for (const { type, id = '', end } of progress?.made ?? []) {
    if (type === 'reload') collected = undefined;
    else if (type === 'pickup') {
      onboard.set(id, id);
      const { maxRideTime = Infinity } = work.shipments.get(id)!;
      work.narrow(id, 'delivery', [-Infinity, end + maxRideTime], now);
    } else if (type === 'delivery') {
      onboard.delete(id);
      work.shipments.delete(id);
    } else {
      const { pickup } = work.jobs.get(id)!;
      if (pickup?.some(Boolean)) collected = pickup.map((amount, at) => amount + (collected?.[at] ?? 0));
      loaded.delete(id);
      work.jobs.delete(id);
    }
  }
  return { loaded: loaded.values(), onboard: onboard.values(), ...(collected && { collected }) };
}

/** The second visit to a job's place takes no service, and is not charged for lateness again. */
function secondVisit({ byVehicleType, ...stop }: Stop): Stop {
  const setups = Object.entries(byVehicleType ?? {}).map(
    ([type, times]) => [type, without(times, 'service')] as const,
  );
  return {
    ...without(stop, 'due', 'lateCost'),
    service: 0,
    ...(byVehicleType && { byVehicleType: Object.fromEntries(setups) }),
  };
}

/**
 * Turns the cargo of a vehicle that drives no further into work that begins where it stands. Returns each id that is now
 * fetched from there, with that of the job which its own pickup has become, if any.
 */
export function releaseCargo(
  vehicle: Vehicle,
  cargo: Cargo,
  location: number | undefined,
  work: Work,
): { id: string; pickup?: string }[] {
  // With an open start it has never been anywhere, so its cargo waits where it first was.
  if (location === undefined) return [];
  const released: { id: string; pickup?: string }[] = cargo.onboard.map((id) => {
    const shipment = without(work.shipments.get(id)!, 'prize');
    const pickup = { ...without(shipment.pickup, 'windows', 'due', 'lateCost', 'setup'), location };
    work.shipments.set(id, { ...shipment, pickup });
    return { id };
  });
  for (const name of cargo.loaded) {
    const { id, delivery, pickup, skills, priority, meta, ...stop } = without(
      work.jobs.get(name)!,
      'prize',
      'release',
    );
    if (!delivery?.some(Boolean)) continue;
    const shared = {
      ...(skills && { skills }),
      ...(priority !== undefined && { priority }),
      ...(meta !== undefined && { meta }),
    };
    work.jobs.delete(id);
    work.shipments.set(id, { id, amount: delivery, pickup: { location }, delivery: stop, ...shared });
    const other = pickup?.some(Boolean) ? work.unusedId(`${id} pickup`) : undefined;
    if (other) work.jobs.set(other, { ...secondVisit(stop), id: other, pickup, ...shared });
    released.push({ id, pickup: other });
  }
  if (cargo.collected?.some(Boolean)) {
    const id = work.unusedId(`${vehicle.id} load`);
    work.jobs.set(id, { id, location, pickup: cargo.collected });
  }
  return released;
}
