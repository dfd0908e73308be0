/** Reads what changes a model: new limits, and a new variable's cost and column. */
import { InputError } from '../input/errors.js';
import { show } from '../input/schema.js';
import { checkOptions } from './domain.js';
import { isList } from './expression.js';
import type { Rows } from './rows.js';

/** What is left out stays as it is. */
export interface Limits {
  lower?: number;
  upper?: number;
}

export interface VariableChanges extends Limits {
  /** Its linear coefficient in the objective, once any products are multiplied out. */
  cost?: number;
}

export function checkCoefficient(value: unknown, what: string, path: string): asserts value is number {
  if (!Number.isFinite(value))
    throw new InputError(`expected a finite number as ${what}, received ${show(value)}`, { path });
}

export function readChanges(given: unknown, known: (keyof VariableChanges)[], path: string): VariableChanges {
  checkOptions(given, known, path);
  const { lower, upper, cost } = given;
  for (const [side, limit] of Object.entries({ lower, upper })) {
    if (limit !== undefined && (typeof limit !== 'number' || Number.isNaN(limit)))
      throw new InputError(`expected a number as the ${side} limit, received ${show(limit)}`, { path });
  }
  if (cost !== undefined) checkCoefficient(cost, 'the cost', path);
  return { lower, upper, cost } as VariableChanges;
}

/** The coefficients by row, with repeated ones summed. */
export function readColumn(given: unknown, rows: Rows, path: string): Map<number, number> {
  const refusal = (value: unknown): InputError =>
    new InputError(`expected the column as pairs of a constraint and a number, received ${show(value)}`, {
      path,
    });
  if (!isList(given)) throw refusal(given);
  const column = new Map<number, number>();
  for (const pair of given) {
    if (!Array.isArray(pair) || pair.length !== 2) throw refusal(pair);
    const [id, value] = [rows.idOf(pair[0], path), pair[1] as unknown];
    checkCoefficient(value, 'a coefficient', path);
    column.set(id, (column.get(id) ?? 0) + value);
    checkCoefficient(column.get(id), 'a coefficient', path);
  }
  return column;
}
