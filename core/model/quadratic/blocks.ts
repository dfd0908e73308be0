import type { Products } from './products.js';
import { compressRows } from './sparse.js';

/** Products that share no variable with any other product. */
export interface Block {
  products: Int32Array;
  columns: Int32Array;
}

/** By union and find. A product whose factors have no variable is in none. */
export function* blocksOf({ factors, left, right }: Products, size: number): Generator<Block> {
  const { rowStart, columns } = factors;
  const parent = new Int32Array(size).map((_, column) => column);
  const rootOf = (column: number): number => {
    while (parent[column] !== column) column = parent[column] = parent[parent[column]];
    return column;
  };
  const join = (a: number, b: number): void => void (parent[rootOf(a)] = rootOf(b));
  const firstOf = (factor: number): number =>
    rowStart[factor] < rowStart[factor + 1] ? columns[rowStart[factor]] : -1;
  for (let factor = 0; factor + 1 < rowStart.length; factor++) {
    for (let k = rowStart[factor] + 1; k < rowStart[factor + 1]; k++) join(columns[k], columns[k - 1]);
  }
  const members = left.map((factor, k) => {
    const [a, b] = [firstOf(factor), firstOf(right[k])];
    if (a >= 0 && b >= 0) join(a, b);
    return Math.max(a, b);
  });
  const byRoot = (list: Int32Array): ((root: number) => Int32Array) => {
    const groups = compressRows(size, (visit) =>
      list.forEach((column, at) => column >= 0 && visit(rootOf(column), at, 0)),
    );
    return (root) => groups.columns.subarray(groups.rowStart[root], groups.rowStart[root + 1]);
  };
  const [productsOf, columnsOf] = [byRoot(members), byRoot(parent)];
  for (let root = 0; root < size; root++) {
    if (parent[root] !== root) continue;
    const products = productsOf(root);
    if (products.length > 0) yield { products, columns: columnsOf(root) };
  }
}
