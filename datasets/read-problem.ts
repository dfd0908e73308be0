import { z } from 'zod';
import { attachWarnings } from '../core/problem-warnings.js';
import type { PackedLinearProblem } from '../core/problem.js';
import { closedObject, parse } from '../core/schema.js';
import { streamFile } from './file-chunks.js';
import { fileOf, formatOf, inFile, isGzipped, PROBLEM_FORMATS } from './file-names.js';
import { readJsonProblem } from './json-problem.js';
import { openReader, takeProblem, type NativeReader } from './native-reader.js';

export interface ReadOptions {
  /** `false` leaves out `variableNames` and `rowNames`, which saves time and memory on huge files. */
  names?: boolean;
  /** Makes the read reject with the signal's reason. */
  signal?: AbortSignal;
  /** Gets each warning, as `FILE:LINE: text`, before the read resolves. */
  onWarning?: (message: string) => void;
}

/** The options that reading and writing share. */
export const fileOptions = {
  signal: z.instanceof(AbortSignal).optional(),
  onWarning: z
    .custom<ReadOptions['onWarning']>((value) => typeof value === 'function', 'expected a function')
    .optional(),
};

const optionsSchema = closedObject('option', {
  names: z.boolean().optional(),
  ...fileOptions,
}) satisfies z.ZodType<ReadOptions>;

/**
 * Reads a problem from an `.mps`, `.lp` or `.json` file, gzipped if `.gz` follows. A file that is malformed, or
 * holds more than a linear problem, rejects with an `InputError`. Warnings come back in the result of `solve`.
 */
export async function readProblem(
  path: string | URL,
  options: ReadOptions = {},
): Promise<PackedLinearProblem> {
  const { names = true, signal, onWarning } = parse(optionsSchema, options, 'options');
  const file = fileOf(path);
  const format = formatOf(file, PROBLEM_FORMATS);
  signal?.throwIfAborted();

  let read;
  try {
    read =
      format === 'json'
        ? { problem: await readJsonProblem(file, names, signal), warnings: [] }
        : await readNatively(openReader(format), file, names, signal);
    signal?.throwIfAborted();
  } catch (error) {
    signal?.throwIfAborted();
    throw inFile(error, file);
  }

  const warnings = read.warnings.map(({ line, text }) => `${file}:${line}: ${text}`);
  attachWarnings(read.problem, warnings);
  for (const warning of warnings) onWarning?.(warning);
  return read.problem;
}

async function readNatively(
  reader: NativeReader,
  file: string,
  withNames: boolean,
  signal?: AbortSignal,
): ReturnType<typeof takeProblem> {
  const close = (): void => reader.close();
  signal?.addEventListener('abort', close);
  try {
    await streamFile(file, { gzipped: isGzipped(file), signal }, (chunk) => reader.push(chunk));
    return await takeProblem(reader, withNames);
  } finally {
    signal?.removeEventListener('abort', close);
    close();
  }
}
