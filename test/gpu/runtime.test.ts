import { existsSync } from 'node:fs';
import { describe, test } from 'vitest';
import { failureOf, programPath, testEachCase } from '../native/program.js';

const program = programPath('runtime-card');

async function reasonToSkip(): Promise<string | undefined> {
  if (!existsSync(program))
    return 'runtime-card was not built: run `npm run build:tests` with nvcc on the PATH';
  const failure = await failureOf(program, 'devices: a usable card is present');
  // Only the survey's own verdict is a reason to skip: any other failure must show.
  return failure?.match(/(?:unavailable|unusable) is (.+), expected/)?.[1];
}

const reason = await reasonToSkip();

describe('the native runtime on a card', () => {
  if (reason) test(`needs a card (${reason})`, ({ skip }) => skip(reason));
  else testEachCase(program);
});
