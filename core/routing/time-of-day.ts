/**
 * Travel whose speed changes with the period, in mid-leg too (Ichoua, Gendreau and Potvin 2003). So a vehicle that leaves
 * later never arrives earlier.
 */
import type { Profile } from './instance.js';

/** An arc's duration in each period. */
export interface TimedArc {
  periods: NonNullable<Profile['periods']>;
  arc: number;
}

/** Drives the share `left` of an arc from `time` on, until `until` at the latest. */
export function driveArc(
  { periods, arc }: TimedArc,
  time: number,
  left = 1,
  until = Infinity,
): { time: number; left: number } {
  for (let at = periods.findLastIndex(({ from }) => from <= time); left > 0 && time < until; at++) {
    const whole = periods[at].duration[arc];
    const end = Math.min(until, periods.at(at + 1)?.from ?? Infinity);
    if (time + left * whole <= end) return { time: time + left * whole, left: 0 };
    left -= (end - time) / whole;
    time = end;
  }
  return { time, left: Math.max(0, left) };
}

/** The latest that a vehicle can leave, if it is to drive the share `left` of an arc by `time`. */
export function latestLeaving({ periods, arc }: TimedArc, time: number, left: number): number {
  for (let at = periods.findLastIndex(({ from }) => from < time); left > 0 && at >= 0; at--) {
    const { from, duration } = periods[at];
    if (time - left * duration[arc] >= from) return time - left * duration[arc];
    left -= (time - from) / duration[arc];
    time = from;
  }
  return time;
}
