/**
 * To multiply a square out doubles the digits that cancel. Sums of squares that cannot afford that, such as a fit to years or
 * to Unix times, are kept as rows instead, each of which defines a variable that is squared.
 */
import type { Condition } from '../../logic/types.js';
import { blocksOf, type Block } from './blocks.js';
import { normOf, triangleOf } from './orthogonal.js';
import type { Products } from './products.js';

/** Rounding would change six digits or fewer of a sum whose terms are this many times its least value. */
const MOST_CANCELLING = 1e10;
/** A variable's coefficients are nearly those of others if they differ by less than this share. */
const NEARLY_DEPENDENT = 1e-4;
/** A block is factorized if it has few variables, and that takes little longer than to multiply it out. */
const FACTORIZED = { mostVariables: 200, work: { least: 1e7, perProductOfTerms: 20 } };

/** The sum of these terms and the constant. */
export type Residual = Pick<Condition, 'columns' | 'values'> & { constant: number };

/** The squares of the residuals, plus a constant. */
interface SumOfSquares {
  residuals: Residual[];
  constant: number;
}

const isCancelling = (squares: number, terms: number, least: number): boolean =>
  terms * Math.sqrt(squares) >= MOST_CANCELLING * least;

class Squares {
  /** Each variable's place in its block. */
  readonly #places: Int32Array;

  constructor(
    private readonly products: Products,
    private readonly sign: number,
    size: number,
  ) {
    this.#places = new Int32Array(size);
  }

  /** The same sum, if it is one of squares and is unsafe to multiply out. */
  rewrite(block: Block): SumOfSquares | undefined {
    const { factors, constants, left, weights } = this.products;
    let [weight, terms, work] = [0, 0, 0];
    for (const k of block.products) {
      if (!this.#isSquare(k)) return undefined;
      weight += this.sign * weights[k];
      terms += this.sign * weights[k] * constants[left[k]] ** 2;
      work += (factors.rowStart[left[k] + 1] - factors.rowStart[left[k]]) ** 2;
    }
    if (!Number.isFinite(terms)) return undefined;
    const [squares, variables] = [block.products.length, block.columns.length];
    const mayCancel = isCancelling(squares, terms, Math.min(1, weight));
    const { least, perProductOfTerms } = FACTORIZED.work;
    const isSmall =
      variables <= FACTORIZED.mostVariables &&
      squares * variables ** 2 <= Math.max(least, perProductOfTerms * work);
    if (!mayCancel && !(isSmall && squares > 1 && variables > 1)) return undefined;
    if (!isSmall || squares === 1)
      return { residuals: Array.from(block.products, (k) => this.#residual(k)), constant: 0 };
    const { isNearlyDependent, ...sum } = this.#factorize(block);
    return isNearlyDependent || (mayCancel && isCancelling(squares, terms, sum.constant)) ? sum : undefined;
  }

  #isSquare(k: number): boolean {
    const { left, right, weights } = this.products;
    if (this.sign * weights[k] < 0) return false;
    if (left[k] === right[k]) return true;
    const {
      factors: { rowStart, columns, values },
      constants,
    } = this.products;
    const [a, b, length] = [rowStart[left[k]], rowStart[right[k]], rowStart[left[k] + 1] - rowStart[left[k]]];
    let isSame = constants[left[k]] === constants[right[k]] && rowStart[right[k] + 1] - b === length;
    for (let at = 0; isSame && at < length; at++)
      isSame = columns[a + at] === columns[b + at] && values[a + at] === values[b + at];
    return isSame;
  }

  #residual(k: number): Residual {
    const { factors, constants, left, weights } = this.products;
    const [from, to, root] = [
      factors.rowStart[left[k]],
      factors.rowStart[left[k] + 1],
      Math.sqrt(this.sign * weights[k]),
    ];
    const residual: Residual = { columns: [], values: [], constant: root * constants[left[k]] };
    for (let at = from; at < to; at++) {
      residual.columns.push(factors.columns[at]);
      residual.values.push(root * factors.values[at]);
    }
    return residual;
  }

  /** ‖Ax + b‖ is ‖R(x, 1)‖, where R is that of the QR factors of (A b). */
  #factorize({ products, columns }: Block): SumOfSquares & { isNearlyDependent: boolean } {
    const last = columns.length;
    const dense = Array.from({ length: last + 1 }, () => new Float64Array(products.length));
    columns.forEach((column, place) => (this.#places[column] = place));
    products.forEach((k, row) => {
      const residual = this.#residual(k);
      residual.columns.forEach((column, at) => (dense[this.#places[column]][row] = residual.values[at]));
      dense[last][row] = residual.constant;
    });
    const norms = dense.map(normOf);
    const triangle = triangleOf(dense);
    const constant = triangle.at(-1)?.pivot === last ? triangle.pop()!.values[last] ** 2 : 0;
    const residuals = triangle.map(({ values }) => {
      const used = [...columns.keys()].filter((place) => values[place] !== 0);
      return {
        columns: used.map((place) => columns[place]),
        values: used.map((place) => values[place]),
        constant: values[last],
      };
    });
    const isNearlyDependent = triangle.some(
      ({ pivot, values }) => values[pivot] < NEARLY_DEPENDENT * norms[pivot],
    );
    return { residuals, constant, isNearlyDependent };
  }
}

/** Takes those squares out of the products. `sign` is 1 to minimize, and the sum is to be multiplied by it. */
export function takeUnsafeSquares(products: Products, sign: number, size: number): SumOfSquares {
  const squares = new Squares(products, sign, size);
  const all: SumOfSquares = { residuals: [], constant: 0 };
  const isTaken = new Uint8Array(products.weights.length);
  for (const block of blocksOf(products, size)) {
    const sum = squares.rewrite(block);
    if (!sum) continue;
    for (const k of block.products) isTaken[k] = 1;
    for (const residual of sum.residuals) all.residuals.push(residual);
    all.constant += sum.constant;
  }
  if (all.residuals.length > 0) products.keep((k) => !isTaken[k]);
  return all;
}
