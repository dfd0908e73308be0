import type { Cost } from './session.js';

/** What a portfolio allows the interior point. */
export interface Limits {
  /** Asked before each step. Default: the solver's own. */
  threads?: () => number;
  /** The most multiplications of one factorization. */
  work?: number;
  /** Hears what a factorization costs, and may hold the iterations back. */
  onCost?: (cost: Cost) => Promise<void> | void;
}

/** Its factor is past the limit on work, or on memory. */
export const TOO_COSTLY = 'too-costly';
