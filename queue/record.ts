/**
 * A job in Redis: a hash, its problem, and a hash of offers. BullMQ only dispatches the job; all its state is here, and each
 * change is one script. A message on the job's channel says that there is something new to read.
 */
import { randomUUID } from 'node:crypto';
import type { OfferReply } from '../core/run/solver.js';
import type { Rank } from '../core/run/rank.js';
import type { Best, JobOutcome } from './outcome.js';
import { decode, encode } from './codec.js';
import type { Link } from './link.js';
import type { JobScripts } from './scripts.js';
import type { Spec } from './spec.js';

/** An unfinished upload expires after this long. */
const UPLOAD_SECONDS = 3600;
const UPLOAD_BYTES = 2 ** 21;
/** A problem up to this size travels with the script that creates its job. */
const INLINE_BYTES = 2 ** 16;

/** A job as its client stores it. The problem is in the parts that `encodeParts` gives. */
export interface EncodedJob {
  spec: Spec;
  problem: Buffer[];
  initialResult: Buffer;
  start: Buffer;
}

/** The worker that holds the lease on one replica. */
export interface Holder {
  replica: number;
  token: string;
  /** The nonce of the job that the queue's entry was made for. */
  nonce: string;
  /** An earlier holder that has been silent for this long is dead. */
  silenceMs: number;
}

export interface JobState {
  /** Null if there is no such job. */
  spec: string | null;
  /** Counts the changes of the best solution. */
  version: number;
  rank?: Rank;
  nonce: string | null;
  isStopped: boolean;
  hasEnded: boolean;
}

export const jobKey = ({ prefix }: Link, id: string): string => `${prefix}:job:${encodeURIComponent(id)}`;

export class JobRecord {
  readonly channel: string;
  readonly #key: string;
  /** A client's name among those that wait for the outcome. */
  readonly #reader = randomUUID();

  constructor(
    private readonly link: Link,
    readonly id: string,
  ) {
    this.#key = jobKey(link, id);
    this.channel = link.channelOf(this.#key);
  }

  /** Creates and joins the job, unless it exists. Resolves to the stored spec, which is then the earlier job's. */
  async create({ spec, problem, initialResult, start }: EncodedJob): Promise<string> {
    const { nonce, replicas, digest } = spec;
    const upload = `${this.#key}:upload:${nonce}`;
    const keepMs = Math.round(1000 * spec.keepSeconds);
    const text = JSON.stringify(spec);
    const fields = [text, keepMs, initialResult, start, nonce, replicas, digest, this.#reader];
    if (problem.reduce((bytes, part) => bytes + part.length, 0) <= INLINE_BYTES)
      return this.link.guard(this.#run('create', upload, ...fields, Buffer.concat(problem)));
    try {
      await this.#upload(upload, problem);
      return await this.link.guard(this.#run('create', upload, ...fields));
    } catch (error) {
      this.link.redis.del(upload).catch(() => {}); // It expires anyway.
      throw error;
    }
  }

  async #upload(key: string, parts: Buffer[]): Promise<void> {
    const { redis } = this.link;
    for (let at = 0, part = 0; part < parts.length;) {
      const first = part;
      for (let bytes = 0; part < parts.length && bytes < UPLOAD_BYTES;) bytes += parts[part++].length;
      const piece = Buffer.concat(parts.slice(first, part));
      await this.link.guard(Promise.all([redis.setrange(key, at, piece), redis.expire(key, UPLOAD_SECONDS)]));
      at += piece.length;
    }
  }

  /** Keeps the job for a client that waits for its outcome. That has to be renewed within an hour. */
  async join(): Promise<void> {
    await this.#run('join', this.#reader);
  }

  async leave(): Promise<void> {
    await this.#run('leave', this.#reader);
  }

  async state(): Promise<JobState> {
    const fields = ['spec', 'nonce', 'version', 'stop', 'ended', 'rank1', 'rank2', 'rank3'];
    const [spec, nonce, version, stop, ended, ...ranks] = await this.link.redis.hmget(this.#key, ...fields);
    const rank = ranks[0] === null ? undefined : ranks.join(' ').split(' ').map(Number);
    const [isStopped, hasEnded] = [stop !== null, ended !== null];
    return { spec, nonce, version: Number(version), rank, isStopped, hasEnded };
  }

  async problem(): Promise<unknown> {
    return decode(await this.link.redis.getBuffer(`${this.#key}:problem`), "the job's problem");
  }

  /** Resolves to undefined if the job has no such field. `blank` holds the initial result. */
  async read<Value>(field: 'start' | 'blank' | 'best'): Promise<Value | undefined> {
    const binary = await this.link.redis.hgetBuffer(this.#key, field);
    return binary ? decode<Value>(binary, `the job's ${field}`) : undefined;
  }

  /** The outcome of the job with this nonce, even if a later one has taken its id. */
  async outcome(nonce: string): Promise<JobOutcome | undefined> {
    const fields = ['nonce', 'outcome', `outcome:${nonce}`];
    const [present, own, earlier] = await this.link.redis.hmgetBuffer(this.#key, ...fields);
    const binary = present?.toString() === nonce ? own : earlier;
    return binary ? decode<JobOutcome>(binary, "the job's outcome") : undefined;
  }

  /** Takes the replica from whoever had it. Resolves to what it has cost so far, unless the job is over. */
  async claim(holder: Holder): Promise<{ seconds: number; deaths: number } | undefined> {
    const reply = await this.#run('claim', holder.replica, holder.token, holder.nonce, holder.silenceMs);
    return reply === 'over' ? undefined : { seconds: Number(reply[0]), deaths: reply[1] };
  }

  /** Stores the time used, and resolves to whether the replica is still this holder's. */
  async heartbeat({ replica, token }: Holder, seconds: number): Promise<boolean> {
    return (await this.#run('write', replica, token, `used:${replica}`, seconds)) !== 'over';
  }

  /** Gives the replica up, and stores any better start for the next holder. */
  async release({ replica, token }: Holder, seconds: number, start?: object): Promise<void> {
    const fields = [`used:${replica}`, seconds, `holder:${replica}`, ''];
    await this.#run('write', replica, token, ...fields, ...(start ? ['start', await encode({ start })] : []));
  }

  /** Resolves to how many workers have lost their GPU with this replica, this one included. */
  async loseGpu({ replica, token }: Holder): Promise<number> {
    return Number(await this.#run('loseGpu', replica, token)) || 0;
  }

  /** `ended`: no worker had seen it, and `unseen` is now its outcome. `held`: a worker has it, or had it when it died. */
  async stop(nonce: string, unseen?: JobOutcome): Promise<ReturnType<JobScripts['stop']>> {
    return this.#run('stop', nonce, this.#reader, ...(unseen ? [await encode(unseen)] : []));
  }

  /** Stores a solution if it is better than the stored one, and then resolves to the new version. */
  async improve(best: Best): Promise<number | undefined> {
    const [first, second, ...rest] = best.rank;
    return Number(await this.#run('improve', first, second, rest.join(' '), await encode(best))) || undefined;
  }

  async offer(name: string, solution: object): Promise<void> {
    await this.#run('offer', name, await encode(solution));
  }

  /** The pending offers by name, still encoded. */
  offers(): Promise<Record<string, Buffer>> {
    return this.link.redis.hgetallBuffer(`${this.#key}:offers`);
  }

  async reply(name: string, reply: OfferReply): Promise<void> {
    await this.#run('reply', name, JSON.stringify(reply));
  }

  async replyTo(name: string): Promise<OfferReply | undefined> {
    const text = await this.link.redis.hget(this.#key, `reply:${name}`);
    return text === null ? undefined : (JSON.parse(text) as OfferReply);
  }

  /**
   * Ends the job, unless it is over or another worker has the replica. A client passes no holder. A failure ends the job only
   * once every replica has failed. `conclude` gets the stored best if its version is not `known`, and is called again if a
   * better one arrives meanwhile.
   */
  async finish(holder: Holder | undefined, conclude: (best?: Best) => JobOutcome, known = 0): Promise<void> {
    const { replica = '', token = '' } = holder ?? {};
    for (let reply: string | null = 'stale'; reply === 'stale';) {
      const { version } = await this.state();
      // A stored best that is corrupt must not keep the job from ending.
      const best = version === known ? undefined : await this.read<Best>('best').catch(() => undefined);
      const outcome = conclude(best);
      const as = 'failure' in outcome ? 'failure' : 'result';
      reply = await this.#run('finish', replica, token, version, await encode(outcome), as);
    }
  }

  #run<Name extends keyof JobScripts>(
    name: Name,
    ...args: Parameters<JobScripts[Name]>
  ): Promise<ReturnType<JobScripts[Name]>> {
    const keys = [this.#key, `${this.#key}:problem`, `${this.#key}:offers`];
    const script: `job:${keyof JobScripts}` = `job:${name}`;
    return this.link.redis[script](...keys, ...args, this.channel) as Promise<never>;
  }
}
