import { z } from 'zod';
import { InputError } from '../core/errors.js';
import type { Model } from '../core/model/model.js';
import { toProblem } from '../core/model/to-problem.js';
import { numbers, requireLength, toDoubles } from '../core/numbers.js';
import { variableName, type LinearProblem, type Problem, type Solution } from '../core/problem.js';
import type { Incumbent, Result } from '../core/result.js';
import { parse } from '../core/schema.js';
import { fileOf, formatOf, hasFormat, inFile, SOLUTION_FORMATS } from './file-names.js';
import { jsonLine } from './json-pieces.js';
import { parseSol, solPieces } from './sol-format.js';
import { parseJson, readText } from './text-file.js';
import { writePieces } from './write-file.js';

const point = z.object({ x: numbers, duals: numbers.optional() });

// A result has many other fields, so unknown ones are let through.
const stored = point.partial().extend({
  lastIterate: point.optional(),
  values: z
    .custom<Record<string, number>>(
      (values) => values instanceof Object && !Array.isArray(values),
      'expected an object of numbers by name',
    )
    .optional(),
  others: z.number().optional(),
});

function solutionIn(data: unknown): Solution {
  const { lastIterate, values, others, ...own } = parse(stored, data, 'solution');
  const { x, duals } = own.x ? own : (lastIterate ?? own);
  if (x) return { x: toDoubles(x, 'x'), ...(duals && { duals: toDoubles(duals, 'duals') }) };
  if (!values) throw new InputError('the file holds no solution: it has no x, values or lastIterate');
  for (const [name, value] of Object.entries(values)) {
    if (!Number.isFinite(value)) parse(z.number(), value, `values.${name}`);
  }
  return { values, ...(others !== undefined && { others }) };
}

/** The contents of a `.sol` file, or of any other as JSON. A start is a hint, so its shape is not checked. */
export async function readStartFile(file: string): Promise<Solution> {
  const text = await readText(file);
  return hasFormat(file, 'sol') ? parseSol(text, file) : (parseJson(text, file) as Solution);
}

/** Reads a `.sol` or `.json` file, which may be gzipped, for `start`, `offer` or `evaluate`. */
export async function readSolution(path: string | URL): Promise<Solution> {
  const file = fileOf(path);
  formatOf(file, SOLUTION_FORMATS);
  try {
    return solutionIn(await readStartFile(file));
  } catch (error) {
    throw inFile(error, file);
  }
}

/**
 * Writes a result or an incumbent as `.sol`, by name, or whole as `.json`; either may be gzipped. Only
 * `.json` can hold a result that has no solution. On failure an existing file is left as it was.
 */
export async function writeSolution(
  path: string | URL,
  solved: Problem | Model,
  result: Result | Incumbent,
): Promise<void> {
  const problem = toProblem(solved) as LinearProblem;
  const file = fileOf(path);
  const format = formatOf(file, SOLUTION_FORMATS);
  const { length } = parse(z.object({ objective: numbers }), problem, 'problem').objective;
  if (result instanceof Object && 'then' in result) {
    throw new InputError('expected a result, received a run; await it first', { path: 'result' });
  }
  const { x, objective } = parse(z.object({ x: numbers, objective: z.number() }).partial(), result, 'result');
  if (x) requireLength(x, length, 'one for each variable', 'x');
  if (format === 'json') return writePieces(file, jsonLine(result));
  if (!x || objective === undefined) throw new InputError('the result has no solution to write', { file });
  return writePieces(
    file,
    solPieces(objective, toDoubles(x, 'x'), (column) => variableName(problem, column)),
  );
}
