import { z } from 'zod';
import { checkArguments } from '../core/input/arguments.js';
import { callback, parse } from '../core/input/schema.js';
import { parseOptions, type SolveOptions } from '../core/run/options.js';
import { failureOf } from '../formats/vroom/failure.js';
import { fromVroom, type FromVroomOptions } from '../formats/vroom/from-vroom.js';
import type { VroomRequest } from '../formats/vroom/request.js';
import type { VroomResponse } from '../formats/vroom/response.js';
import { toVroom } from '../formats/vroom/to-vroom.js';
import { solve } from '../solvers/solve.js';

export interface SolveVroomOptions extends SolveOptions, Pick<FromVroomOptions, 'matrices'> {
  /** Gets each of the result's warnings, for which the response has no place. */
  onWarning?: (message: string) => void;
}

/** `fromVroom` and `solve` check the others. */
const optionsSchema = z.looseObject({ onWarning: callback.optional() });

/** Answers a VROOM request. It never rejects: a failure is a response with VROOM's `code` and an `error`. */
export async function solveVroom(request: VroomRequest, options?: SolveVroomOptions): Promise<VroomResponse> {
  try {
    checkArguments('solveVroom', arguments, 2);
    const began = performance.now();
    const { matrices, onWarning, ...settings } = parse(
      optionsSchema,
      options ?? {},
      'options',
    ) as SolveVroomOptions;
    // A bad option is refused before any server is asked.
    const { signal } = parseOptions(settings);
    const problem = await fromVroom(request, { matrices, signal });
    const loading = Math.round(performance.now() - began);
    // The matrices are already a private copy.
    const result = await solve(problem, { ...settings, borrow: true });
    for (const warning of result.warnings) onWarning?.(warning);
    const response = toVroom(request, result);
    response.summary.computing_times.loading = loading;
    return response;
  } catch (error) {
    return failureOf(error);
  }
}
