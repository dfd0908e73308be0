import type { PackedMatrix } from '../../linear/problem.js';
import type { Columns } from '../columns.js';
import { Entries } from '../entries.js';
import { emitFactor, productListsOf, type Factor, type Terms, type TermSink } from '../terms.js';
import type { Room } from './room.js';

/** The one part of a sum that only scales another. */
function solePartOf(factor: Factor): { terms: Terms; factor: number } | undefined {
  if (typeof factor === 'number' || factor.pairs.length > 0 || factor.constant !== 0) return undefined;
  return factor.parts?.length === 1 ? factor.parts[0] : undefined;
}

/** The distinct factors, each written out once with its terms merged, however many products share it. */
class Factors {
  readonly entries: Entries;
  readonly starts = [0];
  readonly constants: number[] = [];
  readonly #ofVariable: Int32Array;
  readonly #ofSum = new Map<Terms, number>();

  constructor(
    variables: Columns,
    private readonly path: string,
  ) {
    this.entries = new Entries(variables);
    this.#ofVariable = new Int32Array(variables.count).fill(-1);
  }

  rowOf(factor: Factor): number {
    const known = typeof factor === 'number' ? this.#ofVariable[factor] : (this.#ofSum.get(factor) ?? -1);
    return known >= 0 ? known : this.#append(factor);
  }

  lengthOf(row: number): number {
    return this.starts[row + 1] - this.starts[row];
  }

  #append(factor: Factor): number {
    const row = this.constants.length;
    this.constants.push(this.entries.append({ emitTerms: (sink) => emitFactor(factor, sink) }, this.path));
    this.starts.push(this.entries.length);
    if (typeof factor === 'number') this.#ofVariable[factor] = row;
    else this.#ofSum.set(factor, row);
    return row;
  }
}

/** An expression's products, as the sum over k of `weights[k]` times the factors `left[k]` and `right[k]`. */
export class Products {
  /** A row for each factor, without its constant. */
  readonly factors: PackedMatrix;
  readonly constants: number[];
  left: Int32Array;
  right: Int32Array;
  weights: Float64Array;

  constructor(root: Terms, variables: Columns, room: Room, path: string) {
    const lists = productListsOf(root);
    const count = lists.reduce((total, { products }) => total + products.length / 3, 0);
    const [left, right, weights] = [new Int32Array(count), new Int32Array(count), new Float64Array(count)];
    const factors = new Factors(variables, path);
    let first = count;
    // Last first: of running totals the last is the longest, and may be refused before the others are written out.
    for (const { products, weight: outer } of lists.reverse()) {
      for (let k = products.length - 3; k >= 0; k -= 3) {
        let a = products[k];
        let b = products[k + 1];
        let weight = outer * (products[k + 2] as number);
        // The multiples of a sum then share its row.
        for (let part; (part = solePartOf(a)); a = part.terms) weight *= part.factor;
        for (let part; (part = solePartOf(b)); b = part.terms) weight *= part.factor;
        if (weight === 0) continue;
        weights[--first] = weight;
        left[first] = factors.rowOf(a);
        right[first] = factors.rowOf(b);
        const own = (factors.lengthOf(left[first]) * factors.lengthOf(right[first])) / 2;
        room.require(Math.max(own, factors.entries.length));
      }
    }
    const { columns, values, length } = factors.entries;
    this.factors = {
      rowStart: new Int32Array(factors.starts),
      columns: columns.subarray(0, length),
      values: values.subarray(0, length),
    };
    this.left = left.subarray(first);
    this.right = right.subarray(first);
    this.weights = weights.subarray(first);
    this.constants = factors.constants;
  }

  keep(isKept: (product: number) => boolean): void {
    this.left = this.left.filter((_, k) => isKept(k));
    this.right = this.right.filter((_, k) => isKept(k));
    this.weights = this.weights.filter((_, k) => isKept(k));
  }

  /** Passes on the linear terms that come of the factors' constants, and returns the constant. */
  emitTerms(sink: TermSink): number {
    const { left, right, weights, constants } = this;
    const multiples = new Float64Array(constants.length);
    let constant = 0;
    for (let k = 0; k < weights.length; k++) {
      multiples[left[k]] += weights[k] * constants[right[k]];
      multiples[right[k]] += weights[k] * constants[left[k]];
      constant += weights[k] * constants[left[k]] * constants[right[k]];
    }
    const { rowStart, columns, values } = this.factors;
    for (let row = 0; row < multiples.length; row++) {
      if (multiples[row] === 0) continue;
      for (let k = rowStart[row]; k < rowStart[row + 1]; k++)
        sink.addTerm(columns[k], multiples[row] * values[k]);
    }
    return constant;
  }
}
