/** Where trials run: on the CPU from the first, and on a GPU once it is ready and for as long as it works. */
import { resolveDevice } from '../../core/platform/devices.js';
import { InputError, Stopped } from '../../core/input/errors.js';
import type { DeviceName } from '../../core/run/result.js';
import type { CompiledContext } from '../../core/routing/solver.js';
import { onAbort, unlessAborted } from '../../core/run/waiting.js';
import { fallBackToCpu } from '../on-device.js';
import { openSession, type Analysis, type RoutingSession } from './session.js';
import type { Tables } from './tables.js';

export interface Backend {
  session: RoutingSession;
  device: DeviceName;
  /** How many trials it runs at once. */
  concurrency: number;
}

const GPU_OBSTACLE =
  "the GPU does not handle 'before' and 'together' between stops that may be on different vehicles";

export class Backends {
  readonly cpu: Backend;
  #gpu?: Backend;
  #closed = false;
  #failure?: Error;
  readonly #sessions: RoutingSession[];
  readonly #forget: () => void;

  constructor(
    private readonly context: CompiledContext,
    tables: Tables,
    private readonly graphs: boolean,
    private readonly hasLinks: boolean,
  ) {
    this.cpu = { session: openSession(tables), device: 'cpu', concurrency: context.options.threads };
    this.#sessions = [this.cpu.session];
    this.#forget = onAbort(context.signal, () => this.#sessions.forEach((session) => session.interrupt()));
  }

  get hasGpu(): boolean {
    return this.#gpu !== undefined;
  }

  /** Whether the caller asked for a GPU by name. */
  get mustUseGpu(): boolean {
    return this.context.options.device.startsWith('cuda');
  }

  async analyze(): Promise<Analysis> {
    const { session, concurrency: threads } = this.cpu;
    const { handle } = this.context.resources;
    const [analysis] = await Promise.all([
      session.analyze(handle, threads),
      session.prepare(handle, { onGpu: false, threads, graphs: false }),
    ]);
    if (this.mustUseGpu && this.hasLinks)
      throw new InputError(`${GPU_OBSTACLE}; use device 'auto' or 'cpu'`, { path: 'device' });
    return analysis;
  }

  /** Never rejects: a failure is thrown by the next `run`. */
  async startGpu(): Promise<void> {
    const { context } = this;
    let device: DeviceName | undefined;
    try {
      device = await unlessAborted(resolveDevice(context.options.device, context.warn), context.signal);
      if (!device || this.#closed) return;
      if (device === 'cpu') return this.noteCpu('no GPU can be used');
      if (this.hasLinks) return this.noteCpu(GPU_OBSTACLE);
      const session = openSession(this.cpu.session);
      this.#sessions.push(session);
      const { handle } = context.resources.with({ device });
      const preparing = session.prepare(handle, { onGpu: true, threads: 1, graphs: this.graphs });
      const concurrency = await unlessAborted(preparing, context.signal);
      if (!concurrency) return;
      this.#gpu = { session, device, concurrency };
      const why = this.mustUseGpu ? 'it was asked for' : 'the problem and the time limit are large enough';
      context.log?.line(`searches on ${device} with up to ${concurrency} trials at once, since ${why}`);
    } catch (error) {
      if (error instanceof Stopped || this.#closed) return;
      if (!fallBackToCpu(context, device ?? 'cpu', error)) this.#failure = error as Error;
    }
  }

  /** Runs work on the best back end, and again on the CPU if the GPU fails and the options allow. */
  async run<T>(work: (backend: Backend) => Promise<T>): Promise<T> {
    if (this.#failure) throw this.#failure;
    const backend = this.#gpu ?? this.cpu;
    try {
      return await work(backend);
    } catch (error) {
      if (!fallBackToCpu(this.context, backend.device, error)) throw error;
      this.#gpu = undefined;
      return work(this.cpu);
    }
  }

  close(): void {
    this.#closed = true;
    this.#forget();
    for (const session of this.#sessions) session.close();
  }

  noteCpu(why: string): void {
    this.context.log?.line(`searches on ${this.cpu.concurrency} CPU thread(s), since ${why}`);
  }
}
