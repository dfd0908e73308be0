import { defineCommand } from '../command.js';
import { InputError } from '../../core/input/errors.js';
import { kindOf } from '../../core/kinds/index.js';
import { formatsByKind } from '../../formats/kinds.js';
import { fileOf } from '../../core/platform/files.js';
import { formatOf, WRITABLE_FORMATS } from '../../formats/files/names.js';
import { familyOf } from '../../datasets/generators/generate.js';
import { generateProblem, listFamilies, writeProblem } from '../../datasets/index.js';
import { checkWritable } from '../../core/platform/files/write.js';
import { textFlag } from '../flags.js';
import { interruption } from '../interrupt.js';
import { printLine } from '../print.js';

/** Text that is no number is passed on as it is, so that the refusal shows what was typed. */
function numeric(text?: string): number {
  return (text?.trim() && Number.isFinite(Number(text)) ? Number(text) : text) as number;
}

export const generateCommand = defineCommand({
  usage: 'generate <family>',
  describe: 'Write a seeded problem of any size',
  positionals: {
    family: listFamilies()
      .map(({ name }) => name)
      .join(', '),
  },
  flags: {
    size: { ...textFlag('What it counts depends on the family: see datasets list'), demandOption: true },
    seed: textFlag('Seed of random choices (default 1)'),
    out: { ...textFlag('An .mps, .qps, .lp or .json file, or its .gz'), demandOption: true },
    capacity: textFlag('Routing: of each vehicle, where a load is from 1 to 9'),
    vehicles: textFlag('Routing: how many may be used'),
    clusters: textFlag('Routing: gather the stops around this many centres'),
    windows: { type: 'boolean', describe: 'Routing: give each stop a time window' },
    'lat-lon': { type: 'boolean', describe: 'Routing: give places as latitude and longitude' },
  },
  async handler({ family, out, ...args }) {
    const signal = interruption();
    // A bad target is refused now, not after the problem is made.
    const { problemKind } = familyOf(family);
    if (!['json', ...formatsByKind[problemKind].writable].includes(formatOf(fileOf(out), WRITABLE_FORMATS))) {
      throw new InputError(`'${family}' is a ${problemKind} family, which can be written only as .json`, {
        file: out,
      });
    }
    await checkWritable(out);
    try {
      const problem = await generateProblem(family, {
        size: numeric(args.size),
        seed: numeric(args.seed),
        capacity: numeric(args.capacity),
        vehicles: numeric(args.vehicles),
        clusters: numeric(args.clusters),
        windows: args.windows,
        latLon: args['lat-lon'],
        signal,
      });
      await writeProblem(out, problem, { signal });
      printLine(`${out}: ${kindOf(problem).describeSize(problem)}`);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  },
});
