/** Keeps HiGHS's worker threads warm. An idle one never keeps the process alive. */
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { buffersOf, copyInSlices } from '../../core/copy.js';
import { onAbort } from '../../core/waiting.js';
import type { Answer, Reply, Request, Update } from './protocol.js';

/** While every worker is busy, one more starts each time this long passes without any finishing. */
const PATIENCE_MS = 150;
/** HiGHS may not look at its stop flag for seconds. After this long its worker is terminated. */
const STOP_GRACE_MS = 150;
/** A worker that has grown past this is not kept, because that is the only way to free its memory. */
const KEPT_MEMORY_BYTES = 256 * 2 ** 20;

const idle = new Set<Worker>();
const waiting = new Set<(worker: Worker) => void>();
let alive = 0;
let patience: NodeJS.Timeout | undefined;

function spawn(): Worker {
  const worker = new Worker(createRequire(import.meta.url).resolve('#highs-worker'), { execArgv: [] });
  alive++;
  worker.on('error', () => {}); // A request in flight has its own listener, and 'exit' follows.
  worker.once('exit', () => {
    alive--;
    idle.delete(worker);
    dispatch();
  });
  return worker;
}

/** Hands workers to those who wait. A burst of small solves shares a few, and a long solve blocks nobody. */
function dispatch(impatient = false): void {
  for (const take of waiting) {
    const [warm] = idle;
    if (!warm && !impatient && alive >= availableParallelism()) break;
    impatient = false;
    idle.delete(warm);
    waiting.delete(take);
    take(warm ?? spawn());
    patience?.refresh();
  }
  if (waiting.size > 0) {
    patience ??= setTimeout(dispatch, PATIENCE_MS, true);
  } else {
    clearTimeout(patience);
    patience = undefined;
  }
}

function acquire(signal: AbortSignal): Promise<Worker | undefined> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve(undefined);
    const take = (worker?: Worker): void => {
      forget();
      resolve(worker);
    };
    const forget = onAbort(signal, () => {
      waiting.delete(take);
      take();
      dispatch();
    });
    waiting.add(take);
    dispatch();
  });
}

function release(worker: Worker, memoryBytes: number): void {
  worker.unref();
  if (memoryBytes > KEPT_MEMORY_BYTES || idle.size >= availableParallelism()) return void worker.terminate();
  idle.add(worker);
  dispatch();
}

/** Solves on a warm worker. On abort it resolves at once, to undefined, and winds the worker down behind. */
export async function callHighs(
  request: Omit<Request, 'stop'>,
  signal: AbortSignal,
  onUpdate: (update: Update) => void,
): Promise<Answer | undefined> {
  const problem = await copyInSlices(request.problem);
  const worker = await acquire(signal);
  if (!worker) return undefined;
  return new Promise((resolve, reject) => {
    const stop = new Int32Array(new SharedArrayBuffer(4));
    let deadline: NodeJS.Timeout | undefined;
    let started = false;
    const terminateSoon = (): void => {
      deadline = setTimeout(() => {
        detach();
        void worker.terminate();
      }, STOP_GRACE_MS).unref();
    };
    const onMessage = (reply: Reply): void => {
      if (reply.type === 'answer') {
        detach();
        release(worker, reply.memoryBytes);
        return resolve(reply.answer);
      }
      if (!signal.aborted) onUpdate(reply);
      else if (!started) terminateSoon();
      started = true;
    };
    const onError = (error: Error): void => {
      detach();
      const outOfMemory = /Aborted\(|bad_alloc|out of memory/i.test(error.message);
      reject(outOfMemory ? new Error('HiGHS ran out of its 2 GiB of memory', { cause: error }) : error);
    };
    const onExit = (code: number): void => onError(new Error(`HiGHS's worker ended with exit code ${code}`));
    const detach = (): void => {
      worker.off('message', onMessage).off('error', onError).off('exit', onExit);
      clearTimeout(deadline);
      forget();
    };

    worker.on('message', onMessage).on('error', onError).on('exit', onExit).ref();
    worker.postMessage({ ...request, problem, stop } satisfies Request, buffersOf(problem));
    const forget = onAbort(signal, () => {
      Atomics.store(stop, 0, 1);
      worker.unref();
      // A worker that is still loading is left to finish, so that the next solve finds it warm.
      if (started) terminateSoon();
      resolve(undefined);
    });
  });
}
