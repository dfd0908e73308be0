import type { CommandModule } from 'yargs';
import { fileOf, formatOf, WRITABLE_FORMATS } from '../datasets/file-names.js';
import { readLinear } from '../bench/read-linear.js';
import { checkWritable } from '../datasets/write-file.js';
import { writeProblem } from '../datasets/write-problem.js';
import { interruption } from './interrupt.js';

export const convertCommand: CommandModule<object, { in: string; out: string }> = {
  command: 'convert <in> <out>',
  describe: 'Write a problem in another format',
  builder: (yargs) =>
    yargs
      .positional('in', {
        type: 'string',
        demandOption: true,
        describe: 'An .mps, .lp or .json file, or its .gz',
      })
      .positional('out', { type: 'string', demandOption: true, describe: 'The file to write, likewise' }),
  async handler(args) {
    const options = { signal: interruption(), onWarning: (message: string) => console.error(message) };
    // A bad target is refused now, not after a long read.
    formatOf(fileOf(args.out), WRITABLE_FORMATS);
    await checkWritable(args.out);
    try {
      await writeProblem(args.out, await readLinear(args.in, options), options);
    } catch (error) {
      if (!options.signal.aborted) throw error;
    }
  },
};
