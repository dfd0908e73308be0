/** Logic, ranked objectives and alternatives are each solved as a series of plainer problems, under one set of limits. */
import { copyOfVerified, signOf } from '../../core/linear/answers.js';
import { relativeGap } from '../../core/linear/criteria.js';
import { derived } from '../../core/linear/pack.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Result, SolvedResult, VerifiedPoint } from '../../core/linear/result.js';
import type { LinearRunState } from '../../core/linear/state.js';
import { printable } from '../../core/input/printable.js';
import { inconclusiveIn, markInconclusive } from '../../core/input/warnings.js';
import type { Settings, SolveOptions } from '../../core/run/options.js';
import type { StopReason } from '../../core/run/result.js';

export type Point = Omit<VerifiedPoint, 'seconds' | 'sign'>;

export interface Stage {
  problem: PackedLinearProblem;
  /** They replace the caller's. */
  options?: SolveOptions;
  /** Its share of the time that is left. Default: all. */
  seconds?: number;
  /** Hears of each better point, and of the result's. Without it the stage is an aside: it has no log, warnings or offers. */
  onPoint?: (point: Point) => void;
  /** Turns an offer into one of its points. Default: as it is. */
  lift?: (x: Float64Array) => Float64Array;
  /** Whether its bound is no bound on the whole problem's objective. */
  hasOwnBound?: boolean;
}

/** It yields nothing where it can pause, and is resumed with each stage's result. Its first stage runs whatever the limits. */
export type Stages<Outcome = Result> = Generator<Stage | void, Outcome, Result>;

const ASIDE: SolveOptions = {
  log: undefined,
  start: undefined,
  session: undefined,
  solvers: undefined,
  lazyRows: undefined,
  vertex: undefined,
};

/** What the stages of one solve share. */
export class Staging {
  readonly problem: PackedLinearProblem;
  /** The caller's. */
  readonly start: LinearRunState['passedStart'];
  /** The last point that was announced. */
  best?: VerifiedPoint;
  isStopped = false;
  readonly #warnings: Set<string>;
  readonly #totals = { iterations: 0, nodes: undefined as number | undefined };
  /** Those of stages that gave up, which no longer matter if a later one finishes. */
  readonly #troubles = new Set<string>();
  #setupSeconds?: number;

  constructor(
    private readonly state: LinearRunState,
    private readonly options: SolveOptions,
    readonly settings: Settings,
    private readonly began: number,
    private readonly onIncumbent?: (point: VerifiedPoint) => void,
  ) {
    this.problem = state.problem;
    this.start = settings.start === undefined ? undefined : state.passedStart;
    this.#warnings = new Set(state.warnings.map(printable));
  }

  get seconds(): number {
    return (performance.now() - this.began) / 1000;
  }

  get secondsLeft(): number {
    return Math.max(0, this.settings.timeLimitSeconds - this.seconds);
  }

  get interruption(): StopReason | undefined {
    return this.isStopped || this.settings.signal?.aborted
      ? 'aborted'
      : this.secondsLeft === 0
        ? 'time-limit'
        : undefined;
  }

  log(line: string): void {
    this.settings.log?.(printable(line));
  }

  warn(message: string): void {
    this.#warnings.add(printable(message));
  }

  isBetter(objective: number): boolean {
    return !this.best || this.best.sign * objective < this.best.sign * this.best.objective;
  }

  announce(point: Point): void {
    this.best = copyOfVerified({ ...point, seconds: this.seconds, sign: signOf(this.problem) });
    this.onIncumbent?.(copyOfVerified(this.best));
  }

  /** The arguments of a stage's solve. */
  callOf({ problem, options, seconds = Infinity, onPoint }: Stage): [PackedLinearProblem, SolveOptions] {
    const timeLimitSeconds = Math.min(seconds, this.secondsLeft);
    const own = { ...this.options, ...(!onPoint && ASIDE), ...options };
    // Only the first start is the caller's.
    const start = this.state.passOn(own.start, this.#setupSeconds !== undefined);
    return [derived(problem), { ...own, start, timeLimitSeconds, borrow: true }];
  }

  count(stage: Stage, result: Result): void {
    const { iterations, nodes, solveSeconds } = result.stats;
    this.#totals.iterations += iterations;
    if (nodes !== undefined) this.#totals.nodes = nodes + (this.#totals.nodes ?? 0);
    if (!stage.onPoint) return;
    for (const warning of result.warnings) this.#warnings.add(warning);
    if (result.stopReason === 'numerical-trouble')
      for (const warning of inconclusiveIn(result.warnings)) this.#troubles.add(warning);
    this.#setupSeconds ??= this.seconds - solveSeconds;
    if ('x' in result) stage.onPoint(result);
  }

  /** The last result, with the figures and warnings of all. */
  conclude(result: Result): Result {
    const { iterations, nodes } = this.#totals;
    const setupSeconds = this.#setupSeconds ?? 0;
    const stats = {
      ...result.stats,
      setupSeconds,
      solveSeconds: this.seconds - setupSeconds,
      iterations,
      ...(nodes !== undefined && { nodes }),
    };
    const warnings = [...this.#warnings].filter(
      (it) => result.stopReason !== 'finished' || !this.#troubles.has(it),
    );
    return { ...result, warnings: markInconclusive(warnings, [...this.#troubles]), stats };
  }
}

/** A result that has no point, or this one, with the rest of its fields from a stage's. */
export function resultWith(
  { solver, device, warnings, stats }: Result,
  stopReason: StopReason,
  point?: Point,
  proved?: { bound?: number; sign: number; isOptimal?: boolean },
): Result {
  const common = { stopReason, solver, device, warnings, stats };
  if (!point)
    return { status: 'no-solution', ...(proved?.bound !== undefined && { bound: proved.bound }), ...common };
  const { objective, maxViolation, x, objectives, missed } = point;
  const bound =
    proved?.bound === undefined
      ? undefined
      : proved.sign * Math.min(proved.sign * proved.bound, proved.sign * objective);
  const bounds: Partial<SolvedResult> =
    bound === undefined ? {} : { bound, gap: relativeGap(objective, bound) };
  const status = proved?.isOptimal ? 'optimal' : 'feasible';
  return {
    status,
    objective,
    ...bounds,
    maxViolation,
    ...common,
    solver: point.solver,
    x,
    ...(objectives && { objectives }),
    ...(missed && { missed }),
  };
}

/** Whether it is infeasible or unbounded. */
export const isVerdict = ({ status }: Result): boolean =>
  !['optimal', 'feasible', 'no-solution'].includes(status);
