/** The format of `results.json`. Within a format version, fields are added but never changed or removed. */
import type { DeviceName, Stats, Status, StopReason, WorkerInfo } from '../../core/run/result.js';
import type { KnownAnswer } from '../../datasets/catalogue/instance.js';
import type { Contender } from '../runner/contender.js';
import type { Machine } from '../runner/machine-child.js';

export const FORMAT_VERSION = 1;

/** An instance, and what a right answer to it is. */
export interface Expected extends KnownAnswer {
  name: string;
  credit?: string;
}

export interface Measurement {
  status: Status;
  kind: 'lp' | 'mip' | 'routing';
  sense: 'minimize' | 'maximize';
  /** Of a feasible answer, as the check found it. */
  objective?: number;
  /** Routing only: the counts of vehicles used and of jobs left out and, if there are any, of reloads and of late stops. */
  plan?: { vehicles: number; unassigned: number; reloads?: number; lateStops?: number };
  /** Each feasible incumbent in turn. A plan has its count of vehicles too. */
  incumbents: [seconds: number, objective: number, vehicles?: number][];
  solveSeconds: number;
  peakBytes?: number;
  /** An SVG file of the routes, relative to the folder of the results. */
  picture?: string;
  /** The rest is absent for a peer. */
  bound?: number;
  stopReason?: StopReason;
  solver?: string;
  device?: DeviceName;
  warnings?: string[];
  stats?: Stats;
  nonzeros?: number;
  readSeconds?: number;
  /** From a queue: the machine that ran it. */
  worker?: WorkerInfo;
}

type RunKey = { name: string; configuration: string; seed: number };

/** `name` is the instance's. */
export type BenchRun = RunKey &
  (Measurement | { status: 'failed'; error: string }) & { processSeconds: number };

/** What another solver made of an instance in an earlier run: a time, or an objective that is null if it had none. */
export interface StoredRun {
  peer: string;
  name: string;
  tolerance?: number;
  solved?: boolean;
  solveSeconds?: number;
  /** The limit that the peer had. */
  timeLimitSeconds?: number;
  objective?: number | null;
}

export interface Results {
  formatVersion: typeof FORMAT_VERSION;
  suite: string;
  startedAt: string;
  versions: { incumbent: string; node: string; highs: string };
  machine: Machine;
  /** Absent for the default. */
  memoryLimitMegabytes?: number;
  seeds: number[];
  configurations: Contender[];
  instances: Expected[];
  /** Of each instance's file, by name, and of each solver's module, by path. */
  sha256: Record<'instances' | 'solvers', Record<string, string>>;
  stored: StoredRun[];
  /** Whether there is a run for every instance, configuration and seed. */
  complete: boolean;
  runs: BenchRun[];
}
