/** What the user is told, and the exit status, when a command does not go through. */
import { inspect } from 'node:util';
import { InputError, messageOf } from '../core/input/errors.js';
import { printable } from '../core/input/printable.js';
import { suggest } from '../core/input/schema.js';
import type { Command } from './command.js';
import { messageWithFlag } from './flags.js';
import { printError, textOf } from './print.js';

export const FAILED = 1;
export const BAD_INPUT = 2;

export function commandIn(words: string[], commands: Record<string, Command>): string | undefined {
  return words.find((word) => Object.hasOwn(commands, word));
}

/**
 * Looks for a misspelt word before passing on yargs's complaint, which is often about a consequence:
 * in `solve --jsn FILE` the unknown flag swallows the file, and yargs misses the file.
 */
export function usageError(
  complaint: string,
  words: string[],
  commands: Record<string, Command>,
): InputError {
  const command = commandIn(words, commands);
  if (!command && words.length > 0) {
    return new InputError(`unknown command '${words[0]}'; ${suggest(words[0], Object.keys(commands))}`);
  }
  const flags = [...Object.keys(command ? commands[command].flags : {}), 'help', 'version'].map(
    (it) => `--${it}`,
  );
  const letters = Object.values<{ alias?: string }>({ ...(command && commands[command].flags) }).flatMap(
    ({ alias }) => (alias ? `-${alias}` : []),
  );
  const unknown = words
    .map((word) => word.split('=')[0])
    .find((it) => /^--?[a-z]/i.test(it) && !flags.includes(it) && !letters.includes(it));
  if (unknown) return new InputError(`unknown flag; ${suggest(unknown, flags)}`, { path: unknown });

  const cause = complaint
    .replace(/^Not enough arguments following: (.)$/, '-$1: expected a value')
    .replace(/^Not enough arguments following: (.*)/, '--$1: expected a value')
    .replace(/^Missing required argument: (.*)/, '--$1: this flag is required')
    .replace(/^Not enough non-option arguments.*/, 'an argument is missing');
  return new InputError(`${cause}; see incumbent ${command ? `${command} ` : ''}--help`);
}

/** The stack keeps its lines, but a message may quote a user's text, and gets none of its own. */
function describeUnexpected(error: unknown): string {
  let text = inspect(error);
  const seen = new Set<unknown>();
  for (let link = error; link instanceof Error && !seen.has(link); link = link.cause) {
    seen.add(link);
    // A cause is indented by two spaces for each level.
    const { message } = link;
    const indented = message.replaceAll('\n', `\n${'  '.repeat(seen.size - 1)}`);
    text = text.replace(indented, () => printable(message));
  }
  return textOf(text.split('\n'));
}

export function reportFailure(error: unknown, flags: object = {}): void {
  if (error instanceof InputError) {
    // A URL that was typed in the wrong place is repeated without its password.
    printError(messageWithFlag(error, flags).replace(/(rediss?:\/\/)\S*@/g, '$1***@'));
    process.exitCode = BAD_INPUT;
    return;
  }
  // A stack helps only with a mistake of ours, which is what the built-in subclasses of Error are.
  const expected =
    error instanceof Error &&
    ['Error', 'DeviceError', 'MemoryError', 'QueueError', 'DownloadError'].includes(error.name);
  if (expected) printError(messageOf(error));
  else console.error(describeUnexpected(error));
  process.exitCode = FAILED;
}

/** A reader that has seen enough, such as `head`, is no failure; a full disk is one. */
export function endOnBrokenOutput(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') reportFailure(error);
    process.exit();
  });
}
