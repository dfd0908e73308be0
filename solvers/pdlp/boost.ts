/**
 * Columns that rest on a bound and rows that are slack take no part in a step, so the longest stable step is that of the
 * rest of the matrix, and may be many times 1/‖A‖. The idea is cuPDLPx's (2026); here it applies from the first restart.
 */
import { Backoff } from './termination.js';

/** The step, as a share of the longest that is stable on the active part. */
const SHARE = 0.97;
const MOST_GROWTH = 4;
/** Where nothing is active, any step is stable. */
const LONGEST_STEP = 1e4;
/** After a step has proved too long, later ones are capped at this share of it. The cap eases at each restart. */
const CUT = 0.7;
const EASING = 1.1;

export class StepBoost {
  #cap = LONGEST_STEP;
  readonly #estimates = new Backoff(2);

  constructor(private readonly activeNorm: () => Promise<number>) {}

  /** The step for the next epoch, given the one that is always stable and the last. */
  async choose(safe: number, last: number, iterations: number): Promise<number> {
    if (!this.#estimates.isDue(iterations)) return safe;
    const stable = SHARE / (await this.activeNorm());
    if (!(stable > safe)) this.#estimates.postpone(iterations);
    this.#cap = Math.min(LONGEST_STEP, EASING * this.#cap);
    return stable > safe ? Math.max(safe, Math.min(stable, this.#cap, MOST_GROWTH * last)) : safe;
  }

  /** The step to try in place of one that failed. */
  shorten(safe: number, failed: number): number {
    return (this.#cap = Math.max(safe, CUT * failed));
  }
}
