import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { InputError, messageOf } from '../core/errors.js';
import { attachWarnings } from '../core/problem-warnings.js';
import type { PackedLinearProblem } from '../core/problem.js';
import { closedObject, parse } from '../core/schema.js';
import { streamFile } from './file-chunks.js';
import { openMpsReader, takeProblem } from './native-reader.js';

export interface ReadOptions {
  /** `false` leaves out `variableNames` and `rowNames`, which saves time and memory on huge files. */
  names?: boolean;
  /** Makes the read reject with the signal's reason. */
  signal?: AbortSignal;
  /** Gets each warning, as `FILE:LINE: text`, before the read resolves. */
  onWarning?: (message: string) => void;
}

const optionsSchema = closedObject('option', {
  names: z.boolean().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onWarning: z
    .custom<ReadOptions['onWarning']>((value) => typeof value === 'function', 'expected a function')
    .optional(),
}) satisfies z.ZodType<ReadOptions>;

const formats = [
  { extension: '.mps', gzipped: false, open: openMpsReader },
  { extension: '.mps.gz', gzipped: true, open: openMpsReader },
];

/**
 * Reads a problem from an `.mps` or `.mps.gz` file, off the event loop. A file that is malformed, or holds
 * more than a linear problem, rejects with an `InputError`. Warnings come back in the result of `solve`.
 */
export async function readProblem(
  path: string | URL,
  options: ReadOptions = {},
): Promise<PackedLinearProblem> {
  const { names = true, signal, onWarning } = parse(optionsSchema, options, 'options');
  const file = fileOf(path);
  const { gzipped, open } = formatOf(file);
  signal?.throwIfAborted();

  const reader = open();
  const close = (): void => reader.close();
  signal?.addEventListener('abort', close);
  let read;
  try {
    await streamFile(file, { gzipped, signal }, (chunk) => reader.push(chunk));
    read = await takeProblem(reader, names);
    signal?.throwIfAborted();
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof InputError && !error.file ? inFile(error, file) : error;
  } finally {
    signal?.removeEventListener('abort', close);
    close();
  }

  const warnings = read.warnings.map(({ line, text }) => `${file}:${line}: ${text}`);
  attachWarnings(read.problem, warnings);
  for (const warning of warnings) onWarning?.(warning);
  return read.problem;
}

function fileOf(path: unknown): string {
  let file = path;
  try {
    if (path instanceof URL) file = fileURLToPath(path);
  } catch (cause) {
    throw new InputError(messageOf(cause), { path: 'path' }, { cause });
  }
  if (typeof file === 'string' && file !== '' && !file.includes('\0')) return file;
  throw new InputError("expected a file's path, as a string or a file: URL", { path: 'path' });
}

function formatOf(file: string): (typeof formats)[number] {
  const format = formats.find(({ extension }) => file.toLowerCase().endsWith(extension));
  if (format) return format;
  const known = formats.map(({ extension }) => extension).join(', ');
  throw new InputError(`unknown file extension; the known ones are ${known}`, { file });
}

function inFile({ reason, line }: InputError, file: string): InputError {
  return new InputError(reason, line ? { file, line } : { file });
}
