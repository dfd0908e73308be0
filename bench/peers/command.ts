/** Runs an outside program from a template, without a shell. */
import { spawn } from 'node:child_process';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdtemp, realpath, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { messageOf } from '../../core/input/errors.js';
import { trackTemporary } from '../../core/platform/files/temporary.js';
import { wordsOf } from './template.js';
import { isGzipped } from '../../formats/files/names.js';
import { childScript, runInChild } from '../runner/isolate.js';
import type { SolutionRequest } from './solution-child.js';
import {
  killAfterSeconds,
  secondsSince,
  OVERHEAD_SECONDS,
  type TimedReply,
  type RunReply,
  type RunRequest,
} from '../runner/request.js';
import { Supervisor, type Limits } from '../runner/supervise.js';

const KEPT_CHARACTERS = 300;

/** Unpacked, and under a plain name, since a program may split its own arguments at blanks. */
async function plainFile(file: string, folder: string): Promise<string> {
  const extension = extname(file.replace(/\.gz$/i, '')).toLowerCase();
  // HiGHS and SCIP read QPS, but only under the name of MPS.
  const plain = join(folder, `problem${extension === '.qps' ? '.mps' : extension}`);
  if (isGzipped(file)) await pipeline(createReadStream(file), createGunzip(), createWriteStream(plain));
  else await symlink(await realpath(file), plain);
  return plain;
}

async function runIn(
  folder: string,
  request: RunRequest,
  limits: Omit<Limits, 'seconds'>,
): Promise<TimedReply> {
  const { command = '', timeLimitSeconds, threads } = request.contender;
  const solution = join(folder, 'solution.sol');
  const file = await plainFile(request.file, folder);
  const placeholders = { file, solution, seconds: timeLimitSeconds, threads, seed: request.seed };
  const [program, ...words] = wordsOf(command, placeholders);

  const began = performance.now();
  const child = spawn(program, words, { stdio: ['ignore', 'pipe', 'pipe'], detached: true });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream
      .setEncoding('utf8')
      .on('data', (text: string) => (output = (output + text).slice(-KEPT_CHARACTERS)));
  }
  const supervisor = new Supervisor(child, { ...limits, seconds: killAfterSeconds(timeLimitSeconds) });
  const { failure, exited, peakBytes } = await supervisor.ending;
  const seconds = secondsSince(began);
  const lastLine = output.trim().split('\n').at(-1);
  // Some programs end with another status than 0 when they reach their time limit.
  if (failure && !(exited && existsSync(solution))) {
    return { seconds, reply: { error: [failure, lastLine].filter(Boolean).join(': ') } };
  }
  const checking: SolutionRequest = { ...request, solution, seconds };
  const reply = await runInChild<RunReply>(childScript('solution'), checking, {
    ...limits,
    seconds: OVERHEAD_SECONDS,
  });
  if ('error' in reply) return { seconds, reply };
  const gaveUp = reply.value.status === 'no-solution' && seconds < timeLimitSeconds / 2;
  const warnings = gaveUp
    ? [`it ended early without an answer; its last output: ${lastLine || 'none'}`]
    : undefined;
  return { seconds, reply: { value: { ...reply.value, peakBytes, warnings } } };
}

export async function runCommand(request: RunRequest, limits: Omit<Limits, 'seconds'>): Promise<TimedReply> {
  const folder = await mkdtemp(join(tmpdir(), 'incumbent-peer-'));
  const untrack = trackTemporary(folder);
  try {
    return await runIn(folder, request, limits);
  } catch (error) {
    return { seconds: 0, reply: { error: messageOf(error) } };
  } finally {
    await rm(folder, { recursive: true, force: true });
    untrack();
  }
}
