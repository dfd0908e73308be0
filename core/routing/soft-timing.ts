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
import { laterDepartures } from './later-departures.js';
import { lastClose } from './limits.js';
import { mayLeaveOut, shortestTimings } from './timing.js';

/** The places of so many fit the search's labels: `kMostPlacedBreaks` in native/routing/tuning.h. */
const MOST_BREAKS = 8;

/** Each pass settles a ride or moves on by a window. Only the time of day can need more, and then gains less each time. */
const EXTRA_PASSES = 100;

/** A route of up to so many steps has every later departure tried, with every move of a break. */
const FULLY_TRIED_STEPS = 12;

/** In a longer one, so many departures are tried at a time, and with so many moves: those that are best without. */
const [SAMPLED_DEPARTURES, POSTPONED_MOVES] = [12, 2];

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

/** By how much a pickup must at least be put off, for a ride that is too long by `over`. */
function delayFor(course: Course, { arrivals, starts, rests }: Drive, at: number, over: number): number {
  const { from } = course.steps[at].ride!;
  for (let on = from + 1; on <= at; on++) if (starts[on] > arrivals[on]) return over;
  if (rests.some(({ leg, arrival, start }) => leg > from && leg <= at && (course.arcs || start > arrival)))
    return over;
  // With no waiting on the way, only another time of day can shorten it.
  const period = periodStartsOf(course).find((time) => time > starts[from]) ?? Infinity;
  return Math.max(over, period - starts[at]);
}

/** Whether it misses a limit that it would miss by more if anything were put off. */
function isLate({ steps, vehicle }: Course, { starts, rests, end }: Drive): boolean {
  return (
    excess(end, vehicle.deadline) > 0 ||
    steps.some(({ windows }, at) => excess(starts[at], lastClose(windows)) > 0) ||
    rests.some(({ index, start }) => excess(start, lastClose(vehicle.breaks[index].windows)) > 0)
  );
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
    if (isLate(course, drive)) break;
    const holds = [...(drive.holds ?? [])];
    const isLong = excess(end - drive.departure, vehicle.maxDuration) > 0;
    const departure = isLong ? end - vehicle.maxDuration : drive.departure;
    let isRaised = isLong;
    steps.forEach(({ ride }, at) => {
      const over = ride ? excess(rideTimeOf(course, starts, at) + starts[at], ride.most + starts[at]) : 0;
      if (over > 0)
        [holds[ride!.from], isRaised] = [starts[ride!.from] + delayFor(course, drive, at, over), true];
    });
    if (!isRaised || holds.includes(Infinity) || excess(departure, course.departure[1]) > 0) break;
    drive = driveCourse(course, { departure, breakLegs, holds });
  }
  return drive.fault > 0 ? first : drive;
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
function bestOf({ balanceCost }: Instance, drives: Drive[]): Drive {
  return bestDrive(drives, ({ cost, end, departure }) =>
    balanceCost > 0 ? [cost, end - departure] : [cost, end, -departure],
  );
}

/** The best of this drive and those that leave later, with the same places for the breaks. */
export function postponed(instance: Instance, course: Course, drive: Drive, holds: Timing['holds']): Drive {
  const { breakLegs } = drive;
  const leaving = (departure: number): Drive => settle(course, { departure, breakLegs, holds });
  let departures = laterDepartures(course, drive);
  if (course.steps.length <= FULLY_TRIED_STEPS) return bestOf(instance, [drive, ...departures.map(leaving)]);
  // It narrows in on the best of a sample. That is exact where the cost is convex, as it is with single windows.
  departures.sort((a, b) => a - b);
  const tried = [drive];
  while (departures.length > 0) {
    const stride = Math.ceil(departures.length / SAMPLED_DEPARTURES);
    const sample = departures.filter((_, at) => at % stride === 0).map(leaving);
    tried.push(...sample);
    const at = stride * sample.indexOf(bestOf(instance, sample));
    departures = stride > 1 ? departures.slice(Math.max(0, at - stride + 1), at + stride) : [];
  }
  return bestOf(instance, tried);
}

/** From these places for the breaks, moves one at a time while that brings the chosen steps forward. */
export function soonestPlaces(course: Course, timing: Timing, chosen: readonly number[]): readonly number[] {
  const earliest = (breakLegs: readonly number[]): Drive => settle(course, { ...timing, breakLegs });
  let found = earliest(timing.breakLegs);
  for (let before; before !== found;) {
    before = found;
    const others = [...otherPlaces(course, found.breakLegs)].map(earliest);
    found = bestDrive([found, ...others], ({ starts }) => chosen.map((at) => starts[at]));
  }
  return found.breakLegs;
}

export function bestTiming(instance: Instance, course: Course, holds?: Timing['holds']): Drive {
  const timings = shortestTimings(course);
  const isSoft = hasSoftTiming(instance);
  if (!isSoft && timings.length === 1) return driveCourse(course, timings[0]);
  const best = (drives: Drive[]): Drive => bestOf(instance, drives);
  if (!isSoft) return best(timings.map((timing) => driveCourse(course, timing)));

  const earliest = (breakLegs: readonly number[]): Drive =>
    settle(course, { departure: course.departure[0], breakLegs, holds });
  const later = (drive: Drive): Drive => postponed(instance, course, drive, holds);
  const bestFew = (drives: Drive[], departure: number): Drive[] =>
    drives
      .map((drive) => {
        const moved = departure > drive.departure ? settle(course, { ...drive, departure, holds }) : drive;
        return { drive, cost: Math.min(drive.cost, moved.fault === 0 ? moved.cost : Infinity) };
      })
      .sort((a, b) => a.cost - b.cost)
      .slice(0, POSTPONED_MOVES)
      .map(({ drive }) => drive);
  let found = best([...timings.map((it) => it.breakLegs), ...listedPlaces(course)].map(earliest).map(later));
  for (let before; before !== found;) {
    before = found;
    const others = [...otherPlaces(course, found.breakLegs)].map(earliest);
    const faultless = others.filter(({ fault }) => fault === 0);
    const promising =
      course.steps.length > FULLY_TRIED_STEPS ? bestFew(faultless, found.departure) : faultless;
    found = best([found, ...others.map((drive) => (promising.includes(drive) ? later(drive) : drive))]);
  }
  return found;
}
