import { InputError } from '../input/errors.js';
import type { Columns } from './columns.js';
import { EMPTY, withRoom } from './growing.js';
import type { TermSink } from './terms.js';

/** Expressions written out one after another, each with no column twice and no zero. */
export class Entries implements TermSink {
  columns = EMPTY.integers;
  values = EMPTY.doubles;
  length = 0;
  /** The end of the expression being written, which counts only once it has passed its checks. */
  #end = 0;
  /** Where each column was last written. A stale place is seen to be one, so this is never cleared. */
  #places = EMPTY.integers;

  constructor(private readonly variables: Columns) {}

  /** Returns the expression's constant. `path` names it in an error. */
  append(expression: { emitTerms(sink: TermSink): number }, path: string): number {
    this.#places = withRoom(this.#places, this.variables.count);
    this.#end = this.length;
    const constant = expression.emitTerms(this);
    const { columns, values } = this;
    let kept = this.length;
    // Every operand was finite, but their products and sums may not be.
    if (!Number.isFinite(constant)) throw new InputError('the constant overflows', { path });
    for (let k = kept; k < this.#end; k++) {
      if (!Number.isFinite(values[k])) {
        throw new InputError(`the coefficient of ${this.variables.nameOf(columns[k])} overflows`, { path });
      }
      if (values[k] === 0) continue;
      columns[kept] = columns[k];
      values[kept++] = values[k];
    }
    this.length = kept;
    return constant;
  }

  addTerm(column: number, coefficient: number): void {
    const place = this.#places[column];
    if (place >= this.length && place < this.#end && this.columns[place] === column) {
      this.values[place] += coefficient;
      return;
    }
    const end = this.#end++;
    if (end === this.columns.length) {
      this.columns = withRoom(this.columns, end + 1);
      this.values = withRoom(this.values, end + 1);
    }
    this.#places[column] = end;
    this.columns[end] = column;
    this.values[end] = coefficient;
  }
}
