/** The effort that a tree may spend on second opinions, so that they cannot multiply the time to a proof. */
import type { SolverOptions } from '../../core/solver.js';
import { LARGEST_INT } from './attempts.js';
import type { Request } from './protocol.js';

/** They get this many times the effort of the first solve that is doubted, and at least the minimum. */
const FACTOR = 2;
const MIN_MS = 2000;
const MIN_NODES = 1000;
const MAX_CALLS = 64;

export class Doubt {
  #calls = 0;
  #deadline = Infinity;
  #nodes = 0;

  constructor(private readonly options: SolverOptions) {}

  get remains(): boolean {
    return this.#calls < MAX_CALLS && performance.now() < this.#deadline;
  }

  /** HiGHS's limits for a second opinion on a solve that took this much, or undefined if nothing is left. */
  spend(milliseconds: number, nodes: number): Request['options'] | undefined {
    if (!this.remains) return undefined;
    const now = performance.now();
    if (this.#calls++ === 0) {
      this.#nodes = Math.max(MIN_NODES, FACTOR * nodes);
      // With an iteration limit the clock decides nothing, so that the result repeats.
      if (this.options.iterationLimit === Infinity)
        this.#deadline = now + Math.max(MIN_MS, FACTOR * milliseconds);
    }
    return { mip_max_nodes: this.#nodes, time_limit: Math.min(LARGEST_INT, (this.#deadline - now) / 1000) };
  }
}
