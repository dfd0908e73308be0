/** A linear problem as JSON, where infinities are strings. */
import { InputError } from '../../core/input/errors.js';
import { show } from '../../core/input/schema.js';
import { validProblem } from '../../core/linear/checker.js';
import { needsVersion2, type PackedLinearProblem } from '../../core/linear/problem.js';
import { jsonLine } from '../json/pieces.js';
import { EXTENDED_VERSION } from '../json/problem.js';
import type { ReadSettings } from '../kind-formats.js';

const LIMITS = ['lower', 'upper', 'rowLower', 'rowUpper'];

function restored(limit: unknown, path: string): number {
  if (limit === 'Infinity' || limit === '-Infinity') return Number(limit);
  const hint = limit === null ? ', which is what JSON.stringify makes of an infinity' : '';
  throw new InputError(`expected a number, "Infinity" or "-Infinity", received ${show(limit)}${hint}`, {
    path,
  });
}

/** Nothing, if the field is no list: validation says so later. */
function listIn(owner: unknown, field: string): unknown[] {
  const list = (owner as Record<string, unknown> | null)?.[field];
  return Array.isArray(list) ? list : [];
}

function restoreInfinities(fields: Record<string, unknown>): void {
  for (const field of LIMITS) {
    const limits = listIn(fields, field);
    for (const [position, limit] of limits.entries()) {
      if (typeof limit !== 'number') limits[position] = restored(limit, `${field}[${position}]`);
    }
  }
  for (const [position, part] of listIn(fields, 'logic').entries()) {
    for (const [at, given] of listIn(part, 'conditions').entries()) {
      const condition = Object(given) as Record<string, unknown>;
      for (const side of ['lower', 'upper']) {
        if (condition[side] === undefined || typeof condition[side] === 'number') continue;
        condition[side] = restored(condition[side], `logic[${position}].conditions[${at}].${side}`);
      }
    }
  }
}

export async function linearProblemIn(
  fields: Record<string, unknown>,
  { names }: ReadSettings,
): Promise<PackedLinearProblem> {
  restoreInfinities(fields);
  const problem = await validProblem(fields, true);
  if (!names) {
    delete problem.variableNames;
    delete problem.rowNames;
  }
  return problem;
}

export function linearJsonPieces(problem: PackedLinearProblem): Iterable<string> {
  return jsonLine(needsVersion2(problem) ? { formatVersion: EXTENDED_VERSION, ...problem } : problem);
}
