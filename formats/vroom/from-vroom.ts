import { z } from 'zod';
import { checkArguments } from '../../core/input/arguments.js';
import { closedObject, parse } from '../../core/input/schema.js';
import { attachWarnings } from '../../core/input/warnings.js';
import { compile } from '../../core/routing/compile.js';
import type { RoutingProblem } from '../../core/routing/problem.js';
import { fileOptions } from '../files/options.js';
import { rememberDistances } from './distances.js';
import { fetchTables } from './fetch-tables.js';
import { problemOf, readingOf, type Reading } from './read.js';
import { requireAsVroomDoes, requireFeasibleSteps } from './refusals.js';
import type { MatrixSource, VroomRequest } from './request.js';

export interface FromVroomOptions {
  /** Asked once for each profile whose durations, or needed distances, the request lacks. */
  matrices?: MatrixSource;
  /** Makes the call reject with the signal's reason. */
  signal?: AbortSignal;
}

const optionsSchema = closedObject('option', {
  matrices: z.custom<MatrixSource>((it) => typeof it === 'function', 'expected a function').optional(),
  signal: fileOptions.signal,
}) satisfies z.ZodType<FromVroomOptions>;

function checkedReading(request: VroomRequest, canFetch: boolean): Reading {
  const reading = readingOf(request, canFetch);
  requireAsVroomDoes(reading);
  return reading;
}

function checkedProblem(reading: Reading): RoutingProblem {
  const compiled = compile(problemOf(reading), true);
  requireFeasibleSteps(compiled);
  attachWarnings(compiled.problem, reading.warnings);
  return compiled.problem;
}

async function withMatrices(request: VroomRequest, options: FromVroomOptions): Promise<RoutingProblem> {
  const { matrices, signal } = parse(optionsSchema, options, 'options');
  const reading = checkedReading(request, matrices !== undefined);
  if (matrices) rememberDistances(request, reading, await fetchTables(reading, matrices, signal));
  return checkedProblem(reading);
}

/** The problem that a VROOM request states. With options it comes as a promise. The request is not changed. */
export function fromVroom(request: VroomRequest): RoutingProblem;
export function fromVroom(request: VroomRequest, options: FromVroomOptions): Promise<RoutingProblem>;
export function fromVroom(
  request: VroomRequest,
  options?: FromVroomOptions,
): RoutingProblem | Promise<RoutingProblem> {
  checkArguments('fromVroom', arguments, 2);
  return options === undefined
    ? checkedProblem(checkedReading(request, false))
    : withMatrices(request, options);
}
