import type { RoutingIncumbent, RoutingResult } from './routing/result.js';

/** What every kind of incumbent has. */
export interface Found {
  objective: number;
  /** Since the call to `solve`. */
  seconds: number;
  solver: string;
}

/** A verified solution of a linear problem, strictly better than the one before it. */
export interface Incumbent extends Found {
  x: Float64Array;
}

export interface Progress {
  seconds: number;
  solver: string;
  iterations: number;
  /** The best incumbent's objective or, while there is none, that of the solver's current point. */
  objective?: number;
  bound?: number;
  gap?: number;
}

export type StopReason = 'finished' | 'time-limit' | 'iteration-limit' | 'aborted' | 'numerical-trouble';

/** Where a run computed. */
export type DeviceName = 'cpu' | `cuda:${number}`;

export interface GraphStats {
  captures: number;
  replays: number;
  fallbacks: number;
}

export interface Stats {
  /** Validation, scaling, starting a device or a worker, and upload. */
  setupSeconds: number;
  /** All the rest, the norm estimate, graph capture and verification included. */
  solveSeconds: number;
  iterations: number;
  graphs: GraphStats;
}

/** Where an unfinished LP solver had got to. It is not verified, and is a valid `start`. */
export interface Iterate {
  x: Float64Array;
  duals: Float64Array;
}

/** A worker of a queue. */
export interface WorkerInfo {
  name: string;
  host: string;
  cpu: string;
  threads: number;
  /** The names of its cards. */
  gpus: string[];
  /** Jobs at once. */
  concurrency: number;
}

export interface ResultBase {
  stopReason: StopReason;
  /** The solver that made the answer. */
  solver: string;
  device: DeviceName;
  warnings: string[];
  stats: Stats;
  /** From a queue: the worker that ended the job. */
  worker?: WorkerInfo;
}

interface LinearResultBase extends ResultBase {
  /** No solution is better than this. Present only when that is proved. */
  bound?: number;
  lastIterate?: Iterate;
}

export interface SolvedResult extends LinearResultBase {
  status: 'optimal' | 'feasible';
  objective: number;
  /** `abs(objective - bound) / max(1, abs(objective))`, where there is a bound. */
  gap?: number;
  /** The largest amount by which `x` misses a row or a bound. */
  maxViolation: number;
  x: Float64Array;
  /** For an optimal LP: the change in the objective per unit of each row's limit. */
  duals?: Float64Array;
  reducedCosts?: Float64Array;
}

export interface UnsolvedResult extends LinearResultBase {
  status: 'infeasible' | 'unbounded' | 'infeasible-or-unbounded' | 'no-solution';
}

export type Result = SolvedResult | UnsolvedResult;
export type Status = Result['status'];

/** For a problem whose kind is not known to the compiler. `'routes' in it` tells them apart. */
export type AnyIncumbent = Incumbent | RoutingIncumbent;
export type AnyResult = Result | RoutingResult;
