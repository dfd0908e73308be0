import type { LinearProblem } from '../../../index.js';
import { dense, random, type Row } from '../../support/problems.js';

/** A market-split problem with slacks: solutions are easy to find, and a proof takes years. */
export function marketSplit(): LinearProblem {
  const next = random(11);
  const [rows, items] = [7, 60];
  const isItem = Array.from({ length: items + rows }, (_, column) => (column < items ? 1 : 0));
  const constraints = Array.from({ length: rows }, (_, row): Row => {
    const weights = isItem.map((item, column) =>
      item ? Math.floor(100 * next()) : +(column === items + row),
    );
    const half = Math.floor(weights.reduce((sum, weight) => sum + weight) / 2);
    return [half, weights, half];
  });
  return dense(
    isItem.map((item) => 1 - item),
    constraints,
    { integer: isItem, upper: isItem.map((item) => item || Infinity) },
  );
}
