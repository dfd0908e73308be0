/** One run: an instance, a configuration and a seed, in a process of its own. */
import { runCommand } from './command.js';
import { ask, type Reply } from './isolate.js';
import type { BenchRun } from './results.js';
import { secondsSince, SLACK_SECONDS, type RunReply, type RunRequest } from './run-parts.js';
import type { Limits } from './supervise.js';

/** `seconds` is the life of the process that solved. */
export interface Ran {
  seconds: number;
  reply: Reply<RunReply>;
}

async function runChild(request: RunRequest, limits: Omit<Limits, 'seconds'>): Promise<Ran> {
  const module = new URL(request.contender.peer ? 'highs-child.js' : 'measure-child.js', import.meta.url);
  const began = performance.now();
  const reply = await ask<RunReply>(module, request, { ...limits, seconds: SLACK_SECONDS });
  return { seconds: secondsSince(began), reply };
}

/** Whatever goes wrong is a failed run. */
export async function runOne(
  request: RunRequest,
  limits: Omit<Limits, 'seconds'>,
): Promise<BenchRun & { svg?: string }> {
  const { instance, contender, seed } = request;
  const key = { name: instance.name, configuration: contender.name, seed };
  const { seconds, reply } = await (contender.command === undefined ? runChild : runCommand)(request, limits);
  if ('error' in reply) return { ...key, status: 'failed', error: reply.error, processSeconds: seconds };
  const { afterSeconds, ...measurement } = reply.value;
  return { ...key, ...measurement, processSeconds: seconds - afterSeconds };
}
