import { setImmediate } from 'node:timers/promises';
import type { PdlpSession, Restart, StepReport } from './session.js';

/** The time that a batch should take: long enough to hide the call, short enough to share threads fairly. */
const BATCH_MS = 15;

/** Cuts the steps between two judged points into batches. The cuts follow the clock, and change no iterate. */
export class Stepper {
  #millisecondsPerIteration: number;

  constructor(
    private readonly session: PdlpSession,
    private readonly grain: number,
    nonzeros: number,
    private readonly onBatch: (iterations: number, report: StepReport) => void,
  ) {
    // A first guess: a GPU, which has a coarse grain, is some fifty times faster than a CPU thread.
    this.#millisecondsPerIteration = nonzeros * (grain > 1 ? 2e-8 : 2e-6);
  }

  async advance(iterations: number, restart: Restart | undefined): Promise<StepReport> {
    let firstMove: StepReport['firstMove'];
    for (let left = iterations; ; restart = undefined) {
      const grains = Math.max(1, Math.floor(BATCH_MS / this.#millisecondsPerIteration / this.grain));
      // A restart's first step and the judged one fall outside the grain.
      const wanted = grains * this.grain + (restart ? 1 : 0);
      const count = left - wanted <= 2 ? left : wanted;
      const began = performance.now();
      const report = await this.session.step({ restart, iterations: count, judge: count === left });
      this.#millisecondsPerIteration = (performance.now() - began) / count;
      // Node delivers a reply that is already waiting without turning the event loop, which would starve timers.
      await setImmediate();
      firstMove ??= report.firstMove;
      this.onBatch(count, report);
      if ((left -= count) === 0) return { ...report, firstMove };
    }
  }
}
