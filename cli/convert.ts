import { defineCommand } from './command.js';
import { fileOf } from '../core/platform/files.js';
import { formatOf, WRITABLE_FORMATS } from '../formats/files/names.js';
import { checkWritable } from '../core/platform/files/write.js';
import { writeProblem } from '../formats/write-problem.js';
import { interruption } from './interrupt.js';
import { printError } from './print.js';
import { formatFlag, PROBLEM_FILE, readWithFlags, routingFlags } from './problem-flags.js';

export const convertCommand = defineCommand({
  usage: 'convert <in> <out>',
  describe: 'Write a problem in another format',
  positionals: { in: PROBLEM_FILE, out: 'An .mps, .qps, .lp or .json file, or its .gz' },
  flags: { format: formatFlag, ...routingFlags },
  async handler(args) {
    const options = { signal: interruption(), onWarning: printError };
    // A bad target is refused now, not after a long read.
    formatOf(fileOf(args.out), WRITABLE_FORMATS);
    await checkWritable(args.out);
    try {
      await writeProblem(args.out, await readWithFlags(args.in, args, options), options);
    } catch (error) {
      if (!options.signal.aborted) throw error;
    }
  },
});
