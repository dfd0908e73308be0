/**
 * Multiplies products out. With the factors as the rows of F, and each product's weight at (left, right) of W, their sum
 * is ½ xᵀQx for Q = Fᵀ(W + Wᵀ)F.
 */
import { InputError } from '../../input/errors.js';
import type { PackedMatrix } from '../../linear/problem.js';
import type { Columns } from '../columns.js';
import type { Products } from './products.js';
import type { Room } from './room.js';
import { Accumulator, compressRows, transposed } from './sparse.js';

function symmetricWeights({ factors, left, right, weights }: Products): PackedMatrix {
  return compressRows(factors.rowStart.length - 1, (visit) => {
    for (let k = 0; k < weights.length; k++) {
      const isSquare = left[k] === right[k];
      visit(left[k], right[k], isSquare ? 2 * weights[k] : weights[k]);
      if (!isSquare) visit(right[k], left[k], weights[k]);
    }
  });
}

/** Visits each row of Q's lower triangle, in order. It sorts the rows of F as it goes. */
function forEachRow(products: Products, size: number, visit: (row: number, sum: Accumulator) => void): void {
  const { factors } = products;
  const byVariable = transposed(factors, size);
  const weights = symmetricWeights(products);
  // F is written again a column at a time, so a row up to its end is just its part in the lower triangle.
  const ends = factors.rowStart.slice(0, -1);
  const [multiples, sum] = [new Accumulator(ends.length), new Accumulator(size)];
  for (let row = 0; row < size; row++) {
    for (let k = byVariable.rowStart[row]; k < byVariable.rowStart[row + 1]; k++) {
      const factor = byVariable.columns[k];
      factors.columns[ends[factor]] = row;
      factors.values[ends[factor]++] = byVariable.values[k];
      multiples.add(weights, weights.rowStart[factor], weights.rowStart[factor + 1], byVariable.values[k]);
    }
    for (let at = 0; at < multiples.count; at++) {
      const factor = multiples.touched[at];
      sum.add(factors, factors.rowStart[factor], ends[factor], multiples.sums[factor]);
    }
    visit(row, sum);
    multiples.clear();
    sum.clear();
  }
}

/** Bounds on the entries of the lower triangle, before any cancel, in time linear in the products and factors. */
function boundsOnEntries({ factors, left, right }: Products, size: number): { least: number; most: number } {
  const { rowStart, columns } = factors;
  const longestPartner = new Int32Array(rowStart.length - 1);
  let most = 0;
  for (let k = 0; k < left.length; k++) {
    const ofLeft = rowStart[left[k] + 1] - rowStart[left[k]];
    const ofRight = rowStart[right[k] + 1] - rowStart[right[k]];
    most += left[k] === right[k] ? (ofLeft * (ofLeft + 1)) / 2 : ofLeft * ofRight;
    longestPartner[left[k]] = Math.max(longestPartner[left[k]], ofRight);
    longestPartner[right[k]] = Math.max(longestPartner[right[k]], ofLeft);
  }
  // A variable's whole row of Q is at least as long as any factor that multiplies it.
  const lengths = new Int32Array(size);
  longestPartner.forEach((length, factor) => {
    for (let k = rowStart[factor]; k < rowStart[factor + 1]; k++)
      lengths[columns[k]] = Math.max(lengths[columns[k]], length);
  });
  const least = lengths.reduce((total, length) => total + length, 0) / 2;
  return { least, most: Math.min(most, (size * (size + 1)) / 2) };
}

/** Enough for all the entries. They are counted only if the bounds leave it open whether they fit. */
function capacityFor(products: Products, size: number, room: Room): number {
  const { least, most } = boundsOnEntries(products, size);
  room.require(least);
  if (room.holds(most)) return most;
  let count = 0;
  forEachRow(products, size, (_, sum) => room.require((count += sum.count)));
  return count;
}

/** Q's lower triangle, with each row in order and no zero; or nothing, if it has no entry. */
export function expand(
  products: Products,
  variables: Columns,
  room: Room,
  path: string,
): PackedMatrix | undefined {
  const size = variables.count;
  const capacity = capacityFor(products, size, room);
  const rowStart = new Int32Array(size + 1);
  // Untouched pages cost no memory.
  const [columns, values] = [new Int32Array(capacity), new Float64Array(capacity)];
  forEachRow(products, size, (row, sum) => {
    sum.sort(row + 1);
    let end = rowStart[row];
    for (let at = 0; at < sum.count; at++) {
      const column = sum.touched[at];
      const value = sum.sums[column];
      if (value === 0) continue;
      if (!Number.isFinite(value)) {
        const product = variables.nameOf(column) + (column === row ? '^2' : ` * ${variables.nameOf(row)}`);
        throw new InputError(`the coefficient of ${product} overflows`, { path });
      }
      columns[end] = column;
      values[end++] = value;
    }
    rowStart[row + 1] = end;
  });
  const count = rowStart[size];
  if (count === 0) return undefined;
  return count === capacity
    ? { rowStart, columns, values }
    : { rowStart, columns: columns.slice(0, count), values: values.slice(0, count) };
}
