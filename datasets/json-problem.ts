/** A problem stored as JSON: the fields of `LinearProblem` or of `RoutingProblem`, with infinities as strings. */
import { InputError } from '../core/errors.js';
import type { PackedLinearProblem } from '../core/problem.js';
import type { RoutingProblem } from '../core/routing/problem.js';
import { show } from '../core/schema.js';
import { routingProblemIn } from './routing/json.js';
import { parseJson } from './text-file.js';
import { validProblem } from './valid-problem.js';

/** What a file without `formatVersion` has, now and in every later release. */
export const FORMAT_VERSION = 1;
const LIMITS = ['lower', 'upper', 'rowLower', 'rowUpper'];

function restoreInfinities(limits: unknown[], field: string): void {
  for (const [position, limit] of limits.entries()) {
    if (limit === 'Infinity' || limit === '-Infinity') limits[position] = Number(limit);
    else if (typeof limit !== 'number') {
      const hint = limit === null ? ', which is what JSON.stringify makes of an infinity' : '';
      throw new InputError(`expected a number, "Infinity" or "-Infinity", received ${show(limit)}${hint}`, {
        path: `${field}[${position}]`,
      });
    }
  }
}

export async function parseJsonProblem(
  text: string,
  file: string,
  withNames: boolean,
): Promise<PackedLinearProblem | RoutingProblem> {
  const data = parseJson(text, file);
  if (typeof data !== 'object' || data === null || Array.isArray(data)) {
    throw new InputError(`expected an object with a problem's fields, received ${show(data)}`);
  }
  const { formatVersion = FORMAT_VERSION, ...fields } = data as Record<string, unknown>;
  if (formatVersion !== FORMAT_VERSION) {
    throw new InputError(`this release reads version ${FORMAT_VERSION}, received ${show(formatVersion)}`, {
      path: 'formatVersion',
    });
  }
  if (fields.kind === 'routing' || (fields.kind !== 'linear' && 'vehicles' in fields))
    return routingProblemIn(fields);
  for (const field of LIMITS) {
    if (Array.isArray(fields[field])) restoreInfinities(fields[field], field);
  }
  const problem = await validProblem(fields, true);
  if (!withNames) {
    delete problem.variableNames;
    delete problem.rowNames;
  }
  return problem;
}
