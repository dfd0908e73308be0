/** The vehicles of a TSPLIB or VRPLIB file. */
import type { Vehicle } from '../../core/routing/problem.js';
import { refusal, requireRoomFor, whole, type Warn } from '../routing/lines.js';
import { depotReader, type Network } from './network.js';
import { tripsOf } from './reloads.js';
import { skillsOf, type Skills } from './skills.js';
import { amountOf, VEHICLE_SECTIONS, type Parts } from './syntax.js';
import { amountsOf, tableOf, type Numbering } from './tables.js';

type Traits = Omit<Vehicle, 'id' | 'count'>;

function limitsOf(parts: Parts, { service, windows }: Network): Traits {
  const limits = {
    maxDistance: amountOf(parts, 'VEHICLES_MAX_DISTANCE') ?? Infinity,
    maxDuration: amountOf(parts, 'VEHICLES_MAX_DURATION') ?? Infinity,
  };
  if (parts.DISTANCE) {
    // In CVRPLIB it bounds travel plus service, which is the duration as long as nothing makes a vehicle wait.
    const limit = service.some((time) => time > 0) ? 'maxDuration' : 'maxDistance';
    if (limit === 'maxDuration' && windows) {
      const remedy = 'write VEHICLES_MAX_DISTANCE or VEHICLES_MAX_DURATION';
      throw refusal(parts.DISTANCE, `DISTANCE is ambiguous beside service times and time windows; ${remedy}`);
    }
    limits[limit] = Math.min(limits[limit], amountOf(parts, 'DISTANCE') ?? Infinity);
  }
  return Object.fromEntries(Object.entries(limits).filter(([, limit]) => limit < Infinity));
}

/** Service at a depot is done there before leaving, and takes its share of the shift and of the duration. */
function basedAt(depot: number, traits: Traits, { variant, locationOf, service, windows }: Network): Traits {
  const loading = service[depot];
  const [opens, closes] = windows?.[depot] ?? [0, Infinity];
  return {
    start: locationOf[depot],
    ...(variant !== 'OVRP' && { end: locationOf[depot] }),
    ...(windows && { shift: [Math.min(opens + loading, closes), closes] }),
    ...traits,
    ...(traits.maxDuration !== undefined && { maxDuration: Math.max(0, traits.maxDuration - loading) }),
  };
}

/** Only neighbours are merged, so that the k-th vehicle of the file stays the k-th, as `.sol` files need. */
function merged(fleet: Traits[]): Vehicle[] {
  const vehicles: Vehicle[] = [];
  for (let first = 0, end = 1; first < fleet.length; first = end++) {
    const fields = JSON.stringify(fleet[first]);
    while (JSON.stringify(fleet[end]) === fields) end++;
    const count = end - first;
    vehicles.push({ id: count > 1 ? `${first + 1}-${end}` : `${end}`, count, ...fleet[first] });
  }
  return vehicles;
}

function listedFleet(parts: Parts, fleet: Numbering, shared: Traits, network: Network, warn: Warn): Fleet {
  const { depots, clients, locationOf } = network;
  const capacities = amountsOf(parts.CAPACITY_SECTION, fleet, 'capacity');
  const fixedCosts = amountsOf(parts.VEHICLES_FIXED_COST_SECTION, fleet, 'fixed cost');
  const unitCosts = amountsOf(parts.VEHICLES_UNIT_DISTANCE_COST_SECTION, fleet, 'unit cost');
  const depotIn = depotReader(network);
  const homes = parts.VEHICLES_DEPOT_SECTION
    ? tableOf(parts.VEHICLES_DEPOT_SECTION, fleet, ['depot'], ([node], row) => depotIn(node, row))
    : undefined;
  const homeOf = (vehicle: number): number => homes?.[vehicle] ?? depots[0];
  const trips = tripsOf(parts, fleet, network, homeOf, warn);
  const allowed = parts.VEHICLES_ALLOWED_CLIENTS_SECTION;
  const skills = allowed && skillsOf(allowed, fleet, locationOf.length, clients);
  const traits = Array.from({ length: fleet.count }, (_, vehicle) => ({
    ...basedAt(homeOf(vehicle), shared, network),
    ...(capacities && { capacity: [capacities[vehicle]] }),
    ...(fixedCosts && { fixedCost: fixedCosts[vehicle] }),
    ...(unitCosts && { distanceCost: unitCosts[vehicle] }),
    ...(skills && { skills: skills.held[vehicle] }),
    ...trips?.[vehicle],
  }));
  return { vehicles: merged(traits), needed: skills?.needed };
}

export interface Fleet extends Partial<Pick<Skills, 'needed'>> {
  vehicles: Vehicle[];
}

export function fleetOf(parts: Parts, network: Network, warn: Warn): Fleet {
  const { variant, depots, clients } = network;
  const capacity = amountOf(parts, 'CAPACITY');
  const shared = { ...(capacity !== undefined && { capacity: [capacity] }), ...limitsOf(parts, network) };
  const listed = VEHICLE_SECTIONS.map((name) => parts[name]).find(Boolean);
  const mostReloads = parts.VEHICLES_MAX_RELOADS_SECTION ?? parts.VEHICLES_MAX_RELOADS;
  if (mostReloads && !parts.VEHICLES_RELOAD_DEPOT_SECTION)
    warn(mostReloads.line, 'without VEHICLES_RELOAD_DEPOT_SECTION, no vehicle reloads');

  if (!parts.VEHICLES) {
    if (listed) throw refusal(listed, `${listed.name} needs VEHICLES, which is missing`);
    // A vehicle for each client is as good as no limit.
    const count = variant.includes('TSP') ? 1 : Math.max(1, clients.length);
    const idOf = (depot: number): string => (depots.length > 1 ? `depot-${depot + 1}` : 'vehicle');
    return {
      vehicles: depots.map((depot) => ({ id: idOf(depot), count, ...basedAt(depot, shared, network) })),
    };
  }
  const count = whole(parts.VEHICLES, 'VEHICLES', amountOf(parts, 'VEHICLES') ?? 0, 1);
  if (depots.length > 1 && !parts.VEHICLES_DEPOT_SECTION) {
    warn(
      parts.VEHICLES.line,
      `without VEHICLES_DEPOT_SECTION, every vehicle is based at node ${depots[0] + 1}`,
    );
  }
  if (!listed) return { vehicles: [{ id: 'vehicle', count, ...basedAt(depots[0], shared, network) }] };
  requireRoomFor(parts.VEHICLES, 'listed vehicles', count);
  return listedFleet(parts, { noun: 'vehicle', count }, shared, network, warn);
}
