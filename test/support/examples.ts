import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export async function linesOf(example: string) {
  const file = fileURLToPath(new URL(`../../examples/${example}.js`, import.meta.url));
  return (await promisify(execFile)(process.execPath, [file])).stdout.trim().split('\n');
}
