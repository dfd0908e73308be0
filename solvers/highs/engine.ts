/** HiGHS as an exact engine. Each call runs on a worker of the pool. */
import { buffersOf, copyInSlices } from '../../core/linear/copy.js';
import { inBackground } from '../../core/platform/event-loop.js';
import { sharedBytes } from '../../core/platform/threads.js';
import { atDeadline, onAbort } from '../../core/run/waiting.js';
import type { Engine, EngineCall, EngineResult } from '../exact/engine.js';
import { optionsFor } from './options.js';
import { abandon, acquire, endedWith, LostWorker, release, warmUp } from './pool.js';
import { FLAG_COUNT, PAUSE, PAUSED, STOP, VERSION } from './protocol.js';
import type { Reply, Request, SharedMemory } from './protocol.js';
import { POOL, WORKER } from './tuning.js';

export const highsEngine: Engine = {
  name: 'highs',
  features: ['integers'],
  mayHangInPresolve: true,
  warmUp,
  solve(call) {
    const flags = new Int32Array(sharedBytes(4 * FLAG_COUNT));
    const incumbent = call.onIncumbent && new Float64Array(sharedBytes(call.problem.lower.byteLength));
    const cancel = call.onIncumbent?.((x) => {
      Atomics.add(flags, VERSION, 1);
      incumbent!.set(x);
      Atomics.add(flags, VERSION, 1);
    });
    const send = (sent: EngineCall, shared: SharedMemory): Promise<EngineResult | undefined> =>
      solveOnWorker(sent, shared).catch((error: unknown) => {
        // HiGHS's crossover can abort on what earlier solves have left in memory, and then works on a fresh worker.
        if (!(error instanceof LostWorker) && !sent.iterate) throw error;
        return solveOnWorker(sent, shared);
      });
    return send(call, { flags, incumbent })
      .catch((error: Error) => {
        // Now and then the WebAssembly traps on a bad memory access. A fresh worker then gets the bare problem.
        if (error.name !== 'RuntimeError' && !call.iterate) throw error;
        return send({ ...call, start: undefined, iterate: undefined }, { flags });
      })
      .finally(cancel);
  },
};

/** On abort it resolves at once, and the worker stops afterwards. The time limit holds even if HiGHS overlooks it. */
async function solveOnWorker(call: EngineCall, shared: SharedMemory): Promise<EngineResult | undefined> {
  const { signal, resources, settings, start, basis, iterate } = call;
  const problem = await copyInSlices(call.problem);
  const { flags } = shared;
  const nonzeros = problem.matrix.values.length;
  const worker = await acquire(signal, {
    threads: resources.threads,
    group: resources.setUps,
    nonzeros,
    isShort: !problem.integer && nonzeros < POOL.shortLpNonzeros,
    isPaused: () => Atomics.load(flags, PAUSED) !== 0,
  });
  if (!worker) return undefined;
  const pause = (mayRun: boolean): void => {
    Atomics.store(flags, PAUSE, mayRun ? 0 : 1);
    Atomics.notify(flags, PAUSE);
  };
  // A worker that has only a copy of the flags could never be resumed.
  const vacate = resources.occupy(1, flags.buffer instanceof ArrayBuffer ? undefined : pause);
  return new Promise<EngineResult | undefined>((resolve, reject) => {
    const soFar: EngineResult = { status: 'time-limit', iterations: 0 };
    let grace: NodeJS.Timeout | undefined;
    let cancelLimit: (() => void) | undefined;
    let started = false;
    const stop = (result?: EngineResult): void => {
      if (Atomics.exchange(flags, STOP, 1) !== 0) return;
      cancelLimit?.();
      grace = inBackground(
        setTimeout(() => {
          detach();
          void worker.terminate();
        }, WORKER.stopGraceMs),
      );
      abandon(worker);
      resolve(result);
    };
    const onMessage = (reply: Reply): void => {
      if (reply.type === 'result') {
        detach();
        release(worker, reply.memoryBytes);
        return resolve(reply.result);
      }
      if (reply.type === 'loaded' || Atomics.load(flags, STOP) !== 0) return;
      if (reply.type === 'log') return call.log?.(reply.line);
      if (reply.type === 'started') {
        started = true;
        const allowed = 1000 * (settings.timeLimitSeconds ?? Infinity) + WORKER.overrunMs;
        cancelLimit = atDeadline(performance.now() + allowed, () => stop(soFar));
      } else if (reply.type === 'solution') {
        soFar.x = reply.x;
      } else {
        soFar.iterations = reply.iterations;
        soFar.bound = reply.bound;
      }
      call.onEvent?.(reply);
    };
    const onError = (error: Error): void => {
      detach();
      reject(error);
    };
    const onExit = (code: number): void => onError(new (started ? Error : LostWorker)(endedWith(code)));
    const detach = (): void => {
      worker.off('message', onMessage).off('error', onError).off('exit', onExit);
      clearTimeout(grace);
      cancelLimit?.();
      cancelAbort();
    };

    worker.on('message', onMessage).on('error', onError).on('exit', onExit).ref();
    const request: Request = { problem, options: optionsFor(call), start, basis, iterate, ...shared };
    worker.postMessage(request, buffersOf(problem));
    const cancelAbort = onAbort(signal, () => stop());
  }).finally(vacate);
}
