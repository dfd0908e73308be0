import { checkArguments } from '../input/arguments.js';
import { InputError } from '../input/errors.js';
import { show } from '../input/schema.js';
import type { PackedLinearProblem } from '../linear/problem.js';
import type { Extremum, Logic, Piecewise } from '../logic/types.js';
import { Columns } from './columns.js';
import { Constraint } from './constraint.js';
import { checkCoefficient, readChanges, readColumn, type Limits, type VariableChanges } from './edits.js';
import { readDomain, type FamilyOptions, type VariableType, type VariableOptions } from './domain.js';
import { expressionOf, isList, Variable, type Comparison, type Operand } from './expression.js';
import { VariableFamily } from './family.js';
import { DenseIndex, SparseIndex, type KeyIndex } from './key-index.js';
import { ModelLogic, type ConstraintOptions } from './logic.js';
import { checkName } from './names.js';
import { Objective, readObjectives, type RankedObjective } from './objectives.js';
import { refuseAssignments } from './read-only.js';
import { Rows } from './rows.js';

/** One list for each key. A string is iterable, but is never meant as a list of its letters. */
type KeyLists<Keys extends unknown[]> = { [Place in keyof Keys]: Iterable<Keys[Place]> & object };

type WithOptions<Keys extends unknown[]> = [...KeyLists<Keys>, NoInfer<FamilyOptions<Keys>> | undefined];

/** Each place takes any key that some tuple has there, so that `has` can be asked about every combination. */
type KeysOf<Tuple extends readonly unknown[], All = Tuple> = {
  -readonly [Place in keyof Tuple]: All[Place & keyof All];
};

/** Builds a linear or mixed-integer problem, whose objective may be quadratic. A call that throws leaves the model as it was. */
export class Model {
  readonly #columns = new Columns();
  readonly #rows = new Rows(this.#columns);
  #objective?: Objective;
  #nextObjectives?: Objective[];
  #ownLogic?: ModelLogic;
  /** By column, those that have been given since the objective was. */
  #costs?: Map<number, number>;

  constructor() {
    if (new.target === Model) checkArguments('Model', arguments, 0);
  }

  /** @internal */
  get columns(): Columns {
    return this.#columns;
  }

  /** @internal */
  get rows(): Rows {
    return this.#rows;
  }

  variable(name: string, options?: VariableOptions): Variable {
    if (arguments.length > 2) checkArguments('variable', arguments, 2);
    return this.#single(name, 'continuous', options);
  }

  integer(name: string, options?: VariableOptions): Variable {
    if (arguments.length > 2) checkArguments('integer', arguments, 2);
    return this.#single(name, 'integer', options);
  }

  binary(name: string, options?: VariableOptions): Variable {
    if (arguments.length > 2) checkArguments('binary', arguments, 2);
    return this.#single(name, 'binary', options);
  }

  /** One variable for each combination of keys. */
  variables<Keys extends unknown[]>(name: string, ...keyLists: KeyLists<Keys>): VariableFamily<Keys>;
  variables<Keys extends unknown[]>(name: string, ...rest: WithOptions<Keys>): VariableFamily<Keys>;
  variables(name: string, ...rest: unknown[]): VariableFamily<unknown[]> {
    return this.#dense(name, 'continuous', rest);
  }

  integers<Keys extends unknown[]>(name: string, ...keyLists: KeyLists<Keys>): VariableFamily<Keys>;
  integers<Keys extends unknown[]>(name: string, ...rest: WithOptions<Keys>): VariableFamily<Keys>;
  integers(name: string, ...rest: unknown[]): VariableFamily<unknown[]> {
    return this.#dense(name, 'integer', rest);
  }

  binaries<Keys extends unknown[]>(name: string, ...keyLists: KeyLists<Keys>): VariableFamily<Keys>;
  binaries<Keys extends unknown[]>(name: string, ...rest: WithOptions<Keys>): VariableFamily<Keys>;
  binaries(name: string, ...rest: unknown[]): VariableFamily<unknown[]> {
    return this.#dense(name, 'binary', rest);
  }

  /** One variable for each tuple of keys listed. */
  sparseVariables<Tuple extends readonly unknown[] | []>(
    name: string,
    tuples: Iterable<Tuple>,
    options?: FamilyOptions<KeysOf<Tuple>>,
  ): VariableFamily<KeysOf<Tuple>> {
    checkArguments('sparseVariables', arguments, 3);
    checkName(name, 'variables');
    return this.#family(new SparseIndex(name, tuples), 'continuous', options);
  }

  add(name: string, comparison: Comparison, options?: ConstraintOptions): Constraint {
    if (arguments.length > 3) checkArguments('add', arguments, 3);
    checkName(name, 'constraint');
    if (this.#ownLogic?.has(name)) this.#rows.requireUnused(name, true);
    const apply = options === undefined ? undefined : this.#logic.readOptions(options, name);
    const constraint = this.#rows.append(name, comparison);
    apply?.(this.#rows.idOf(constraint, name));
    return constraint;
  }

  /** At least one of the comparisons must hold. */
  anyOf(name: string, comparisons: Iterable<Comparison>): void {
    checkArguments('anyOf', arguments, 2);
    this.#rule(name, () => this.#logic.anyOf(name, comparisons));
  }

  /** At most one of the variables is not 0. */
  sos1(name: string, variables: Iterable<Variable>): void {
    checkArguments('sos1', arguments, 2);
    this.#rule(name, () => this.#logic.orderedSet('sos1', name, variables));
  }

  /** At most two of the variables are not 0, and those are neighbours in the list. */
  sos2(name: string, variables: Iterable<Variable>): void {
    checkArguments('sos2', arguments, 2);
    this.#rule(name, () => this.#logic.orderedSet('sos2', name, variables));
  }

  /** These four each make a variable that equals the function. */
  abs(name: string, operand: Operand): Variable {
    checkArguments('abs', arguments, 2);
    return this.#function(name, () => this.#logic.extremum('abs', name, [operand]));
  }

  max(name: string, operands: Iterable<Operand>): Variable {
    checkArguments('max', arguments, 2);
    return this.#function(name, () => this.#logic.extremum('max', name, operands));
  }

  min(name: string, operands: Iterable<Operand>): Variable {
    checkArguments('min', arguments, 2);
    return this.#function(name, () => this.#logic.extremum('min', name, operands));
  }

  /** The line through the points, between the first and last of which the operand must lie. Two with one x make a jump. */
  piecewise(name: string, operand: Operand, points: Iterable<readonly number[]>): Variable {
    checkArguments('piecewise', arguments, 3);
    return this.#function(name, () => this.#logic.piecewise(name, operand, points));
  }

  /** Changes a variable's bounds or cost, or the limits of a constraint's expression. */
  update(variable: Variable, changes: VariableChanges): void;
  update(constraint: Constraint, limits: Limits): void;
  update(target: unknown, changes: unknown): void {
    checkArguments('update', arguments, 2);
    if (target instanceof Constraint)
      return this.#rows.setLimits(
        this.#rows.idOf(target, 'update'),
        readChanges(changes, ['lower', 'upper'], target.name),
      );
    if (!(target instanceof Variable))
      throw new InputError(`expected a variable or a constraint, received ${show(target)}`, {
        path: 'update',
      });
    const { column } = expressionOf(target, this.#columns, 'update');
    const { cost, ...bounds } = readChanges(changes, ['lower', 'upper', 'cost'], target.name);
    this.#columns.setBounds(column, bounds);
    if (cost !== undefined) this.#setCost(column, cost);
  }

  /** Its name is then free again. Earlier results can still be asked for its dual. */
  remove(constraint: Constraint): void {
    checkArguments('remove', arguments, 1);
    if ((constraint as unknown) instanceof Variable)
      throw new InputError('only a constraint can be removed; give a variable the bounds 0 and 0', {
        path: 'remove',
      });
    this.#rows.remove(this.#rows.idOf(constraint, 'remove'));
  }

  /** Replaces the objective, which at first is 0. If it is quadratic, a solve requires it to be convex. */
  minimize(objective: Operand): void {
    checkArguments('minimize', arguments, 1);
    this.#setObjectives(new Objective(this.#columns, 'minimize', objective));
  }

  /** If it is quadratic, a solve requires it to be concave. */
  maximize(objective: Operand): void {
    checkArguments('maximize', arguments, 1);
    this.#setObjectives(new Objective(this.#columns, 'maximize', objective));
  }

  /** Replaces the objective with several, in order of rank. Costs and penalties belong to the first. */
  objectives(objectives: Iterable<RankedObjective>): void {
    checkArguments('objectives', arguments, 1);
    const [first, ...rest] = readObjectives(objectives, this.#columns);
    this.#setObjectives(first, rest);
  }

  /** The model as it stands, as plain data that shares no array with it. */
  toProblem(): PackedLinearProblem {
    checkArguments('toProblem', arguments, 0);
    const first = (this.#objective ?? new Objective(this.#columns, 'minimize', 0)).copy();
    this.#costs?.forEach((cost, column) => (first.objective[column] = cost));
    const linear: PackedLinearProblem = {
      kind: 'linear',
      ...first,
      ...this.#rows.copy(),
      ...this.#columns.copy(),
    };
    const problem = this.#objective?.quadratic?.addTo(linear) ?? linear;
    const logic =
      this.#ownLogic || this.#columns.orZero.length > 0 ? this.#logic.copy(this.#rows.layout) : [];
    if (logic.length > 0) problem.logic = logic;
    if (this.#nextObjectives) problem.nextObjectives = this.#nextObjectives.map((next) => next.copy());
    return problem;
  }

  get #logic(): ModelLogic {
    return (this.#ownLogic ??= new ModelLogic(this.#columns));
  }

  #rule(name: string, read: () => Logic): void {
    checkName(name, 'constraint');
    const part = read();
    this.#rows.requireUnused(name, this.#logic.has(name));
    this.#logic.add(part);
  }

  #function(name: string, read: () => Extremum | Piecewise): Variable {
    checkName(name, 'function');
    const part = read();
    const variable = this.#single(name, 'continuous', { lower: -Infinity });
    this.#logic.add(part);
    return variable;
  }

  #single(name: string, type: VariableType, options: unknown): Variable {
    checkName(name, 'variable');
    const domain = readDomain(name, type, options);
    const { cost, column: given } = (options ?? {}) as Record<string, unknown>;
    if (cost !== undefined) checkCoefficient(cost, 'the cost', name);
    const entries = given === undefined ? undefined : readColumn(given, this.#rows, name);
    const column = this.#columns.append(name, domain);
    if (cost !== undefined) this.#setCost(column, cost);
    entries?.forEach((value, id) => value !== 0 && this.#rows.addEntry(id, column, value));
    return new Variable(this.#columns, column);
  }

  #setCost(column: number, cost: number): void {
    (this.#costs ??= new Map<number, number>()).set(column, cost);
  }

  #dense(name: string, type: VariableType, rest: unknown[]): VariableFamily<unknown[]> {
    checkName(name, 'variables');
    const last = rest.at(-1);
    const options =
      last === undefined || (typeof last === 'object' && !isList(last)) ? rest.pop() : undefined;
    return this.#family(new DenseIndex(name, rest), type, options);
  }

  #family<Keys extends readonly unknown[]>(
    index: KeyIndex,
    type: VariableType,
    options: unknown,
  ): VariableFamily<Keys> {
    const first = this.#columns.append(index, readDomain(index, type, options));
    return new VariableFamily(index, this.#columns, first);
  }

  #setObjectives(first: Objective, rest?: Objective[]): void {
    this.#objective = first;
    this.#nextObjectives = rest;
    this.#costs = undefined;
  }
}

refuseAssignments([Model], {
  advice: 'a model changes only through its methods, such as add, update and minimize',
  extensible: true,
});
