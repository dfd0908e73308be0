/**
 * The Lua scripts, which ioredis loads on each connection and calls by their hash. Each must be safe to run twice, since a
 * command is sent again when its connection breaks before the reply.
 */
import type { Redis, RedisOptions } from 'ioredis';

type Value = string | number | Buffer;

/** The arguments of each script on a job, in the order of `ARGV`, and its reply. `over` means that the job or the lease is gone. */
export interface JobScripts {
  /** `upload` is the fourth key, and holds the problem unless that follows `fields`. The reply is the job's spec. */
  create(upload: string, ...fields: Value[]): string;
  join(reader: string): null;
  leave(reader: string): null;
  claim(
    replica: number,
    token: string,
    nonce: string,
    silenceMs: number,
  ): 'over' | [seconds: string, deaths: number];
  write(replica: number, token: string, ...fieldsAndValues: Value[]): 'over' | null;
  loseGpu(replica: number, token: string): 'over' | number;
  stop(nonce: string, reader: string, ...outcome: Buffer[]): 'over' | 'ended' | 'held' | 'waiting';
  /** A rank has at least three entries. `rest` has those from the third on, with blanks between. */
  improve(first: number, second: number, rest: string, best: Buffer): 'over' | number | null;
  offer(name: string, solution: Buffer): 'over' | null;
  reply(name: string, json: string): 'over' | null;
  finish(
    replica: number | '',
    token: string,
    version: number,
    outcome: Buffer,
    as: 'result' | 'failure',
  ): 'over' | 'stale' | null;
}

/** A client that was given `scripts`. `JobRecord` supplies the keys and the types of the scripts on a job. */
export type ScriptedRedis = Redis &
  Record<`job:${keyof JobScripts}`, (...keysAndArguments: unknown[]) => Promise<unknown>> & {
    registerWorker(key: string, entry: string, aliveMs: number): Promise<null>;
    listWorkers(key: string): Promise<string[]>;
  };

/** How long a job that has not ended lasts once no client waits for it and no worker holds it. */
const UNWANTED_MS = 7 * 86_400_000;
/** How long an ended job waits for a client that has not read it, and has fallen silent. */
const UNREAD_MS = 3_600_000;

/** Sets `now`, in milliseconds. */
const NOW = `local time = redis.call('TIME') local now = time[1] * 1000 + math.floor(time[2] / 1000)`;
/** The channel is the last argument. */
const NAMES = `local job, problem, offers, channel = KEYS[1], KEYS[2], KEYS[3], table.remove(ARGV)`;
const UNLESS_OVER = `if redis.call('HEXISTS', job, 'spec') == 0 or redis.call('HEXISTS', job, 'ended') == 1 then return 'over' end`;
const UNLESS_REPLACED = `if ARGV[1] ~= '' and redis.call('HGET', job, 'holder:' .. ARGV[1]) ~= ARGV[2] then return 'over' end`;
const unlessAnother = (nonce: string): string =>
  `if redis.call('HGET', job, 'nonce') ~= ${nonce} then return 'over' end`;
const KEEP = `for at = 1, 3 do redis.call('PEXPIRE', KEYS[at], ${UNWANTED_MS}) end`;
const FIELDS = `local function fields(prefix)
      local found = {}
      for _, field in ipairs(redis.call('HKEYS', job)) do
        if field:sub(1, #prefix) == prefix then table.insert(found, field) end
      end
      return found
    end`;
/** Sets the expiry of an ended job. An earlier release stores 1 in `ended`, and not the time. */
const EXPIRE = `local ended, keepMs = unpack(redis.call('HMGET', job, 'ended', 'keepMs'))
    local left = (tonumber(keepMs) or ${UNREAD_MS}) - (ended == '1' and 0 or now - ended)
    redis.call('PEXPIRE', job, #fields('reader:') > 0 and math.max(left, ${UNREAD_MS}) or left)`;
/** It deletes before it writes, which a Redis that is full allows. */
const endWith = (outcome: string): string => `${NOW}
    redis.call('DEL', problem, offers) redis.call('HDEL', job, 'start', 'blank')
    redis.call('HSET', job, 'outcome', ${outcome}, 'ended', now)
    ${EXPIRE}
    redis.call('PUBLISH', channel, 'end')`;

const JOB_SCRIPTS: Record<keyof JobScripts, string> = {
  // A job that was stopped before any worker saw it makes way. Its outcome stays for the clients that have yet to read it.
  create: `${FIELDS}
    local spec, nonce, stop, outcome = unpack(redis.call('HMGET', job, 'spec', 'nonce', 'stop', 'outcome'))
    if spec and not (stop and nonce ~= ARGV[5] and #fields('deaths:') == 0 and spec:find(ARGV[7], 1, true)) then
      redis.call('DEL', KEYS[4])
      return spec
    end
    if ARGV[9] then redis.call('SET', problem, ARGV[9]) else redis.call('RENAME', KEYS[4], problem) end
    if spec then
      local isAwaited = #fields('reader:') > 0
      for _, field in ipairs(fields('')) do
        if not (isAwaited and (field:find('^reader:') or field:find('^outcome:'))) then redis.call('HDEL', job, field) end
      end
      if isAwaited and outcome then redis.call('HSET', job, 'outcome:' .. nonce, outcome) end
    end
    redis.call('HSET', job, 'spec', ARGV[1], 'keepMs', ARGV[2], 'blank', ARGV[3], 'start', ARGV[4], 'version', 0,
      'nonce', ARGV[5], 'replicas', ARGV[6], 'reader:' .. ARGV[8], 1)
    ${KEEP}
    return ARGV[1]`,
  // It deletes before it writes, which a Redis that is full allows.
  join: `if redis.call('HEXISTS', job, 'spec') == 0 then return end
    redis.call('HDEL', job, 'reader:' .. ARGV[1]) redis.call('HSET', job, 'reader:' .. ARGV[1], 1)
    if redis.call('HEXISTS', job, 'ended') == 0 then ${KEEP} return end
    ${FIELDS} ${NOW} ${EXPIRE}`,
  leave: `if redis.call('HDEL', job, 'reader:' .. ARGV[1]) == 0 or redis.call('HEXISTS', job, 'ended') == 0 then return end
    ${FIELDS} ${NOW} ${EXPIRE}`,
  // A holder with a recent heartbeat has only lost its lease, as when Redis was away.
  claim: `${UNLESS_OVER} ${unlessAnother('ARGV[3]')} ${NOW}
    local at = ':' .. ARGV[1]
    local holder, beat, used = unpack(redis.call('HMGET', job, 'holder' .. at, 'beat' .. at, 'used' .. at))
    local died = holder and holder ~= '' and holder ~= ARGV[2] and now - beat > tonumber(ARGV[4])
    ${KEEP} redis.call('HSET', job, 'holder' .. at, ARGV[2], 'beat' .. at, now)
    return { used or '0', redis.call('HINCRBY', job, 'deaths' .. at, died and 1 or 0) }`,
  write: `${UNLESS_OVER} ${UNLESS_REPLACED} ${NOW}
    ${KEEP} redis.call('HSET', job, 'beat:' .. ARGV[1], now, unpack(ARGV, 3))`,
  loseGpu: `${UNLESS_OVER} ${FIELDS}
    local prefix = 'gpu:' .. ARGV[1] .. ':'
    redis.call('HSET', job, prefix .. ARGV[2], 1)
    return #fields(prefix)`,
  // A job that no worker has seen ends at once, with the outcome that is given.
  stop: `${UNLESS_OVER} ${unlessAnother('ARGV[1]')} ${FIELDS}
    if ARGV[3] and #fields('deaths:') == 0 and redis.call('HEXISTS', job, 'best') == 0 then
      redis.call('HDEL', job, 'reader:' .. ARGV[2]) redis.call('HSET', job, 'stop', 1)
      ${endWith('ARGV[3]')}
      return 'ended'
    end
    redis.call('HSET', job, 'stop', 1) redis.call('PUBLISH', channel, 'stop')
    for _, field in ipairs(fields('holder:')) do
      if redis.call('HGET', job, field) ~= '' then return 'held' end
    end
    return 'waiting'`,
  // This is `outranks` again, since comparing and storing must be one atomic step when replicas race.
  improve: `${UNLESS_OVER}
    local held = redis.call('HMGET', job, 'rank1', 'rank2', 'rank3')
    if held[1] then
      local nextOld, isBetter = table.concat(held, ' '):gmatch('%S+'), false
      for entry in table.concat(ARGV, ' ', 1, 3):gmatch('%S+') do
        local new, old = tonumber(entry), tonumber(nextOld())
        if new ~= old then isBetter = new < old break end
      end
      if not isBetter then return end
    end
    redis.call('HSET', job, 'rank1', ARGV[1], 'rank2', ARGV[2], 'rank3', ARGV[3], 'best', ARGV[4])
    redis.call('PUBLISH', channel, 'best')
    return redis.call('HINCRBY', job, 'version', 1)`,
  offer: `${UNLESS_OVER}
    redis.call('HSET', offers, ARGV[1], ARGV[2]) ${KEEP} redis.call('PUBLISH', channel, 'offer')`,
  reply: `${UNLESS_OVER}
    if redis.call('HDEL', offers, ARGV[1]) == 0 then return end
    redis.call('HSET', job, 'reply:' .. ARGV[1], ARGV[2]) redis.call('PUBLISH', channel, 'reply')`,
  finish: `${UNLESS_OVER} ${UNLESS_REPLACED}
    if (redis.call('HGET', job, 'version') or '0') ~= ARGV[3] then return 'stale' end
    if ARGV[5] == 'failure' then
      redis.call('HDEL', job, 'holder:' .. ARGV[1]) redis.call('HSET', job, 'failed:' .. ARGV[1], 1)
      for replica = 0, (tonumber(redis.call('HGET', job, 'replicas')) or 1) - 1 do
        if redis.call('HEXISTS', job, 'failed:' .. replica) == 0 then return end
      end
    end
    ${FIELDS} ${endWith('ARGV[4]')}`,
};

export const scripts: RedisOptions['scripts'] = {
  registerWorker: {
    numberOfKeys: 1,
    lua: `${NOW} redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now) redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])`,
  },
  listWorkers: { numberOfKeys: 1, lua: `${NOW} return redis.call('ZRANGEBYSCORE', KEYS[1], now, '+inf')` },
};
for (const [name, body] of Object.entries(JOB_SCRIPTS))
  scripts[`job:${name}`] = { numberOfKeys: name === 'create' ? 4 : 3, lua: `${NAMES}\n${body}` };
