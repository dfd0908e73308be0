/** An expression in a few words, for messages and logs. */
import { emitTerms, productListsOf, type Factor, type Terms } from './terms.js';

const SHOWN_TERMS = 4;

type NameOf = (column: number) => string;

function describeProduct(left: Factor, right: Factor, nameOf: NameOf): string {
  const shown = (factor: Factor): string =>
    typeof factor === 'number' ? nameOf(factor) : `(${describe(factor, nameOf)})`;
  return left === right ? `${shown(left)}^2` : `${shown(left)} * ${shown(right)}`;
}

/** The first few terms, as written, with the products first. */
export function describe(root: Terms, nameOf: NameOf): string {
  const shown: string[] = [];
  const isFull = (): boolean => {
    if (shown.length === SHOWN_TERMS) shown.push('...');
    return shown.length > SHOWN_TERMS;
  };
  const show = (coefficient: number, term: string): void =>
    void shown.push(coefficient === 1 ? term : `${coefficient} ${term}`);
  for (const { products, weight } of productListsOf(root)) {
    for (let k = 0; k < products.length && !isFull(); k += 3)
      show(weight * (products[k + 2] as number), describeProduct(products[k], products[k + 1], nameOf));
  }
  const constant = emitTerms(root, {
    addTerm(column, coefficient) {
      if (!isFull()) show(coefficient, nameOf(column));
    },
  });
  if (constant !== 0 || shown.length === 0) shown.push(String(constant));
  return shown.join(' + ').replaceAll(' + -', ' - ');
}
