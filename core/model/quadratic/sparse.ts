/** The parts of a product of sparse matrices by Gustavson's method. */
import type { PackedMatrix } from '../../linear/problem.js';

type Visit = (row: number, column: number, value: number) => void;

/** `forEach` is called twice, to count and to place. Each row keeps its entries in the order given. */
export function compressRows(rows: number, forEach: (visit: Visit) => void): PackedMatrix {
  const rowStart = new Int32Array(rows + 1);
  forEach((row) => rowStart[row + 1]++);
  for (let row = 0; row < rows; row++) rowStart[row + 1] += rowStart[row];
  const [columns, values] = [new Int32Array(rowStart[rows]), new Float64Array(rowStart[rows])];
  const ends = rowStart.slice();
  forEach((row, column, value) => {
    columns[ends[row]] = column;
    values[ends[row]++] = value;
  });
  return { rowStart, columns, values };
}

export function transposed({ rowStart, columns, values }: PackedMatrix, width: number): PackedMatrix {
  return compressRows(width, (visit) => {
    for (let row = 0; row + 1 < rowStart.length; row++)
      for (let k = rowStart[row]; k < rowStart[row + 1]; k++) visit(columns[k], row, values[k]);
  });
}

/** In a row with at least this share of its places filled, to look at them all is quicker than to sort. */
const DENSE_SHARE = 1 / 32;

/** A sum of sparse rows: a dense work array, and a list of the places that have been touched. */
export class Accumulator {
  readonly sums: Float64Array;
  readonly touched: Int32Array;
  count = 0;
  readonly #isTouched: Uint8Array;

  constructor(width: number) {
    this.sums = new Float64Array(width);
    this.touched = new Int32Array(width);
    this.#isTouched = new Uint8Array(width);
  }

  add({ columns, values }: PackedMatrix, from: number, to: number, multiple: number): void {
    const { sums, touched } = this;
    const isTouched = this.#isTouched;
    let { count } = this;
    for (let k = from; k < to; k++) {
      const column = columns[k];
      sums[column] += multiple * values[k];
      if (isTouched[column] === 1) continue;
      isTouched[column] = 1;
      touched[count++] = column;
    }
    this.count = count;
  }

  /** Puts `touched` in order. All of it is below `width`. */
  sort(width: number): void {
    const { touched, count } = this;
    if (count < 2) return;
    if (count < DENSE_SHARE * width) touched.subarray(0, count).sort();
    else
      for (let column = 0, at = 0; at < count; column++) if (this.#isTouched[column]) touched[at++] = column;
  }

  clear(): void {
    for (let at = 0; at < this.count; at++) {
      this.sums[this.touched[at]] = 0;
      this.#isTouched[this.touched[at]] = 0;
    }
    this.count = 0;
  }
}
