/** How times, loads and distances are held against their limits. */
import type { Window } from './problem.js';

const TOLERANCE = 1e-9;

/** The most that still counts as within a limit. */
export function withTolerance(limit: number): number {
  return limit + TOLERANCE * Math.max(1, Math.abs(limit));
}

export function exceeds(value: number, limit: number): boolean {
  return value > limit && value > withTolerance(limit);
}

/** The earliest moment from `arrival` on that lies in a window; `arrival` itself if all have closed. */
export function serviceStart(windows: readonly Window[], arrival: number): number {
  for (let i = 0; i < windows.length; i++) {
    if (!exceeds(arrival, windows[i][1])) return Math.max(arrival, windows[i][0]);
  }
  return arrival;
}

export function lastClose(windows: readonly Window[]): number {
  return windows[windows.length - 1][1];
}

/** An amount, for a message. */
export function figure(amount: number): number {
  return Math.abs(amount) < 1000 ? Number(amount.toPrecision(4)) : Math.round(amount);
}
