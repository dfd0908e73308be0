import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { routingProblem } from '../core/routing/schema.js';
import { readEntries } from './json-file.js';

// Open, because a manifest also holds credits and whatever else its author wants to note.
const entry = z.object({
  suite: z.string().min(1),
  name: z.string().min(1),
  file: z.string().min(1),
  best: z.number().optional(),
  status: z.enum(['optimal', 'infeasible', 'unbounded']).optional(),
  rounding: routingProblem.shape.rounding,
  vehicles: z.int().min(1).optional(),
  credit: z.string().optional(),
});

export type Entry = z.output<typeof entry>;

/** In their order, with absolute paths. */
export async function readManifest(file: string): Promise<Entry[]> {
  const entries = await readEntries(file, entry);
  const seen = new Set<string>();
  entries.forEach(({ suite, name }, position) => {
    if (seen.add(JSON.stringify([suite, name])).size > position) return;
    throw new InputError(`name: suite '${suite}' has it already`, {
      file,
      path: `entry ${position + 1} ('${name}')`,
    });
  });
  return entries.map((it) => ({ ...it, file: resolve(dirname(file), it.file) }));
}
