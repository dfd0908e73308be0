import type { Restart, StepReport } from './session.js';

/** A step rule's decisions. They fall on fixed iterations, so that a run repeats exactly. */
export interface StepRule {
  /** Iterations from one judged point to the next. */
  readonly period: number;
  readonly first: Restart;
  /** Whether to restart, and how, after this many iterations in all. */
  next(report: StepReport, iterations: number): Restart | undefined | Promise<Restart | undefined>;
  /** If the steps since the last restart went astray and are to be undone, how to restart from there. */
  retreat?(report: StepReport, iterations: number): Restart | undefined;
  /**
   * Whether it is worth stepping on while the point after this many iterations is judged. Absent if steps would
   * overwrite that point.
   */
  mayRunAhead?(iterations: number): boolean;
}

export interface RestartThresholds {
  sufficient: number;
  necessary: number;
  artificial: number;
}

/** A measure of error through one epoch, which is the run of steps since the last restart. */
export interface Epoch {
  /** The iteration on which it began. */
  began: number;
  initialError: number;
  previousError: number;
}

export function hasGrownLong(epoch: Epoch, iterations: number, at: RestartThresholds): boolean {
  return iterations - epoch.began >= at.artificial * iterations;
}

/** Restart on a large fall in the error, on a fair one that has turned, or when the epoch has grown long. */
export function shouldRestart(
  epoch: Epoch,
  error: number,
  iterations: number,
  at: RestartThresholds,
): boolean {
  return (
    error <= at.sufficient * epoch.initialError ||
    (error <= at.necessary * epoch.initialError && error > epoch.previousError) ||
    hasGrownLong(epoch, iterations, at)
  );
}
