import { Random } from '../../solvers/random.js';

/** Seeded draws for the problems and their variants. */
export class Draws extends Random {
  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  chance(share: number): boolean {
    return this.fraction() < share;
  }

  order(length: number): number[] {
    const keys = Array.from({ length }, () => this.fraction());
    return [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
  }
}
