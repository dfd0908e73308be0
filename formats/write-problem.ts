import { z } from 'zod';
import { checkArguments } from '../core/input/arguments.js';
import { InputError } from '../core/input/errors.js';
import { printable } from '../core/input/printable.js';
import { closedObject, parse } from '../core/input/schema.js';
import { kindOf } from '../core/kinds/index.js';
import type { Problem } from '../core/kinds/types.js';
import type { Model } from '../core/model/model.js';
import type { Id, RoutingProblem } from '../core/routing/problem.js';
import { MOST_TEXT_BYTES } from './files/limits.js';
import { formatOf, inFile, isGzipped, WRITABLE_FORMATS } from './files/names.js';
import { fileOptions } from './files/options.js';
import { batches, bytesOfPieces, targetOf, withGzip, type Destination } from './files/pieces.js';
import { formatsOf } from './kinds.js';

export type WritableFormat = (typeof WRITABLE_FORMATS)[number];

export interface WriteOptions {
  /** By default, what a path's extension says. */
  format?: WritableFormat | `${WritableFormat}.gz`;
  /** Makes the write reject with the signal's reason, and leave no file. */
  signal?: AbortSignal;
  /** Told, after any path, of replaced names and of anything else that will not read back the same. */
  onWarning?: (message: string) => void;
}

const anyFormat = z.enum(withGzip(WRITABLE_FORMATS));
const writeOptions = closedObject('option', { format: anyFormat.optional(), ...fileOptions });
const blobOptions = closedObject('option', { format: anyFormat, ...fileOptions });
const textOptions = closedObject('option', { format: z.enum(WRITABLE_FORMATS), ...fileOptions });

/** The problem is copied before this returns. */
async function piecesOf(
  problem: Problem | RoutingProblem<Id> | Model,
  { format, file }: { format: WritableFormat; file?: string },
  { signal, onWarning }: WriteOptions,
): Promise<Iterable<string>> {
  signal?.throwIfAborted();
  const [kind, formats] = [kindOf(problem), formatsOf(problem)];
  if (format !== 'json' && !formats.writable.includes(format)) {
    throw new InputError(
      `a ${kind.name} problem can be written only as .json`,
      file ? { file } : { path: 'format' },
    );
  }
  const warn = (message: string): void => onWarning?.(printable(file ? `${file}: ${message}` : message));
  return formats.writeProblem(format, await kind.validate(problem), warn);
}

/**
 * Writes a problem as `.json` or, if it is linear, `.mps`, `.qps` or `.lp`; gzipped if `.gz` follows. The problem is copied
 * first, so it may be changed as soon as this returns. On failure an existing file is left as it was. A stream needs
 * `format`, and is closed at the end unless it is standard output or standard error.
 */
export async function writeProblem(
  destination: Destination,
  problem: Problem | RoutingProblem<Id> | Model,
  options: WriteOptions = {},
): Promise<void> {
  checkArguments('writeProblem', arguments, 3);
  const settings = parse(writeOptions, options, 'options');
  const target = targetOf(destination, settings.format, WRITABLE_FORMATS);
  const pieces = await piecesOf(problem, target, settings);
  try {
    await target.write(pieces, settings.signal);
  } catch (error) {
    throw inFile(error, target.file);
  }
}

/** The text that `writeProblem` would write. */
export async function formatProblem(
  problem: Problem | RoutingProblem<Id> | Model,
  options: WriteOptions & { format: WritableFormat },
): Promise<string> {
  checkArguments('formatProblem', arguments, 2);
  const settings = parse(textOptions, options ?? {}, 'options');
  let text = '';
  for await (const batch of batches(await piecesOf(problem, settings, settings), settings.signal)) {
    if (text.length + batch.length > MOST_TEXT_BYTES) {
      throw new InputError('the text is too long for a string; use problemToBlob or writeProblem');
    }
    text += batch;
  }
  return text;
}

/** The bytes that `writeProblem` would write. */
export async function problemToBlob(
  problem: Problem | RoutingProblem<Id> | Model,
  options: WriteOptions & Required<Pick<WriteOptions, 'format'>>,
): Promise<Blob> {
  checkArguments('problemToBlob', arguments, 2);
  const settings = parse(blobOptions, options ?? {}, 'options');
  const [format, gzipped] = [formatOf(`.${settings.format}`, WRITABLE_FORMATS), isGzipped(settings.format)];
  const pieces = await piecesOf(problem, { format }, settings);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for await (const chunk of bytesOfPieces(pieces, gzipped, settings.signal))
    chunks.push(chunk as Uint8Array<ArrayBuffer>);
  const type = gzipped ? 'application/gzip' : format === 'json' ? 'application/json' : 'text/plain';
  return new Blob(chunks, { type });
}
