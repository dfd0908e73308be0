/** The contract that every solver meets, built in or not. */
import { z } from 'zod';
import { checkArguments } from '../input/arguments.js';
import type { DeviceChoice } from '../platform/devices.js';
import { closedObject, parse } from '../input/schema.js';
import type { Evidence, Feature, GivenProblem, KindName, Of } from '../kinds/types.js';
import type { Resources } from './resources.js';
import type { Session } from './session.js';
import type { DeviceName, GraphStats, Status } from './result.js';

/** What a solver claims. It counts only with duals or a ray that check, or if it is trusted. */
export interface Outcome extends Evidence {
  status?: Status;
  bound?: number;
  /** Asks to be believed without duals or a ray. A verified point can still refute the claim. */
  trusted?: boolean;
  /** Why the solver gave up, if it did. */
  stopReason?: 'iteration-limit' | 'numerical-trouble';
}

export interface OfferReply {
  kept: boolean;
  /** Why it was not kept. */
  reason?: string;
}

export interface SolverOptions<Start = Of<'linear', 'start'>> {
  /** What is left of the limit as the solver starts. The signal enforces it. */
  timeLimitSeconds: number;
  /** @internal That limit is to count from when the solver records that it is ready. */
  limitAwaitsSetUp?: true;
  iterationLimit: number;
  device: DeviceChoice;
  tolerance: number;
  gap: number;
  absoluteGap?: number;
  /** This solver's share. */
  threads: number;
  seed: number;
  /** The caller's hint, whole and finite but perhaps infeasible. */
  start?: Start;
}

/** Facts for the result. */
export interface SolverFacts {
  /** @internal It has been waiting, and its set-up begins now. */
  waited?: true;
  /** Set-up has ended. */
  ready?: true;
  device?: DeviceName;
  /** The nodes of its tree so far. */
  nodes?: number;
  graphs?: GraphStats;
  /** @internal PDLP's, for a later start from this result. */
  primalWeight?: number;
  /** @internal A warning that it reached no conclusion, which is dropped if a later stage does. */
  inconclusive?: string;
  lastIterate?: Of<KindName, 'iterate'>;
}

/** A built-in solver's part of the log. */
export interface SolverLog {
  line(text: string): void;
  /** Begins a phase of this solver's time, and ends the one before. A name may come again. */
  phase(name: string): void;
}

export interface Context<Name extends KindName> {
  problem: Of<Name, 'given'>;
  options: SolverOptions<Of<Name, 'start'>>;
  resources: Resources;
  /** Aborts when the run is to end, for whatever reason. */
  signal: AbortSignal;
  /** A copy of the portfolio's incumbent. */
  best: () => Of<Name, 'incumbent'> | undefined;
  /** Calls back with a copy of each new incumbent, whoever found it. Returns a function that cancels. */
  onIncumbent: (listener: (incumbent: Of<Name, 'incumbent'>) => void) => () => void;
  /** `method` names the part of a built-in solver that found it. */
  offer: (solution: Of<Name, 'solution'>, method?: string) => Promise<OfferReply>;
  /** Submits a claim without returning, so that the solver can go on if it is not kept. */
  prove: (outcome: Outcome) => Promise<OfferReply>;
  /** Emits `progress`, if it is due. */
  report: (progress: { iterations?: number; objective?: number; bound?: number }) => void;
  record: (facts: SolverFacts) => void;
  warn: (message: string) => void;
  /** @internal Present if the caller asked for a log. */
  log?: SolverLog;
  /** @internal The caller's, in which a built-in solver may keep what serves the next solve. */
  session?: Session;
}

/** The context for a linear problem. */
export type SolverContext = Context<'linear'>;

/** The context of a solver that may be given any kind of problem. */
export type AnyContext = Context<KindName>;

export interface Solver {
  readonly name: string;
  /** It is given only problems that have no other features. Default: those that release 0.1 has. */
  readonly features?: readonly Feature[];
  /** Default: every problem. */
  accepts?(problem: GivenProblem): boolean;
  run(
    context: { [Name in KindName]: Context<Name> }[KindName] | AnyContext,
  ): Outcome | void | Promise<Outcome | void>;
  /** Believe its bounds and verdicts without duals or a ray. */
  readonly trusted?: boolean;
  /** The threads that it keeps busy beside the event loop. Default `none`. */
  readonly threads?: 'none' | 'one' | 'many';
  /** It is CPU-bound, so `loadSolver` is to run its module in a worker thread. */
  readonly worker?: boolean;
}

/** An `accepts` that tests only `problem.kind` narrows the context to that kind. */
export interface SolverDefinition<Given extends GivenProblem> extends Omit<Solver, 'accepts' | 'run'> {
  accepts?: ((problem: GivenProblem) => problem is Given) | ((problem: GivenProblem) => boolean);
  run(context: Context<Given['kind']>): Outcome | void | Promise<Outcome | void>;
}

const method = z.custom((value) => typeof value === 'function', 'expected a function');

const definition = closedObject('field', {
  name: z.string().min(1),
  features: z.array(z.string()).optional(),
  accepts: method.optional(),
  run: method,
  trusted: z.boolean().optional(),
  threads: z.enum(['none', 'one', 'many']).optional(),
  worker: z.boolean().optional(),
});

export function defineSolver<Given extends GivenProblem = GivenProblem>(
  solver: SolverDefinition<Given>,
): Solver {
  checkArguments('defineSolver', arguments, 1);
  parse(definition, solver, 'solver');
  return solver;
}

export function isSolver(value: unknown): value is Solver {
  return definition.loose().safeParse(value).success;
}

const builtIns = new WeakSet<Solver>();

/** A built-in solver is known to leave the problem's arrays alone, and to return soon after its signal. */
export function markBuiltIn(solver: Solver): Solver {
  builtIns.add(solver);
  return solver;
}

export function isBuiltIn(solver: Solver): boolean {
  return builtIns.has(solver);
}

const settings = new WeakMap<Solver, object>();

/** Notes the options from which a built-in solver can be made again, in another process. */
export function madeFrom(options: object, solver: Solver): Solver {
  settings.set(solver, options);
  return solver;
}

export function settingsOf(solver: Solver): object | undefined {
  return settings.get(solver);
}
