/** Numbers the key tuples of a family of variables, and spells their names on demand. */
import { InputError } from '../errors.js';
import { show } from '../schema.js';
import { Axis } from './axis.js';
import { isList } from './expression.js';

const MOST_VARIABLES = 2 ** 31 - 1;

export abstract class KeyIndex {
  readonly axes: Axis[] = [];
  size = 0;

  constructor(readonly name: string) {}

  /** The member that has these keys, or −1. */
  abstract find(keys: readonly unknown[]): number;

  /** The position on one axis of a member's key. */
  protected abstract positionOf(member: number, place: number): number;

  keysOf(member: number): unknown[] {
    return this.axes.map((axis, place) => axis.keys[this.positionOf(member, place)]);
  }

  nameOf(member: number): string {
    const labels = this.axes.map((axis, place) => axis.label(this.positionOf(member, place)));
    return `${this.name}[${labels.join(',')}]`;
  }

  /** Appends every name. Each key is spelt once, with its punctuation, so that a name is one join for each axis. */
  spell(names: string[]): void {
    const last = this.axes.length - 1;
    const pieces = this.axes.map((axis, place) =>
      axis.keys.map(
        (_, at) => (place === 0 ? `${this.name}[` : '') + axis.label(at) + (place === last ? ']' : ','),
      ),
    );
    for (let member = 0; member < this.size; member++) {
      let name = '';
      for (let place = 0; place <= last; place++) name += pieces[place][this.positionOf(member, place)];
      names.push(name);
    }
  }

  /** Whether different keys might give one name. Commas on a single axis still split only one way. */
  isAmbiguous(): boolean {
    return (
      this.axes.some((axis) => axis.hasTwins()) || this.axes.filter((axis) => axis.hasCommas()).length > 1
    );
  }

  protected refuse(cause: string): never {
    throw new InputError(cause, { path: this.name });
  }
}

/** Every combination of keys, the last varying fastest. */
export class DenseIndex extends KeyIndex {
  readonly #strides: number[] = [];

  constructor(name: string, lists: readonly unknown[]) {
    super(name);
    if (lists.length === 0) this.refuse('expected at least one list of keys');
    for (const list of lists) {
      if (!isList(list)) this.refuse(`expected a list of keys, received ${show(list)}`);
      const axis = new Axis();
      for (const key of list) {
        const known = axis.keys.length;
        const position = axis.include(key);
        if (position < known) this.refuse(`the key ${show(key)} is repeated, so a variable's name would be`);
      }
      this.axes.push(axis);
    }
    this.size = this.axes.reduceRight((stride, { keys }) => {
      this.#strides.unshift(stride);
      return stride * keys.length;
    }, 1);
    if (this.size > MOST_VARIABLES) this.refuse(`${this.size} variables are too many; try sparseVariables`);
  }

  find(keys: readonly unknown[]): number {
    if (keys.length !== this.axes.length) return -1;
    let member = 0;
    for (let place = 0; place < keys.length; place++) {
      const position = this.axes[place].find(keys[place]);
      if (position < 0) return -1;
      member += position * this.#strides[place];
    }
    return member;
  }

  protected positionOf(member: number, place: number): number {
    return Math.floor(member / this.#strides[place]) % this.axes[place].keys.length;
  }
}

/** Only the tuples listed, in their order. */
export class SparseIndex extends KeyIndex {
  /** Member by member, the position of each key on its axis. */
  readonly #positions: number[] = [];
  readonly #members = new Map<number | string, number>();
  readonly #fitsNumber: boolean;

  constructor(name: string, tuples: unknown) {
    super(name);
    if (!isList(tuples)) this.refuse(`expected a list of key tuples, received ${show(tuples)}`);
    for (const tuple of tuples) this.#append(tuple);
    this.#fitsNumber = Number.isSafeInteger(this.axes.reduce((count, { keys }) => count * keys.length, 1));
    for (let member = 0; member < this.size; member++) {
      let code: number | string = 0;
      for (let place = 0; place < this.axes.length; place++) {
        code = this.#extend(code, place, this.positionOf(member, place));
      }
      if (this.#members.set(code, member).size === member) {
        this.refuse(`the keys of '${this.nameOf(member)}' are repeated`);
      }
    }
  }

  find(keys: readonly unknown[]): number {
    if (keys.length !== this.axes.length) return -1;
    let code: number | string = 0;
    for (let place = 0; place < keys.length; place++) {
      const position = this.axes[place].find(keys[place]);
      if (position < 0) return -1;
      code = this.#extend(code, place, position);
    }
    return this.#members.get(code) ?? -1;
  }

  protected positionOf(member: number, place: number): number {
    return this.#positions[member * this.axes.length + place];
  }

  #append(tuple: unknown): void {
    if (!Array.isArray(tuple) || tuple.length === 0) {
      this.refuse(`expected each tuple to be an array of keys, received ${show(tuple)}`);
    }
    if (this.size === 0) this.axes.push(...Array.from(tuple, () => new Axis()));
    if (tuple.length !== this.axes.length) {
      this.refuse(`expected ${this.axes.length} key(s), as the first tuple has, received ${show(tuple)}`);
    }
    this.axes.forEach((axis, place) => this.#positions.push(axis.include(tuple[place])));
    this.size++;
  }

  /** A tuple's code is its number among all combinations or, where a double cannot hold that, a text. */
  #extend(code: number | string, place: number, position: number): number | string {
    return this.#fitsNumber
      ? (code as number) * this.axes[place].keys.length + position
      : `${code},${position}`;
  }
}
