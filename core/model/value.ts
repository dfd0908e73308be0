/** An expression's value at a point. */
import { InputError } from '../input/errors.js';
import type { Expression } from './expression.js';
import { emitFactor, productListsOf, type Factor, type Terms, type TermSink } from './terms.js';

class Total implements TermSink {
  sum = 0;

  constructor(
    private readonly expression: Expression,
    private readonly x: Float64Array,
  ) {}

  addTerm(column: number, coefficient: number): void {
    // Variables are never removed, so the length of x tells what it had when it was solved.
    if (column >= this.x.length) {
      const name = this.expression.owner!.nameOf(column);
      throw new InputError(`variable '${name}' was added after this solve began`, { path: 'value' });
    }
    this.sum += coefficient * this.x[column];
  }

  /** The sum of the terms since the last call, with their constant. */
  take(constant: number): number {
    const value = this.sum + constant;
    this.sum = 0;
    return value;
  }
}

/** A product is that of its factors' values: multiplied out, (x − 1e8)² would lose every digit near its minimum. */
export function valueAt(expression: Expression, x: Float64Array): number {
  const total = new Total(expression, x);
  let value = total.take(expression.emitTerms(total));
  if (!expression.isQuadratic) return value;

  const known = new Map<Terms, number>();
  const valueOf = (factor: Factor): number => {
    if (typeof factor === 'number') return total.take(emitFactor(factor, total));
    if (!known.has(factor)) known.set(factor, total.take(emitFactor(factor, total)));
    return known.get(factor)!;
  };
  for (const { products, weight } of productListsOf(expression.asTerms())) {
    for (let k = 0; k < products.length; k += 3)
      value += weight * (products[k + 2] as number) * valueOf(products[k]) * valueOf(products[k + 1]);
  }
  return value;
}
