/**
 * Keeps HiGHS's worker threads warm. An idle one never keeps the process alive. Workers start from a script in memory, in
 * Node and in browsers, which Piscina, Tinypool and workerpool cannot do in both; and a paused one counts as a free core.
 */
import { loadProgram, startProgram, type Program } from '../../core/platform/programs.js';
import { defaultThreads, type Thread } from '../../core/platform/threads.js';
import { onAbort, unlessAborted } from '../../core/run/waiting.js';
import { POOL } from './tuning.js';

interface Call {
  /** It may start a worker at once while there are fewer than this many. */
  threads: number;
  /** Calls that take turns with each other have the same one. */
  group: object;
  nonzeros: number;
  /** It is expected to end soon, so it goes before the others. */
  isShort: boolean;
  /** Whether its worker is paused, and so uses no core. */
  isPaused(): boolean;
}

interface Waiter extends Call {
  since: number;
  settle(outcome: Thread | Error | undefined): void;
}

const idle = new Set<Thread>();
const loading = new Set<Thread>();
/** Those whose callers still want an answer. One that is stopping is in no set. */
const busy = new Map<Thread, Call & { since: number }>();
const waiting = new Set<Waiter>();
let loaded = 0;
let program: Program;
let growthTimer: NodeJS.Timeout | undefined;

/** A worker ended before it began on a request, so the request is not to blame. */
export class LostWorker extends Error {}

async function load(): Promise<void> {
  program = await loadProgram('highs');
}

function spawn(): void {
  const worker = startProgram(program);
  let failure: Error | undefined;
  loading.add(worker);
  worker.on('error', (error) => (failure = error)); // 'exit' follows.
  worker.once('message', () => {
    loading.delete(worker);
    // A queue of long solves moves only as fast as workers start, so new ones go in turn to its smallest and its ends.
    const queue = [...waiting];
    const [smallest] = queue.toSorted((a, b) => a.nonzeros - b.nonzeros);
    const waiter = queue.find(({ isShort }) => isShort) ?? [smallest, queue.at(-1), queue[0]][loaded++ % 3];
    if (waiter) assign(worker, waiter);
    else release(worker, 0);
    dispatch();
  });
  worker.once('exit', (code) => {
    const [first] = waiting;
    // Without this, a worker that cannot load would be started again for ever.
    if (loading.delete(worker)) first?.settle(failure ?? new LostWorker(endedWith(code)));
    idle.delete(worker);
    busy.delete(worker);
    dispatch();
  });
  worker.unref(); // While anybody waits, the growth timer keeps the process alive.
}

export function endedWith(code: number): string {
  return `HiGHS's worker ended with exit code ${code}`;
}

function assign(worker: Thread, waiter: Waiter): void {
  idle.delete(worker);
  busy.set(worker, { ...waiter, since: performance.now() });
  waiter.settle(worker);
  clearInterval(growthTimer);
  growthTimer = undefined;
}

const isRecent = ({ since }: { since: number }): boolean => performance.now() - since < POOL.longMs;

/**
 * Hands workers that come free to short calls, then to those who have waited longest, and starts more. A burst of small
 * solves shares a few. Beside long calls, the last idle worker is kept for those that are short or new, and others get a
 * worker only while a core is free for it, since HiGHS cannot be paused at first.
 */
function dispatch(mayGrow = false): void {
  const calls = [...busy.values()];
  const hasLongCall = !calls.every(isRecent);
  const hasCoreFor = ({ group, threads }: Waiter): boolean =>
    calls.filter((call) => call.group === group && !call.isPaused()).length <= threads;
  let unserved = 0;
  for (const waiter of [...waiting].sort((a, b) => Number(b.isShort) - Number(a.isShort))) {
    const isUrgent = waiter.isShort || isRecent(waiter);
    const [warm] = idle;
    if (warm && (isUrgent || !hasLongCall || idle.size > 1)) {
      assign(warm, waiter);
    } else if (++unserved > loading.size) {
      const isDue = mayGrow && loading.size === 0 && (isUrgent || hasCoreFor(waiter));
      try {
        if (busy.size + loading.size < waiter.threads || isDue) spawn();
      } catch (error) {
        waiter.settle(error as Error); // The system has no thread to give, or Node forbids workers.
      }
    }
  }
  if (waiting.size > 0) {
    growthTimer ??= setInterval(dispatch, POOL.growthMs, true);
  } else {
    clearInterval(growthTimer);
    growthTimer = undefined;
  }
}

export async function acquire(signal: AbortSignal, call: Call): Promise<Thread | undefined> {
  if (!program) await unlessAborted(load(), signal);
  return new Promise((resolve, reject) => {
    if (signal.aborted) return resolve(undefined);
    const settle: Waiter['settle'] = (outcome) => {
      waiting.delete(waiter);
      cancelAbort();
      if (outcome instanceof Error) reject(outcome);
      else resolve(outcome);
    };
    const waiter: Waiter = { ...call, since: performance.now(), settle };
    const cancelAbort = onAbort(signal, () => {
      settle(undefined);
      dispatch();
    });
    waiting.add(waiter);
    dispatch();
  });
}

/** Starts a worker if there is none. One that cannot start fails the call that needs it, and not this. */
export function warmUp(): void {
  load()
    .then(() => idle.size + loading.size + busy.size === 0 && spawn())
    .catch(() => {});
}

export function release(worker: Thread, memoryBytes: number): void {
  worker.unref();
  busy.delete(worker);
  const isSpare = waiting.size === 0 && idle.size >= Math.max(2, defaultThreads());
  if (memoryBytes > POOL.keptBytes || isSpare) return void worker.terminate();
  idle.add(worker);
  dispatch();
}

/** For a worker whose caller no longer wants its answer. It is released when it has stopped. */
export function abandon(worker: Thread): void {
  worker.unref();
  busy.delete(worker);
  dispatch();
}
