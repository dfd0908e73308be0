/**
 * Picks the timing of a route. Where the shortest is not the best, because of lateness, ride times, relations or the time of
 * day, each of the rules on time only ever asks for something to happen later. So putting off what has to be put off, until
 * nothing has, gives the earliest schedule that meets them all, if there is one. Later departures are then tried.
 */
import { InputError } from '../input/errors.js';
import {
  AFTER,
  BEFORE,
  bestDrive,
  driveCourse,
  excess,
  periodStartsOf,
  rideTimeOf,
  type Course,
  type Drive,
  type Timing,
} from './course.js';
import { perInstance, type Instance } from './instance.js';
import { lastClose } from './limits.js';
import { mayLeaveOut, shortestTimings } from './timing.js';

/** The places of so many fit the search's labels: `kMostPlacedBreaks` in native/routing/tuning.h. */
const MOST_BREAKS = 8;

/** Each pass settles a ride or moves on by a window. Only the time of day can need more, and then gains less each time. */
const EXTRA_PASSES = 100;

/** Whether the shortest schedule of a route may not be its best. */
export const hasSoftTiming = perInstance(
  ({ visits, tasks, lags, profiles }) =>
    lags.length > 0 ||
    profiles.some(({ periods }) => periods) ||
    visits.some(({ due }) => due < Infinity) ||
    tasks.some(({ maxRideTime }) => maxRideTime < Infinity),
);

export function requireFewBreaks(instance: Instance): void {
  const at = instance.vehicles.findIndex(({ breaks }) => breaks.length > MOST_BREAKS);
  if (at < 0 || !hasSoftTiming(instance)) return;
  const cause = `with due times, ride times, timed relations or times of day, expected at most ${MOST_BREAKS} breaks`;
  throw new InputError(cause, { path: `vehicles[${at}].breaks` });
}

/** The earliest schedule from this timing on. If there is none, it is the one that waits for nothing but its holds. */
export function settle(course: Course, timing: Timing): Drive {
  const { vehicle, steps } = course;
  const skipped = vehicle.breaks.filter((_, at) => timing.breakLegs[at] === BEFORE);
  const earliest = Math.max(timing.departure, ...skipped.map(({ windows }) => lastClose(windows)));
  const first = driveCourse(course, { ...timing, departure: Math.min(earliest, course.departure[1]) });
  let drive = first;
  for (let pass = 0; drive.fault > 0 && pass < steps.length + EXTRA_PASSES; pass++) {
    const { starts, end, breakLegs } = drive;
    if (steps.some(({ windows }, at) => excess(starts[at], lastClose(windows)) > 0)) break;
    const holds = [...(drive.holds ?? [])];
    const isLong = excess(end - drive.departure, vehicle.maxDuration) > 0;
    const departure = isLong ? end - vehicle.maxDuration : drive.departure;
    let isRaised = isLong;
    steps.forEach(({ ride }, at) => {
      const over = ride ? excess(rideTimeOf(course, starts, at) + starts[at], ride.most + starts[at]) : 0;
      if (over > 0) [holds[ride!.from], isRaised] = [starts[ride!.from] + over, true];
    });
    if (!isRaised || excess(departure, course.departure[1]) > 0) break;
    drive = driveCourse(course, { departure, breakLegs, holds });
  }
  return drive.fault > 0 ? first : drive;
}

/** The departures at which some step's time, or the route's, meets a limit without any waiting before it. */
function laterDepartures(course: Course, drive: Drive): number[] {
  const { vehicle, steps, arcs } = course;
  const times = [course.departure[1], drive.end - vehicle.overtime.after];
  const periods = periodStartsOf(course);
  let [busy, free] = [0, drive.departure];
  const meet = (arrival: number, start: number, work: number, limits: readonly number[]): void => {
    busy += arrival - free;
    for (const limit of [start, ...limits]) times.push(limit - busy);
    busy += work;
    free = start + work;
  };
  for (let at = 0; at <= steps.length; at++) {
    for (const { index, leg, arrival, start } of drive.rests) {
      const { windows, duration } = vehicle.breaks[index];
      if (leg !== at) continue;
      // A break may also be taken as its leg begins.
      for (const [, close] of windows) times.push(close - busy);
      meet(arrival, start, duration, windows.flat());
    }
    if (at < steps.length)
      meet(drive.arrivals[at], drive.starts[at], steps[at].work, [
        steps[at].due,
        ...steps[at].windows.flat(),
      ]);
  }
  const skipped = vehicle.breaks.find((_, at) => drive.breakLegs[at] === AFTER);
  meet(drive.end, drive.end, 0, [vehicle.deadline, skipped?.windows[0][0] ?? Infinity, ...periods]);
  const waits = drive.end - drive.departure - busy > 0;
  const last = arcs || drive.holds ? course.departure[1] : Math.min(course.departure[1], drive.end - busy);
  if (!waits && !arcs) return [];
  return [...new Set([...times, ...periods])].filter(
    (time) => time > drive.departure && time <= last && time < Infinity,
  );
}

/** The places for breaks that differ from these in one that the plan does not list. */
function* otherPlaces(course: Course, breakLegs: readonly number[]): Generator<number[]> {
  for (const [at, own] of breakLegs.entries()) {
    if (course.pinned[at] !== undefined) continue;
    const legs = [...course.legs.keys(), ...(mayLeaveOut(course, at) ? [BEFORE, AFTER] : [])];
    for (const leg of legs) {
      if (leg !== own && leg >= (breakLegs[at - 1] ?? BEFORE) && leg <= (breakLegs[at + 1] ?? AFTER))
        yield breakLegs.with(at, leg);
    }
  }
}

/** Those that the plan lists, with all others left out, if they may be. */
function listedPlaces(course: Course): number[][] {
  const { pinned, vehicle } = course;
  if (!vehicle.breaks.every((_, at) => pinned[at] !== undefined || mayLeaveOut(course, at))) return [];
  return Array.from({ length: vehicle.breaks.length + 1 }, (_, before) =>
    vehicle.breaks.map((_, at) => pinned[at] ?? (at < before ? BEFORE : AFTER)),
  ).filter((legs) => legs.every((leg, at) => at === 0 || leg >= legs[at - 1]));
}

/** Unless its duration costs something, a vehicle leaves late only to save waiting. */
export function bestTiming(instance: Instance, course: Course, holds?: Timing['holds']): Drive {
  const timings = shortestTimings(course);
  const isSoft = hasSoftTiming(instance);
  if (!isSoft && timings.length === 1) return driveCourse(course, timings[0]);
  const measuresOf = ({ cost, end, departure }: Drive): number[] =>
    instance.balanceCost > 0 ? [cost, end - departure] : [cost, end, -departure];
  const best = (drives: Drive[]): Drive => bestDrive(drives, measuresOf);
  if (!isSoft) return best(timings.map((timing) => driveCourse(course, timing)));

  const earliest = (breakLegs: readonly number[]): Drive =>
    settle(course, { departure: course.departure[0], breakLegs, holds });
  const postponed = (drive: Drive): Drive =>
    best([
      drive,
      ...laterDepartures(course, drive).map((departure) =>
        settle(course, { departure, breakLegs: drive.breakLegs, holds }),
      ),
    ]);
  let found = best(
    [...timings.map((it) => it.breakLegs), ...listedPlaces(course)].map(earliest).map(postponed),
  );
  for (let before; before !== found;) {
    before = found;
    const others = [...otherPlaces(course, found.breakLegs)].map(earliest);
    found = best([found, ...others.map((drive) => (drive.fault === 0 ? postponed(drive) : drive))]);
  }
  return found;
}
