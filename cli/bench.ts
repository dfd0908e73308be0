import type { CommandModule, InferredOptionTypes } from 'yargs';
import { configurationFlags, configurationOf, listFlag, textFlag } from './flags.js';
import { interruption } from './interrupt.js';

export const benchFlags = {
  data: { ...textFlag('The folder of manifest.json'), demandOption: true as const },
  out: textFlag('A folder to write results.json in'),
  only: listFlag('Run only this instance'),
  baseline: textFlag("A JSON file of other solvers' times or objectives"),
  peer: listFlag('Also run this solver alone on each instance: highs'),
  ...configurationFlags,
  'time-limit': textFlag('Seconds for each solve (default 60)'),
};

export const benchCommand: CommandModule<object, InferredOptionTypes<typeof benchFlags> & { suite: string }> =
  {
    command: 'bench <suite>',
    describe: 'Solve a suite of files, and summarize',
    builder: (yargs) =>
      yargs
        .positional('suite', { type: 'string', demandOption: true, describe: 'A suite of the manifest' })
        .options(benchFlags),
    async handler(args) {
      const signal = interruption();
      const configuration = configurationOf(args);
      const { runSuite } = await import('../bench/suite.js');
      const { suite, data, only, baseline, peer: peers, out } = args;
      await runSuite({ suite, data, only, baseline, peers, out, configuration, signal, print: console.log });
    },
  };
