/** What a path says: the file's format, and whether it is gzipped. */
import { InputError } from '../../core/input/errors.js';

export const WRITABLE_FORMATS = ['mps', 'qps', 'lp', 'json'] as const;
export const ROUTING_TEXT_FORMATS = ['vrp', 'tsp', 'atsp', 'txt'] as const;
export const PROBLEM_FORMATS = [...WRITABLE_FORMATS, ...ROUTING_TEXT_FORMATS] as const;
export const SOLUTION_FORMATS = ['sol', 'json'] as const;

export type ProblemFormat = (typeof PROBLEM_FORMATS)[number];

export function isPath(value: unknown): value is string | URL {
  const { href, protocol } = Object(value) as Partial<URL>;
  return typeof value === 'string' || (typeof href === 'string' && typeof protocol === 'string');
}

export function isGzipped(file: string): boolean {
  return /\.gz$/i.test(file);
}

export function hasFormat(file: string, format: string): boolean {
  return file.toLowerCase().replace(/\.gz$/, '').endsWith(`.${format}`);
}

export function knownFormatOf<Format extends string>(
  file: string,
  formats: readonly Format[],
): Format | undefined {
  return formats.find((candidate) => hasFormat(file, candidate));
}

export function formatOf<Format extends string>(file: string, formats: readonly Format[]): Format {
  const format = knownFormatOf(file, formats);
  if (format) return format;
  const known = formats.map((name) => `.${name}, .${name}.gz`).join(', ');
  throw new InputError(`unknown file extension; the known ones are ${known}`, { file });
}

/** The error with the file added to its place, if it is an `InputError` that names none. */
export function inFile(error: unknown, file: string | undefined): unknown {
  if (!(error instanceof InputError) || error.file || !file) return error;
  const { reason, line, path } = error;
  const place = { file, ...(line && { line }), ...(path && { path }) };
  return new InputError(reason, place, error.cause ? { cause: error.cause } : undefined);
}

/** Calls `read`, and adds the file to the place of an `InputError` that it throws. */
export function withFileNamed<Value>(file: string | undefined, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw inFile(error, file);
  }
}
