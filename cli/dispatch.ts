/** Parses a command line, and loads only the command that it names. */
import yargs from 'yargs';
import { version } from '../core/platform/package-folder.js';
import type { Command } from './command.js';
import { commandIn, endOnBrokenOutput, reportFailure, usageError } from './failure.js';
import { PARSING } from './flags.js';
import { cleanUpOnSignals } from './interrupt.js';

async function datasetsCommand(): Promise<Command> {
  const [{ listCommand }, { fetchCommand }, { generateCommand }] = await Promise.all([
    import('./datasets/list.js'),
    import('./datasets/fetch.js'),
    import('./datasets/generate.js'),
  ]);
  return {
    command: 'datasets',
    describe: 'List, fetch or generate problems',
    flags: { ...listCommand.flags, ...fetchCommand.flags, ...generateCommand.flags },
    builder: (yargs) =>
      yargs
        .command([listCommand, fetchCommand, generateCommand])
        .demandCommand(1, 'expected list, fetch or generate'),
    handler() {},
  };
}

async function benchCommand(words: string[]): Promise<Command> {
  const [{ runCommand }, { compareCommand }] = await Promise.all([
    import('./bench/run.js'),
    import('./bench/compare.js'),
  ]);
  return {
    command: 'bench',
    describe: 'Solve a suite of problems and summarize, or compare two results',
    flags: (words.includes('compare') ? compareCommand : runCommand).flags,
    builder: (yargs) => yargs.command([runCommand, compareCommand]),
    handler() {},
  };
}

const LOADERS: Record<string, (words: string[]) => Promise<Command>> = {
  solve: async () => (await import('./solve.js')).solveCommand,
  evaluate: async () => (await import('./evaluate.js')).evaluateCommand,
  vroom: async () => (await import('./vroom.js')).vroomCommand,
  devices: async () => (await import('./devices.js')).devicesCommand,
  build: async () => (await import('./build.js')).buildCommand,
  convert: async () => (await import('./convert.js')).convertCommand,
  datasets: datasetsCommand,
  bench: benchCommand,
  worker: async () => (await import('./worker.js')).workerCommand,
};

/** Unless the first word names a command, all are needed, for the help or for a suggestion. */
async function commandsFor(words: string[]): Promise<Record<string, Command>> {
  const names = Object.hasOwn(LOADERS, words[0]) ? [words[0]] : Object.keys(LOADERS);
  const loaded = await Promise.all(names.map((name) => LOADERS[name](words)));
  return Object.fromEntries(names.map((name, at) => [name, loaded[at]]));
}

export async function dispatch(words: string[]): Promise<void> {
  const commands = await commandsFor(words);
  endOnBrokenOutput();
  cleanUpOnSignals();
  try {
    await yargs(words)
      .scriptName('incumbent')
      .locale('en')
      .parserConfiguration(PARSING)
      .command(Object.values(commands))
      .demandCommand(1, 'a command is needed')
      .strict()
      .wrap(Math.min(100, process.stdout.columns || 100))
      .version(version)
      .alias('help', 'h')
      .fail((message: string | null, error) => {
        throw message === null ? error : usageError(message, words, commands);
      })
      .parseAsync();
  } catch (error) {
    const command = commandIn(words, commands);
    reportFailure(error, command ? commands[command].flags : {});
  }
  // A user's solver may have left a timer running.
  process.stdout.write('', () => setTimeout(() => process.exit(), 200).unref());
}
