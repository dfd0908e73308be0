/** Other solvers, run on the same instances and machine as ours. */
import { InputError } from '../core/errors.js';
import type { Status } from '../core/result.js';
import { suggest } from '../core/schema.js';
import { ask, type Limits } from './isolate.js';

const MODULES = { highs: 'highs-child.js' };
/** Under a very short limit, compiling and handing back the answer take longer than the solve. */
const SHORTEST_KILL_SECONDS = 1;

export type Peer = keyof typeof MODULES;

export interface PeerRequest {
  file: string;
  timeLimitSeconds: number;
}

/** As the peer reports it. */
export interface PeerRun {
  status: Status | 'failed';
  objective?: number;
  solveSeconds?: number;
  error?: string;
}

export function choosePeers(names: string[]): Peer[] {
  const known = Object.keys(MODULES);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return [...new Set(names)] as Peer[];
  throw new InputError(`unknown peer '${unknown}'; ${suggest(unknown, known)}`, { path: 'peer' });
}

/** `limits` cover starting and reading. The solve itself is killed at twice the time limit. */
export async function runPeers(
  peers: Peer[],
  file: string,
  timeLimitSeconds: number,
  limits: Limits,
): Promise<Record<string, PeerRun>> {
  const request: PeerRequest = { file, timeLimitSeconds };
  const killAfterStartSeconds = Math.max(SHORTEST_KILL_SECONDS, 2 * timeLimitSeconds);
  const runs: Record<string, PeerRun> = {};
  for (const peer of peers) {
    const module = new URL(MODULES[peer], import.meta.url);
    const reply = await ask<PeerRun>(module, request, { ...limits, killAfterStartSeconds });
    runs[peer] = 'value' in reply ? reply.value : { status: 'failed', error: reply.error };
  }
  return runs;
}
