/** Builds compressed rows from a generator that states a problem column by column, with no copy in between. */
import { allocateProblem } from '../../core/linear/allocate.js';
import { InputError } from '../../core/input/errors.js';
import { withRoom } from '../../core/model/growing.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { hostMemory } from '../../core/platform/memory.js';
import { seeded, type Draw } from './draws.js';
import { inSlices, type Steps } from '../../core/run/slices.js';

export interface Builder {
  /** Rows are numbered from 0, and come before their entries. */
  row(sense: '<=' | '=' | '>=', limit: number): void;
  /** Begins a variable whose lower bound is 0. */
  column(cost: number, upper?: number, integer?: boolean): void;
  /** A coefficient of the latest variable. */
  entry(row: number, value: number): void;
  /** Gives the latest variable another lower bound. */
  lower(bound: number): void;
  /** An entry of Q in the latest variable's row. `column` is that variable or an earlier one. */
  quadratic(column: number, value: number): void;
}

/** Each yield costs a look at the clock, so it should follow some microseconds of work. */
export type LinearGenerator = (builder: Builder, size: number, random: Draw) => Steps;

class Counter implements Builder {
  readonly shape = { rows: 0, columns: 0, nonzeros: 0, hasIntegers: false };
  rowLength = new Int32Array(0);
  quadraticNonzeros = 0;

  row(): void {
    this.rowLength = withRoom(this.rowLength, ++this.shape.rows);
  }

  column(_cost: number, _upper?: number, integer = false): void {
    this.shape.columns++;
    this.shape.hasIntegers ||= integer;
  }

  entry(row: number): void {
    this.shape.nonzeros++;
    this.rowLength[row]++;
  }

  lower(): void {}

  quadratic(): void {
    this.quadraticNonzeros++;
  }
}

class Filler implements Builder {
  #rows = 0;
  #column = -1;
  #nonzeros = 0;

  constructor(
    private readonly problem: PackedLinearProblem,
    private readonly rowLength: Int32Array,
  ) {}

  row(sense: string, limit: number): void {
    const row = this.#rows++;
    this.problem.rowLower[row] = sense === '<=' ? -Infinity : limit;
    this.problem.rowUpper[row] = sense === '>=' ? Infinity : limit;
    // Shifted by one, rowStart[row + 1] runs from the row's start to its end.
    this.problem.matrix.rowStart[row + 1] = this.#nonzeros;
    this.#nonzeros += this.rowLength[row];
  }

  column(cost: number, upper = Infinity, integer = false): void {
    this.problem.objective[++this.#column] = cost;
    this.problem.upper[this.#column] = upper;
    if (integer) this.problem.integer![this.#column] = 1;
    const { quadratic } = this.problem;
    if (quadratic) quadratic.rowStart[this.#column + 1] = quadratic.rowStart[this.#column];
  }

  entry(row: number, value: number): void {
    const { rowStart, columns, values } = this.problem.matrix;
    const at = rowStart[row + 1]++;
    columns[at] = this.#column;
    values[at] = value;
  }

  lower(bound: number): void {
    this.problem.lower[this.#column] = bound;
  }

  quadratic(column: number, value: number): void {
    const { rowStart, columns, values } = this.problem.quadratic!;
    const at = rowStart[this.#column + 1]++;
    columns[at] = column;
    values[at] = value;
  }
}

/** The system overcommits memory, and would kill the process without a message when that is filled. */
function checkRoomFor({ shape, quadraticNonzeros }: Counter): void {
  const nonzeros = shape.nonzeros + quadraticNonzeros;
  const needed = 12 * nonzeros + 24 * (shape.rows + shape.columns);
  const room = hostMemory();
  if (needed <= room) return;
  const [need, have] = [needed, room].map((bytes) => (bytes / 1e9).toFixed(1));
  throw new InputError(`${nonzeros} nonzeros need ${need} GB of memory, and there are ${have}`, {
    path: 'size',
  });
}

/** Runs the generator twice from the same seed: once to count each row's entries, and once to place them. */
export async function linearProblemOf(
  { generator, maximize = false }: { generator: LinearGenerator; maximize?: boolean },
  { size, seed, signal }: { size: number; seed: number; signal?: AbortSignal },
): Promise<PackedLinearProblem> {
  const counter = new Counter();
  await inSlices(generator(counter, size, seeded(seed)), { signal });
  signal?.throwIfAborted();
  checkRoomFor(counter);
  const problem = allocateProblem({ ...counter.shape, maximize, offset: 0 });
  if (counter.quadraticNonzeros > 0) {
    problem.quadratic = {
      rowStart: new Int32Array(counter.shape.columns + 1),
      columns: new Int32Array(counter.quadraticNonzeros),
      values: new Float64Array(counter.quadraticNonzeros),
    };
  }
  await inSlices(generator(new Filler(problem, counter.rowLength), size, seeded(seed)), { signal });
  signal?.throwIfAborted();
  return problem;
}
