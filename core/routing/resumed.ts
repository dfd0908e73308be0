/** What becomes of one vehicle when the day is planned again. */
import type { Cargo } from './cargo.js';
import { exceeds, lastClose, serviceStart } from './limits.js';
import { isTaskStop } from './plan-parts.js';
import type { Break, Route, Vehicle, Window } from './problem.js';
import type { RouteProgress } from './progress.js';
import { merged } from './tasks.js';
import { NEVER, without } from './work.js';

function windowsOf({ window, laterWindows = [] }: Break, time: number): readonly Window[] {
  return merged([window, ...laterWindows], time);
}

/** The breaks that can still be taken, one after another, by a vehicle that is free from `time` to `close`. */
function breaksFrom(breaks: readonly Break[], time: number, close: number): Break[] {
  const inOrder = breaks
    .map((rest) => ({ rest, windows: windowsOf(rest, time) }))
    .sort((a, b) => a.windows[0][0] - b.windows[0][0] || lastClose(a.windows) - lastClose(b.windows) || 0);
  return inOrder.flatMap(({ rest, windows }) => {
    if (rest.onlyIfWorking) return rest;
    const start = serviceStart(windows, time);
    if (start > lastClose(windows) || start + rest.duration > close) return [];
    time = start + rest.duration;
    return rest;
  });
}

/** A route that begins as a break's window closes may leave it out, but this vehicle has been working until then. */
function owed(rest: Break, { stops }: Route, time: number, close: number): Break {
  const isPlanned = stops.some(({ type, id }) => type === 'break' && id === rest.id);
  const last = lastClose(windowsOf(rest, time));
  const isDue = isPlanned && last <= time && !exceeds(time, last) && last + rest.duration <= close;
  return rest.onlyIfWorking && isDue ? without(rest, 'onlyIfWorking') : rest;
}

/** What counts from its departure, once it has been out for `worked`. */
function durationsLeft({ maxDuration, overtime }: Vehicle, worked: number): Partial<Vehicle> {
  const less = (limit: number): number => Math.max(0, limit - Math.max(0, worked));
  return {
    ...(maxDuration !== undefined && { maxDuration: less(maxDuration) }),
    ...(overtime && { overtime: { ...overtime, after: less(overtime.after) } }),
  };
}

/** A vehicle that has not left cannot leave before `now`. It is gone if its shift is over, unless it has commitments. */
export function waiting(vehicle: Vehicle, now: number, position?: number): Vehicle[] {
  const [open, close] = vehicle.shift ?? [Math.min(0, vehicle.departure ?? 0), NEVER];
  const { departure, locked, onboard, loaded } = vehicle;
  const idled = departure !== undefined && durationsLeft(vehicle, now - departure);
  if (position !== undefined && position !== vehicle.start) {
    const loading = { loaded: loaded ?? [], ...(canLoadAtEnd(vehicle) && { loadsAtEnd: true }) };
    return [{ ...vehicle, ...idled, ...loading, start: position, departure: Math.max(now, open) }];
  }
  if ((departure ?? open) >= now) return [vehicle];
  if (departure !== undefined || now > close) {
    const isCommitted = [locked, onboard, loaded].some((list) => list?.length);
    return now > close && !isCommitted ? [] : [{ ...vehicle, ...idled, departure: now }];
  }
  const breaks = vehicle.breaks && { breaks: breaksFrom(vehicle.breaks, now, close) };
  return [{ ...vehicle, shift: [now, close], ...breaks }];
}

/** The route of a vehicle that had come by its end, as for a reload, and was given nothing more: it stays and unloads. */
export function stayAtEnd({ id, start, end, departure, loadsAtEnd }: Vehicle): Route | undefined {
  if (!loadsAtEnd || departure === undefined || start === undefined || start !== end) return undefined;
  const stops = (['start', 'end'] as const).map((type) => ({
    type,
    location: start,
    arrival: departure,
    start: departure,
    load: [],
  }));
  return { vehicle: id, copy: 0, cost: 0, distance: 0, duration: 0, stops };
}

/** Whether it has yet to reach the start that an earlier call gave it. */
export function isArriving({ onTheWay, departure, shift }: Vehicle, now: number): boolean {
  return onTheWay !== undefined && now < (departure ?? shift?.[0] ?? 0);
}

/** A vehicle that does not reach its start after all: it keeps what it was to unload there, and its breaks. */
export function diverted({ onTheWay = {}, ...vehicle }: Vehicle, now: number): Vehicle {
  const { breaks = [], ...cargo } = onTheWay;
  const untaken = breaks.filter(({ start }) => start > now).map((rest) => without(rest, 'start'));
  return {
    ...vehicle,
    ...cargo,
    ...(untaken.length > 0 && { breaks: [...untaken, ...(vehicle.breaks ?? [])] }),
    ...(vehicle.shift && { shift: [Math.min(now, vehicle.shift[0]), vehicle.shift[1]] }),
    ...(canLoadAtEnd(vehicle) && { loadsAtEnd: true }),
    departure: now,
  };
}

/** Its limits, less what it has used of them. */
function limitsLeft(
  vehicle: Vehicle,
  route: Route,
  { past, time, distance, travelTime }: RouteProgress,
): Partial<Vehicle> {
  const used = {
    maxDistance: distance,
    maxTravelTime: travelTime,
    maxStops: past.filter(isTaskStop).length,
    maxTrips: past.filter(({ type }) => type === 'reload').length,
  };
  const fields = (Object.keys(used) as (keyof typeof used)[]).filter((field) => vehicle[field] !== undefined);
  const left = (field: keyof typeof used): number =>
    Math.max(field === 'maxTrips' ? 1 : 0, vehicle[field]! - used[field]);
  return {
    ...Object.fromEntries(fields.map((field) => [field, left(field)])),
    ...durationsLeft(vehicle, time - route.stops[0].arrival),
  };
}

/** To go out again from its end is a further trip. */
function tripsLeft({ maxTrips }: Vehicle): Partial<Vehicle> {
  if (maxTrips === undefined) return {};
  return maxTrips > 1 ? { maxTrips: maxTrips - 1 } : { maxStops: 0 };
}

function canLoadAtEnd({ loadsAtEnd, loaded, start, end }: Vehicle): boolean {
  return loadsAtEnd ?? (loaded === undefined && start !== undefined && start === end);
}

/** What a vehicle that drives no further still holds. One that stands at its end, with its stops made, has unloaded. */
export function cargoLeft(vehicle: Vehicle, progress: RouteProgress | undefined, cargo: Cargo): Cargo {
  if (!progress?.isDone || progress.standing !== vehicle.end || cargo.onboard.length > 0) return cargo;
  return { onboard: [], loaded: canLoadAtEnd(vehicle) ? [] : cargo.loaded };
}

/** The vehicle as it goes on. One that is at its end has unloaded, and may go out again within what is left of its day. */
export function resumed(
  vehicle: Vehicle,
  route: Route,
  progress: RouteProgress,
  cargo: Cargo,
  now: number,
): Vehicle[] {
  const { past, location, time, isDone } = progress;
  const { locked = [], ...lasting } = without(
    vehicle,
    'departure',
    'loaded',
    'onboard',
    'collected',
    'loadsAtEnd',
  );
  const loadsAtEnd = canLoadAtEnd(vehicle);
  const limits = limitsLeft(vehicle, route, progress);
  const taken = new Set(past.filter(({ type }) => type === 'break').map(({ id }) => id));
  const ahead = past.filter(({ type, start }) => type === 'break' && start > now);
  const resting = ahead.length > 0 && {
    breaks: ahead.map(({ id, start }) => ({ ...vehicle.breaks!.find((rest) => rest.id === id)!, start })),
  };
  const [open, close] = vehicle.shift ?? [time, NEVER];
  const untaken = vehicle.breaks?.filter(({ id }) => !taken.has(id));
  const next: Vehicle = {
    ...lasting,
    ...limits,
    ...(untaken && { breaks: untaken.map((rest) => owed(rest, route, time, close)) }),
    // That was paid when it left.
    ...(vehicle.fixedCost !== undefined && { fixedCost: 0 }),
    start: location,
  };
  const until = Math.min(close, time + (limits.maxDuration ?? Infinity));
  const isFree = isDone && cargo.onboard.length === 0 && (loadsAtEnd || cargo.loaded.length === 0);
  if (isFree && time > until) return [];
  if (isFree && vehicle.end !== undefined) {
    const breaks = next.breaks && { breaks: breaksFrom(next.breaks, time, until) };
    const unloading = time > now && { onTheWay: { ...without(cargo, 'onboard'), ...resting } };
    return [
      {
        ...next,
        ...tripsLeft(next),
        shift: [time, until],
        ...breaks,
        ...unloading,
        ...(!loadsAtEnd && { loaded: [] }),
      },
    ];
  }
  const stillLocked = locked.slice(past.filter(isTaskStop).length);
  return [
    {
      ...next,
      ...(time < open && { shift: [time, close] }),
      departure: time,
      ...(stillLocked.length > 0 && { locked: stillLocked }),
      ...cargo,
      ...(loadsAtEnd && { loadsAtEnd }),
      ...(resting && { onTheWay: resting }),
    },
  ];
}
