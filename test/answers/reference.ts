/** HiGHS called directly, as a second opinion on the exact method. It can be wrong, trap or hang, so it has a worker. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Status } from '../../index.js';
import { relativeError } from '../support/results.js';
import { statusOf } from './judge.js';
import type { Specimen } from './variants.js';

const PATIENCE_MS = 5000;

export class Reference {
  #worker?: Worker;

  async opinionOf(specimen: Specimen): Promise<'agrees' | 'differs' | 'no verdict'> {
    const worker = (this.#worker ??= new Worker(new URL('reference-worker.js', import.meta.url)));
    worker.postMessage(specimen.problem);
    const [{ status, objective }] = (await once(worker, 'message', {
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch(() => this.close().then(() => [{}]))) as [{ status?: Status; objective: number }];
    const truth = statusOf(specimen);
    if (!status) return 'no verdict';
    if (status === 'infeasible-or-unbounded') return truth === 'optimal' ? 'differs' : 'agrees';
    const isNear = truth !== 'optimal' || relativeError(objective, specimen.optimum) <= 1e-4;
    return status === truth && isNear ? 'agrees' : 'differs';
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }
}
