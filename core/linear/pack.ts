/** Checks a linear problem's shape and takes a private copy. Its values are validated natively. */
import { z } from 'zod';
import type { Steps } from '../run/slices.js';
import { InputError } from '../input/errors.js';
import { numbers, requireLength, toDoubles, toFlags, toIndices } from '../input/numbers.js';
import { readLogic } from '../logic/validate.js';
import type { LinearProblem, PackedLinearProblem, PackedMatrix } from './problem.js';
import { closedObject, parse, show } from '../input/schema.js';

const NAME_LISTS = ['variableNames', 'rowNames'] as const;
const NAMES_PER_TURN = 100_000;

const names = z.custom<string[]>(Array.isArray, 'expected an array of strings');

const compressedRows = closedObject('field', { rowStart: numbers, columns: numbers, values: numbers });

const objectiveFields = {
  sense: z.enum(['minimize', 'maximize']),
  objective: numbers,
  offset: z.number().default(0),
  slack: z.number().min(0).optional(),
};

const linearProblem = closedObject('field', {
  kind: z.literal('linear'),
  ...objectiveFields,
  quadratic: compressedRows.optional(),
  matrix: compressedRows,
  rowLower: numbers,
  rowUpper: numbers,
  lower: numbers,
  upper: numbers,
  integer: numbers.optional(),
  variableNames: names.optional(),
  rowNames: names.optional(),
  logic: z.unknown().optional(),
  nextObjectives: z.array(closedObject('field', objectiveFields)).optional(),
});

const ours = new WeakSet<object>();

/** Marks a problem that was made here from a valid one, and that nothing will change. It is then taken as it is. */
export function derived(problem: PackedLinearProblem): PackedLinearProblem {
  ours.add(problem);
  return problem;
}

export const isDerived = (problem: unknown): problem is PackedLinearProblem => ours.has(problem as object);

function packMatrix(given: LinearProblem['matrix'], path: string, borrow: boolean): PackedMatrix {
  requireLength(given.columns, given.values.length, `as ${path}.values has`, `${path}.columns`);
  return {
    rowStart: toIndices(given.rowStart, `${path}.rowStart`, borrow),
    columns: toIndices(given.columns, `${path}.columns`, borrow),
    values: toDoubles(given.values, `${path}.values`, borrow),
  };
}

/** With `borrow`, arrays that already have the right type are used in place. */
export function packProblem(problem: unknown, borrow: boolean): PackedLinearProblem {
  if (isDerived(problem)) return problem;
  const given = parse(linearProblem, problem, 'problem');
  const { matrix } = given;
  for (const path of ['lower', 'upper', 'integer', 'variableNames'] as const) {
    if (given[path]) requireLength(given[path], given.objective.length, 'as objective has', path);
  }
  for (const path of ['rowUpper', 'rowNames'] as const) {
    if (given[path]) requireLength(given[path], given.rowLower.length, 'as rowLower has', path);
  }
  requireLength(matrix.rowStart, given.rowLower.length + 1, 'one more than rowLower has', 'matrix.rowStart');

  const packed: PackedLinearProblem = {
    kind: 'linear',
    sense: given.sense,
    objective: toDoubles(given.objective, 'objective', borrow),
    offset: given.offset,
    matrix: packMatrix(matrix, 'matrix', borrow),
    rowLower: toDoubles(given.rowLower, 'rowLower', borrow),
    rowUpper: toDoubles(given.rowUpper, 'rowUpper', borrow),
    lower: toDoubles(given.lower, 'lower', borrow),
    upper: toDoubles(given.upper, 'upper', borrow),
  };
  if (given.quadratic) {
    const rows = given.objective.length + 1;
    requireLength(given.quadratic.rowStart, rows, 'one more than objective has', 'quadratic.rowStart');
    const quadratic = packMatrix(given.quadratic, 'quadratic', borrow);
    if (quadratic.values.length > 0) packed.quadratic = quadratic;
    else if (quadratic.rowStart.some(Boolean))
      throw new InputError('expected only zeros, since there are no values', { path: 'quadratic.rowStart' });
  }
  const integer = given.integer && toFlags(given.integer, 'integer');
  if (integer?.some(Boolean)) packed.integer = integer;
  for (const list of NAME_LISTS) {
    if (given[list]) packed[list] = borrow ? given[list] : given[list].slice();
  }
  const logic = given.logic === undefined ? [] : readLogic(given.logic, packed);
  if (logic.length > 0) packed.logic = logic;
  if (!given.nextObjectives) return packed;
  if (packed.quadratic && given.nextObjectives.length > 0) {
    const cause = 'to keep a quadratic objective near its best would take a quadratic constraint';
    throw new InputError(`${cause}, and those are not supported`, { path: 'nextObjectives' });
  }
  if (given.slack) packed.slack = given.slack;
  packed.nextObjectives = given.nextObjectives.map((next, at) => {
    const path = `nextObjectives[${at}].objective`;
    requireLength(next.objective, given.objective.length, 'as objective has', path);
    const objective = toDoubles(next.objective, path, borrow);
    const column = objective.findIndex((cost) => !Number.isFinite(cost));
    if (column >= 0)
      throw new InputError(`expected a finite number, received ${objective[column]}`, {
        path: `${path}[${column}]`,
      });
    return { ...next, objective };
  });
  return packed;
}

export function* validateNames(problem: PackedLinearProblem): Steps {
  for (const list of NAME_LISTS) {
    const names: unknown[] = problem[list] ?? [];
    for (let i = 0; i < names.length; i++) {
      if (i % NAMES_PER_TURN === NAMES_PER_TURN - 1) yield;
      if (typeof names[i] === 'string') continue;
      throw new InputError(`expected a string, received ${show(names[i])}`, { path: `${list}[${i}]` });
    }
  }
}

/** The same problem, with every limit of size 1e20 or more made infinite. */
export function withoutHugeLimits(problem: PackedLinearProblem): PackedLinearProblem {
  const widened = { ...problem };
  for (const side of ['lower', 'upper', 'rowLower', 'rowUpper'] as const) {
    widened[side] = problem[side].map((limit) => (Math.abs(limit) < 1e20 ? limit : limit * Infinity));
  }
  return widened;
}
