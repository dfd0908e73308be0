import { setImmediate } from 'node:timers/promises';
import type { PdlpSession, Prepared, Restart, StepReport } from './session.js';

/** The time that a batch should take: long enough to hide the call, short enough to share threads fairly. */
const BATCH_MS = 15;

/** Roughly what a step takes. A measured time would include the wait for threads, and shrink batches under load. */
export function millisecondsPerStep(
  { nonzeros, columns, rows }: Prepared,
  onGpu: boolean,
  threads: number,
): number {
  const size = nonzeros + columns + rows;
  return onGpu ? 0.01 + 2e-8 * size : 0.001 + (4e-6 * size) / threads;
}

/** Cuts the steps between two judged points into batches. The cuts change no iterate. */
export class Stepper {
  constructor(
    private readonly session: PdlpSession,
    private readonly grain: number,
    private readonly millisecondsPerStep: number,
    private readonly onBatch: (iterations: number, report: StepReport) => void,
  ) {}

  async advance(iterations: number, restart: Restart | undefined): Promise<StepReport> {
    let firstMove: StepReport['firstMove'];
    for (let left = iterations; ; restart = undefined) {
      const grains = Math.max(1, Math.floor(BATCH_MS / this.millisecondsPerStep / this.grain));
      // A restart's first step and the judged one fall outside the grain.
      const wanted = grains * this.grain + (restart ? 1 : 0);
      const count = left - wanted <= 2 ? left : wanted;
      const report = await this.session.step({ restart, iterations: count, judge: count === left });
      // Node delivers a reply that is already waiting without turning the event loop, which would starve timers.
      await setImmediate();
      firstMove ??= report.firstMove;
      this.onBatch(count, report);
      if ((left -= count) === 0) return { ...report, firstMove };
    }
  }
}
