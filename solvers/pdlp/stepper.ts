import { setImmediate } from 'node:timers/promises';
import type { PdlpSession, Prepared, Restart, StepReport } from './session.js';

/** The time that a batch should take: long enough to hide the call, short enough to share threads fairly. */
export const BATCH_MS = 15;

export interface Pace {
  /** Roughly what a step takes. A measured time would include the wait for threads, and shrink batches under load. */
  stepMs: number;
  /** The time to step on for while a point is judged. A restart wastes it. */
  aheadMs: number;
}

export function paceOf({ nonzeros, columns, rows }: Prepared, onGpu: boolean, threads: number): Pace {
  const size = nonzeros + columns + rows;
  return onGpu
    ? { stepMs: 0.01 + 2e-8 * size, aheadMs: 1.2 }
    : { stepMs: 0.001 + (4e-6 * size) / threads, aheadMs: 0.3 };
}

/** Cuts the steps between two judged points into batches. The cuts change no iterate. */
export class Stepper {
  /** Steps beyond the last judged point, which count only if the search goes on from there without a restart. */
  #ahead?: { count: number; done: Promise<unknown> };

  constructor(
    private readonly session: PdlpSession,
    private readonly grain: number,
    private readonly pace: Pace,
    private readonly onBatch: (iterations: number, report: StepReport) => void,
  ) {}

  /**
   * Takes these steps and judges the last. Up to `mostAhead` more may run while the caller reads the report; the next call
   * must ask for more than that.
   */
  async advance(iterations: number, restart: Restart | undefined, mostAhead = 0): Promise<StepReport> {
    const ahead = this.#ahead;
    let taken = restart ? 0 : (ahead?.count ?? 0);
    let firstMove: StepReport['firstMove'];
    for (let left = iterations - taken; ; restart = undefined, taken = 0) {
      // A restart's first step and the judged one fall outside the grain.
      const wanted = Math.max(this.grain, this.#stepsIn(BATCH_MS)) + (restart ? 1 : 0);
      const count = left - wanted <= 2 ? left : wanted;
      const reply = this.session.step({ restart, iterations: count, judge: count === left });
      if (count === left) this.#runAhead(mostAhead);
      const [report] = await Promise.all([reply, ahead?.done]);
      // Node delivers a reply that is already waiting without turning the event loop, which would starve timers.
      await setImmediate();
      firstMove ??= report.firstMove;
      this.onBatch(taken + count, report);
      if ((left -= count) === 0) return { ...report, firstMove };
    }
  }

  #stepsIn(milliseconds: number): number {
    return this.grain * Math.floor(milliseconds / this.pace.stepMs / this.grain);
  }

  #runAhead(most: number): void {
    const count = Math.min(most, this.#stepsIn(this.pace.aheadMs));
    this.#ahead = undefined;
    if (count <= 0) return;
    this.#ahead = { count, done: this.session.step({ iterations: count, judge: false }) };
    this.#ahead.done.catch(() => {}); // If the search ends at the judged point, nothing awaits it.
  }
}
