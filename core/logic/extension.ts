/** A problem that is being given more variables and rows. Its own keep their positions. */
import { append } from '../input/lists.js';
import { rowName, variableName, type PackedLinearProblem } from '../linear/problem.js';
import type { Condition } from './types.js';

interface Column {
  name: string;
  lower?: number;
  upper?: number;
  isInteger?: boolean;
  cost?: number;
  /** Its value at a point of the columns before it. */
  valueAt(x: Float64Array): number;
}

/** The list, followed by a value for each of the items. */
function extended<List extends Float64Array | Int32Array | Uint8Array, Item>(
  list: List,
  items: Item[],
  valueOf: (item: Item) => number,
): List {
  const longer = new (list.constructor as new (length: number) => List)(list.length + items.length);
  longer.set(list);
  longer.set(items.map(valueOf), list.length);
  return longer;
}

export class Extension {
  /** The problem's own limits, which may be changed. */
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly rowLower: Float64Array;
  readonly rowUpper: Float64Array;
  readonly integer: Uint8Array;
  readonly #columns: Column[] = [];
  readonly #rows: Condition[] = [];
  readonly #rowNames: string[] = [];
  /** By row, pairs of a column and what is added to its coefficient. */
  readonly #entries = new Map<number, [number, number][]>();

  constructor(readonly base: PackedLinearProblem) {
    this.lower = base.lower.slice();
    this.upper = base.upper.slice();
    this.rowLower = base.rowLower.slice();
    this.rowUpper = base.rowUpper.slice();
    this.integer = base.integer?.slice() ?? new Uint8Array(base.lower.length);
  }

  /** Each of these gives its position. */
  column(column: Column): number {
    return this.lower.length + this.#columns.push(column) - 1;
  }

  binary(name: string, isSet: (x: Float64Array) => boolean): number {
    return this.column({ name, upper: 1, isInteger: true, valueAt: (x) => Number(isSet(x)) });
  }

  row(name: string, condition: Condition): number {
    this.#rowNames.push(name);
    return this.rowLower.length + this.#rows.push(condition) - 1;
  }

  /** The upper limit for a positive `way`, and otherwise the lower. */
  setLimit(row: number, way: number, limit: number): void {
    if (row < this.rowLower.length) (way > 0 ? this.rowUpper : this.rowLower)[row] = limit;
    else this.#rows[row - this.rowLower.length][way > 0 ? 'upper' : 'lower'] = limit;
  }

  addEntry(row: number, column: number, value: number): void {
    append(this.#entries, row, [column, value]);
  }

  /** A point with values for the new variables. They are NaN if any of its own is. */
  readonly lift = (given: Float64Array): Float64Array => {
    const x = extended(given, this.#columns, () => NaN);
    if (!given.some(Number.isNaN))
      this.#columns.forEach((column, at) => (x[given.length + at] = column.valueAt(x)));
    return x;
  };

  /** It has no logic. */
  finish(): PackedLinearProblem {
    const { base } = this;
    const { quadratic } = base;
    const [columns, rows] = [this.#columns, this.#rows];
    const integer = extended(this.integer, columns, ({ isInteger }) => Number(isInteger ?? 0));
    return {
      kind: 'linear',
      sense: base.sense,
      offset: base.offset,
      objective: extended(base.objective, columns, ({ cost = 0 }) => cost),
      ...(quadratic && {
        quadratic: {
          ...quadratic,
          rowStart: extended(quadratic.rowStart, columns, () => quadratic.values.length),
        },
      }),
      matrix: this.#matrix(),
      rowLower: extended(this.rowLower, rows, ({ lower = -Infinity }) => lower),
      rowUpper: extended(this.rowUpper, rows, ({ upper = Infinity }) => upper),
      lower: extended(this.lower, columns, ({ lower = 0 }) => lower),
      upper: extended(this.upper, columns, ({ upper = Infinity }) => upper),
      ...(integer.includes(1) && { integer }),
      variableNames: (base.variableNames ?? Array.from(base.lower, (_, at) => variableName(base, at))).concat(
        columns.map(({ name }) => name),
      ),
      rowNames: (base.rowNames ?? Array.from(base.rowLower, (_, at) => rowName(base, at))).concat(
        this.#rowNames,
      ),
      ...(base.slack && { slack: base.slack }),
      ...(base.nextObjectives && {
        nextObjectives: base.nextObjectives.map((next) => ({
          ...next,
          objective: extended(next.objective, columns, () => 0),
        })),
      }),
    };
  }

  #matrix(): PackedLinearProblem['matrix'] {
    const own = this.base.matrix;
    const ownRows = this.rowLower.length;
    let room = own.values.length;
    for (const { columns } of this.#rows) room += columns.length;
    for (const entries of this.#entries.values()) room += entries.length;
    const [rowStart, columns, values] = [
      new Int32Array(ownRows + this.#rows.length + 1),
      new Int32Array(room),
      new Float64Array(room),
    ];
    let end = 0;
    for (let row = 0; row + 1 < rowStart.length; row++) {
      const source = row < ownRows ? own : this.#rows[row - ownRows];
      const [from, to] =
        row < ownRows ? [own.rowStart[row], own.rowStart[row + 1]] : [0, source.columns.length];
      for (let k = from; k < to; k++, end++) {
        columns[end] = source.columns[k];
        values[end] = source.values[k];
      }
      for (const [column, value] of this.#entries.get(row) ?? []) {
        const at = columns.subarray(rowStart[row], end).indexOf(column);
        if (at >= 0) values[rowStart[row] + at] += value;
        else [columns[end], values[end++]] = [column, value];
      }
      rowStart[row + 1] = end;
    }
    return { rowStart, columns: columns.slice(0, end), values: values.slice(0, end) };
  }
}
