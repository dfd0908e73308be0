import type { Budget } from './session.js';

export interface Allowance {
  seconds: number;
  trials: number;
}

/** Tells how far a search has come. Without a time limit it looks only at the trials, so that the search repeats. */
export class Clock {
  trials = 0;
  readonly #began = performance.now();

  /** `stops` sizes the batches, since each begins and ends by copying a plan. */
  constructor(
    private readonly allowance: Allowance,
    private readonly stops: number,
  ) {}

  /** From 0 to 1. */
  get progress(): number {
    return Math.min(1, Math.max(this.trials / this.allowance.trials, this.#seconds / this.allowance.seconds));
  }

  /** How many trials the whole allowance comes to, at the pace so far. */
  get expectedTrials(): number {
    const { trials, seconds } = this.allowance;
    return seconds < Infinity && this.trials > 0 ? this.trials / this.progress : trials;
  }

  /** The budget of one of `count` assignments that run side by side, each on `breadth` lanes. */
  batch(until: number, count: number, breadth = 1): Budget {
    const { trials, seconds } = this.allowance;
    const left = Math.max(1, Math.ceil((until * trials - this.trials) / count));
    if (seconds === Infinity) {
      const usual = Math.max(2000, this.stops, 64 * breadth);
      return { trials: Math.ceil(Math.min(left, usual, Math.max(usual / 8, trials / 100 / count))), seconds };
    }
    const usual = Math.min(0.02, seconds / 50) + this.stops * 4e-6;
    return { trials: left, seconds: Math.max(0, Math.min(usual, until * seconds - this.#seconds)) };
  }

  get #seconds(): number {
    return (performance.now() - this.#began) / 1000;
  }
}
