import type { Model } from '../core/model/model.js';
import { toProblem } from '../core/model/to-problem.js';
import type { Problem } from '../core/problem.js';
import { closedObject, parse } from '../core/schema.js';
import { fileOf, formatOf, inFile, WRITABLE_FORMATS } from './file-names.js';
import { jsonLine } from './json-pieces.js';
import { lpPieces } from './lp-writer.js';
import { mpsPieces } from './mps-writer.js';
import { fileOptions } from './read-problem.js';
import { validProblem } from './valid-problem.js';
import { writePieces } from './write-file.js';

export interface WriteOptions {
  /** Makes the write reject with the signal's reason, and leave no file. */
  signal?: AbortSignal;
  /** Told, as `FILE: text`, of replaced names and of anything else that will not read back the same. */
  onWarning?: (message: string) => void;
}

const optionsSchema = closedObject('option', fileOptions);
const writers = { mps: mpsPieces, lp: lpPieces, json: jsonLine };

/**
 * Writes a problem as `.mps`, `.lp` or `.json`, gzipped if `.gz` follows. The problem is copied first, so it
 * may be changed as soon as this returns. On failure an existing file is left as it was.
 */
export async function writeProblem(
  path: string | URL,
  problem: Problem | Model,
  options: WriteOptions = {},
): Promise<void> {
  const { signal, onWarning } = parse(optionsSchema, options, 'options');
  const file = fileOf(path);
  const write = writers[formatOf(file, WRITABLE_FORMATS)];
  signal?.throwIfAborted();
  const pieces = write(await validProblem(toProblem(problem), false), (message) =>
    onWarning?.(`${file}: ${message}`),
  );
  try {
    await writePieces(file, pieces, signal);
  } catch (error) {
    throw inFile(error, file);
  }
}
