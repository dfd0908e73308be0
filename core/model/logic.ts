/** A model's logic, checked where it is written. */
import { InputError } from '../input/errors.js';
import { show } from '../input/schema.js';
import type { Condition, Extremum, Indicator, LinearTerms, Logic, Piecewise } from '../logic/types.js';
import { faultOfPoints } from '../logic/validate.js';
import type { Columns } from './columns.js';
import type { RowLayout } from './constraint.js';
import { checkOptions } from './domain.js';
import { Comparison, expressionOf, isList, Negation, Variable } from './expression.js';

export interface ConstraintOptions {
  /** It need hold only if this binary is 1, or for `binary.not()` if that is 0. */
  onlyIf?: Variable | Negation;
  /** It may be missed, and each unit worsens the objective by this much. */
  penalty?: number;
}

/** A variable may occur in an expression many times, and here it does once. */
function termsOf(operand: unknown, columns: Columns, path: string, use?: string): Required<LinearTerms> {
  const sums = new Map<number, number>();
  const addTerm = (column: number, value: number): void =>
    void sums.set(column, (sums.get(column) ?? 0) + value);
  const constant = expressionOf(operand, columns, path, use).emitTerms({ addTerm });
  const terms = [...sums].filter(([, value]) => value !== 0);
  if (!Number.isFinite(constant) || !terms.every(([, value]) => Number.isFinite(value)))
    throw new InputError('a coefficient or the constant overflows', { path });
  return { columns: terms.map(([column]) => column), values: terms.map(([, value]) => value), constant };
}

export function conditionOf(comparison: unknown, columns: Columns, path: string): Condition {
  if (!(comparison instanceof Comparison))
    throw new InputError(`expected the result of le, ge, eq or between, received ${show(comparison)}`, {
      path,
    });
  const { constant, ...terms } = termsOf(comparison.expression, columns, path);
  const { lower, upper } = comparison;
  return {
    ...terms,
    ...(lower > -Infinity && { lower: lower - constant }),
    ...(upper < Infinity && { upper: upper - constant }),
  };
}

function copyOf(part: Logic): Logic {
  const own = <Sum extends LinearTerms>(sum: Sum): Sum => ({
    ...sum,
    columns: sum.columns.slice(),
    values: sum.values.slice(),
  });
  if (part.type === 'piecewise')
    return { ...part, of: own(part.of), points: part.points.map(([x, y]) => [x, y]) };
  if (part.type === 'anyOf') return { ...part, conditions: part.conditions.map(own) };
  return 'of' in part
    ? { ...part, of: part.of.map(own) }
    : 'columns' in part
      ? { ...part, columns: part.columns.slice() }
      : part;
}

function listOf(given: unknown, noun: string, path: string, least = 1): unknown[] {
  const list = isList(given) ? [...given] : undefined;
  if (list && list.length >= least) return list;
  throw new InputError(
    `expected a list of ${least > 0 ? 'one or more ' : ''}${noun}, received ${show(given)}`,
    { path },
  );
}

export class ModelLogic {
  /** A row is given by its number among all that were ever added. */
  readonly #parts: Logic[] = [];
  readonly #names = new Set<string>();

  constructor(private readonly columns: Columns) {}

  has(name: string): boolean {
    return this.#names.has(name);
  }

  add(part: Logic): void {
    if ('name' in part) this.#names.add(part.name);
    this.#parts.push(part);
  }

  /** Gives what the options make of a row, once that has its number. */
  readOptions(options: unknown, path: string): (row: number) => void {
    checkOptions(options, ['onlyIf', 'penalty'], path);
    const { onlyIf, penalty } = options;
    if (penalty !== undefined && !(Number.isFinite(penalty) && (penalty as number) >= 0))
      throw new InputError(
        `expected a finite number of 0 or more as the penalty, received ${show(penalty)}`,
        { path },
      );
    const literal = onlyIf === undefined ? undefined : this.#literalOf(onlyIf, path);
    return (row) => {
      if (literal) this.add({ type: 'indicator', row, ...literal });
      if (penalty !== undefined) this.add({ type: 'soft', row, penalty: penalty as number });
    };
  }

  anyOf(name: string, comparisons: unknown): Logic {
    const conditions = listOf(comparisons, 'comparisons', name).map((it) =>
      conditionOf(it, this.columns, name),
    );
    return { type: 'anyOf', name, conditions };
  }

  orderedSet(type: 'sos1' | 'sos2', name: string, variables: unknown): Logic {
    const columns = new Set<number>();
    for (const variable of listOf(variables, 'variables', name, 0)) {
      if (!(variable instanceof Variable))
        throw new InputError(`expected a variable, received ${show(variable)}`, { path: name });
      const { column } = expressionOf(variable, this.columns, name);
      if (columns.has(column))
        throw new InputError(`variable '${variable.name}' is listed twice`, { path: name });
      columns.add(column);
    }
    return { type, name, columns: [...columns] };
  }

  /** These two define the model's next variable. */
  extremum(type: Extremum['type'], name: string, operands: unknown): Extremum {
    const of = listOf(operands, 'expressions', name).map((it) =>
      termsOf(it, this.columns, name, `arguments of ${type}`),
    );
    return { type, column: this.columns.count, of };
  }

  piecewise(name: string, operand: unknown, given: unknown): Piecewise {
    const points = listOf(given, 'breakpoints', name).map((point): [number, number] => {
      if (
        Array.isArray(point) &&
        point.length === 2 &&
        Number.isFinite(point[0]) &&
        Number.isFinite(point[1])
      )
        return [point[0], point[1]] as [number, number];
      throw new InputError(`expected a breakpoint as [x, y], with finite numbers, received ${show(point)}`, {
        path: name,
      });
    });
    const fault = faultOfPoints(points);
    if (fault) throw new InputError(fault, { path: name });
    return {
      type: 'piecewise',
      of: termsOf(operand, this.columns, name, 'arguments of piecewise'),
      points,
      column: this.columns.count,
    };
  }

  /** As plain data, without what belongs to rows that have been removed. */
  copy(layout: RowLayout): Logic[] {
    const logic: Logic[] = this.columns.orZero.map((column) => ({ type: 'orZero', column }));
    for (const part of this.#parts) {
      const copy = 'row' in part ? { ...part, row: layout.positionOf(part.row) } : copyOf(part);
      if ('row' in copy && copy.row < 0) continue;
      if (copy.type === 'indicator') this.#requireBinary(copy.column, 'onlyIf');
      logic.push(copy);
    }
    return logic;
  }

  #literalOf(given: unknown, path: string): Pick<Indicator, 'column' | 'value'> {
    if (!(given instanceof Variable || given instanceof Negation))
      throw new InputError(`expected a binary variable, or its not(), as onlyIf; received ${show(given)}`, {
        path,
      });
    const { column } = expressionOf(given, this.columns, path);
    this.#requireBinary(column, path);
    return { column, value: given instanceof Variable ? 1 : 0 };
  }

  #requireBinary(column: number, path: string): void {
    if (!this.columns.isBinary(column))
      throw new InputError(
        `onlyIf takes a binary, and variable '${this.columns.nameOf(column)}' is not one`,
        { path },
      );
  }
}
