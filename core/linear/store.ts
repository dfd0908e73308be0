import { outranks } from '../run/rank.js';
import { copyOfPoint, copyOfVerified, rankOfValue, signOf } from './answers.js';
import { describeViolation, type Checker, type PointCheck } from './checker.js';
import { relativeGap, stoppingGap } from './criteria.js';
import type { Settings } from '../run/options.js';
import { objectiveOriginAt, type ObjectiveOrigin } from './objective-origin.js';
import type { PackedLinearProblem } from './problem.js';
import type { Incumbent, UnsolvedResult, VerifiedPoint } from './result.js';
import type { Basis } from './basis.js';
import type { OfferReply } from '../run/solver.js';
import { Subscribers, type StoreEvents } from '../run/state.js';

export interface Verified extends VerifiedPoint {
  origin?: ObjectiveOrigin;
}

interface DualSolution {
  duals?: Float64Array;
  reducedCosts?: Float64Array;
}

export interface Bound extends DualSolution {
  value: number;
  solver: string;
  /** Whether it rests on duals that were checked, and not on trust. */
  checked: boolean;
}

export type Verdict =
  | ({ status: 'optimal'; point: Verified; bound?: number; vertex?: boolean; basis?: Basis } & DualSolution)
  | { status: Exclude<UnsolvedResult['status'], 'no-solution'>; solver: string };

/** What a run knows for certain: its best verified point, its best bound and, in the end, its verdict. */
export class PointStore {
  best?: Verified;
  verdict?: Verdict;
  readonly #bounds = new Map<string, Bound>();
  readonly #lastOffered = new Map<string, Verified>();
  readonly subscribers = new Subscribers(copyOfPoint);

  constructor(
    readonly problem: PackedLinearProblem,
    readonly settings: Pick<Settings, 'tolerance' | 'gap' | 'absoluteGap'>,
    private readonly events: StoreEvents<Incumbent>,
  ) {}

  /** Keeps a point, which now belongs to the store, if it has passed its check and is the best. */
  consider(x: Float64Array, check: PointCheck, solver: string): OfferReply {
    if (check.worst || !Number.isFinite(check.objective)) {
      const reason = check.worst ? describeViolation(this.problem, check.worst) : 'its objective overflows';
      this.events.faulted(solver, reason);
      return { kept: false, reason };
    }
    if (this.verdict) return { kept: false, reason: 'the run has ended' };
    const point = this.verified(x, check, solver);
    this.#lastOffered.set(solver, point);
    if (!this.keep(point)) return { kept: false, reason: 'it is no better than the incumbent' };
    this.#closeGap();
    return { kept: true };
  }

  verified(x: Float64Array, { objective, maxViolation }: PointCheck, solver: string): Verified {
    return {
      objective,
      seconds: this.events.seconds(),
      solver,
      x,
      maxViolation,
      sign: signOf(this.problem),
      origin: objectiveOriginAt(this.problem, x),
    };
  }

  /** Makes a point the incumbent if it is strictly better, and drops the bounds that it refutes. */
  keep(point: Verified): boolean {
    if (this.best && !this.#isBetter(point.objective, this.best.objective)) return false;
    if (this.#gainsOnlyByViolating(point)) return false;
    this.best = point;
    for (const [key, bound] of this.#bounds) {
      if (!this.refutes(bound.value)) continue;
      this.#bounds.delete(key);
      this.events.warn(
        `${bound.solver}'s bound of ${bound.value} was refuted by a solution of ${point.objective}`,
      );
    }
    this.events.improved(copyOfVerified(point));
    this.subscribers.tell(point);
    return true;
  }

  lastOfferedBy(solver: string): Verified | undefined {
    return this.#lastOffered.get(solver);
  }

  /** Whether the incumbent beats a claimed bound by more than the gap. */
  refutes(bound: number): boolean {
    const { gap, tolerance } = this.settings;
    if (!this.best || !this.#isBetter(this.best.objective, bound)) return false;
    return gapFrom(this.best, bound) > Math.max(gap, tolerance);
  }

  /** The tightest bound that stands. */
  get bound(): Bound | undefined {
    let tightest: Bound | undefined;
    for (const bound of this.#bounds.values()) {
      if (!tightest || this.#isBetter(tightest.value, bound.value)) tightest = bound;
    }
    return tightest;
  }

  addBound(bound: Bound): void {
    const key = `${bound.checked}:${bound.solver}`;
    const earlier = this.#bounds.get(key);
    if (!earlier || this.#isBetter(earlier.value, bound.value)) this.#bounds.set(key, bound);
    this.#closeGap();
  }

  /** A bound as reported beside an objective. Tolerances can carry a point just past it. */
  boundBeside(objective: number, bound: number): { bound: number; gap: number } {
    const reported = this.#isBetter(objective, bound) ? objective : bound;
    return { bound: reported, gap: relativeGap(objective, reported) };
  }

  /** Whether a bound is near enough to a point to prove it optimal. */
  proves(point: Verified, bound: number): boolean {
    const { gap, absoluteGap, tolerance } = this.settings;
    if (this.problem.integer && Math.abs(point.objective - bound) <= absoluteGap) return true;
    const allowed = this.problem.integer ? Math.max(gap, 1e-9) : tolerance;
    return this.#isBetter(point.objective, bound) || gapFrom(point, bound) <= allowed;
  }

  warn(message: string): void {
    this.events.warn(message);
  }

  decide(verdict: Verdict): void {
    if (this.verdict) return;
    this.verdict = verdict;
    this.events.decided();
  }

  /** Branch and cut, told to beat an exact optimum, may do so by leaning on the tolerance: 209.999999 for 210. */
  #gainsOnlyByViolating({ objective, maxViolation }: Verified): boolean {
    const { best } = this;
    if (!best || !this.problem.integer || maxViolation <= Math.max(1e-9, best.maxViolation)) return false;
    return gapFrom(best, objective) <= 2 * this.settings.tolerance;
  }

  #closeGap(): void {
    const { best, bound } = this;
    // The duals of a bound need not fit a quadratic objective's gradient at another point.
    if (this.problem.quadratic && !this.problem.integer && bound?.duals) return;
    if (best && bound && this.proves(best, bound.value)) {
      const { value, duals, reducedCosts } = bound;
      this.decide({
        status: 'optimal',
        point: best,
        bound: value,
        ...(!this.problem.integer && { duals, reducedCosts }),
      });
    }
  }

  #isBetter(objective: number, than: number): boolean {
    return outranks(rankOfValue(this.problem, objective), rankOfValue(this.problem, than));
  }
}

/** A store with a checker of its own. */
export class IncumbentStore extends PointStore {
  constructor(
    problem: PackedLinearProblem,
    readonly checker: Checker,
    settings: PointStore['settings'],
    events: StoreEvents<Incumbent>,
  ) {
    super(problem, settings, events);
  }

  async offer(x: Float64Array, solver: string): Promise<OfferReply> {
    return this.consider(x, await this.checker.point(x, this.settings.tolerance), solver);
  }
}

export function gapFrom({ objective, origin }: Verified, bound: number): number {
  return stoppingGap(objective, bound, origin);
}
