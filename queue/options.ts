import { z } from 'zod';
import { InputError } from '../core/input/errors.js';
import type { SolveOptions } from '../core/run/options.js';
import { callback, closedObject, parse } from '../core/input/schema.js';
import { printable } from '../core/input/printable.js';
import type { RedisAddress, SentinelAddress } from './address.js';

export interface ConnectOptions {
  /** `redis://`, `rediss://` or `redis+sentinel://`, with any user, password and database. A missing password is `INCUMBENT_REDIS_PASSWORD`. */
  redis: string | URL | RedisAddress | SentinelAddress;
  /** Clients and workers meet only in the queue of the same name. Default `default`. */
  queue?: string;
  /** How long Redis may be unreachable before a call or a run rejects. Default 8. */
  outageSeconds?: number;
  /** Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

/** `addressOf` checks `redis`, since a schema's error would repeat it. */
export type Connection = Required<Omit<ConnectOptions, 'redis'>> & { redis?: unknown };

export interface JobOptions extends Omit<SolveOptions, 'resources' | 'session' | 'lazyRows'> {
  /** Default: a random one. While a job with this id is kept, the run is that job's. */
  id?: string;
  /** Jobs with a lower number start first. From 1 to 1,000; default 100. */
  priority?: number;
  /** Races this many differently seeded copies of a MIP or a routing problem. Default 1. */
  replicas?: number;
  /** The job fails once this many workers have died with it. Default 3. */
  attempts?: number;
  /** How long it is kept after it has ended. Default 3,600. */
  keepSeconds?: number;
}

export const connectionShape = {
  redis: z.unknown().optional(),
  queue: z
    .string()
    .regex(/^[\w.-]{1,100}$/, 'expected letters, digits, dots, dashes or underscores')
    .default('default'),
  outageSeconds: z.number().min(1).default(8),
  onWarning: callback.default(
    () => (message: string) => process.emitWarning(printable(message), 'IncumbentWarning'),
  ),
};

/** A caller may pass the address in place of the options, so the error does not repeat its input. */
export function parseConnection<Schema extends z.ZodType>(
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  if (options instanceof Object && !Array.isArray(options) && !(options instanceof URL))
    return parse(schema, options, 'options');
  throw new InputError('expected an object such as { redis: URL }', { path: 'options' });
}

export const jobId = z
  .string()
  .min(1)
  .max(200)
  .regex(/^\P{Cs}*$/u, 'expected whole characters');

export const jobShape = {
  priority: z.int().min(1).max(1000).default(100),
  replicas: z.int().min(1).max(256).default(1),
  attempts: z.int().min(1).default(3),
  keepSeconds: z.number().min(1).max(1e9).default(3600),
};

const passedOn = z.unknown().optional();

/** The options that a job shares with `solve` are validated by `parseOptions`. */
export const jobOptions = closedObject('option', {
  id: jobId.optional(),
  ...jobShape,
  ...{ timeLimitSeconds: passedOn, iterationLimit: passedOn, device: passedOn, solvers: passedOn },
  ...{ tolerance: passedOn, gap: passedOn, vertex: passedOn, threads: passedOn, seed: passedOn },
  ...{ absoluteGap: passedOn, alternatives: passedOn, changeCost: passedOn },
  ...{ start: passedOn, signal: passedOn, borrow: passedOn, log: passedOn },
});
