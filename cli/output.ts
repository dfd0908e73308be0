/** The solution file of `solve --output`. */
import { stat } from 'node:fs/promises';
import { InputError, messageOf } from '../core/errors.js';
import type { Problem } from '../core/problem.js';
import type { AnyIncumbent, AnyResult } from '../core/result.js';
import { fileOf, formatOf, hasFormat, inFile, SOLUTION_FORMATS } from '../datasets/file-names.js';
import { stopsByLocation } from '../datasets/routing/sol-format.js';
import { writeSolution } from '../datasets/solution-file.js';
import { checkWritable } from '../datasets/write-file.js';
import { printJson } from './json.js';

/** Refuses a bad target now, not after a long solve. */
export async function checkOutput(output: string, problemFile: string): Promise<void> {
  formatOf(fileOf(output), SOLUTION_FORMATS);
  await checkWritable(output);
  const [target, source] = await Promise.all(
    [output, problemFile].map((file) => stat(file, { bigint: true }).catch(() => undefined)),
  );
  if (target && target.ino === source?.ino && target.dev === source.dev) {
    throw new InputError("the solution would replace the problem's own file", { file: output });
  }
}

/** Refuses a problem whose plan the target could not hold. */
export function checkOutputFor(output: string, problem: Problem): void {
  try {
    if (problem.kind === 'routing' && hasFormat(output, 'sol')) stopsByLocation(problem);
  } catch (error) {
    throw inFile(error, output);
  }
}

/**
 * Runs before the report, since a closed pipe ends the process. A failure is returned, to be thrown after
 * the report, and the whole result then goes to standard output even without `json`.
 */
export async function saveOutput(
  { output, json }: { output?: string; json?: boolean },
  problem: Problem | undefined,
  result: AnyResult | AnyIncumbent,
): Promise<Error | undefined> {
  if (output === undefined) return undefined;
  // An earlier run's solution is worth more than a record of this one's failure.
  if (
    !problem ||
    !('x' in result || 'routes' in result || (result.lastIterate && hasFormat(output, 'json')))
  ) {
    console.error(`${output}: not written, since there is no solution`);
    return undefined;
  }
  try {
    await writeSolution(output, problem, result);
    return undefined;
  } catch (cause) {
    if (!json) await printJson(result);
    return new Error(`${messageOf(cause)}; the whole result is on standard output`, { cause });
  }
}
