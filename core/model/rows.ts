import { InputError } from '../errors.js';
import type { PackedLinearProblem } from '../problem.js';
import { show } from '../schema.js';
import type { Columns } from './columns.js';
import { Entries } from './entries.js';
import { Comparison, expressionOf } from './expression.js';

/** A row of a model, for `result.dual`. */
export class Constraint {
  readonly #rows: Rows;

  /** @internal */
  constructor(
    rows: Rows,
    readonly name: string,
    /** Its position in a result's `duals`. */
    readonly index: number,
  ) {
    this.#rows = rows;
  }

  /** @internal */
  isIn(rows: Rows): boolean {
    return this.#rows === rows;
  }
}

/** A model's constraints. Each is written out as it is added, so that its expression need not be kept. */
export class Rows {
  readonly #entries: Entries;
  readonly #names = new Set<string>();
  readonly #starts = [0];
  readonly #lower: number[] = [];
  readonly #upper: number[] = [];

  constructor(private readonly variables: Columns) {
    this.#entries = new Entries(variables);
  }

  get count(): number {
    return this.#lower.length;
  }

  append(name: string, comparison: unknown): Constraint {
    if (!(comparison instanceof Comparison)) {
      const cause = `expected the result of le, ge, eq or between, received ${show(comparison)}`;
      throw new InputError(cause, { path: name });
    }
    if (this.#names.has(name)) throw new InputError(`the constraint name '${name}' is repeated`);
    const constant = this.#entries.append(expressionOf(comparison.expression, this.variables, name), name);
    this.#names.add(name);
    this.#starts.push(this.#entries.length);
    this.#lower.push(comparison.lower - constant);
    this.#upper.push(comparison.upper - constant);
    return new Constraint(this, name, this.count - 1);
  }

  copy(): Pick<PackedLinearProblem, 'matrix' | 'rowLower' | 'rowUpper' | 'rowNames'> {
    const { columns, values, length } = this.#entries;
    return {
      matrix: {
        rowStart: new Int32Array(this.#starts),
        columns: columns.slice(0, length),
        values: values.slice(0, length),
      },
      rowLower: new Float64Array(this.#lower),
      rowUpper: new Float64Array(this.#upper),
      rowNames: [...this.#names],
    };
  }
}
