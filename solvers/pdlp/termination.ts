import { isPrimalRay } from '../../core/linear/checker.js';
import { dualityGap, normError, relativeGap, type Accuracy } from '../../core/linear/criteria.js';
import { Backoff } from './backoff.js';
import type { PolishRequest } from './polish.js';
import { RAY_SOURCES, readIterate, type PointStats, type Violations } from './session.js';
import type { Search, SearchEnd } from './state.js';
import { BACKOFF, POLISH, PRESOLVE, RAY_SCREEN, WAIT_FOR_BOUND } from './tuning.js';

/** An objective of the back end's, as the user sees it. */
function userObjective(objective: number, { prepared, context: { problem } }: Search): number {
  return (problem.sense === 'minimize' ? objective : -objective) + prepared.offset + problem.offset;
}

/** A point's statistics as the criteria need them: relative residuals, and objectives as the user sees them. */
export function accuracyOf(point: PointStats, search: Search): Accuracy {
  return {
    primalResidual: point.primalResidual / (1 + search.prepared.limitNorm),
    dualResidual: point.dualResidual / (1 + Math.max(search.prepared.costNorm, point.productNorm)),
    primalObjective: userObjective(point.primalObjective, search),
    dualObjective: userObjective(point.dualObjective, search),
  };
}

async function readPoint({ context, session }: Search, point: number): Promise<Float64Array> {
  const x = new Float64Array(context.problem.objective.length);
  await session.readPoint(point, x);
  return x;
}

export async function offerPoint(search: Search, point: number): Promise<void> {
  await search.context.offer({ x: await readPoint(search, point) });
}

/**
 * Decides when a search ends. The back end's own statistics only say when an answer is worth submitting: what
 * counts is the portfolio's check on the original problem.
 */
export class Termination {
  readonly #proofs = new Backoff(BACKOFF.proof);
  readonly #offers = new Backoff(BACKOFF.offer);
  readonly #rays = new Backoff(BACKOFF.ray);
  readonly #polishes = new Backoff(BACKOFF.polish);
  #offered?: Promise<unknown>;
  #refusals = 0;
  #convergedAt?: number;
  #polishRequest?: PolishRequest;
  /** Whether a point may be submitted without duals that give a bound, since the run may have one or find one. */
  #mayLackBound: boolean;

  constructor(
    private readonly search: Search,
    private readonly canPolish: boolean,
  ) {
    this.#mayLackBound = !canPolish && !search.context.problem.quadratic;
  }

  /** Why the search ends at these points, if it does. */
  async test(points: readonly PointStats[], iterations: number): Promise<SearchEnd | undefined> {
    const { device, prepared, presolve, state, supervisor } = this.search;
    if (!points.every((point) => Object.values(point).every(Number.isFinite))) return 'numerical-trouble';
    if (await this.acceptsPoint(points, iterations)) return 'answered';
    if (await this.#acceptsRay(iterations)) return 'answered';
    if (prepared.presolved && this.#refusals >= PRESOLVE.mostRefusals) return 'postsolve-failed';
    if (await presolve.isReadyAfter(state.work)) return 'presolve-due';
    const review = {
      iterations: state.iterations,
      error: normError(state.accuracy!),
      onGpu: device !== 'cpu',
    };
    return (await supervisor?.review(review)) ? 'stalled' : undefined;
  }

  /** Whether one of these points meets the goal. Feasible ones are offered along the way. */
  async acceptsPoint(points: readonly PointStats[], iterations: number): Promise<boolean> {
    const { context, device, goal, session, state } = this.search;
    const { tolerance } = context.options;
    for (const [index, point] of points.entries()) {
      const accuracy = (state.accuracy = accuracyOf(point, this.search));
      const converged = (goal === 'feasible' ? accuracy.primalResidual : normError(accuracy)) <= tolerance;
      if (converged && context.problem.quadratic)
        this.#mayLackBound = iterations >= WAIT_FOR_BOUND * (this.#convergedAt ??= iterations);
      const offering =
        goal === 'per-row' && accuracy.primalResidual <= tolerance && this.#offers.isDue(iterations);
      const polishing = this.#isPolishingDue(accuracy, iterations);
      if (!(converged || offering || polishing) || !this.#proofs.isDue(iterations)) continue;

      const worst = goal === 'norm' ? undefined : await session.violations(index);
      const isFeasible = !worst || worst.row <= tolerance;
      if (isFeasible && (goal === 'per-row' ? this.#provesOptimum(accuracy, worst!) : converged)) {
        if (await this.#submit(index, iterations, worst)) return true;
      } else if (polishing) {
        this.#polishes.postpone(iterations);
        this.#polishRequest = this.#polishingFor(accuracy, worst!, iterations);
      } else if (offering && isFeasible) {
        this.#offered = context.offer({ x: await readPoint(this.search, index) });
        // A GPU steps on while the CPU checks.
        if (device === 'cpu') await this.#offered;
        this.#offers.postpone(iterations);
      }
    }
    return false;
  }

  /** What the last test found that polishing could supply. */
  takePolishRequest(): PolishRequest | undefined {
    const request = this.#polishRequest;
    this.#polishRequest = undefined;
    return request;
  }

  /** Whether the outcome of polishing, which is point 1, is an optimum. */
  async acceptsPolished(point: PointStats | undefined, iterations: number): Promise<boolean> {
    const { context, session } = this.search;
    if (point) {
      const [accuracy, worst] = [accuracyOf(point, this.search), await session.violations(1)];
      if (this.#gapToBound(accuracy, worst) <= context.options.tolerance)
        return this.#submit(1, iterations, worst);
    }
    this.#mayLackBound = true;
    return false;
  }

  /** The duals must be feasible to the standard of a bound. Postsolve may have magnified their error before. */
  #isDualFeasible({ dualInfeasibility }: Violations): boolean {
    const { first, least, perRefusal } = POLISH.dualInfeasibility;
    return dualInfeasibility <= Math.max(least, first * perRefusal ** this.#refusals);
  }

  #gapToBound(accuracy: Accuracy, { bound }: Violations): number {
    return dualityGap({ ...accuracy, dualObjective: userObjective(bound, this.search) });
  }

  #hasBound(accuracy: Accuracy, worst: Violations): boolean {
    const { gap, tolerance } = this.search.context.options;
    const bound = userObjective(worst.bound, this.search);
    return (
      this.#isDualFeasible(worst) && relativeGap(accuracy.primalObjective, bound) <= Math.max(gap, tolerance)
    );
  }

  #provesOptimum(accuracy: Accuracy, worst: Violations): boolean {
    const { problem, options } = this.search.context;
    const { tolerance } = options;
    const hasBound = this.#hasBound(accuracy, worst);
    // A bound proves a QP's point only with duals that fit it.
    const boundSuffices = !problem.quadratic || worst.unboundedColumn <= tolerance;
    if (hasBound && boundSuffices && this.#gapToBound(accuracy, worst) <= tolerance) return true;
    return (hasBound || this.#mayLackBound) && Math.max(normError(accuracy), worst.column) <= tolerance;
  }

  /** Polishing mends residuals, and not the gap. */
  #isPolishingDue(accuracy: Accuracy, iterations: number): boolean {
    const { context, goal } = this.search;
    if (goal !== 'per-row' || !this.canPolish || iterations === 0 || !this.#polishes.isDue(iterations))
      return false;
    const { tolerance } = context.options;
    return (
      dualityGap(accuracy) <= POLISH.from.gap * tolerance &&
      normError(accuracy) <= POLISH.from.residuals * tolerance
    );
  }

  #polishingFor(accuracy: Accuracy, worst: Violations, iterations: number): PolishRequest | undefined {
    const { tolerance } = this.search.context.options;
    const goals: PolishRequest['goals'] = {};
    if (worst.row > tolerance) goals.primal = ({ row }) => row <= POLISH.rowShare * tolerance;
    if (!this.#hasBound(accuracy, worst)) goals.dual = (now) => this.#hasBound(accuracy, now);
    const budget = Math.ceil(Math.max(POLISH.budget.least, POLISH.budget.share * iterations));
    return goals.primal || goals.dual ? { goals, budget } : undefined;
  }

  /** Whether the iterates are drifting along a ray that passes the check. */
  async #acceptsRay(iterations: number): Promise<boolean> {
    if (!this.#rays.isDue(iterations)) return false;
    this.#rays.postpone(iterations);
    const { context, session, state } = this.search;
    const screened = await Promise.all(RAY_SOURCES.map((source) => session.screenRays(source)));
    for (const [at, { primal: ofPrimal, dual: ofDual }] of screened.entries()) {
      if (!(Math.min(ofPrimal, ofDual) <= RAY_SCREEN)) continue;
      const quality = await session.screenRays(RAY_SOURCES[at]);
      const primal = new Float64Array(context.problem.objective.length);
      const dual = new Float64Array(context.problem.rowLower.length);
      await session.readRays(primal, dual);
      if (quality.dual <= RAY_SCREEN && (await context.prove({ status: 'infeasible', ray: dual })).kept)
        return true;
      if (quality.primal <= RAY_SCREEN && (await isPrimalRay(context.problem, primal))) {
        await this.#offered;
        state.ray = primal;
        return true;
      }
    }
    return false;
  }

  async #submit(point: number, iterations: number, worst?: Violations): Promise<boolean> {
    if (await this.#isKept(point)) return true;
    // Duals that were known to be short of a bound say nothing against presolve.
    if (this.search.goal !== 'per-row' || worst!.dualInfeasibility <= POLISH.dualInfeasibility.first)
      this.#refusals++;
    this.#proofs.postpone(iterations);
    return false;
  }

  async #isKept(point: number): Promise<boolean> {
    const { context, goal, session } = this.search;
    if (goal === 'feasible') return offerPoint(this.search, point).then(() => context.best() !== undefined);
    const iterate = await readIterate(session, context.problem, point);
    return (await context.prove({ status: 'optimal', ...iterate, residuals: goal })).kept;
  }
}
