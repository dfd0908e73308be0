/** The native side of PDLP. Statistics are of the minimization, without its constant. */
import { native, type NativeSession, type NativeResources } from '../../core/platform/compute.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Iterate } from '../../core/linear/result.js';
import type { GraphStats } from '../../core/run/result.js';

export interface Prepared {
  /** Whether the session holds a reduced problem, whose sizes these are, and what that added to the constant. */
  presolved: boolean;
  rows: number;
  columns: number;
  nonzeros: number;
  offset: number;
  /** Whether the back end is an earlier session's. */
  reused: boolean;
  /** These two are the original's. */
  limitNorm: number;
  costNorm: number;
  scaledLimitNorm: number;
  scaledCostNorm: number;
  /** Batches of a multiple of this many iterations run fastest. */
  grain: number;
  /** The most memory that the back end has held. */
  heldBytes: number;
  /** What a Halpern step has to move: each array that it reads or writes, once a pass. */
  stepBytes: number;
}

export interface PointStats {
  primalResidual: number;
  dualResidual: number;
  primalObjective: number;
  dualObjective: number;
  scaledPrimalResidual: number;
  scaledDualResidual: number;
  scaledGap: number;
  /** From the last restart's point, scaled. */
  primalDistance: number;
  dualDistance: number;
  /** That of Qx. */
  productNorm: number;
}

/** One step's change, scaled: ‖Δx‖² and ‖Δy‖², each term over its line's step size, and ΔyᵀAΔx. */
export interface Move {
  primal: number;
  dual: number;
  interaction: number;
  /** What a quadratic objective adds to the square of its length. */
  curvature: number;
}

export interface Restart {
  /** Which of the last report's points to go on from. */
  point: number;
  stepSize: number;
  /** The most that the adaptive rule may grow the step to. */
  longestStep: number;
  primalWeight: number;
  /** Halpern: the σ of native/lp/pdlp/quadratic_passes.h. */
  curvatureWeight?: number;
}

export interface StepReport {
  /** If evaluated: the current point and, for the adaptive rule, the average since the restart. */
  points: PointStats[];
  /** Halpern: the step just after a restart, and the evaluated one. */
  firstMove?: Move;
  lastMove?: Move;
  /** Adaptive: the size of the next attempt. */
  stepSize?: number;
  graphs: GraphStats;
}

export interface Violations {
  /** The least tolerance at which every row, and every column, would pass the check. */
  row: number;
  column: number;
  /** As `column`, if any finite bound may carry a reduced cost. */
  unboundedColumn: number;
  /** The same, if a variable's own square may carry one too, and the dual objective then. */
  dualInfeasibility: number;
  bound: number;
}

/** weight += gain · (floor + scale · |the epoch's move| − weight). */
export interface WeightUpdate {
  gain: number;
  floor: number;
  scale: number;
}

export interface Balance {
  /** Of the epoch, as the new step sizes measure it. */
  primalDistance: number;
  dualDistance: number;
  /** The columns that do not rest on a bound. */
  neededColumns: number;
  /** The share of the dual residual that lies outside the working set. */
  leftOutResidual: number;
  /** The curvature along the epoch's move, as a share of the most that the steps allow for. Zero if unknown. */
  curvatureShare: number;
}

export type Side = 'primal' | 'dual';

/** Where a ray may show. The iterate itself serves once a diverging primal weight has carried it far out. */
export const RAY_SOURCES = ['last-step', 'since-restart', 'iterate'] as const;

export interface PdlpSession extends NativeSession {
  /** May come before `prepare`. Resolves to the nonzeros that are left. */
  presolve(): Promise<number>;
  /**
   * Scales the problem, and hands it to a back end. Points and rays stay those of the original. `earlier` loses its back
   * end, which is used again if its matrix is the same. It must be idle and open, with the same options and with `kept`.
   */
  prepare(
    resources: NativeResources,
    options: {
      step: 'halpern' | 'adaptive';
      onGpu: boolean;
      threads: number;
      graphs: boolean;
      kept?: boolean;
    },
    earlier?: PdlpSession,
  ): Promise<Prepared>;
  /** Resolves once all earlier calls have ended. */
  idle(): Promise<void>;
  /** Frees the back end. Unlike `close`, it says when that is done. */
  release(): Promise<void>;
  /** Sets the current point, which is moved into its bounds. What is absent is zero. */
  start(x?: Float64Array, duals?: Float64Array): Promise<PointStats>;
  /** The first request must have a restart. `threads` limits this and later calls. */
  step(request: {
    restart?: Restart;
    iterations: number;
    evaluate: boolean;
    threads?: number;
  }): Promise<StepReport>;
  violations(point: number): Promise<Violations>;
  /** Without `duals`, `x` is restored to be feasible, and not to be proved optimal. */
  readPoint(point: number, x: Float64Array, duals?: Float64Array): Promise<void>;
  /** Forms two rays and rates each by violation over gain. `readRays` fetches them if it is the next call. */
  screenRays(source: (typeof RAY_SOURCES)[number]): Promise<{ primal: number; dual: number }>;
  readRays(primal: Float64Array, dual: Float64Array): Promise<void>;

  // The rest is for the Halpern rule. After any of them, the next step must have a restart.

  /**
   * Updates each line's weight and step size from the epoch's move, and finds the columns that would rest even if each dual
   * moved by `reach` times its row's weight.
   */
  rebalance(request: { columns: WeightUpdate; rows: WeightUpdate; reach: number }): Promise<Balance>;
  /** Leaves those columns out of the steps. Resolves to the nonzeros that remain. */
  narrow(): Promise<number>;
  /** Puts all columns back. */
  widen(): Promise<void>;
  /** Saves the current point and the weights. Point 1 becomes a copy of that point. */
  save(): Promise<void>;
  /** Copies one side of the current point, if any, into point 1, and returns to what was saved. Evaluates point 1. */
  restore(kept?: Side): Promise<PointStats>;
}

export function openSession(problem: PackedLinearProblem): PdlpSession {
  return new (native<new (problem: PackedLinearProblem) => PdlpSession>('PdlpSession'))(problem);
}

export async function readIterate(
  session: PdlpSession,
  problem: PackedLinearProblem,
  point: number,
): Promise<Iterate> {
  const x = new Float64Array(problem.objective.length);
  const duals = new Float64Array(problem.rowLower.length);
  await session.readPoint(point, x, duals);
  return { x, duals };
}
