/** The interface of an exact engine: simplex for an LP, and branch and cut for a MIP. Its answers may be wrong. */
import type { Basis } from '../../core/linear/basis.js';
import type { LinearFeature, PackedLinearProblem } from '../../core/linear/problem.js';
import type { Iterate } from '../../core/linear/result.js';
import type { Resources } from '../../core/run/resources.js';
import type { Status } from '../../core/run/result.js';

/** What is left out is the engine's choice. */
export interface EngineSettings {
  primalTolerance?: number;
  dualTolerance?: number;
  /** For the rows and the integrality of a MIP's points. */
  mipTolerance?: number;
  relativeGap?: number;
  absoluteGap?: number;
  seed?: number;
  presolve?: boolean;
  /** The preferred method for an LP. Either ends on a vertex. */
  method?: 'simplex' | 'interior-point';
  /** Set where only a MIP's bound matters, or only finding points soon. */
  emphasis?: 'bound' | 'points';
  /** A MIP's points that are no better than this need not be found. */
  cutoff?: number;
  /** Applies to LPs, as `nodeLimit` does to MIPs. */
  pivotLimit?: number;
  nodeLimit?: number;
  timeLimitSeconds?: number;
}

export type EngineEvent =
  | { type: 'started' }
  | { type: 'progress'; iterations: number; bound?: number }
  | { type: 'solution'; x: Float64Array };

/** Where simplex may begin on an LP: at a basis, or at one that crossover finds near a point that is about optimal. */
export interface WarmStart {
  basis?: Basis;
  iterate?: Iterate;
}

export interface EngineCall extends WarmStart {
  problem: PackedLinearProblem;
  settings: EngineSettings;
  /** A feasible point of a MIP. */
  start?: Float64Array;
  /** Subscribes to the better points that others find meanwhile. Returns a function that cancels. */
  onIncumbent?: (listener: (x: Float64Array) => void) => () => void;
  onEvent?: (event: EngineEvent) => void;
  /** Takes a line on what presolve removed. */
  log?: (line: string) => void;
  signal: AbortSignal;
  resources: Resources;
  /** How many threads a MIP may use now. Default: one. */
  threads?: () => number;
}

export interface EngineResult {
  /** `unknown` means that the engine gave up, and that other settings may succeed. */
  status: Exclude<Status, 'feasible' | 'no-solution'> | 'iteration-limit' | 'time-limit' | 'unknown';
  /** Simplex and interior-point iterations for an LP, and nodes for a MIP. */
  iterations: number;
  /** The optimum or, at a limit, a MIP's best point or an LP's last iterate. */
  x?: Float64Array;
  duals?: Float64Array;
  bound?: number;
  /** That on which simplex ended. */
  basis?: Basis;
  /** Row multipliers, where simplex without presolve has found an LP infeasible. */
  ray?: Float64Array;
}

export interface Engine {
  readonly name: string;
  /** Whether it can use several threads on a MIP. */
  readonly isParallel?: boolean;
  readonly features: readonly LinearFeature[];
  /** If so, after `started` a MIP must soon send another event. */
  readonly mayHangInPresolve?: boolean;
  /** Gets ready for a call that is likely to come. */
  warmUp?: () => void;
  /** Leaves the call's arrays alone. Resolves to undefined as soon as the signal aborts, and rejects on a crash. */
  solve(call: EngineCall): Promise<EngineResult | undefined>;
}
