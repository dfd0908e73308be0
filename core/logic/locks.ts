/** Which way each variable is held by the rest of a problem. One that nothing keeps from falling need only be kept from below. */
import { signOf } from '../linear/answers.js';
import type { PackedLinearProblem, PackedMatrix } from '../linear/problem.js';
import type { Condition } from './types.js';

export class Locks {
  /** By column: whether a fall, or a rise, can break something or worsen an objective. */
  readonly down: Uint8Array;
  readonly up: Uint8Array;

  /** It counts all but the rows that define functions, which are added as they are made. */
  constructor(problem: PackedLinearProblem) {
    const { matrix, rowLower, rowUpper, lower, upper, integer, logic = [] } = problem;
    const isAbs = new Set(logic.flatMap((part) => (part.type === 'abs' ? part.column : [])));
    this.down = Uint8Array.from(lower, (bound, column) =>
      Number(bound > (isAbs.has(column) ? 0 : -Infinity) || integer?.[column] === 1),
    );
    this.up = Uint8Array.from(upper, (bound, column) => Number(bound < Infinity || integer?.[column] === 1));
    for (let row = 0; row < rowLower.length; row++) {
      for (let k = matrix.rowStart[row]; k < matrix.rowStart[row + 1]; k++)
        this.#term(matrix.columns[k], matrix.values[k], rowLower[row], rowUpper[row]);
    }
    for (const goal of [problem, ...(problem.nextObjectives ?? [])])
      goal.objective.forEach((cost, column) => this.#term(column, signOf(goal) * cost, -Infinity, 0));
    if (problem.quadratic) this.#holdCurved(problem.quadratic);

    // A variable that is used before it is defined, or defined twice, cannot be worked out afterwards.
    const isSeen = new Uint8Array(lower.length);
    for (const part of logic) {
      if (part.type === 'anyOf') part.conditions.forEach((condition) => this.add(condition));
      else if ('columns' in part) this.hold(part.columns);
      else if (part.type === 'orZero') this.hold([part.column]);
      if (!('of' in part)) continue;
      for (const { columns } of [part.of].flat()) for (const column of columns) isSeen[column] = 1;
      if (isSeen[part.column]) this.hold([part.column]);
      isSeen[part.column] = 1;
    }
  }

  add({ columns, values, lower = -Infinity, upper = Infinity }: Condition): void {
    columns.forEach((column, k) => this.#term(column, values[k], lower, upper));
  }

  hold(columns: number[]): void {
    for (const column of columns) this.down[column] = this.up[column] = 1;
  }

  /** A variable in a product may worsen the objective either way. */
  #holdCurved({ rowStart, columns }: PackedMatrix): void {
    for (let row = 0; row + 1 < rowStart.length; row++) {
      for (let k = rowStart[row]; k < rowStart[row + 1]; k++) this.hold([row, columns[k]]);
    }
  }

  #term(column: number, value: number, lower: number, upper: number): void {
    if (value !== 0 && lower > -Infinity) (value > 0 ? this.down : this.up)[column] = 1;
    if (value !== 0 && upper < Infinity) (value > 0 ? this.up : this.down)[column] = 1;
  }
}
