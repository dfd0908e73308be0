/** Compiles vehicles. Their locked stops and what they have on board are left to locks.ts. */
import { InputError } from '../input/errors.js';
import { plainCompiler, STOP_FIELDS, VEHICLE_FIELDS } from './fields.js';
import { profileNamed, requireLocation } from './geography.js';
import type { FleetBreak, FleetVehicle, Profile, ReloadCall } from './instance.js';
import { exceeds, lastClose, serviceStart } from './limits.js';
import type { Vehicle, Window } from './problem.js';
import { merged, type Common } from './tasks.js';

const ALL_DAY: Window = [0, Infinity];
const NO_OVERTIME = { after: Infinity, cost: 0 };
const withStopFields = plainCompiler(STOP_FIELDS);
const withPlainFields = plainCompiler(VEHICLE_FIELDS);

function requireUniqueIds(items: readonly { id: string }[], path: string): void {
  const positions = new Map<string, number>();
  items.forEach((item, i) => {
    const id = String(item.id);
    if (positions.has(id)) {
      throw new InputError(`the id '${id}' is already that of ${path}[${positions.get(id)}]`, {
        path: `${path}[${i}].id`,
      });
    }
    positions.set(id, i);
  });
}

function compileBreaks(
  { breaks = [], departure }: Vehicle,
  shift: Window,
  { empty }: Common,
  path: string,
): FleetBreak[] {
  requireUniqueIds(breaks, `${path}.breaks`);
  const ordered = breaks
    .map(({ window, laterWindows = [], onlyIfWorking = false, ...rest }, position) => {
      const windows = merged([window, ...laterWindows], shift[0]);
      return {
        rest: { ...rest, windows, onlyIfWorking },
        open: windows[0][0],
        close: lastClose(windows),
        position,
      };
    })
    .sort((a, b) => a.open - b.open || a.close - b.close || 0);
  let free = shift[0];
  for (const { rest, close, position } of ordered) {
    const place = `${path}.breaks[${position}]`;
    if (rest.maxLoad && rest.maxLoad.length !== empty.length) {
      const cause = `expected ${empty.length} dimension(s) of load, received ${rest.maxLoad.length}`;
      throw new InputError(cause, { path: `${place}.maxLoad` });
    }
    if (rest.onlyIfWorking) continue;
    const start = serviceStart(rest.windows, free);
    // Measured from the shift's opening, so that the tolerance does not grow with the clock.
    if (
      exceeds(start - shift[0], close - shift[0]) ||
      exceeds(start + rest.duration - shift[0], shift[1] - shift[0])
    ) {
      const after = free > shift[0] ? ' after the breaks before it' : '';
      throw new InputError(`break '${rest.id}' can never fit in the shift [${shift.join(', ')}]${after}`, {
        path: place,
      });
    }
    free = start + rest.duration;
  }
  const isOver = ({ rest, open, close }: (typeof ordered)[number]): boolean =>
    rest.onlyIfWorking
      ? close <= (departure ?? shift[0]) || open >= shift[1]
      : close < (departure ?? -Infinity);
  return ordered.filter((it) => !isOver(it)).map(({ rest }) => rest);
}

function compileReloads({ reloads = [], maxTrips }: Vehicle, common: Common, path: string): ReloadCall[] {
  const { geography, empty, horizonStart } = common;
  const windows = [[horizonStart, Infinity] as const];
  const calls = reloads.map((reload, at): ReloadCall => {
    const { location } = reload;
    const place = `${path}.reloads[${at}].location`;
    requireLocation(geography, location, place);
    if (reloads.findIndex((other) => other.location === location) < at)
      throw new InputError(`the vehicle already has a reload at location ${location}`, { path: place });
    return withStopFields(reload, {
      type: 'reload' as const,
      location,
      windows,
      loaded: empty,
      change: empty,
    });
  });
  return maxTrips === 1 ? [] : calls;
}

function compileVehicle(vehicle: Vehicle, profile: number, common: Common, path: string): FleetVehicle {
  const { id, start, end, departure } = vehicle;
  // Without a shift the day begins at 0, unless the vehicle is said to leave before that.
  const shift =
    (vehicle.shift as Window | undefined) ??
    (departure !== undefined && departure < 0 ? [departure, Infinity] : ALL_DAY);
  if (start !== undefined) requireLocation(common.geography, start, `${path}.start`);
  if (end !== undefined) requireLocation(common.geography, end, `${path}.end`);
  if (departure !== undefined && departure < shift[0]) {
    throw new InputError(`expected a time no earlier than the shift's ${shift[0]}, received ${departure}`, {
      path: `${path}.departure`,
    });
  }
  return withPlainFields(vehicle, {
    id,
    count: vehicle.count ?? 1,
    start,
    end,
    capacity: vehicle.capacity ?? common.empty.map(() => Infinity),
    departure: departure === undefined ? shift : ([departure, departure] as const),
    deadline: shift[1],
    profile,
    skills: new Set(vehicle.skills),
    breaks: compileBreaks(vehicle, shift, common, path),
    type: Math.max(0, common.vehicleTypes.indexOf(vehicle.type)),
    overtime: vehicle.overtime?.cost ? vehicle.overtime : NO_OVERTIME,
    reloads: compileReloads(vehicle, common, path),
    meta: vehicle.meta,
    locked: [],
    carried: vehicle.collected ?? common.empty,
    collected: vehicle.collected ?? common.empty,
    canLoad: vehicle.loaded === undefined,
    underWay:
      departure !== undefined && start !== undefined && (end ?? start) !== start && vehicle.count !== 0,
  });
}

export function compileFleet(
  given: readonly Vehicle[],
  common: Common,
): { vehicles: FleetVehicle[]; profiles: Profile[] } {
  requireUniqueIds(given, 'vehicles');
  const positions = new Map<string, number>();
  const profiles: Profile[] = [];
  const vehicles = given.map((vehicle, i) => {
    const { profile = 'default' } = vehicle;
    if (!positions.has(profile)) {
      profiles.push(profileNamed(common.geography, profile, `vehicles[${i}].profile`));
      positions.set(profile, positions.size);
    }
    return compileVehicle(vehicle, positions.get(profile)!, common, `vehicles[${i}]`);
  });
  return { vehicles, profiles };
}
