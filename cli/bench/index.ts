import type { CommandModule } from 'yargs';
import { compareCommand } from './compare.js';
import { runCommand } from './run.js';

export { compareFlags } from './compare.js';
export { benchFlags } from './run.js';

export const benchCommand: CommandModule = {
  command: 'bench',
  describe: 'Solve a suite of problems and summarize, or compare two results',
  builder: (yargs) => yargs.command(runCommand).command(compareCommand),
  handler() {},
};
