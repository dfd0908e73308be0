/** VEHICLES_RELOAD_DEPOT_SECTION and VEHICLES_MAX_RELOADS: where each vehicle may reload, and how often. */
import type { Reload, Vehicle } from '../../core/routing/problem.js';
import { requireRoomFor, whole, type Line, type Warn } from '../routing/lines.js';
import { depotReader, type Network } from './network.js';
import { amountOf, type Parts } from './syntax.js';
import { tableOf, type Numbering } from './tables.js';

type Trips = Pick<Vehicle, 'reloads' | 'maxTrips'>;

/** By vehicle. The section wins over the key. */
function mostReloadsOf(parts: Parts, fleet: Numbering): number[] | undefined {
  const { VEHICLES_MAX_RELOADS: key, VEHICLES_MAX_RELOADS_SECTION: section } = parts;
  const counted = ([most]: number[], row: Line): number =>
    whole(row, 'the number of reloads', most, 0, Number.MAX_SAFE_INTEGER - 1);
  if (section) return tableOf(section, fleet, ['reloads'], counted);
  return key && new Array<number>(fleet.count).fill(counted([amountOf(parts, 'VEHICLES_MAX_RELOADS')!], key));
}

/** Whether `depot` is closed for part of the shift of a vehicle that is based at `home`. */
function hasShorterHours({ windows }: Network, depot: number, home: number): boolean {
  return !!windows && (windows[depot][0] > windows[home][0] || windows[depot][1] < windows[home][1]);
}

/** By vehicle. A reload takes its depot's service time. */
export function tripsOf(
  parts: Parts,
  fleet: Numbering,
  network: Network,
  homeOf: (vehicle: number) => number,
  warn: Warn,
): Trips[] | undefined {
  const section = parts.VEHICLES_RELOAD_DEPOT_SECTION;
  if (!section) return undefined;
  const { locationOf, service } = network;
  const depotIn = depotReader(network);
  let listed = 0;
  const lists = tableOf(section, fleet, undefined, (nodes, row) => {
    requireRoomFor(row, 'reload depots', (listed += nodes.length));
    return [...new Set(nodes.map((node) => depotIn(node, row)))];
  });
  const limited = lists.flatMap((depots, vehicle) =>
    depots.filter((depot) => hasShorterHours(network, depot, homeOf(vehicle))),
  );
  if (limited.length > 0)
    warn(section.line, `the time window of node ${limited[0] + 1} does not limit reloads there`);
  const most = mostReloadsOf(parts, fleet);
  const reloadAt = (depot: number): Reload => ({
    location: locationOf[depot],
    ...(service[depot] > 0 && { service: service[depot] }),
  });
  return lists.map((depots, vehicle) =>
    depots.length > 0 ? { reloads: depots.map(reloadAt), ...(most && { maxTrips: most[vehicle] + 1 }) } : {},
  );
}
