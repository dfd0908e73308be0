/** What an expression is made of: a graph of sums, walked only when the expression is used. */

export interface Terms {
  /** Pairs of a column and its coefficient. A column may repeat. */
  readonly pairs: number[];
  constant: number;
  /** Other sums that this one includes. They are shared, never copied, so that `plus` takes constant time. */
  parts: { terms: Terms; factor: number }[] | undefined;
  /**
   * Triples of two factors and a coefficient, not multiplied out. It is absent if the sum is linear, and empty if only its
   * parts have products.
   */
  products: (Factor | number)[] | undefined;
  /** Scratch for one walk: how many includers are still to be seen, and the factor gathered from the others. */
  waiting: number;
  weight: number;
}

/** A variable's column, or a linear sum. */
export type Factor = number | Terms;

export interface TermSink {
  addTerm(column: number, coefficient: number): void;
}

export function emptyTerms(): Terms {
  return { pairs: [], constant: 0, parts: undefined, products: undefined, waiting: 0, weight: 0 };
}

/** Every sum under `root` once, after all that include it, with its total factor in `weight`. */
function topologicalOrder(root: Terms): Terms[] {
  for (const stack = [root]; stack.length > 0;) {
    for (const { terms } of stack.pop()!.parts ?? []) {
      if (terms.waiting++ > 0) continue;
      terms.weight = 0;
      stack.push(terms);
    }
  }
  root.weight = 1;
  const order = [root];
  for (const { parts, weight } of order) {
    for (const { terms, factor } of parts ?? []) {
      terms.weight += weight * factor;
      if (--terms.waiting === 0) order.push(terms);
    }
  }
  return order;
}

function emitOwnTerms({ pairs, constant }: Terms, weight: number, sink: TermSink): number {
  for (let k = 0; k < pairs.length; k += 2) sink.addTerm(pairs[k], weight * pairs[k + 1]);
  return weight * constant;
}

/**
 * Hands every linear term to `sink`, and returns the constant. Following each path instead would take exponential time on
 * shared sums, and recursion would overflow the stack on a long chain.
 */
export function emitTerms(root: Terms, sink: TermSink): number {
  if (!root.parts) return emitOwnTerms(root, 1, sink);
  // Innermost first, which for a chain is the order in which it was written.
  return topologicalOrder(root).reduceRight(
    (constant, terms) => constant + emitOwnTerms(terms, terms.weight, sink),
    0,
  );
}

export function emitFactor(factor: Factor, sink: TermSink): number {
  if (typeof factor !== 'number') return emitTerms(factor, sink);
  sink.addTerm(factor, 1);
  return 0;
}

/**
 * The products of every sum under `root`, in the order of `emitTerms`. They are listed and not handed to a sink, since a
 * factor may share sums with `root`, and a walk of it would overwrite their scratch.
 */
export function productListsOf(root: Terms): { products: (Factor | number)[]; weight: number }[] {
  if (!root.products) return [];
  return topologicalOrder(root)
    .filter(({ products }) => products?.length)
    .map(({ products, weight }) => ({ products: products!, weight }))
    .reverse();
}
