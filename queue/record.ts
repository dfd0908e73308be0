/**
 * A job in Redis: a hash, its problem, and a hash of offers. BullMQ only hands out turns; all state is here, and each change is
 * one script, which may be sent twice. A message on the job's channel says that there is something new to read.
 */
import type { OfferReply } from '../core/solver.js';
import type { Best, Rank } from './best.js';
import { decode, encode } from './codec.js';
import type { Link } from './link.js';
import type { Outcome } from './outcome.js';
import { NOW } from './roster.js';
import type { Spec } from './spec.js';

/** What a client leaves half submitted goes after this long. */
const UNQUEUED_SECONDS = 3600;
const UPLOAD_BYTES = 2 ** 21;

const NAMES = 'local job, problem, offers = KEYS[1], KEYS[2], KEYS[3]';
const UNLESS_OVER = `if redis.call('HEXISTS', job, 'spec') == 0 or redis.call('HEXISTS', job, 'ended') == 1 then return 'over' end`;
const KEEP = `redis.call('PERSIST', job) redis.call('PERSIST', problem)`;
const UNLESS_REPLACED = `if ARGV[1] ~= '' and redis.call('HGET', job, 'holder:' .. ARGV[1]) ~= ARGV[2] then return 'over' end`;

const SCRIPTS = {
  create: `local spec = redis.call('HGET', job, 'spec')
    if spec then redis.call('DEL', KEYS[4]) return spec end
    redis.call('RENAME', KEYS[4], problem)
    redis.call('HSET', job, 'spec', ARGV[1], 'keepMs', ARGV[2], 'blank', ARGV[3], 'start', ARGV[4], 'version', 0,
      'nonce', ARGV[5], 'replicas', ARGV[6])
    redis.call('EXPIRE', job, ${UNQUEUED_SECONDS})
    return ARGV[1]`,
  keep: `${UNLESS_OVER} ${KEEP}`,
  // A holder that has been heard from lately has only lost its lease, as when Redis was away.
  claim: `${UNLESS_OVER} ${NOW}
    if redis.call('HGET', job, 'nonce') ~= ARGV[3] then return 'over' end
    local at = ':' .. ARGV[1]
    local holder, beat, used = unpack(redis.call('HMGET', job, 'holder' .. at, 'beat' .. at, 'used' .. at))
    local died = holder and holder ~= '' and holder ~= ARGV[2] and now - beat > tonumber(ARGV[4])
    ${KEEP} redis.call('HSET', job, 'holder' .. at, ARGV[2], 'beat' .. at, now)
    return (used or '0') .. ' ' .. redis.call('HINCRBY', job, 'deaths' .. at, died and 1 or 0)`,
  write: `${UNLESS_OVER} ${UNLESS_REPLACED} ${NOW}
    redis.call('HSET', job, 'beat:' .. ARGV[1], now, unpack(ARGV, 3))`,
  stop: `${UNLESS_OVER}
    redis.call('HSET', job, 'stop', 1) redis.call('PUBLISH', job, 'stop')
    for _, field in ipairs(redis.call('HKEYS', job)) do
      if field:sub(1, 7) == 'holder:' and redis.call('HGET', job, field) ~= '' then return 'held' end
    end`,
  improve: `${UNLESS_OVER}
    local held = redis.call('HMGET', job, 'rank1', 'rank2', 'rank3')
    for at = 1, held[1] and 3 or 0 do
      local new, old = tonumber(ARGV[at]), tonumber(held[at])
      if new < old then break elseif new > old or at == 3 then return end
    end
    redis.call('HSET', job, 'rank1', ARGV[1], 'rank2', ARGV[2], 'rank3', ARGV[3], 'best', ARGV[4])
    redis.call('PUBLISH', job, 'best')
    return tostring(redis.call('HINCRBY', job, 'version', 1))`,
  offer: `${UNLESS_OVER}
    redis.call('HSET', offers, ARGV[1], ARGV[2]) redis.call('PUBLISH', job, 'offer')`,
  reply: `${UNLESS_OVER}
    if redis.call('HDEL', offers, ARGV[1]) == 0 then return end
    redis.call('HSET', job, 'reply:' .. ARGV[1], ARGV[2]) redis.call('PUBLISH', job, 'reply')`,
  // It deletes before it writes, which a Redis that is full allows.
  finish: `${UNLESS_OVER} ${UNLESS_REPLACED}
    if (redis.call('HGET', job, 'version') or '0') ~= ARGV[3] then return 'stale' end
    if ARGV[5] == 'failure' then
      redis.call('HDEL', job, 'holder:' .. ARGV[1]) redis.call('HSET', job, 'failed:' .. ARGV[1], 1)
      for replica = 0, (tonumber(redis.call('HGET', job, 'replicas')) or 1) - 1 do
        if redis.call('HEXISTS', job, 'failed:' .. replica) == 0 then return end
      end
    end
    redis.call('DEL', problem, offers) redis.call('HDEL', job, 'start', 'blank')
    redis.call('HSET', job, 'outcome', ARGV[4], 'ended', 1)
    redis.call('PEXPIRE', job, tonumber(redis.call('HGET', job, 'keepMs')) or ${1000 * UNQUEUED_SECONDS})
    redis.call('PUBLISH', job, 'end')`,
};

/** One worker's turn at one replica. */
export interface Holder {
  replica: number;
  token: string;
  /** That of the job which the turn was queued for. */
  nonce: string;
  /** An earlier holder that has been silent for this long is dead. */
  silenceMs: number;
}

export interface Standing {
  /** Null if there is no such job. */
  spec: string | null;
  /** Counts the changes of the best solution. */
  version: number;
  rank?: Rank;
  nonce: string | null;
  isStopped: boolean;
  hasEnded: boolean;
}

export class JobRecord {
  /** Also the name of its channel. */
  readonly key: string;
  readonly #keys: [job: string, problem: string, offers: string];

  constructor(
    private readonly link: Link,
    readonly id: string,
  ) {
    this.key = `${link.prefix}:job:${encodeURIComponent(id)}`;
    this.#keys = [this.key, `${this.key}:problem`, `${this.key}:offers`];
  }

  /** Resolves to the spec that the job has, which is an earlier one's if it existed. */
  async create(spec: Spec, problem: Buffer[], blank: Buffer, start: Buffer): Promise<string> {
    const upload = `${this.key}:upload:${spec.nonce}`;
    const fields = [
      JSON.stringify(spec),
      Math.round(1000 * spec.keepSeconds),
      blank,
      start,
      spec.nonce,
      spec.replicas,
    ];
    try {
      await this.#upload(upload, problem);
      return (await this.link.guard(this.#run('create', fields, [upload])))!;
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
      await this.link.guard(
        Promise.all([redis.setrange(key, at, piece), redis.expire(key, UNQUEUED_SECONDS)]),
      );
      at += piece.length;
    }
  }

  /** Once it is queued, it stays until it has ended. */
  async keep(): Promise<void> {
    await this.#run('keep', []);
  }

  async standing(): Promise<Standing> {
    const fields = ['spec', 'nonce', 'version', 'stop', 'ended', 'rank1', 'rank2', 'rank3'];
    const [spec, nonce, version, stop, ended, ...ranks] = await this.link.redis.hmget(this.key, ...fields);
    const rank = ranks[0] === null ? undefined : (ranks.map(Number) as Rank);
    return {
      spec,
      nonce,
      version: Number(version),
      rank,
      isStopped: stop !== null,
      hasEnded: ended !== null,
    };
  }

  async problem(): Promise<unknown> {
    return decode(await this.link.redis.getBuffer(this.#keys[1]), "the job's problem");
  }

  /** Undefined if the job has no such field. */
  async read<Value>(field: 'start' | 'blank' | 'best' | 'outcome'): Promise<Value | undefined> {
    const binary = await this.link.redis.hgetBuffer(this.key, field);
    return binary ? decode<Value>(binary, `the job's ${field}`) : undefined;
  }

  /** Takes the replica from whoever had it. Resolves to what it has cost so far, unless the job is over. */
  async claim({
    replica,
    token,
    nonce,
    silenceMs,
  }: Holder): Promise<{ seconds: number; deaths: number } | undefined> {
    const reply = await this.#run('claim', [replica, token, nonce, silenceMs]);
    const [seconds, deaths] = reply!.split(' ').map(Number);
    return reply === 'over' ? undefined : { seconds, deaths };
  }

  /** Resolves to whether the replica is still this holder's. */
  async spend({ replica, token }: Holder, seconds: number): Promise<boolean> {
    return (await this.#run('write', [replica, token, `used:${replica}`, seconds])) !== 'over';
  }

  /** Gives the replica up, with any better place for the next holder to start from. */
  async release({ replica, token }: Holder, seconds: number, start?: object): Promise<void> {
    const fields = [`used:${replica}`, seconds, `holder:${replica}`, ''];
    await this.#run('write', [
      replica,
      token,
      ...fields,
      ...(start ? ['start', await encode({ start })] : []),
    ]);
  }

  /** Resolves to whether a worker has it, or had it when it died. */
  async stop(): Promise<boolean> {
    return (await this.#run('stop', [])) === 'held';
  }

  /** Stores a solution if it is better than the stored one, and then resolves to the new version. */
  async improve(best: Best): Promise<number | undefined> {
    return Number(await this.#run('improve', [...best.rank, await encode(best)])) || undefined;
  }

  async offer(name: string, solution: object): Promise<void> {
    await this.#run('offer', [name, await encode(solution)]);
  }

  /** By name, and still encoded. */
  offers(): Promise<Record<string, Buffer>> {
    return this.link.redis.hgetallBuffer(this.#keys[2]);
  }

  async reply(name: string, reply: OfferReply): Promise<void> {
    await this.#run('reply', [name, JSON.stringify(reply)]);
  }

  async replyTo(name: string): Promise<OfferReply | undefined> {
    const text = await this.link.redis.hget(this.key, `reply:${name}`);
    return text === null ? undefined : (JSON.parse(text) as OfferReply);
  }

  /**
   * Ends the job, unless it is over or another worker has the replica; a client is no holder. A failure ends it only once every
   * replica has failed. `conclude` is given the stored best
   * if that is not `known`'s, and is called again if a better one arrives meanwhile.
   */
  async finish(holder: Holder | undefined, conclude: (best?: Best) => Outcome, known = 0): Promise<void> {
    for (let reply: string | null = 'stale'; reply === 'stale';) {
      const { version } = await this.standing();
      // A stored best that is corrupt must not keep the job from ending.
      const best = version === known ? undefined : await this.read<Best>('best').catch(() => undefined);
      const outcome = conclude(best);
      const ending = [version, await encode(outcome), 'failure' in outcome ? 'failure' : 'result'];
      reply = await this.#run('finish', [holder?.replica ?? '', holder?.token ?? '', ...ending]);
    }
  }

  #run(
    name: keyof typeof SCRIPTS,
    args: (string | number | Buffer)[],
    more: string[] = [],
  ): Promise<string | null> {
    const keys = [...this.#keys, ...more];
    return this.link.redis.eval(`${NAMES}\n${SCRIPTS[name]}`, keys.length, ...keys, ...args) as Promise<
      string | null
    >;
  }
}
