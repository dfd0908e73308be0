/** A process's connections to Redis: one for commands, and one that listens. Both come back by themselves. */
import type * as BullMq from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, QueueError } from '../core/errors.js';
import { addressOf } from './address.js';
import type { Connection } from './options.js';

const TICK_MS = 250;

async function loadPeers(): Promise<[typeof BullMq, { Redis: typeof Redis }]> {
  return Promise.all([import('bullmq'), import('ioredis')]).catch((cause: unknown) => {
    throw new QueueError('the queue needs two more packages: npm install bullmq ioredis', { cause });
  });
}

export class Link {
  /** Begins every key. */
  readonly prefix: string;
  /** Such as `localhost:6379`. */
  readonly place: string;
  readonly redis: Redis;
  readonly #listening: Redis;
  readonly #password?: string;
  readonly #listeners = new Map<string, Set<(message: string) => void>>();
  readonly #waiters = new Set<(error: QueueError) => void>();
  readonly #timer: NodeJS.Timeout;
  /** Counted and not timed, so that a blocked event loop is not taken for a silent server. */
  #silentTicks = 0;
  #isPinging = false;
  #lastFault = 'it does not answer';
  #closed = false;

  private constructor(
    readonly bullmq: typeof BullMq,
    Client: typeof Redis,
    { redis, queue, outageSeconds }: Connection,
  ) {
    const address = addressOf(redis);
    this.prefix = `incumbent:${queue}`;
    this.place = `${address.host}:${address.port}`;
    this.#password = address.password;
    const options = {
      ...address,
      maxRetriesPerRequest: null,
      retryStrategy: (tries: number) => Math.min(50 * tries, 500),
    };
    [this.redis, this.#listening] = [new Client(options), new Client(options)];
    for (const client of [this.redis, this.#listening]) {
      client.on('error', (error: NodeJS.ErrnoException) => {
        this.#lastFault = error.message || (error.code ?? this.#lastFault);
        // An answer that refuses, as to a wrong password, will be the same next time.
        if (error.name === 'ReplyError') this.#giveUp();
      });
    }
    this.#listening.on('message', (channel: string, message: string) => this.#tell(channel, message));
    this.#listening.on('ready', () =>
      [...this.#listeners.keys()].forEach((channel) => this.#tell(channel, '')),
    );
    this.#timer = setInterval(() => {
      this.#ping();
      if (++this.#silentTicks * TICK_MS > 1000 * outageSeconds) this.#giveUp();
    }, TICK_MS);
  }

  static async open(connection: Connection): Promise<Link> {
    const [bullmq, ioredis] = await loadPeers();
    const link = new Link(bullmq, ioredis.Redis, connection);
    try {
      await link.guard(Promise.all([link.redis.ping(), link.#listening.ping()]));
      return link;
    } catch (error) {
      link.close();
      throw error;
    }
  }

  /** Calls back if Redis stays unreachable, or the link is closed. Returns a function that cancels. */
  onLoss(callback: (error: QueueError) => void): () => void {
    this.#waiters.add(callback);
    if (this.#closed) this.#giveUp();
    return () => void this.#waiters.delete(callback);
  }

  /** Settles as the work does, unless Redis is lost first. */
  guard<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const forget = this.onLoss(reject);
      void work.then(resolve, (error: unknown) => reject(this.own(error))).finally(forget);
    });
  }

  /** An error of Redis's client holds the command that failed, so only its words are passed on. */
  own(error: unknown): Error {
    return error instanceof Error && error.name !== 'ReplyError' && !this.#closed
      ? error
      : this.#errorOf(messageOf(error));
  }

  /** An empty message says that others may have been missed. Resolves to a function that cancels. */
  async listen(channel: string, listener: (message: string) => void): Promise<() => void> {
    const listeners = this.#listeners.get(channel) ?? new Set();
    this.#listeners.set(channel, listeners.add(listener));
    await this.#listening.subscribe(channel);
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.#listeners.delete(channel);
      this.#listening.unsubscribe(channel).catch(() => {}); // A closed link hears nothing anyway.
    };
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#timer);
    this.#giveUp();
    this.redis.disconnect();
    this.#listening.disconnect();
  }

  #tell(channel: string, message: string): void {
    for (const listener of this.#listeners.get(channel) ?? []) listener(message);
  }

  #ping(): void {
    if (this.#isPinging) return;
    this.#isPinging = true;
    const heard = (): void => {
      this.#silentTicks = 0;
      this.#lastFault = 'it does not answer';
    };
    void this.#listening
      .ping()
      .then(heard, () => {})
      .finally(() => (this.#isPinging = false));
  }

  #errorOf(fault: string): QueueError {
    if (this.#closed) return new QueueError('the connection to the queue was closed');
    if (fault.startsWith('NOAUTH')) fault = 'it wants a password, in the URL or in INCUMBENT_REDIS_PASSWORD';
    const words = this.#password ? fault.replaceAll(this.#password, '***') : fault;
    return new QueueError(`Redis at ${this.place} cannot be used: ${words}`);
  }

  #giveUp(): void {
    const waiters = [...this.#waiters];
    this.#waiters.clear();
    for (const waiter of waiters) waiter(this.#errorOf(this.#lastFault));
  }
}
