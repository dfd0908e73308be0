/** A model's objectives, in order of rank. */
import { InputError } from '../input/errors.js';
import { show } from '../input/schema.js';
import type { LinearProblem, PackedLinearProblem, PackedMatrix } from '../linear/problem.js';
import type { Columns } from './columns.js';
import { checkOptions } from './domain.js';
import { Entries } from './entries.js';
import { anyExpressionOf, isList, type Operand } from './expression.js';
import { expand } from './quadratic/expand.js';
import { Products } from './quadratic/products.js';
import { Room } from './quadratic/room.js';
import type { TermSink } from './terms.js';

export type RankedObjective = (
  { minimize: Operand; maximize?: undefined } | { maximize: Operand; minimize?: undefined }
) & {
  /** The share of its best value that it may give up for those after it. Default 0. */
  slack?: number;
};

/** Variables that were made after the objective get empty rows. */
function paddedCopy({ rowStart, columns, values }: PackedMatrix, rows: number): PackedMatrix {
  const padded = new Int32Array(rows + 1).fill(values.length, rowStart.length);
  padded.set(rowStart);
  return { rowStart: padded, columns: columns.slice(), values: values.slice() };
}

export class Objective {
  readonly #costs: Entries;
  readonly #offset: number;
  readonly #quadratic?: PackedMatrix;

  constructor(
    private readonly columns: Columns,
    private readonly sense: LinearProblem['sense'],
    operand: unknown,
    path = 'objective',
    private readonly slack?: number,
  ) {
    const expression = anyExpressionOf(operand, columns, path);
    this.#costs = new Entries(columns);
    if (!expression.isQuadratic) {
      this.#offset = this.#costs.append(expression, path);
      return;
    }
    const room = new Room(path);
    const products = new Products(expression.asTerms(), columns, room, path);
    this.#quadratic = expand(products, columns, room, path);
    const emitTerms = (sink: TermSink): number => expression.emitTerms(sink) + products.emitTerms(sink);
    this.#offset = this.#costs.append({ emitTerms }, path);
  }

  copy(): Pick<PackedLinearProblem, 'sense' | 'objective' | 'offset' | 'slack' | 'quadratic'> {
    const { sense, slack } = this;
    const { columns, values, length } = this.#costs;
    const objective = new Float64Array(this.columns.count);
    for (let k = 0; k < length; k++) objective[columns[k]] = values[k];
    const copy: ReturnType<Objective['copy']> = { sense, objective, offset: this.#offset };
    if (slack) copy.slack = slack;
    if (this.#quadratic) copy.quadratic = paddedCopy(this.#quadratic, this.columns.count);
    return copy;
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
