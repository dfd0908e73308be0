/** The client's side of a job: it turns what is stored into a run's events and result. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFault, messageOf, QueueError } from '../core/errors.js';
import { ENDED, PROGRESS_INTERVAL_MS } from '../core/portfolio.js';
import type { Solution } from '../core/problem.js';
import type { AnyIncumbent, AnyResult, Progress } from '../core/result.js';
import type { Driver, RunEvents } from '../core/run.js';
import type { OfferReply } from '../core/solver.js';
import { onAbort } from '../core/waiting.js';
import { improvedBy, incumbentOf, outranks, type Best } from './best.js';
import { laneOf, type Lanes } from './lanes.js';
import type { Link } from './link.js';
import { errorOf, type Outcome } from './outcome.js';
import { Pump } from './pump.js';
import type { JobRecord } from './record.js';
import { liveWorkers } from './roster.js';
import type { Spec } from './spec.js';

const POLL_MS = 1000;
/** After a stop: how long a worker has to end the job, and how long the run waits for Redis in all. */
const STOP_MS = { worker: 1000, inAll: 2000 };

/** A job that is in Redis. */
export interface Found {
  link: Link;
  lanes: Lanes;
  record: JobRecord;
  spec: Spec;
}

export interface Source {
  /** `isWanted` turns false once the run has been stopped. */
  find(isWanted: () => boolean): Promise<Found | undefined>;
  /** The result if nothing is found, or undefined if the job has ended. */
  blank(): Promise<AnyResult | undefined>;
  signal?: AbortSignal;
  warn(message: string): void;
}

export class Follower implements Driver<AnyIncumbent, AnyResult> {
  readonly result: Promise<AnyResult>;
  readonly copy = incumbentOf;
  readonly #found: Promise<Found | undefined>;
  readonly #offers = new Map<string, (reply: OfferReply) => void>();
  readonly #warnings: string[] = [];
  /** What to undo when the run ends. */
  readonly #cancels: (() => void)[] = [];
  #settle!: { resolve(result: AnyResult): void; reject(error: unknown): void };
  #best?: Best;
  #lastProgress = -Infinity;
  #isStopping = false;
  #hasEnded = false;

  constructor(
    private readonly source: Source,
    private readonly events: RunEvents<AnyIncumbent>,
  ) {
    this.result = new Promise<AnyResult>((resolve, reject) => (this.#settle = { resolve, reject }))
      .then((result) => ({ ...result, warnings: [...result.warnings, ...this.#warnings] }))
      .catch((error: unknown) => {
        if (isFault(error) && this.#best) error.best = incumbentOf(this.#best);
        throw error;
      })
      .finally(() => {
        this.#hasEnded = true;
        for (const cancel of this.#cancels) cancel();
        for (const reply of this.#offers.values()) reply(ENDED);
      });
    this.#found = source.find(() => !this.#isStopping);
    this.#found
      .then((found) => found && this.#follow(found))
      .catch((error: unknown) => this.#settle.reject(error));
    this.#cancels.push(onAbort(source.signal, () => this.stop()));
  }

  stop(): void {
    if (this.#isStopping || this.#hasEnded) return;
    this.#isStopping = true;
    const giveUp = (): void => void this.#endAlone().catch((error: unknown) => this.#settle.reject(error));
    const timer = setTimeout(giveUp, STOP_MS.inAll);
    this.#cancels.push(() => clearTimeout(timer));
    this.#found.then((found) => (found ? this.#stopJob(found) : giveUp())).catch(() => {}); // The timer ends the run.
  }

  async offer(solution: Solution): Promise<OfferReply> {
    const { x, values, others, routes } = (solution ?? {}) as Record<string, unknown>;
    const name = randomUUID();
    const reply = new Promise<OfferReply>((resolve) => this.#offers.set(name, resolve));
    const send = async (): Promise<void> => {
      const copy = structuredClone({ x, values, others, routes });
      await (await this.#found)?.record.offer(name, copy);
    };
    send().catch((error: unknown) => this.#offers.get(name)?.({ kept: false, reason: messageOf(error) }));
    return this.#hasEnded ? ENDED : reply.finally(() => this.#offers.delete(name));
  }

  async #follow(found: Found): Promise<void> {
    const { link, record } = found;
    const reading = new Pump(
      () => this.#read(found),
      (error) => this.#settle.reject(link.own(error)),
    );
    const hear = (message: string): void =>
      message[0] === '{' ? this.#progress(message) : void reading.run();
    const deafen = await link.guard(link.listen(record.key, hear));
    if (this.#hasEnded) return deafen();
    const looking = new Pump(
      () => this.#lookForWorkers(found),
      () => {},
    ); // Reading reports Redis's faults.
    const timer = setInterval(() => [reading, looking].forEach((pump) => void pump.run()), POLL_MS);
    this.#cancels.push(
      deafen,
      () => clearInterval(timer),
      link.onLoss((error) => this.#settle.reject(error)),
    );
    await reading.run();
  }

  async #read({ record, spec }: Found): Promise<void> {
    if (this.#hasEnded) return;
    const { nonce, rank, hasEnded } = await record.standing();
    if (nonce !== spec.nonce) throw new QueueError(`job '${record.id}' is no longer in Redis`);
    const stored = rank && { rank };
    // Redis has restarted without its last writes.
    const forgotten = this.#best && outranks(this.#best, stored) ? this.#best : undefined;
    if (forgotten) await record.improve(forgotten);
    const best = stored && outranks(stored, this.#best) ? await record.read<Best>('best') : undefined;
    if (best && outranks(best, this.#best)) this.events.incumbent((this.#best = best));
    for (const [name, resolve] of this.#offers) {
      const reply = await record.replyTo(name);
      if (reply) resolve(reply);
    }
    const outcome = hasEnded ? await record.read<Outcome>('outcome') : undefined;
    if (outcome && 'failure' in outcome) throw errorOf(outcome.failure);
    if (outcome)
      this.#settle.resolve(forgotten ? improvedBy(outcome.result, forgotten, spec.gap) : outcome.result);
  }

  #progress(message: string): void {
    if (performance.now() - this.#lastProgress < PROGRESS_INTERVAL_MS) return;
    this.#lastProgress = performance.now();
    this.events.progress(JSON.parse(message) as Progress);
  }

  async #lookForWorkers({ link, record, spec }: Found): Promise<void> {
    if (this.#warnings.length > 0) return;
    const needsGpu = laneOf(spec) === 'gpu';
    if ((await liveWorkers(link)).some(({ gpus }) => !needsGpu || gpus.length > 0) || this.#hasEnded) return;
    this.#warnings.push(
      `no worker${needsGpu ? ' with a GPU' : ''} is alive, so job '${record.id}' is waiting`,
    );
    this.source.warn(this.#warnings[0]);
  }

  /** Where no worker ends the job, the client does. */
  async #stopJob({ lanes, record, spec }: Found): Promise<void> {
    if (await record.stop()) await sleep(STOP_MS.worker, undefined, { ref: false });
    const blank = this.#hasEnded ? undefined : await this.source.blank();
    if (!blank) return;
    await lanes.remove(spec);
    await record.finish(undefined, (best) => ({ result: stoppedAt(blank, best, spec.gap) }));
  }

  async #endAlone(): Promise<void> {
    const blank = await Promise.race([this.source.blank(), sleep(STOP_MS.worker, undefined, { ref: false })]);
    if (!blank) throw new QueueError('the run was stopped while Redis did not answer');
    this.#settle.resolve(stoppedAt(blank, this.#best, 0));
  }
}

function stoppedAt(blank: AnyResult, best: Best | undefined, gap: number): AnyResult {
  return { ...(best ? improvedBy(blank, best, gap) : blank), stopReason: 'aborted' };
}
