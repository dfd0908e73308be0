/** Families of convex quadratic programs, each feasible and bounded at every size and seed. */
import type { Steps } from '../../core/run/slices.js';
import type { LinearGenerator } from './columns.js';
import { bell, between, decimal, inPart, nonzero, seeded, type Draw } from './draws.js';

/** Fills an array, with a chance to pause after every few hundred numbers. */
function* vectorOf(length: number, make: (position: number) => number): Steps<Float64Array> {
  const vector = new Float64Array(length);
  for (let at = 0; at < length; at++) {
    vector[at] = make(at);
    if (at % 256 === 0) yield;
  }
  return vector;
}

/** A sparse matrix that is drawn anew for each use, so that it takes no memory. */
class RandomMatrix {
  readonly #seed: number;

  constructor(
    private readonly rows: number,
    private readonly perColumn: number,
    random: Draw,
  ) {
    this.#seed = between(random, 0, 2 ** 30);
  }

  /** Each call of the function gives the entries of the next column. */
  columns(): (visit: (row: number, value: number) => void) => void {
    const { rows, perColumn } = this;
    const random = seeded(this.#seed);
    let column = 0;
    return (visit) => {
      // The first entries go round the rows, so that none is empty in a matrix with as many columns.
      const first = column++ % rows;
      for (let k = 0; k < perColumn; k++) {
        const row = first + (k === 0 ? 0 : inPart(random, k, perColumn, rows));
        visit(row < rows ? row : row - rows, nonzero(random, 2));
      }
    };
  }

  *times(x: Float64Array): Steps<Float64Array> {
    const product = new Float64Array(this.rows);
    const nextColumn = this.columns();
    for (let j = 0; j < x.length; j++) {
      nextColumn((row, value) => (product[row] += value * x[j]));
      if (j % 16 === 0) yield;
    }
    return product;
  }
}

const SAMPLES_PER_FEATURE = 5;
const MOST_ENTRIES_PER_FEATURE = 40;

/**
 * ½‖Ax − b‖² + λ‖x‖₁, with a variable for each residual and a bound on each |x| (Stellato et al., OSQP, 2020). The data
 * come from a fifth of the features, with noise.
 */
export const lasso: LinearGenerator = function* (builder, size, random) {
  const samples = SAMPLES_PER_FEATURE * size;
  const data = new RandomMatrix(samples, Math.min(size, MOST_ENTRIES_PER_FEATURE), random);
  const signal = yield* data.times(yield* vectorOf(size, (j) => (j % 5 === 0 ? bell(random) : 0)));
  for (let row = 0; row < samples; row++) {
    builder.row('=', (signal[row] += bell(random) / 2));
    if (row % 256 === 0) yield;
  }

  const nextColumn = data.columns();
  // ‖Aᵀb‖∞, the least λ for which x is 0.
  let critical = 0;
  for (let j = 0; j < size; j++) {
    builder.row('<=', 0);
    builder.row('>=', 0);
    builder.column(0);
    builder.lower(-Infinity);
    let correlation = 0;
    nextColumn((row, value) => {
      builder.entry(row, value);
      correlation += value * signal[row];
    });
    critical = Math.max(critical, Math.abs(correlation));
    builder.entry(samples + 2 * j, 1);
    builder.entry(samples + 2 * j + 1, 1);
    if (j % 16 === 0) yield;
  }
  for (let j = 0; j < size; j++) {
    builder.column(critical / 5);
    builder.entry(samples + 2 * j, -1);
    builder.entry(samples + 2 * j + 1, 1);
    if (j % 256 === 0) yield;
  }
  for (let row = 0; row < samples; row++) {
    builder.column(0);
    builder.lower(-Infinity);
    builder.quadratic(2 * size + row, 1);
    builder.entry(row, -1);
    if (row % 256 === 0) yield;
  }
};

const HORIZON = 20;
const STATES_PER_INPUT = 3;

/**
 * Model-predictive control (Stellato et al., OSQP, 2020) of x′ = Ax + Bu, where each state acts on its four neighbours
 * on a torus. Some set points lie beyond their states' limits, so those bind. Each row of |A| sums to less than 1, so
 * the system is stable, and without any input it stays within ±1, which is inside every limit.
 */
export const control: LinearGenerator = function* (builder, size, random) {
  const inputs = Math.ceil(size / 2);
  const width = Math.floor(Math.sqrt(size));
  const offsets = [0, 1, width, size - width, size - 1];
  const dynamics = yield* vectorOf(offsets.length * size, (at) =>
    at % offsets.length === 0 ? decimal(random, 0.7, 0.83) : nonzero(random, 0.04),
  );
  const gains = yield* vectorOf(STATES_PER_INPUT * inputs, () => nonzero(random, 1));
  const inputLimits = yield* vectorOf(inputs, () => decimal(random, 0.3, 1));
  const stateLimits = yield* vectorOf(size, () => decimal(random, 1, 1.5));
  const weights = yield* vectorOf(size, () => decimal(random, 0.1, 10));
  const setPoints = yield* vectorOf(size, () => nonzero(random, 2));
  const start = yield* vectorOf(size, () => nonzero(random, 1));

  // The start is known, so its effect on the first step is a right-hand side.
  const drift = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < offsets.length; k++)
      drift[(i + offsets[k]) % size] += dynamics[i * offsets.length + k] * start[i];
    if (i % 256 === 0) yield;
  }
  for (let row = 0; row < HORIZON * size; row++) {
    builder.row('=', row < size ? drift[row] : 0);
    if (row % 256 === 0) yield;
  }

  for (let step = 0, column = 0; step < HORIZON; step++) {
    const first = step * size;
    for (let j = 0; j < inputs; j++) {
      builder.column(0, inputLimits[j]);
      builder.lower(-inputLimits[j]);
      builder.quadratic(column++, 0.1);
      for (let k = 0; k < STATES_PER_INPUT; k++)
        builder.entry(first + ((2 * j + k) % size), -gains[j * STATES_PER_INPUT + k]);
      if (j % 64 === 0) yield;
    }
    for (let i = 0; i < size; i++) {
      builder.column(-weights[i] * setPoints[i], stateLimits[i]);
      builder.lower(-stateLimits[i]);
      builder.quadratic(column++, weights[i]);
      builder.entry(first + i, 1);
      for (let k = 0; step + 1 < HORIZON && k < offsets.length; k++)
        builder.entry(first + size + ((i + offsets[k]) % size), -dynamics[i * offsets.length + k]);
      if (i % 64 === 0) yield;
    }
  }
};

const ENTRIES_PER_COLUMN = { matrix: 5, factor: 3 };
const RIDGE = 0.01;

/** The lower triangle of FᵀF for a random F. Each call draws the next column of F, and gives that row. */
function gramRows(rows: number, columns: number, random: Draw): () => Map<number, number> {
  const perColumn = ENTRIES_PER_COLUMN.factor;
  const nextColumn = new RandomMatrix(rows, perColumn, random).columns();
  // Each row of F is a linked list, from its latest entry back.
  const latest = new Int32Array(rows).fill(-1);
  const previous = new Int32Array(perColumn * columns);
  const values = new Float64Array(perColumn * columns);
  let count = 0;
  return () => {
    const sums = new Map<number, number>();
    nextColumn((row, value) => {
      previous[count] = latest[row];
      values[count] = value;
      latest[row] = count++;
      for (let at = latest[row]; at >= 0; at = previous[at]) {
        const column = Math.floor(at / perColumn);
        sums.set(column, (sums.get(column) ?? 0) + value * values[at]);
      }
    });
    return sums;
  };
}

/**
 * Q is FᵀF, of half the full rank, plus a small diagonal. A fifth of the rows are equations, and every other variable
 * is free. The limits are set round a random point.
 */
export const sparseQp: LinearGenerator = function* (builder, size, random) {
  const rows = Math.floor(size / 2);
  const matrix = new RandomMatrix(rows, ENTRIES_PER_COLUMN.matrix, random);
  const activities = yield* matrix.times(yield* vectorOf(size, () => nonzero(random, 0.9)));
  for (let row = 0; row < rows; row++) {
    if (row % 5 === 0) builder.row('=', activities[row]);
    else builder.row('<=', activities[row] + decimal(random, 0.01, 1));
    if (row % 256 === 0) yield;
  }

  const nextColumn = matrix.columns();
  const nextRowOfQ = gramRows(rows, size, random);
  for (let j = 0; j < size; j++) {
    const bound = j % 2 === 0 ? 1 : Infinity;
    builder.column(bell(random), bound);
    builder.lower(-bound);
    nextColumn((row, value) => builder.entry(row, value));
    nextRowOfQ().forEach((value, column) => builder.quadratic(column, column === j ? value + RIDGE : value));
    if (j % 16 === 0) yield;
  }
};
