import { z } from 'zod';
import { checkArguments, isFromArrayMethod } from '../core/input/arguments.js';
import { messageOf, type InputError } from '../core/input/errors.js';
import { closedObject, parse } from '../core/input/schema.js';
import { kindOfAnswer, kindOf } from '../core/kinds/index.js';
import type { AnyIncumbent, AnyResult, Problem, Solution } from '../core/kinds/types.js';
import type { Model } from '../core/model/model.js';
import { toProblem } from '../core/model/to-problem.js';
import type { Id, Plan, RoutingProblem } from '../core/routing/problem.js';
import type { RoutingEvaluation, RoutingIncumbent, RoutingResult } from '../core/routing/result.js';
import { textOfHead } from './files/bytes.js';
import { headOf, withInput } from './files/chunks.js';
import { fileInput, formatByName, type Input } from './files/input.js';
import { hasFormat, inFile, SOLUTION_FORMATS, withFileNamed } from './files/names.js';
import { fileOptions, optionsFor } from './files/options.js';
import { targetOf, withGzip, type Destination } from './files/pieces.js';
import { inputOf, type Source } from './files/source.js';
import { parseJson, textOf } from './files/text-file.js';
import { formatsByKind, formatsOf } from './kinds.js';

/** python-mip and Gurobi call a start `.mst`. */
export const READABLE_SOLUTION_FORMATS = [...SOLUTION_FORMATS, 'mst'] as const;

export interface ReadSolutionOptions {
  /** By default, what the extension of a path or a `File` says, or else the first characters. */
  format?: 'sol' | 'mst' | 'json';
  /** Makes the read reject with the signal's reason. */
  signal?: AbortSignal;
}

export interface WriteSolutionOptions {
  /** By default, what a path's extension says. */
  format?: 'sol' | 'json' | 'sol.gz' | 'json.gz';
  /** Makes the write reject with the signal's reason, and leave no file. */
  signal?: AbortSignal;
}

const readOptions = closedObject('option', {
  format: z.enum(READABLE_SOLUTION_FORMATS).optional(),
  signal: fileOptions.signal,
});
const writeOptions = closedObject('option', {
  format: z.enum(withGzip(SOLUTION_FORMATS)).optional(),
  signal: fileOptions.signal,
});

export function isSolFile(file: string): boolean {
  return hasFormat(file, 'sol') || hasFormat(file, 'mst');
}

/** A solution file that has been read. What it means may depend on the problem, which is read later. */
export interface OpenSolution {
  /** Whether it needs the variables' names. */
  byName: boolean;
  /** A start is a hint: the shape of JSON is not checked, and what a plan has that the problem lacks is only told. */
  startFor(problem: Problem, onStale: (message: string) => void): Solution;
  solutionFor(problem?: Problem): Solution;
}

async function solutionIn(input: Input, isSol: boolean, signal?: AbortSignal): Promise<OpenSolution> {
  // A long `x` of zeros packs as well as anything can.
  const text = await textOf(input, { signal, mostExpansion: isSol ? undefined : Infinity });
  return parseSolution(text, input.name, isSol);
}

/** Reads a `.sol` or `.mst` file, or any other as JSON. */
export function openSolution(file: string): Promise<OpenSolution> {
  const input = fileInput(file);
  return withInput(input, undefined, () => solutionIn(input, isSolFile(file)));
}

export function parseSolution(text: string, file?: string, isSol = isSolFile(file ?? '')): OpenSolution {
  if (isSol) {
    const solutionFor = (problem?: Problem, onStale?: (error: InputError) => void): Solution => {
      const formats = problem ? formatsOf(problem) : formatsByKind.linear;
      return withFileNamed(file, () => formats.solutionFromSol(text, problem, onStale));
    };
    return {
      byName: true,
      startFor: (problem, onStale) =>
        solutionFor(problem, (error) => onStale(messageOf(inFile(error, file)))),
      solutionFor,
    };
  }
  const data = parseJson(text, file);
  return {
    byName: 'values' in Object(data),
    startFor: () => data as Solution,
    solutionFor(problem) {
      const { name } = problem ? kindOf(problem) : kindOfAnswer(Object(data) as AnyResult);
      return withFileNamed(file, () => formatsByKind[name].solutionFromJson(data));
    },
  };
}

/**
 * Reads `.sol`, `.mst` or `.json`, plain or gzipped, for `start`, `offer` or `evaluate`. A `.sol` file of
 * routes names locations, so it needs its `problem`. So do some of CBC's files.
 */
export function readSolution(
  source: Source,
  problem: RoutingProblem,
  options?: ReadSolutionOptions,
): Promise<Plan>;
export function readSolution(
  source: Source,
  problem: RoutingProblem<Id>,
  options?: ReadSolutionOptions,
): Promise<Plan<Id>>;
export function readSolution(
  source: Source,
  problem?: Problem | Model,
  options?: ReadSolutionOptions,
): Promise<Solution>;
export async function readSolution(
  source: Source,
  solved?: Problem | RoutingProblem<Id> | Model,
  options: ReadSolutionOptions = {},
): Promise<Solution | Plan<Id>> {
  if (isFromArrayMethod(arguments)) return readSolution(source);
  checkArguments('readSolution', arguments, 3);
  const input = inputOf(source, 'pass new Blob([text])');
  const { format: given, signal } = optionsFor(input, readOptions, options);
  let problem: Problem | undefined;
  try {
    problem = solved === undefined ? undefined : toProblem(solved as Problem | Model);
    if (problem !== undefined) formatsOf(problem).checkProblem(problem);
  } catch (error) {
    input.close?.();
    throw error;
  }
  const opened = await withInput(input, signal, async () => {
    const format = given ?? formatByName(input, READABLE_SOLUTION_FORMATS);
    const isJson = format ? format === 'json' : /^\s*\{\s*["}]/.test(textOfHead(await headOf(input, signal)));
    return solutionIn(input, !isJson, signal);
  });
  return opened.solutionFor(problem);
}

/**
 * Writes a result or an incumbent as `.sol`, by name or by location, or whole as `.json`; either may be
 * gzipped. Only `.json` can hold a result that has no solution. On failure an existing file is left as it was.
 * A stream needs `format`, and is closed as by `writeProblem`.
 */
export async function writeSolution(
  destination: Destination,
  solved: Problem | RoutingProblem<Id> | Model,
  result: AnyResult | AnyIncumbent | RoutingResult<Id> | RoutingIncumbent<Id> | RoutingEvaluation<Id>,
  options: WriteSolutionOptions = {},
): Promise<void> {
  checkArguments('writeSolution', arguments, 4);
  const { format, signal } = parse(writeOptions, options, 'options');
  const problem = toProblem(solved as Problem | Model);
  const target = targetOf(destination, format, SOLUTION_FORMATS);
  signal?.throwIfAborted();
  return target.write(formatsOf(problem).writeSolution(target.format, problem, result, target.file), signal);
}
