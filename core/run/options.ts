import { z } from 'zod';
import { deviceChoice, type DeviceChoice } from '../platform/devices.js';
import { Session } from './session.js';
import type { LazyRows } from '../kinds/callbacks.js';
import type { Start } from '../kinds/types.js';
import type { LogTarget } from './log.js';
import { defaultResources, Resources, threadCount } from './resources.js';
import { closedObject, parse } from '../input/schema.js';
import { isSolver, type Solver } from './solver.js';

export interface SolveOptions {
  /** Wall time from the call, set-up included. Default: none; for routing without `iterationLimit`, by size. */
  timeLimitSeconds?: number;
  /** For each solver, in its own unit. */
  iterationLimit?: number;
  /** Default: that of `resources`, else `auto`. A GPU that is asked for and missing is an error. */
  device?: DeviceChoice;
  /** Names or solver objects, run side by side. Default: `['default']`, which stands for those chosen from the problem. */
  solvers?: readonly (string | Solver)[];
  /** How far a row or bound may be missed, relative to its limit. Default 1e-6. */
  tolerance?: number;
  /** The gap at which an integer solution counts as optimal. Default 1e-4. */
  gap?: number;
  /** The same in the objective's own units. Either is enough, and with this one `gap` defaults to 0. */
  absoluteGap?: number;
  /** For a linear problem: also find the best solutions that differ in their integers, up to this many in all. */
  alternatives?: number;
  /** For an LP: `true` insists on an optimum that is a vertex, and `false` spends no time on one. Default: where it is cheap. */
  vertex?: boolean;
  /** The most threads that this solve keeps busy. Default: all of `resources`. */
  threads?: number;
  /** Default 0. */
  seed?: number;
  /** A hint. One that does not fit is repaired or dropped with a warning. */
  start?: Start;
  /** For routing: the cost of each stop that has another vehicle than in `start`. */
  changeCost?: number;
  /** Ends the run with the best so far. */
  signal?: AbortSignal;
  resources?: Resources;
  /** Carries what still fits from one solve to the next. */
  session?: Session;
  /** Sees each candidate of a linear problem before it becomes an incumbent, and may return rows that cut it off. */
  lazyRows?: LazyRows;
  /** Use the problem's typed arrays in place. They must not be changed or transferred until the run ends. */
  borrow?: boolean;
  /** Describes the problem, the solvers and their progress: `true` for `console.log`, or a function that takes each line. */
  log?: boolean | ((line: string) => void);
}

type Optional = 'alternatives' | 'vertex' | 'session' | 'lazyRows' | 'changeCost';

/** The options, validated and with their defaults. A limit that is absent is `Infinity`. */
export type Settings = Required<Omit<SolveOptions, 'solvers' | 'start' | 'signal' | 'log' | Optional>> &
  Pick<SolveOptions, 'solvers' | 'signal' | Optional> & { start?: unknown; log?: LogTarget };

const limit = (schema: z.ZodNumber): z.ZodType<number> =>
  z
    .preprocess((value) => (value === Infinity ? undefined : value), schema.min(0).optional())
    .optional()
    .transform((value) => value ?? Infinity);

export const logOption = z
  .custom<boolean | LogTarget>(
    (it) => ['boolean', 'function'].includes(typeof it),
    'expected true, false or a function',
  )
  .transform((log) => (log === true ? (line: string): void => console.log(line) : log || undefined))
  .optional();

const solveOptions = closedObject('option', {
  timeLimitSeconds: limit(z.number()),
  iterationLimit: limit(z.int()),
  device: deviceChoice.optional(),
  solvers: z
    .array(
      z.custom<string | Solver>(
        (it) => typeof it === 'string' || isSolver(it),
        'expected a name or a solver',
      ),
    )
    .min(1)
    .optional(),
  tolerance: z.number().positive().lt(0.5).default(1e-6),
  gap: z.number().min(0).optional(),
  absoluteGap: z.number().min(0).optional(),
  alternatives: z.int().min(1).max(1000).optional(),
  vertex: z.boolean().optional(),
  threads: threadCount.optional(),
  seed: z.int().min(0).default(0),
  start: z.unknown().optional(),
  changeCost: z.number().min(0).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  resources: z.instanceof(Resources, { error: 'expected the result of createResources()' }).optional(),
  session: z.instanceof(Session, { error: 'expected the result of createSession()' }).optional(),
  lazyRows: z.custom<LazyRows>((it) => typeof it === 'function', 'expected a function').optional(),
  borrow: z.boolean().default(false),
  log: logOption,
});

function settingsOf(options: unknown): Settings {
  const given = parse(solveOptions, options, 'options');
  const shared = given.resources ?? defaultResources();
  const resources = given.device ? shared.with({ device: given.device }) : shared;
  const threads = Math.min(given.threads ?? Infinity, resources.threads);
  const { absoluteGap, gap = absoluteGap === undefined ? 1e-4 : 0 } = given;
  return Object.assign(given, {
    gap,
    absoluteGap: absoluteGap ?? 0,
    resources,
    device: resources.device,
    threads,
  });
}

let defaults: Settings | undefined;

export function parseOptions(options: unknown): Settings {
  return options === undefined || options === null
    ? { ...(defaults ??= settingsOf({})) }
    : settingsOf(options);
}

/** A problem's default applies only where no limit is given. An explicit Infinity asks for a run that only `stop` ends. */
export function timeLimitOf(options: SolveOptions | undefined, defaultSeconds = Infinity): number {
  const { timeLimitSeconds, iterationLimit = Infinity } = options ?? {};
  return timeLimitSeconds ?? (iterationLimit === Infinity ? defaultSeconds : Infinity);
}
