import type { z } from 'zod';
import { InputError, messageOf } from '../core/errors.js';
import { parse } from '../core/schema.js';
import { parseJson, readText } from '../datasets/text-file.js';

/** An operating system's refusal, such as `ENOENT: no such file or directory, open 'a'`, as `FILE: cause`. */
export function fileError(cause: unknown, file: string): InputError {
  return new InputError(messageOf(cause).replace(/^E[A-Z]+: ([^,]*),.*$/s, '$1'), { file }, { cause });
}

export async function readJson(file: string): Promise<unknown> {
  return parseJson(await readText(file), file);
}

/** Reads a JSON array of named entries. An error names the file, the entry and the field. */
export async function readEntries<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
): Promise<z.output<Schema>[]> {
  const entries = await readJson(file);
  if (!Array.isArray(entries)) throw new InputError('expected an array of entries', { file });
  return entries.map((entry: { name?: unknown } | null, position) => {
    try {
      return parse(schema, entry, '');
    } catch (cause) {
      const name = typeof entry?.name === 'string' ? ` ('${entry.name}')` : '';
      throw new InputError(messageOf(cause), { file, path: `entry ${position + 1}${name}` }, { cause });
    }
  });
}
