/** The departures that are worth trying after the earliest: those at which the cost of a route can turn. */
import { AFTER, periodStartsOf, type Course, type Drive } from './course.js';
import { latestLeaving, type TimedArc } from './time-of-day.js';

/** The beginning of a route, as it is driven without any waiting. */
class Approach {
  /** How long it takes in the drive that it is read from. */
  busy = 0;
  /** Only with times of day. Each is a share of an arc or a fixed time. */
  readonly #parts: ({ arc: TimedArc; share: number } | number)[] = [];

  constructor(private readonly course: Course) {}

  add(time: number, arc?: TimedArc, share = 1): void {
    this.busy += time;
    if (this.course.arcs) this.#parts.push(arc ? { arc, share } : time);
  }

  /** The departure with which it is over at this time. */
  departureFor(time: number): number {
    if (!this.course.arcs || !Number.isFinite(time)) return time - this.busy;
    return this.#parts.reduceRight<number>(
      (over, part) => (typeof part === 'number' ? over - part : latestLeaving(part.arc, over, part.share)),
      time,
    );
  }
}

/** Those at which some step's time, or the route's, meets a limit or a new period without any waiting before it. */
export function laterDepartures(course: Course, drive: Drive): number[] {
  const { vehicle, steps, arcs } = course;
  const periods = periodStartsOf(course);
  const times = [course.departure[1], drive.end - vehicle.overtime.after, ...periods];
  const approach = new Approach(course);
  const meet = (limits: readonly number[]): void => {
    for (const limit of limits) times.push(approach.departureFor(limit));
  };
  const nextPeriod = (time: number): number => periods.find((from) => from > time) ?? Infinity;
  let free = drive.departure;
  for (let at = 0; at <= steps.length; at++) {
    let driven = 0;
    for (const { index, leg, along, arrival, start } of drive.rests) {
      if (leg !== at) continue;
      const { windows, duration } = vehicle.breaks[index];
      // A break may also be taken as its leg begins.
      meet(windows.map(([, close]) => close));
      approach.add(arrival - free, arcs?.[at], along - driven);
      meet([start, ...windows.flat()]);
      approach.add(duration);
      [free, driven] = [start + duration, along];
    }
    approach.add((drive.arrivals.at(at) ?? drive.end) - free, arcs?.[at], 1 - driven);
    if (at === steps.length) break;
    const { due, windows, work } = steps[at];
    free = drive.starts[at] + work;
    meet([drive.starts[at], due, ...windows.flat(), nextPeriod(drive.starts[at]), nextPeriod(free) - work]);
    approach.add(work);
  }
  const skipped = vehicle.breaks.find((_, at) => drive.breakLegs[at] === AFTER);
  meet([drive.end, vehicle.deadline, skipped?.windows[0][0] ?? Infinity, ...periods]);
  const { busy } = approach;
  if (!arcs && drive.end - drive.departure - busy <= 0) return [];
  const last = arcs || drive.holds ? course.departure[1] : Math.min(course.departure[1], drive.end - busy);
  return [...new Set(times)].filter((time) => time > drive.departure && time <= last && time < Infinity);
}
