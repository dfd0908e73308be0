/** Keeps HiGHS's worker threads warm. An idle one never keeps the process alive. */
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { buffersOf, copyInSlices } from '../../core/copy.js';
import { defaultResources, type Resources } from '../../core/resources.js';
import { atDeadline, onAbort } from '../../core/waiting.js';
import type { Answer, Reply, Request, Update } from './protocol.js';

/** While every worker is busy, one more starts each time this long passes without any finishing. */
const PATIENCE_MS = 150;
/** HiGHS may not look at its stop flag for seconds. After this long its worker is terminated. */
const STOP_GRACE_MS = 150;
/** How far HiGHS may run past its own time limit before the caller gets what it has sent so far. */
const OVERRUN_MS = 1000;
/** A worker that has grown past this is not kept, because that is the only way to free its memory. */
const KEPT_MEMORY_BYTES = 256 * 2 ** 20;

interface Waiter {
  /** It may start a worker at once while there are fewer than this many. */
  threads: number;
  take(worker: Worker): void;
  fail(error: Error): void;
}

const idle = new Set<Worker>();
const loading = new Set<Worker>();
/** Those whose callers still want an answer. One that is winding down is in no set. */
const busy = new Set<Worker>();
const waiting = new Set<Waiter>();
let loaded = 0;
let patience: NodeJS.Timeout | undefined;

/** A worker ended before it began on a request, so the request is not to blame. */
class LostWorker extends Error {}

function spawn(): void {
  const worker = new Worker(createRequire(import.meta.url).resolve('#highs-worker'), { execArgv: [] });
  let failure: Error | undefined;
  loading.add(worker);
  worker.on('error', (error) => (failure = error)); // 'exit' follows.
  worker.once('message', () => {
    loading.delete(worker);
    // A line of long solves moves only as fast as workers start, so every other new one goes to its far end.
    const waiter = [...waiting].at(loaded++ % 2 === 0 ? 0 : -1);
    if (waiter) assign(worker, waiter);
    else release(worker, 0);
    dispatch();
  });
  worker.once('exit', (code) => {
    const [first] = waiting;
    // Without this, a worker that cannot load would be started again for ever.
    if (loading.delete(worker)) first?.fail(failure ?? new LostWorker(endedWith(code)));
    idle.delete(worker);
    busy.delete(worker);
    dispatch();
  });
  worker.unref(); // While anybody waits, the patience timer keeps the process alive.
}

function endedWith(code: number): string {
  return `HiGHS's worker ended with exit code ${code}`;
}

function assign(worker: Worker, waiter: Waiter): void {
  idle.delete(worker);
  busy.add(worker);
  waiter.take(worker);
  patience?.refresh();
}

/**
 * Hands workers that come free to those who have waited longest, and starts more.
 * A burst of small solves shares a few, and a long solve blocks nobody.
 */
function dispatch(impatient = false): void {
  let unserved = 0;
  for (const waiter of waiting) {
    const [warm] = idle;
    if (warm) {
      assign(warm, waiter);
    } else if (++unserved > loading.size) {
      try {
        if (busy.size + loading.size < waiter.threads || (impatient && loading.size === 0)) spawn();
      } catch (error) {
        waiter.fail(error as Error); // The system has no thread to give, or Node forbids workers.
      }
    }
  }
  if (waiting.size > 0) {
    patience ??= setInterval(dispatch, PATIENCE_MS, true);
  } else {
    clearInterval(patience);
    patience = undefined;
  }
}

function acquire(signal: AbortSignal, threads: number): Promise<Worker | undefined> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return resolve(undefined);
    const leaving =
      <T>(settle: (value: T) => void) =>
      (value: T): void => {
        waiting.delete(waiter);
        forget();
        settle(value);
      };
    const waiter: Waiter = { threads, take: leaving<Worker>(resolve), fail: leaving(reject) };
    const forget = onAbort(signal, () => {
      leaving(resolve)(undefined);
      dispatch();
    });
    waiting.add(waiter);
    dispatch();
  });
}

function release(worker: Worker, memoryBytes: number): void {
  worker.unref();
  busy.delete(worker);
  const isSpare = waiting.size === 0 && idle.size >= Math.max(2, availableParallelism());
  if (memoryBytes > KEPT_MEMORY_BYTES || isSpare) return void worker.terminate();
  idle.add(worker);
  dispatch();
}

/**
 * Solves on a warm worker, and starts one at once if fewer than `threads` are in use. On abort it resolves at once, to
 * undefined, and winds the worker down behind. The option `time_limit` holds even if HiGHS overlooks it. It rejects if
 * the worker dies, but one that is lost before it begins is replaced, once.
 */
export function callHighs(
  request: Omit<Request, 'stop' | 'hold'>,
  signal: AbortSignal,
  onUpdate: (update: Update) => void,
  resources = defaultResources(),
  threads = resources.threads,
): Promise<Answer | undefined> {
  const call = (): Promise<Answer | undefined> => callOnce(request, signal, onUpdate, resources, threads);
  return call().catch((error: unknown) => {
    if (error instanceof LostWorker) return call();
    throw error;
  });
}

async function callOnce(
  request: Omit<Request, 'stop' | 'hold'>,
  signal: AbortSignal,
  onUpdate: (update: Update) => void,
  resources: Resources,
  threads: number,
): Promise<Answer | undefined> {
  const problem = await copyInSlices(request.problem);
  const worker = await acquire(signal, threads);
  if (!worker) return undefined;
  const hold = new Int32Array(new SharedArrayBuffer(4));
  const vacate = resources.occupy(1, (isOpen) => {
    Atomics.store(hold, 0, isOpen ? 0 : 1);
    Atomics.notify(hold, 0);
  });
  return new Promise<Answer | undefined>((resolve, reject) => {
    const stop = new Int32Array(new SharedArrayBuffer(4));
    const soFar: Answer = { status: 'time-limit', iterations: 0 };
    let deadline: NodeJS.Timeout | undefined;
    let unlimit = (): void => {};
    let started = false;
    const leave = (answer?: Answer): void => {
      if (Atomics.exchange(stop, 0, 1) !== 0) return;
      unlimit();
      worker.unref();
      busy.delete(worker);
      deadline = setTimeout(() => {
        detach();
        void worker.terminate();
      }, STOP_GRACE_MS).unref();
      dispatch();
      resolve(answer);
    };
    const onMessage = (reply: Reply): void => {
      if (reply.type === 'answer') {
        detach();
        release(worker, reply.memoryBytes);
        return resolve(reply.answer);
      }
      if (reply.type === 'loaded' || Atomics.load(stop, 0) !== 0) return;
      if (reply.type === 'started') {
        started = true;
        const allowed = 1000 * Number(request.options.time_limit ?? Infinity) + OVERRUN_MS;
        unlimit = atDeadline(performance.now() + allowed, () => leave(soFar));
      } else if (reply.type === 'solution') {
        soFar.x = reply.x;
      } else {
        soFar.iterations = reply.iterations;
        soFar.bound = reply.bound;
      }
      onUpdate(reply);
    };
    const onError = (error: Error): void => {
      detach();
      const outOfMemory = /Aborted\(|bad_alloc|out of memory/i.test(error.message);
      reject(outOfMemory ? new Error('HiGHS ran out of its 2 GiB of memory', { cause: error }) : error);
    };
    const onExit = (code: number): void => onError(new (started ? Error : LostWorker)(endedWith(code)));
    const detach = (): void => {
      worker.off('message', onMessage).off('error', onError).off('exit', onExit);
      clearTimeout(deadline);
      unlimit();
      forget();
    };

    worker.on('message', onMessage).on('error', onError).on('exit', onExit).ref();
    worker.postMessage({ ...request, problem, stop, hold } satisfies Request, buffersOf(problem));
    const forget = onAbort(signal, () => leave());
  }).finally(vacate);
}
