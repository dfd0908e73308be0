import { join, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { routingProblem } from '../core/routing/schema.js';
import { suggest } from '../core/schema.js';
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
});

export type Instance = z.output<typeof entry>;

/** The instances of one suite of `DIRECTORY/manifest.json`, in its order, with absolute paths. */
export async function readSuite(directory: string, suite: string, only?: string[]): Promise<Instance[]> {
  const file = join(directory, 'manifest.json');
  const all = await readEntries(file, entry);
  const instances = all.filter((instance) => instance.suite === suite);
  if (instances.length === 0) {
    const known = [...new Set(all.map((instance) => instance.suite))].join(', ') || 'none';
    throw new InputError(`unknown suite '${suite}'; the known ones are: ${known}`, { file });
  }

  const names = instances.map(({ name }) => name);
  const repeated = names.find((name, position) => names.indexOf(name) < position);
  if (repeated) throw new InputError(`suite '${suite}' has two entries called '${repeated}'`, { file });
  const missing = only?.find((name) => !names.includes(name));
  if (missing !== undefined) {
    throw new InputError(`suite '${suite}' has no '${missing}'; ${suggest(missing, names)}`, {
      path: 'only',
    });
  }
  return instances
    .filter(({ name }) => only?.includes(name) ?? true)
    .map((instance) => ({ ...instance, file: resolve(directory, instance.file) }));
}
