import type { PackedLinearProblem, PackedMatrix } from '../../linear/problem.js';
import { Extension } from '../../logic/extension.js';
import type { Columns } from '../columns.js';
import { Entries } from '../entries.js';
import type { Terms } from '../terms.js';
import { expand } from './expand.js';
import { Products } from './products.js';
import { takeUnsafeSquares, type Residual } from './residuals.js';
import { Room } from './room.js';
import { compressRows } from './sparse.js';

/** Variables that were made after the objective get empty rows. */
function paddedCopy({ rowStart, columns, values }: PackedMatrix, rows: number): PackedMatrix {
  const padded = new Int32Array(rows + 1).fill(values.length, rowStart.length);
  padded.set(rowStart);
  return { rowStart: padded, columns: columns.slice(), values: values.slice() };
}

function withSquares(
  lower: PackedMatrix | undefined,
  size: number,
  squared: number[],
  value: number,
): PackedMatrix {
  const { rowStart = [], columns = [], values = [] } = lower ?? {};
  return compressRows(size, (visit) => {
    for (let row = 0; row + 1 < rowStart.length; row++)
      for (let k = rowStart[row]; k < rowStart[row + 1]; k++) visit(row, columns[k], values[k]);
    for (const column of squared) visit(column, column, value);
  });
}

/** What the products of an objective add to a problem. */
export class QuadraticPart {
  readonly #matrix?: PackedMatrix;
  readonly #costs: Entries;
  readonly #offset: number;
  readonly #residuals: Residual[];
  readonly #squared: number[];

  /** Nothing may fail after this, since it may make variables. */
  constructor(
    private readonly columns: Columns,
    terms: Terms,
    sign: number,
    path: string,
  ) {
    const room = new Room(path);
    const products = new Products(terms, columns, room, path);
    const { residuals, constant } = takeUnsafeSquares(products, sign, columns.count);
    const matrix = expand(products, columns, room, path);
    this.#costs = new Entries(columns);
    this.#offset = this.#costs.append(products, path) + sign * constant;
    this.#residuals = residuals;
    this.#squared = columns.residuals(residuals.length);
    this.#matrix =
      residuals.length > 0 ? withSquares(matrix, columns.count, this.#squared, 2 * sign) : matrix;
  }

  /** It changes the problem's costs in place. The problem has no logic yet. */
  addTo(linear: PackedLinearProblem): PackedLinearProblem {
    const { columns, values, length } = this.#costs;
    for (let k = 0; k < length; k++) linear.objective[columns[k]] += values[k];
    const problem = { ...linear, offset: linear.offset + this.#offset };
    if (this.#matrix) problem.quadratic = paddedCopy(this.#matrix, this.columns.count);
    if (this.#residuals.length === 0) return problem;
    const extension = new Extension(problem);
    this.#residuals.forEach(({ columns, values, constant }, at) => {
      const [own, limit] = [this.#squared[at], 0 - constant];
      extension.row(this.columns.nameOf(own), {
        columns: [...columns, own],
        values: [...values, -1],
        lower: limit,
        upper: limit,
      });
    });
    return extension.finish();
  }
}
