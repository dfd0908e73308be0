/** Between the search's tours, which have a type, and itineraries, which have a vehicle. */
import { isVisit, type Itinerary, type VehicleCopy } from '../../core/routing/instance.js';
import { keyOfCopy, type SearchModel } from './model.js';
import type { Tour } from './part.js';

/** Unpriced, and without the visits that the search leaves out. */
export function toursOf(model: SearchModel, itineraries: readonly Itinerary[]): Tour[] {
  return itineraries
    .map((itinerary) => {
      const type = model.typeOf(itinerary);
      const { isAnchored, locked, firstReload } = model.types[type];
      const anchor = isAnchored ? locked : [];
      const stops = itinerary.visits
        .map((visit) => (isVisit(visit) ? model.stopOf[visit] : firstReload + ~visit))
        .filter((stop) => stop >= 0);
      while (stops.at(-1)! >= model.size) stops.pop();
      return { type, stops: Int32Array.from([...anchor, ...stops]), cost: 0 };
    })
    .filter(({ stops }) => stops.length > 0);
}

/** Gives each tour the vehicle that made most of its stops in an earlier plan, if that is free and of its type. */
function keepVehicles(
  model: SearchModel,
  tours: readonly Tour[],
  earlier: readonly Itinerary[],
): Map<Tour, VehicleCopy> {
  const tourOf = new Array<Tour | undefined>(earlier.length > 0 ? model.size : 0);
  if (earlier.length > 0) for (const tour of tours) for (const stop of tour.stops) tourOf[stop] = tour;
  const overlaps = earlier.flatMap((vehicle) => {
    const shared = new Map<Tour, number>();
    for (const visit of vehicle.visits) {
      const tour = tourOf[model.stopOf[visit]];
      if (tour?.type === model.typeOf(vehicle)) shared.set(tour, (shared.get(tour) ?? 0) + 1);
    }
    return [...shared].map(([tour, count]) => ({ vehicle, tour, count }));
  });
  const kept = new Map<Tour, VehicleCopy>();
  const taken = new Set<VehicleCopy>();
  for (const { vehicle, tour } of overlaps.sort((a, b) => b.count - a.count)) {
    if (kept.has(tour) || taken.has(vehicle)) continue;
    kept.set(tour, vehicle);
    taken.add(vehicle);
  }
  return kept;
}

/** In the order of the fleet. Among alike vehicles, stops stay with the one that had them in the `earlier` plan. */
export function itinerariesFor(
  model: SearchModel,
  tours: readonly Tour[],
  earlier: readonly Itinerary[],
): Itinerary[] {
  const kept = keepVehicles(model, tours, earlier);
  const taken = new Set([...model.ownTypes.keys(), ...[...kept.values()].map(keyOfCopy)]);
  function* free(members: readonly number[]): Generator<VehicleCopy, void> {
    for (const vehicle of members) {
      for (let copy = 0; copy < model.instance.vehicles[vehicle].count; copy++) {
        if (!taken.has(keyOfCopy({ vehicle, copy }))) yield { vehicle, copy };
      }
    }
  }
  const queues = model.types.map(({ members }) => free(members));
  return tours
    .map((tour) => {
      const { members, copy: fixed, isAnchored, firstReload } = model.types[tour.type];
      const { vehicle, copy } =
        fixed === undefined
          ? (kept.get(tour) ?? queues[tour.type].next().value!)
          : { vehicle: members[0], copy: fixed };
      const skipped = Number(isAnchored);
      const visits = Array.from(
        tour.stops.subarray(skipped),
        (stop) => model.visitOf[stop] ?? ~(stop - firstReload),
      );
      const pinned =
        tour.breakLegs &&
        Array.from(tour.breakLegs, (leg) =>
          leg < 0 || leg > tour.stops.length ? undefined : Math.max(0, leg - skipped),
        );
      return { vehicle, copy, visits, ...(pinned && { pinned }) };
    })
    .sort((a, b) => a.vehicle - b.vehicle || a.copy - b.copy);
}
