import type { PackedLinearProblem } from '../linear/problem.js';
import { isBinary } from '../logic/validate.js';
import type { Domain } from './domain.js';
import type { Owner } from './expression.js';
import { EMPTY, withRoom } from './growing.js';
import type { KeyIndex } from './key-index.js';
import { VariableNames } from './names.js';

function store(target: Float64Array, bound: Domain['lower'], from: number, to: number): Float64Array {
  const array = withRoom(target, to);
  if (typeof bound !== 'number') array.set(bound, from);
  else for (let at = from; at < to; at++) array[at] = bound;
  return array;
}

/** A model's variables, in the order in which they were made. They are only ever appended. */
export class Columns implements Owner {
  count = 0;
  /** Those that may also be 0. */
  readonly orZero: number[] = [];
  readonly #names = new VariableNames();
  /** A single variable's name or a family's index, and the first column of each. */
  readonly #blocks: (string | KeyIndex)[] = [];
  readonly #firsts: number[] = [];
  #lower: Float64Array = EMPTY.doubles;
  #upper: Float64Array = EMPTY.doubles;
  #integer = EMPTY.bytes;
  /** The blocks that were made as binaries. */
  readonly #areBinary: boolean[] = [];
  readonly #residuals: number[] = [];

  /** Returns the first new column. */
  append(block: string | KeyIndex, { lower, upper, integer, isBinary, orZero }: Domain): number {
    if (typeof block === 'string') this.#names.claim(block);
    else this.#names.claim(block.name, block);
    const first = this.count;
    const end = first + (typeof block === 'string' ? 1 : block.size);
    this.#lower = store(this.#lower, lower, first, end);
    this.#upper = store(this.#upper, upper, first, end);
    this.#integer = withRoom(this.#integer, end);
    if (integer) this.#integer.fill(1, first, end);
    this.#blocks.push(block);
    this.#firsts.push(first);
    this.#areBinary.push(isBinary);
    for (let column = first; orZero && column < end; column++) this.orZero.push(column);
    this.count = end;
    return first;
  }

  /** Free variables for an objective to square. Each objective takes over those of the one before. */
  residuals(count: number): number[] {
    const free = { lower: -Infinity, upper: Infinity, integer: false, isBinary: false, orZero: false };
    for (let at = this.#residuals.length; at < count; at++)
      this.#residuals.push(this.append(`objective.residual.${at}`, free));
    return this.#residuals.slice(0, count);
  }

  setBounds(column: number, { lower, upper }: { lower?: number; upper?: number }): void {
    const isBinary = this.#areBinary[this.#blockOf(column)];
    if (lower !== undefined) this.#lower[column] = isBinary ? Math.max(0, lower) : lower;
    if (upper !== undefined) this.#upper[column] = isBinary ? Math.min(1, upper) : upper;
  }

  isBinary(column: number): boolean {
    return isBinary({ integer: this.#integer, lower: this.#lower, upper: this.#upper }, column);
  }

  nameOf(column: number): string {
    const at = this.#blockOf(column);
    const block = this.#blocks[at];
    return typeof block === 'string' ? block : block.nameOf(column - this.#firsts[at]);
  }

  /** The last block that starts at or before the column, which passes over empty families. */
  #blockOf(column: number): number {
    let low = 0;
    for (let high = this.#firsts.length; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if (this.#firsts[middle] <= column) low = middle;
      else high = middle;
    }
    return low;
  }

  names(): string[] {
    const names: string[] = [];
    for (const block of this.#blocks) {
      if (typeof block === 'string') names.push(block);
      else block.appendNames(names);
    }
    return names;
  }

  copy(): Pick<PackedLinearProblem, 'lower' | 'upper' | 'integer' | 'variableNames'> {
    return {
      lower: this.#lower.slice(0, this.count),
      upper: this.#upper.slice(0, this.count),
      ...(this.#integer.includes(1) && { integer: this.#integer.slice(0, this.count) }),
      variableNames: this.names(),
    };
  }
}
