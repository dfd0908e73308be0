/** How far a vehicle has got along its route at a moment. */
import { isTaskStop } from './plan-parts.js';
import type { Route, TimedStop, Vehicle } from './problem.js';
import type { Roads } from './travel.js';
import type { Work } from './work.js';

/** A job, pickup, delivery or reload, at its time in the plan or, for a vehicle that is ahead, as if it had just ended. */
export type MadeStop = Pick<TimedStop, 'type' | 'id' | 'start'> & { end: number };

export interface TimedRoads extends Roads {
  /** The duration of an arc for a vehicle that leaves then, if that depends on the time of day. */
  durationAt?: (from: number, to: number, leaves: number) => number;
}

interface Setting {
  vehicle: Vehicle;
  work: Work;
  roads: TimedRoads;
}

export interface RouteProgress {
  /** The stops and breaks that it has begun, or will have before it is free to change its way. */
  past: TimedStop[];
  made: MadeStop[];
  /** Its next stop, if it has come to that place for it. */
  reached?: TimedStop;
  /** Where and when it is free to. */
  location: number;
  time: number;
  /** Where it stands if it drives no further: on a leg, the nearer end. */
  standing: number;
  /** Whether it has made all its stops and is at its end, if it has one. */
  isDone: boolean;
  /** What it has driven by then. */
  distance: number;
  travelTime: number;
}

/** What is known of a vehicle beside its plan. */
export interface Observation {
  position?: number;
  completed?: number;
}

function endOf({ type, id, location, start, setup = 0 }: TimedStop, { vehicle, work }: Setting): number {
  if (type === 'start' || type === 'end') return start;
  if (type === 'break') return start + vehicle.breaks!.find((rest) => rest.id === id)!.duration;
  if (type === 'reload')
    return start + (vehicle.reloads!.find((it) => it.location === location)!.service ?? 0);
  const { service = 0, byVehicleType = {} } = work.stop(id!, type);
  const own =
    vehicle.type !== undefined && Object.hasOwn(byVehicleType, vehicle.type)
      ? byVehicleType[vehicle.type]
      : {};
  return start + (setup + (own.service ?? service));
}

/** What `completed` counts. */
export const isCall = (stop: TimedStop): boolean => isTaskStop(stop) || stop.type === 'reload';

const isPlace = ({ type }: TimedStop): boolean => type !== 'break';

/** How long the way from one of the route's stops to a location takes. Breaks on a planned leg may move it into another period. */
function drivingTime({ stops }: Route, from: TimedStop, to: number, setting: Setting): number {
  const { duration, durationAt } = setting.roads;
  if (!durationAt || duration(from.location, to) === Infinity) return duration(from.location, to);
  const first = stops.indexOf(from);
  const last = stops.findIndex((stop, at) => at > first && isPlace(stop));
  if (last < 0 || stops[last].location !== to) return durationAt(from.location, to, endOf(from, setting));
  return stops
    .slice(first, last)
    .reduce((sum, stop, at) => sum + stops[first + at + 1].arrival - endOf(stop, setting), 0);
}

/** The stops that have begun, by what is observed or else by the clock. */
function begunOf({ stops }: Route, now: number, { completed }: Observation): TimedStop[] {
  if (completed === undefined) return stops.filter(({ start }) => start <= now);
  const visits = stops.filter(isCall);
  const next = visits.at(completed);
  const behind = stops.slice(0, next ? stops.indexOf(next) : undefined);
  return behind.filter((stop) => stop.type !== 'end' && (stop.type !== 'break' || stop.start <= now));
}

/** Undefined if it has not left yet, as far as anyone knows. */
export function progressOf(
  route: Route,
  now: number,
  observed: Observation,
  setting: Setting,
): RouteProgress | undefined {
  const [{ stops }, { vehicle, roads }] = [route, setting];
  const { position, completed } = observed;
  const isElsewhere = position !== undefined && position !== vehicle.start;
  const isOut =
    vehicle.departure !== undefined && (vehicle.loaded !== undefined || vehicle.start !== vehicle.end);
  const hasLeft =
    isElsewhere || (completed ?? 0) > 0 || ((completed === undefined || isOut) && stops[0].arrival < now);
  if (!hasLeft) return undefined;

  const past = begunOf(route, now, observed);
  const last = past.at(-1);
  const left = past.findLast(isPlace) ?? stops[0];
  const here = left.location;
  const busyUntil = last ? endOf(last, setting) : -Infinity;
  let [location, time, standing] = [position ?? here, now, position ?? here];
  if (position !== undefined || completed !== undefined) {
    if (last?.type === 'break' || completed === undefined) time = Math.max(now, busyUntil);
  } else {
    time = Math.max(now, busyUntil);
    const ahead = stops.slice(past.length);
    const isOnLeg = last?.along !== undefined || now > busyUntil;
    const there = ahead.find((stop) => stop.along === undefined);
    if (last?.type === 'break' && last.along === undefined) location = standing = last.location;
    // A leg that has begun is driven to its end, with the breaks on the way.
    if (isOnLeg && there && there.location !== location) {
      past.push(...ahead.slice(0, ahead.indexOf(there)));
      if (there.arrival - now < drivingTime(route, left, there.location, setting) / 2)
        standing = there.location;
      [location, time] = [there.location, Math.max(now, there.arrival)];
    }
    // Starting afresh from there would take the arc from that place to itself, so unless that is free it makes the stop.
    const next = ahead.find(isPlace);
    const isAtNext = next?.location === location && isCall(next) && (isOnLeg || last?.type === 'break');
    if (
      isAtNext &&
      [roads.distance, roads.duration, roads.cost].some((measure) => measure(location, location) > 0)
    ) {
      past.push(...stops.slice(past.length, stops.indexOf(next) + 1));
      time = endOf(next, setting);
    }
  }

  const places = past.filter(isPlace);
  const hasMoved = location !== (places.at(-1)?.location ?? here);
  const total = (measure: (from: TimedStop, to: number) => number): number =>
    places
      .slice(0, hasMoved ? undefined : -1)
      .map((from, at) => measure(from, places.at(at + 1)?.location ?? location))
      .reduce((sum, it) => sum + (Number.isFinite(it) ? it : 0), 0);
  const made = places.filter(isCall).map((stop): MadeStop => {
    const end = endOf(stop, setting);
    const lead = Math.max(0, end - time);
    return { type: stop.type, id: stop.id, start: stop.start - lead, end: end - lead };
  });
  const next = stops.find((stop) => isPlace(stop) && !places.includes(stop));
  const isDone =
    location === (vehicle.end ?? location) && stops.filter(isTaskStop).every((stop) => past.includes(stop));
  return {
    past,
    made,
    reached: hasMoved && next?.location === location && isTaskStop(next) ? next : undefined,
    location,
    time,
    standing,
    isDone,
    distance: total((from, to) => roads.distance(from.location, to)),
    travelTime: total((from, to) => drivingTime(route, from, to, setting)),
  };
}
