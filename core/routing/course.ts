/** A route as its timing sees it, and what happens when it is driven with given choices. */
import type { FleetBreak, FleetVehicle } from './instance.js';
import { exceeds, lastClose, serviceStart } from './limits.js';
import type { Window } from './problem.js';
import { driveArc, type TimedArc } from './time-of-day.js';

/** A visit or a reload. */
export interface Step {
  windows: readonly Window[];
  /** Setup and service. */
  work: number;
  due: number;
  lateCost: number;
  /** For a delivery with a limit on its ride: the step of its pickup, and that limit. */
  ride?: { from: number; most: number };
}

export interface Course {
  vehicle: FleetVehicle;
  /** When it may leave, given the release of its first trip. */
  departure: Window;
  steps: readonly Step[];
  /** The least time to each step, and then to the end. */
  legs: readonly number[];
  /** For the legs whose time depends on when they are driven. */
  arcs?: readonly (TimedArc | undefined)[];
  /** By how much the load on a leg is too great for a break. */
  overload(rest: number, leg: number): number;
  /** The leg of each break that the plan lists. */
  pinned: readonly (number | undefined)[];
}

/** The leg of a break that is left out, because its window closes before the route begins or opens after it has ended. */
export const [BEFORE, AFTER] = [-1, Infinity];

/** All that is free to choose. Everything else happens as early as it can. */
export interface Timing {
  departure: number;
  /** For each break, how many steps come before it. */
  breakLegs: readonly number[];
  /** For some steps, a time before which they do not begin. */
  holds?: readonly (number | undefined)[];
}

export interface Rest {
  index: number;
  leg: number;
  /** The share of the leg that has been driven. */
  along: number;
  arrival: number;
  start: number;
}

export interface Drive extends Timing {
  arrivals: number[];
  starts: number[];
  rests: Rest[];
  end: number;
  travelTime: number;
  /** What its duration and its lateness cost. */
  cost: number;
  /** The sum of all by which it misses limits on time. */
  fault: number;
}

export const excess = (value: number, limit: number): number => (exceeds(value, limit) ? value - limit : 0);

export function timeCostOf({ durationCost, overtime }: FleetVehicle, duration: number): number {
  return durationCost * duration + overtime.cost * Math.max(0, duration - overtime.after);
}

export function periodStartsOf({ arcs }: Course): number[] {
  return arcs?.find(Boolean)?.periods.map(({ from }) => from) ?? [];
}

export function rideTimeOf({ steps }: Course, starts: readonly number[], at: number): number {
  const { from } = steps[at].ride!;
  return starts[at] - starts[from] - steps[from].work;
}

/** When to stop for a leg's last break, from `first` on, so as to arrive soonest. It may pay to rest while the roads are slow. */
function bestPause(
  arc: TimedArc,
  { windows, duration }: FleetBreak,
  time: number,
  left: number,
  first: number,
): number {
  const arrivalWith = (start: number): number =>
    driveArc(arc, start + duration, driveArc(arc, time, left, start).left).time;
  let [best, soonest] = [first, arrivalWith(first)];
  const turns = arc.periods.flatMap(({ from }) =>
    from > first && from < soonest ? [from - duration, from] : [],
  );
  for (const start of turns.length > 0 ? [...turns, ...windows.flat()] : []) {
    if (start <= first || !windows.some(([open, close]) => start >= open && start <= close)) continue;
    if (exceeds(soonest, arrivalWith(start))) [best, soonest] = [start, arrivalWith(start)];
  }
  return best;
}

/** Drives a leg from `time` on, with its breaks, and gives the arrival. The vehicle drives whenever it is not resting. */
function cross(course: Course, drive: Drive, leg: number, time: number): number {
  const [whole, arc, { breakLegs }] = [course.legs[leg], course.arcs?.[leg], drive];
  let left = 1;
  const driveUntil = (until: number): void => {
    const began = time;
    if (arc) ({ time, left } = driveArc(arc, time, left, until));
    else if (time + left * whole <= until) [time, left] = [time + left * whole, 0];
    else if (until > time) [time, left] = [until, left - (until - time) / whole];
    drive.travelTime += time - began;
  };
  for (let index = breakLegs.indexOf(leg); breakLegs[index] === leg; index++) {
    const { windows, duration } = course.vehicle.breaks[index];
    const [open, close] = windows.find((window) => !exceeds(time, window[1])) ?? windows.at(-1)!;
    // Resting at the next stop costs no more time than resting by the road, if the window allows it.
    const canFinish = !arc && open > time && breakLegs[index + 1] !== leg && time + left * whole <= close;
    const isFree = arc && breakLegs[index + 1] !== leg;
    const pause = isFree
      ? bestPause(arc, course.vehicle.breaks[index], time, left, Math.max(time, open))
      : open;
    driveUntil(canFinish ? Infinity : pause);
    const start = Math.max(time, pause);
    drive.rests.push({ index, leg, along: 1 - left, arrival: time, start });
    drive.fault += excess(start, lastClose(windows)) + course.overload(index, leg);
    time = start + duration;
  }
  driveUntil(Infinity);
  return time;
}

export function driveCourse(course: Course, { departure, breakLegs, holds }: Timing): Drive {
  const { vehicle, steps } = course;
  const drive: Drive = {
    departure,
    breakLegs,
    holds,
    arrivals: [],
    starts: [],
    rests: [],
    end: 0,
    travelTime: 0,
    cost: 0,
    fault: 0,
  };
  let time = departure;
  for (let at = 0; at < steps.length; at++) {
    const { windows, work, due, lateCost, ride } = steps[at];
    const arrival = cross(course, drive, at, time);
    const start = serviceStart(windows, Math.max(arrival, holds?.[at] ?? arrival));
    drive.arrivals.push(arrival);
    drive.starts.push(start);
    drive.fault += excess(start, lastClose(windows));
    if (ride) drive.fault += excess(rideTimeOf(course, drive.starts, at) + start, ride.most + start);
    drive.cost += lateCost * excess(start, due);
    time = start + work;
  }
  const end = (drive.end = cross(course, drive, steps.length, time));
  drive.cost += timeCostOf(vehicle, end - departure);
  drive.fault += excess(end, vehicle.deadline) + excess(end - departure, vehicle.maxDuration);
  if (course.arcs) drive.fault += excess(drive.travelTime, vehicle.maxTravelTime);
  vehicle.breaks.forEach(({ windows }, index) => {
    if (breakLegs[index] === AFTER) drive.fault += excess(end, windows[0][0]);
    if (breakLegs[index] === BEFORE) drive.fault += excess(lastClose(windows), departure);
  });
  return drive;
}

/** The first that has the least fault, and then the least of each of the other measures in turn. */
export function bestDrive(drives: readonly Drive[], measuresOf: (drive: Drive) => number[]): Drive {
  return drives.reduce((best, drive) => {
    const [own, other] = [drive, best].map((it) => [it.fault, ...measuresOf(it)]);
    const at = own.findIndex(
      (value, i) => Math.abs(value - other[i]) > 1e-12 * Math.max(Math.abs(value), Math.abs(other[i])),
    );
    return at >= 0 && own[at] < other[at] ? drive : best;
  });
}
