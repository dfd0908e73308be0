/** Immutable linear and quadratic expressions. Each operation checks its operands, so that a mistake throws where it is written. */
import { checkArguments } from '../input/arguments.js';
import { InputError } from '../input/errors.js';
import { show } from '../input/schema.js';
import { describe } from './describe.js';
import { refuseAssignments } from './read-only.js';
import { emptyTerms, emitTerms, type Factor, type Terms, type TermSink } from './terms.js';

/** The model's list of variables, which stands for the model itself. */
export interface Owner {
  nameOf(column: number): string;
  isBinary(column: number): boolean;
}

export type Operand = Expression | number;

// Millions of expressions are made, and private fields would take a fifth longer. A field that is only declared is
// set once, not twice.
const OWNER = Symbol('owner');
const COLUMN = Symbol('column');
const COEFFICIENT = Symbol('coefficient');
const TERMS = Symbol('terms');
const LEFT = Symbol('left');
const RIGHT = Symbol('right');

export abstract class Expression {
  /** @internal */
  declare readonly [OWNER]: Owner | undefined;
  /** @internal */
  declare readonly [COLUMN]: number;

  /** @internal */
  constructor(owner: Owner | undefined, column: number) {
    this[OWNER] = owner;
    this[COLUMN] = column;
  }

  /** @internal Absent if there are no variables. */
  get owner(): Owner | undefined {
    return this[OWNER];
  }

  /** @internal That of the first variable. */
  get column(): number {
    return this[COLUMN];
  }

  /** @internal As written: products that would cancel still count. */
  get isQuadratic(): boolean {
    return false;
  }

  /** @internal Passes every linear term to the sink, and returns the constant. */
  abstract emitTerms(sink: TermSink): number;

  /** @internal */
  abstract addTo(target: Terms, factor: number): void;

  /** @internal */
  asTerms(): Terms {
    const terms = emptyTerms();
    this.addTo(terms, 1);
    return terms;
  }

  /** @internal A linear expression is this factor times its `multiple`. */
  asFactor(): Factor {
    return this.asTerms();
  }

  /** @internal */
  get multiple(): number {
    return 1;
  }

  plus(other: Operand): Expression {
    if (arguments.length > 1) checkArguments('plus', arguments, 1);
    return new SumBuilder().add(this, 1).add(other, 1).finish();
  }

  minus(other: Operand): Expression {
    if (arguments.length > 1) checkArguments('minus', arguments, 1);
    return new SumBuilder().add(this, 1).add(other, -1).finish();
  }

  /** The product of two expressions with variables is quadratic, which only an objective may be. */
  times(factor: Operand): Expression {
    if (arguments.length > 1) checkArguments('times', arguments, 1);
    if (!isFiniteNumber(factor)) return productOf(this, factor);
    return new SumBuilder().add(this, factor).finish();
  }

  squared(): Expression {
    if (arguments.length > 0) checkArguments('squared', arguments, 0);
    return productOf(this, this);
  }

  le(limit: Operand): Comparison {
    if (arguments.length > 1) checkArguments('le', arguments, 1);
    return limit instanceof Expression ? this.minus(limit).le(0) : this.between(-Infinity, limit);
  }

  ge(limit: Operand): Comparison {
    if (arguments.length > 1) checkArguments('ge', arguments, 1);
    return limit instanceof Expression ? this.minus(limit).ge(0) : this.between(limit, Infinity);
  }

  eq(limit: Operand): Comparison {
    if (arguments.length > 1) checkArguments('eq', arguments, 1);
    return limit instanceof Expression ? this.minus(limit).eq(0) : this.between(limit, limit);
  }

  /** Both limits in one row. */
  between(lower: number, upper: number): Comparison {
    if (arguments.length > 2) checkArguments('between', arguments, 2);
    return new Comparison(this, checkLimit(this, lower), checkLimit(this, upper));
  }

  /** The first few terms, as written. */
  toString(): string {
    return describe(this.asTerms(), (column) => this.owner!.nameOf(column));
  }

  /** @internal Otherwise logging a variable prints its whole model. */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}

/** A multiple of one variable. */
class Term extends Expression {
  declare readonly [COEFFICIENT]: number;

  constructor(owner: Owner, column: number, coefficient: number) {
    super(owner, column);
    this[COEFFICIENT] = coefficient;
  }

  override times(factor: Operand): Expression {
    if (arguments.length > 1) checkArguments('times', arguments, 1);
    if (!isFiniteNumber(factor)) return productOf(this, factor);
    return new Term(this.owner!, this.column, this[COEFFICIENT] * factor);
  }

  override asFactor(): Factor {
    return this.column;
  }

  override get multiple(): number {
    return this[COEFFICIENT];
  }

  emitTerms(sink: TermSink): number {
    sink.addTerm(this.column, this[COEFFICIENT]);
    return 0;
  }

  addTo(target: Terms, factor: number): void {
    target.pairs.push(this.column, this[COEFFICIENT] * factor);
  }
}

export class Variable extends Expression {
  get name(): string {
    return this.owner!.nameOf(this.column);
  }

  /** Its position in a result's `x` and `reducedCosts`. */
  get index(): number {
    return this.column;
  }

  override times(factor: Operand): Expression {
    if (arguments.length > 1) checkArguments('times', arguments, 1);
    if (!isFiniteNumber(factor)) return productOf(this, factor);
    return new Term(this.owner!, this.column, factor);
  }

  /** @internal */
  override asFactor(): Factor {
    return this.column;
  }

  /** One minus this binary, which can also be an `onlyIf`. */
  not(): Negation {
    checkArguments('not', arguments, 0);
    if (!this.owner!.isBinary(this.column))
      throw new InputError(`variable '${this.name}' is not binary`, { path: 'not' });
    return new Negation(this.owner, this.column);
  }

  /** @internal */
  emitTerms(sink: TermSink): number {
    sink.addTerm(this.column, 1);
    return 0;
  }

  /** @internal */
  addTo(target: Terms, factor: number): void {
    target.pairs.push(this.column, factor);
  }
}

export class Negation extends Expression {
  not(): Variable {
    checkArguments('not', arguments, 0);
    return new Variable(this.owner, this.column);
  }

  /** @internal */
  emitTerms(sink: TermSink): number {
    sink.addTerm(this.column, -1);
    return 1;
  }

  /** @internal */
  addTo(target: Terms, factor: number): void {
    target.pairs.push(this.column, -factor);
    target.constant += factor;
  }
}

/** A multiple of the product of two linear factors. It is multiplied out only when it becomes part of the objective. */
class Product extends Expression {
  declare readonly [LEFT]: Factor;
  declare readonly [RIGHT]: Factor;
  declare readonly [COEFFICIENT]: number;

  constructor(owner: Owner, column: number, left: Factor, right: Factor, coefficient: number) {
    super(owner, column);
    this[LEFT] = left;
    this[RIGHT] = right;
    this[COEFFICIENT] = coefficient;
  }

  override get isQuadratic(): boolean {
    return true;
  }

  override times(factor: Operand): Expression {
    if (arguments.length > 1) checkArguments('times', arguments, 1);
    if (!isFiniteNumber(factor)) return productOf(this, factor);
    return new Product(this.owner!, this.column, this[LEFT], this[RIGHT], this[COEFFICIENT] * factor);
  }

  emitTerms(): number {
    return 0;
  }

  addTo(target: Terms, factor: number): void {
    (target.products ??= []).push(this[LEFT], this[RIGHT], this[COEFFICIENT] * factor);
  }
}

class Sum extends Expression {
  declare readonly [TERMS]: Terms;

  constructor(owner: Owner | undefined, column: number, terms: Terms) {
    super(owner, column);
    this[TERMS] = terms;
  }

  override get isQuadratic(): boolean {
    return this[TERMS].products !== undefined;
  }

  override asTerms(): Terms {
    return this[TERMS];
  }

  emitTerms(sink: TermSink): number {
    return emitTerms(this[TERMS], sink);
  }

  addTo(target: Terms, factor: number): void {
    (target.parts ??= []).push({ terms: this[TERMS], factor });
    if (this[TERMS].products) target.products ??= [];
  }
}

/** A sum that is still being written. */
class SumBuilder {
  readonly #terms = emptyTerms();
  #first: Expression | undefined;

  add(operand: unknown, factor: number): this {
    if (operand instanceof Expression) {
      if (operand.owner && operand.owner !== (this.#first ??= operand).owner)
        throw mixedModels(this.#first, operand);
      operand.addTo(this.#terms, factor);
    } else if (Number.isFinite(operand)) {
      this.#terms.constant += factor * (operand as number);
    } else {
      const place = this.#first ? ` to add to ${this.finish().toString()}` : '';
      throw new InputError(`expected an expression or a finite number${place}, received ${show(operand)}`);
    }
    return this;
  }

  finish(): Expression {
    return new Sum(this.#first?.owner, this.#first?.column ?? -1, this.#terms);
  }
}

/** An expression and its limits. It constrains nothing until it is given to `model.add`. */
export class Comparison {
  readonly #expression: Expression;
  readonly #lower: number;
  readonly #upper: number;

  /** @internal */
  constructor(expression: Expression, lower: number, upper: number) {
    this.#expression = expression;
    this.#lower = lower;
    this.#upper = upper;
  }

  get expression(): Expression {
    return this.#expression;
  }

  get lower(): number {
    return this.#lower;
  }

  get upper(): number {
    return this.#upper;
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return `${this.#lower} <= ${this.#expression.toString()} <= ${this.#upper}`;
  }
}

refuseAssignments([Expression, Term, Variable, Negation, Product, Sum], {
  advice: "variables and expressions are immutable; change a variable's bounds with model.update",
  fields: [OWNER, COLUMN, COEFFICIENT, TERMS, LEFT, RIGHT],
});
refuseAssignments([Comparison], {
  advice: 'a comparison is immutable; make another with le, ge, eq or between',
});

function firstName({ owner, column }: Expression): string {
  return owner!.nameOf(column);
}

function mixedModels(ours: Expression, theirs: Expression): InputError {
  return new InputError(`variable '${firstName(theirs)}' belongs to another model than '${firstName(ours)}'`);
}

function isFiniteNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

function productOf(left: Expression, right: unknown): Expression {
  if (!(right instanceof Expression)) {
    throw new InputError(
      `expected an expression or a finite number as the coefficient of ${left.toString()}, received ${show(right)}`,
    );
  }
  if (!left.owner || !right.owner) {
    const [constant, other] = right.owner ? [left, right] : [right, left];
    return new SumBuilder().add(other, constant.emitTerms({ addTerm() {} })).finish();
  }
  if (left.owner !== right.owner) throw mixedModels(left, right);
  if (left.isQuadratic || right.isQuadratic)
    throw new InputError(`the product of ${left.toString()} and ${right.toString()} has a degree above two`);
  const factor = left.asFactor();
  const other = right === left ? factor : right.asFactor();
  return new Product(left.owner, left.column, factor, other, left.multiple * right.multiple);
}

function checkLimit(expression: Expression, limit: unknown): number {
  if (typeof limit === 'number' && !Number.isNaN(limit)) return limit;
  throw new InputError(`expected a number as the limit of ${expression.toString()}, received ${show(limit)}`);
}

/** @internal An operand as an expression, all of whose variables are `owner`'s. */
export function anyExpressionOf(operand: unknown, owner: Owner, path: string): Expression {
  if (Number.isFinite(operand)) return new SumBuilder().add(operand, 1).finish();
  if (!(operand instanceof Expression)) {
    throw new InputError(`expected an expression or a finite number, received ${show(operand)}`, { path });
  }
  if (!operand.owner || operand.owner === owner) return operand;
  throw new InputError(`variable '${firstName(operand)}' belongs to another model`, { path });
}

/** @internal The same for a place that reads only linear terms, and so would drop products. `use` is for the refusal. */
export function expressionOf(operand: unknown, owner: Owner, path: string, use = 'constraints'): Expression {
  const expression = anyExpressionOf(operand, owner, path);
  if (!expression.isQuadratic) return expression;
  const cause = `quadratic ${use} are not supported, and ${expression.toString()} is quadratic; only the objective may be`;
  throw new InputError(cause, { path });
}

export function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

/** The sum of expressions and numbers, or of what `term` gives for each item. */
export function sum(operands: Iterable<Operand>): Expression;
export function sum<Item>(items: Iterable<Item>, term: (item: Item, position: number) => Operand): Expression;
export function sum(items: unknown, term?: (item: unknown, position: number) => Operand): Expression {
  if (arguments.length > 2) checkArguments('sum', arguments, 2);
  if (!isList(items) || (term !== undefined && typeof term !== 'function')) {
    const received = show(isList(items) ? term : items);
    throw new InputError(`expected a list and, optionally, a function; received ${received}`, {
      path: 'sum',
    });
  }
  const total = new SumBuilder();
  let position = 0;
  for (const item of items) {
    const operand = term ? term(item, position) : item;
    if (!(operand instanceof Expression) && !Number.isFinite(operand)) {
      const which = term ? show(item) : `position ${position}`;
      const cause = `expected an expression or a finite number for ${which}, received ${show(operand)}`;
      throw new InputError(cause, { path: 'sum' });
    }
    total.add(operand, 1);
    position++;
  }
  return total.finish();
}
