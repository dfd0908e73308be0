/** `value`, `dual` and `violation`, on what a run of a model gives out. */
import { checkArguments } from '../input/arguments.js';
import { InputError } from '../input/errors.js';
import type { Status } from '../run/result.js';
import type { Miss } from '../logic/types.js';
import type { Alternative, Incumbent, SolvedResult, UnsolvedResult } from '../linear/result.js';
import type { Run, RunEvents } from '../run/run.js';
import { anyExpressionOf, type Operand } from './expression.js';
import type { Model } from './model.js';
import { Constraint, type RowLayout } from './constraint.js';
import { valueAt } from './value.js';

export interface ModelIncumbent extends Incumbent {
  readonly value: (expression: Operand) => number;
}

export interface SolvedModelResult extends SolvedResult {
  readonly value: (expression: Operand) => number;
  /** The change in the objective per unit of the constraint's limit. Only an optimal LP or QP has duals. */
  readonly dual: (constraint: Constraint) => number;
  /** The amount by which a constraint with a penalty is missed. It is 0 for any other. */
  readonly violation: (constraint: Constraint) => number;
  alternatives?: (Alternative & Pick<SolvedModelResult, 'value' | 'violation'>)[];
}

export type ModelResult = SolvedModelResult | UnsolvedResult;

type Events = Omit<RunEvents, 'incumbent'> & { incumbent: (incumbent: ModelIncumbent) => void };
type Listen<This> = <Name extends keyof Events>(
  event: Name,
  listener: Events[Name],
  context?: unknown,
) => This;

/** A `Run` whose incumbents and result can be read through the model's expressions. */
export interface ModelRun extends Run {
  then: Promise<ModelResult>['then'];
  catch: Promise<ModelResult>['catch'];
  finally: Promise<ModelResult>['finally'];
  [Symbol.asyncIterator](): AsyncGenerator<ModelIncumbent, void>;
  on: Listen<this> & Run['on'];
  once: Listen<this> & Run['once'];
  addListener: Listen<this> & Run['addListener'];
  off: Listen<this> & Run['off'];
  removeListener: Listen<this> & Run['removeListener'];
}

interface Answer {
  status?: Status;
  x?: Float64Array;
  duals?: Float64Array;
  missed?: Miss[];
  alternatives?: Answer[];
}

function valueIn({ columns }: Model, { x, status }: Answer, operand: unknown): number {
  const path = 'value';
  const expression = anyExpressionOf(operand, columns, path);
  if (!x) throw new InputError(`the result has no values, as its status is '${status}'`, { path });
  return valueAt(expression, x);
}

/** The rows of a solve. */
interface Solved {
  model: Model;
  layout: RowLayout;
  count: number;
}

function rowIn({ model, layout, count }: Solved, constraint: unknown, path: string): number {
  const id = Constraint.idIn(model.rows, constraint, path);
  const index = layout.positionOf(id);
  if (index >= 0 && id < count) return index;
  const change = index < 0 ? 'removed before' : 'added after';
  throw new InputError(`constraint '${(constraint as Constraint).name}' was ${change} this solve began`, {
    path,
  });
}

function violationReader(solved: Solved, answer: Answer): (constraint: unknown) => number {
  let amounts: Map<number, number> | undefined;
  return (constraint) => {
    const index = rowIn(solved, constraint, 'violation');
    if (!answer.x)
      throw new InputError(`the result has no values, as its status is '${answer.status}'`, {
        path: 'violation',
      });
    return (amounts ??= new Map(answer.missed?.map(({ index, amount }) => [index, amount]))).get(index) ?? 0;
  };
}

function dualIn(solved: Solved, { duals, status }: Answer, constraint: unknown): number {
  const index = rowIn(solved, constraint, 'dual');
  const { name } = constraint as Constraint;
  if (!duals) {
    const cause = `only an optimal solve without integer variables has them, with one objective and no logic but what is convex, and its status is '${status}'`;
    throw new InputError(`the result has no duals, so none for '${name}': ${cause}`, { path: 'dual' });
  }
  return duals[index];
}

/** A reader may be passed to `map` or `sum` as it is, so a position may follow the one argument. */
function defineReader(answer: Answer, path: string, read: (operand: unknown) => number): void {
  Object.defineProperty(answer, path, {
    value(...given: unknown[]): number {
      if (typeof given[1] !== 'number') checkArguments(path, given, 1);
      return read(given[0]);
    },
  });
}

/**
 * For a solve that begins now: a function that gives an incumbent `value`, and a result `dual` and `violation` too. They are not
 * enumerable, so both stay plain data.
 */
export function readersOf(model: Model): (answer: Answer) => void {
  const solved = { model, layout: model.rows.layout, count: model.rows.count };
  const addValue = (answer: Answer): void =>
    defineReader(answer, 'value', (operand) => valueIn(model, answer, operand));
  const addViolation = (answer: Answer): void =>
    defineReader(answer, 'violation', violationReader(solved, answer));
  return (answer) => {
    addValue(answer);
    if (!answer.status) return;
    defineReader(answer, 'dual', (constraint) => dualIn(solved, answer, constraint));
    addViolation(answer);
    answer.alternatives?.forEach((it) => (addValue(it), addViolation(it)));
  };
}
