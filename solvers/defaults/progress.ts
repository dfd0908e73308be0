/** Tells from PDLP's errors whether it is still getting anywhere. */
import { STALL } from './tuning.js';

export class Progress {
  /** The error when it had last halved, and the iterations then. */
  #mark = { error: Infinity, iterations: 0 };
  iterations = 0;

  note(iterations: number, error: number): void {
    this.iterations = iterations;
    if (error < this.#mark.error / 2) this.#mark = { error, iterations };
  }

  /** Whether most of the iterations so far have gone by without the error halving. */
  get isSlow(): boolean {
    return this.iterations >= STALL.slowFactor * this.#mark.iterations;
  }

  /** An error can halve only so often before it is within the tolerance or at zero, so this comes in the end. */
  get hasStalled(): boolean {
    const { least, share, most } = STALL.window;
    const window = Math.min(most, Math.max(least, share * this.#mark.iterations));
    return this.iterations - this.#mark.iterations >= window;
  }

  describeStall(): string {
    const { error, iterations } = this.#mark;
    return `it stalled at a relative error of ${error.toExponential(1)}, which ${this.iterations - iterations} more iterations did not halve`;
  }
}
