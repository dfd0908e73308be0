/** A folder's `manifest.json`: a list of instances, each with its file. */
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { parse, show } from '../../core/schema.js';
import { parseJson, readText } from '../text-file.js';
import { writePieces } from '../write-file.js';
import { knownAnswer } from './instance.js';

const text = z.string().min(1);
// Loose, so that what else its author noted survives a rewrite.
const manifestEntry = z.looseObject({ suite: text, name: text, file: text, ...knownAnswer.shape });

export type ManifestEntry = z.output<typeof manifestEntry>;

export const manifestIn = (folder: string): string => join(folder, 'manifest.json');

/** Each `file` is as written, relative to the folder. An error names the entry and the field. */
export async function readManifest(folder: string): Promise<ManifestEntry[]> {
  const file = manifestIn(folder);
  const entries = parseJson(await readText(file), file);
  if (!Array.isArray(entries)) throw new InputError('expected an array of entries', { file });
  return entries.map((entry: Partial<ManifestEntry> | null, position) => {
    try {
      return parse(manifestEntry, entry, '');
    } catch (cause) {
      const path = `entry ${position + 1}${entry?.name ? ` (${show(entry.name)})` : ''}`;
      throw new InputError((cause as InputError).message, { file, path }, { cause });
    }
  });
}

export function writeManifest(folder: string, entries: ManifestEntry[]): Promise<void> {
  return writePieces(manifestIn(folder), [JSON.stringify(entries, null, 2), '\n']);
}
