import type { PackedMatrix } from '../../core/linear/problem.js';
import type { Pieces } from '../files/pieces.js';

const ENTRIES_PER_PIECE = 32;

export interface CompressedColumns {
  start: Int32Array;
  rows: Int32Array;
  values: Float64Array;
}

/** A matrix of `width` columns by columns, by a counting sort. Its pieces are empty, and only let a writer pause. */
export function* transposed(matrix: PackedMatrix, width: number): Pieces<CompressedColumns> {
  const { length } = matrix.values;
  // Shifted by one, start[column + 1] runs from the column's start to its end.
  const start = new Int32Array(width + 2);
  for (let k = 0; k < length; k++) {
    start[matrix.columns[k] + 2]++;
    if (k % ENTRIES_PER_PIECE === 0) yield '';
  }
  for (let column = 2; column < start.length; column++) start[column] += start[column - 1];
  const rows = new Int32Array(length);
  const values = new Float64Array(length);
  for (let k = 0, row = 0; k < length; k++) {
    while (k >= matrix.rowStart[row + 1]) row++;
    const at = start[matrix.columns[k] + 1]++;
    rows[at] = row;
    values[at] = matrix.values[k];
    if (k % ENTRIES_PER_PIECE === 0) yield '';
  }
  return { start: start.subarray(0, width + 1), rows, values };
}
