/** One worker's attempt at one replica of a job. */
import type { DeviceChoice } from '../core/platform/devices.js';
import { DeviceError, InputError, messageOf, QueueError } from '../core/input/errors.js';
import type { SolveOptions } from '../core/run/options.js';
import type { AnyDriver } from '../core/kinds/runs.js';
import type { GivenProblem, Solution, AnyResult } from '../core/kinds/types.js';
import type { Resources } from '../core/run/resources.js';
import type { WorkerInfo } from '../core/run/result.js';
import type { Solver } from '../core/run/solver.js';
import { onAbort } from '../core/run/waiting.js';
import { startDriver } from '../solvers/solve.js';
import { kindOf } from '../core/kinds/index.js';
import { outranks } from '../core/run/rank.js';
import { improvedBy, failureOf, type Best, type JobOutcome } from './outcome.js';
import { decode } from './codec.js';
import type { Devices } from './devices.js';
import type { Link } from './link.js';
import { coalesced, type CoalescedTask } from './coalesced-task.js';
import type { Holder, JobRecord } from './record.js';
import { readSpec, solverFor, type Spec } from './spec.js';

/** How often the time spent is stored. At most this much goes uncounted when a worker dies. */
const HEARTBEAT_MS = 500;

/** A job may itself be what crashes GPUs. It fails once it has cost this many, or its `attempts` if that is more. */
const MOST_LOST_GPUS = 3;

export interface WorkerContext {
  link: Link;
  info: WorkerInfo;
  devices: Devices;
  resources: Resources;
  solvers: readonly Solver[];
  /** Aborts when the worker is to hand its jobs back. */
  closing: AbortSignal;
  warn: (message: string) => void;
}

/** `left`: the job is over, or another worker has taken the replica. */
export type AttemptEnd = 'finished' | 'failed' | 'handed back' | 'left';

export class Attempt {
  readonly #stopping = new AbortController();
  readonly #storing = this.#coalesced(() => this.#store());
  readonly #reading = this.#coalesced(() => this.#read());
  /** When solving began. The job is not charged for the wait until then, which an outage of Redis can make long. */
  #began?: number;
  #earlierSeconds = 0;
  #driver?: AnyDriver;
  /** The best that this worker has verified, the last that it sent, and the stored one as of `#version`. */
  #best?: Best;
  #sent?: Best;
  #stored?: Best;
  #version = 0;
  #isLost = false;
  #isStopped = false;

  constructor(
    private readonly context: WorkerContext,
    private readonly record: JobRecord,
    private readonly holder: Holder,
  ) {}

  async run(): Promise<AttemptEnd> {
    const { record, holder, context } = this;
    const earlier = await record.claim(holder);
    if (!earlier) return 'left';
    this.#earlierSeconds = earlier.seconds;
    // A message in JSON is progress, which is for clients.
    const onMessage = (message: string): void => void (message[0] !== '{' && this.#reading());
    const unsubscribe = await context.link.subscribe(record.channel, onMessage);
    const heartbeat = this.#coalesced(async () =>
      (await record.heartbeat(holder, this.#seconds)) ? this.#reading() : this.#lose(),
    );
    const timer = setInterval(() => void heartbeat(), HEARTBEAT_MS);
    try {
      const conclude = await this.#work(earlier.deaths).catch(
        (error: unknown) => (): JobOutcome => failureOf(error),
      );
      await this.#storing();
      if (this.#isLost) return 'left';
      if (!conclude) return 'handed back';
      let outcome = conclude(this.#stored);
      const merge = (best = this.#stored): JobOutcome => (outcome = conclude(best));
      await record
        .finish(holder, merge, this.#version)
        .catch((error: unknown) => record.finish(holder, () => (outcome = failureOf(error))));
      if ('failure' in outcome) context.warn(`job '${record.id}' failed: ${outcome.failure.message}`);
      return 'failure' in outcome ? 'failed' : 'finished';
    } finally {
      clearInterval(timer);
      unsubscribe();
    }
  }

  get #seconds(): number {
    return this.#earlierSeconds + (this.#began === undefined ? 0 : (performance.now() - this.#began) / 1000);
  }

  /** Resolves to a function that makes the outcome from the stored best, or to nothing if the job was handed back. */
  async #work(deaths: number): Promise<((stored?: Best) => JobOutcome) | undefined> {
    const { record, context } = this;
    const state = await record.state();
    const spec = readSpec(state.spec ?? '');
    if (deaths >= spec.attempts)
      throw new QueueError(`${deaths} worker(s) died while running it, so it is given up`);
    if (state.isStopped) this.#stop();
    const [problem, initial, hint, stored] = await Promise.all([
      record.problem() as Promise<GivenProblem>,
      record.read<AnyResult>('blank'),
      record.read<{ start?: Solution }>('start'),
      record.read<Best>('best'),
    ]);
    // An LP goes on from its last iterate, and is offered its best all the same.
    const resumed = kindOf(problem).isContinuous(problem) ? (hint?.start ?? stored) : (stored ?? hint?.start);
    // Changes count from the job's own start, which may have been dropped. The best is offered here too.
    const start = spec.changeCost === undefined ? resumed : (hint?.start ?? { routes: [] });
    const own = await this.#solveOnDevice(problem, spec, start);
    if (!own || (own.stopReason === 'aborted' && !this.#isStopped)) {
      await this.#storing();
      const iterate = own && 'lastIterate' in own ? own.lastIterate : undefined;
      await record.release(this.holder, this.#seconds, iterate);
      return undefined;
    }

    const stats = { ...own.stats, solveSeconds: own.stats.solveSeconds + this.#earlierSeconds };
    const warnings = [...new Set([...(initial?.warnings ?? []), ...own.warnings])];
    const result = { ...own, stats, warnings, worker: context.info };
    return (best) => {
      if (best && outranks(best.rank, this.#best?.rank))
        return { result: improvedBy(result, best, spec.gap) };
      const cameFromStore =
        best && ['start', 'offer'].includes(result.solver) && !outranks(this.#best!.rank, best.rank);
      return { result: cameFromStore ? { ...result, solver: best.solver } : result };
    };
  }

  /** Resolves to nothing if the job needs a GPU, and this worker has lost its own. */
  async #solveOnDevice(problem: GivenProblem, spec: Spec, start?: Solution): Promise<AnyResult | undefined> {
    const slot = this.context.devices.acquire(spec.device);
    try {
      return await this.#solve(problem, spec, slot.device, start);
    } catch (error) {
      if (spec.device === 'cuda' && (await this.#shouldHandBack(spec, error))) return undefined;
      // The worker named this GPU, not the job, which therefore gets the fall-back of `auto`.
      const isGpuFault =
        error instanceof DeviceError || (error instanceof InputError && error.path === 'device');
      if (!isGpuFault || spec.device !== 'auto') throw error;
      if (spec.changeCost !== undefined) {
        // The start has to stay, so the best is read back and offered, as another replica's would be.
        await this.#storing();
        [this.#best, this.#version] = [undefined, 0];
      }
      const result = await this.#solve(problem, spec, 'cpu', this.#best ?? start);
      return {
        ...result,
        warnings: [...result.warnings, `the solve went on with the CPU: ${messageOf(error)}`],
      };
    } finally {
      slot.release();
    }
  }

  async #shouldHandBack({ attempts }: Spec, error: unknown): Promise<boolean> {
    const { context, record } = this;
    if (await context.devices.hasGpu()) return false;
    if ((await record.loseGpu(this.holder)) >= Math.max(MOST_LOST_GPUS, attempts)) return false;
    context.warn(`the GPU is lost, so job '${record.id}' is handed back: ${messageOf(error)}`);
    return true;
  }

  #solve(problem: GivenProblem, spec: Spec, device: DeviceChoice, start?: Solution): Promise<AnyResult> {
    const { context, record } = this;
    const { tolerance, gap, vertex, threads, iterationLimit, timeLimitSeconds = Infinity } = spec;
    const options: SolveOptions = {
      ...{ tolerance, gap, vertex, threads, iterationLimit, device, start, borrow: true },
      absoluteGap: spec.absoluteGap,
      alternatives: spec.alternatives,
      changeCost: spec.changeCost,
      resources: context.resources,
      timeLimitSeconds: Math.max(0, timeLimitSeconds - this.#seconds),
      seed: spec.seed + this.holder.replica,
      solvers: spec.solvers?.map((solver) => solverFor(solver, context.solvers)),
      signal: this.#stopping.signal,
    };
    this.#began ??= performance.now();
    this.#driver = startDriver(problem, options, {
      incumbent: (incumbent) => {
        const verified = incumbent as Best;
        const best = { ...verified, seconds: this.#seconds, rank: kindOf(problem).rank(problem, verified) };
        if (outranks(best.rank, this.#best?.rank)) this.#best = best;
        void this.#storing();
      },
      progress: (progress) => {
        const message = JSON.stringify({ ...progress, seconds: this.#seconds });
        // Progress is not worth keeping for a Redis that is away.
        if (context.link.redis.status === 'ready')
          context.link.redis.publish(record.channel, message).catch(() => {});
      },
    });
    const unlisten = onAbort(context.closing, () => this.#stopping.abort());
    void this.#reading();
    return this.#driver.result.finally(unlisten);
  }

  #stop(): void {
    this.#isStopped = true;
    this.#stopping.abort();
  }

  #lose(): void {
    this.#isLost = true;
    this.#stop();
  }

  async #store(): Promise<void> {
    const best = this.#best;
    if (!best || best === this.#sent) return;
    const version = outranks(best.rank, this.#stored?.rank) ? await this.record.improve(best) : undefined;
    this.#sent = best;
    if (version) [this.#stored, this.#version] = [best, version];
  }

  /** Reads stops, offers, and what other replicas have found. */
  async #read(): Promise<void> {
    const { record } = this;
    const known = this.#stored;
    const [{ spec, version, rank, isStopped, hasEnded }, offers] = await Promise.all([
      record.state(),
      record.offers(),
    ]);
    if (spec === null || hasEnded) return this.#lose();
    if (isStopped) this.#stop();
    const driver = this.#driver;
    if (!driver) return;
    await this.#storing();
    if (known && outranks(known.rank, rank)) {
      // A restart or a failover has cost Redis its last writes, and has set the version back.
      await record.improve(known);
      this.#version = 0;
    } else if (version > this.#version) {
      const stored = await record.read<Best>('best');
      if (version > this.#version) [this.#stored, this.#version] = [stored, version];
      if (stored && outranks(stored.rank, this.#best?.rank)) await driver.offer(stored);
    }
    for (const [name, binary] of Object.entries(offers)) {
      const reply = await decode<Solution>(binary, 'the offer').then(
        (solution) => driver.offer(solution),
        (error: unknown) => ({ kept: false, reason: messageOf(error) }),
      );
      // An offer that arrives as the job is handed back is left for the next worker.
      if (!reply.kept && this.#stopping.signal.aborted) return;
      await this.#storing();
      await record.reply(name, reply);
    }
  }

  #coalesced(task: () => Promise<void>): CoalescedTask {
    return coalesced(task, (error) => {
      const { closing, link } = this.context;
      if (!closing.aborted) this.context.warn(`job '${this.record.id}': ${link.sanitize(error).message}`);
    });
  }
}
