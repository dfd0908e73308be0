/** A model's objectives, in order of rank. */
import { InputError } from '../input/errors.js';
import { show } from '../input/schema.js';
import type { LinearProblem, PackedLinearProblem } from '../linear/problem.js';
import type { Columns } from './columns.js';
import { checkOptions } from './domain.js';
import { Entries } from './entries.js';
import { anyExpressionOf, isList, type Operand } from './expression.js';
import { QuadraticPart } from './quadratic/part.js';

export type RankedObjective = (
  { minimize: Operand; maximize?: undefined } | { maximize: Operand; minimize?: undefined }
) & {
  /** The share of its best value that it may give up for those after it. Default 0. */
  slack?: number;
};

export class Objective {
  readonly #costs: Entries;
  readonly #offset: number;
  readonly quadratic?: QuadraticPart;

  constructor(
    private readonly columns: Columns,
    private readonly sense: LinearProblem['sense'],
    operand: unknown,
    path = 'objective',
    private readonly slack?: number,
  ) {
    const expression = anyExpressionOf(operand, columns, path);
    this.#costs = new Entries(columns);
    this.#offset = this.#costs.append(expression, path);
    if (expression.isQuadratic)
      this.quadratic = new QuadraticPart(columns, expression.asTerms(), sense === 'minimize' ? 1 : -1, path);
  }

  /** Without its products. */
  copy(): Pick<PackedLinearProblem, 'sense' | 'objective' | 'offset' | 'slack'> {
    const { sense, slack } = this;
    const { columns, values, length } = this.#costs;
    const objective = new Float64Array(this.columns.count);
    for (let k = 0; k < length; k++) objective[columns[k]] = values[k];
    return slack
      ? { sense, objective, offset: this.#offset, slack }
      : { sense, objective, offset: this.#offset };
  }
}

export function readObjectives(given: unknown, columns: Columns): Objective[] {
  const list = isList(given) ? [...given] : [];
  if (list.length === 0)
    throw new InputError(`expected a list of one or more, received ${show(given)}`, { path: 'objectives' });
  return list.map((entry, at) => {
    const path = `objectives[${at}]`;
    checkOptions(entry, ['minimize', 'maximize', 'slack'], path);
    const { minimize, maximize, slack = 0 } = entry;
    if ((minimize === undefined) === (maximize === undefined))
      throw new InputError('expected either minimize or maximize', { path });
    if (!(Number.isFinite(slack) && (slack as number) >= 0))
      throw new InputError(`expected a share of 0 or more as the slack, received ${show(slack)}`, { path });
    const expression = anyExpressionOf(minimize ?? maximize, columns, path);
    if (expression.isQuadratic && list.length > 1) {
      const cause = `a quadratic objective must be the only one, and ${expression.toString()} is quadratic`;
      throw new InputError(`${cause}; add the objectives up with weights instead`, { path });
    }
    return new Objective(
      columns,
      minimize === undefined ? 'maximize' : 'minimize',
      expression,
      path,
      slack as number,
    );
  });
}
