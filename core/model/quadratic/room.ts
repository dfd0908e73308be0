import { InputError } from '../../input/errors.js';
import { hostMemory } from '../../platform/memory.js';

/** Twelve each for the model's copy, the problem's, and the two triangles that a solver multiplies by. */
const BYTES_PER_NONZERO = 48;
const MOST_IN_COMPRESSED_ROWS = 2 ** 31 - 1;
/** Asking for the size of memory takes longer than a small objective does. */
const ALWAYS_FITS = 10_000;

/** How many nonzeros Q may have. The system overcommits memory, and would kill the process when that is filled. */
export class Room {
  #most?: number;

  /** `path` names the objective in an error. */
  constructor(private readonly path: string) {}

  holds(nonzeros: number): boolean {
    if (nonzeros <= ALWAYS_FITS) return true;
    this.#most ??= Math.min(MOST_IN_COMPRESSED_ROWS, Math.floor(hostMemory() / BYTES_PER_NONZERO));
    return nonzeros <= this.#most;
  }

  require(nonzeros: number): void {
    if (this.holds(nonzeros)) return;
    const holder = this.#most === MOST_IN_COMPRESSED_ROWS ? 'a matrix' : 'memory';
    throw new InputError(
      `its products multiply out to more than the ${this.#most} nonzeros that ${holder} can hold; give each long ` +
        "sum a variable of its own, as in model.add('total', total.eq(longSum)), and multiply that",
      { path: this.path },
    );
  }
}
