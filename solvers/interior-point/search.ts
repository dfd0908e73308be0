/** Takes interior-point steps, and decides when to polish, to claim and to give up. */
import { isPrimalRay } from '../../core/linear/checker.js';
import type { Outcome, SolverContext } from '../../core/run/solver.js';
import { errorOf, read, type Accuracy, type InteriorSession } from './session.js';
import { GOAL, PATIENCE, POLISH, RAYS } from './tuning.js';

export class Search {
  readonly #goal: number;
  /** The least error of any point, and that of the iterate when it had last halved. */
  #least = Infinity;
  #halved = { error: Infinity, iteration: 0 };
  #polishFrom: number;
  #failedRays = 0;

  constructor(
    private readonly context: SolverContext,
    private readonly session: InteriorSession,
    private readonly threads: () => number,
    private readonly done: { iterations: number },
  ) {
    this.#goal = Math.max(GOAL.least, GOAL.share * context.options.tolerance);
    this.#polishFrom = POLISH.from * this.#goal;
  }

  async run(): Promise<Outcome | void> {
    const { context, session, done } = this;
    const { iterationLimit, tolerance } = context.options;
    let hasOffered = false;
    for (let iteration = 0; !context.signal.aborted; iteration++) {
      const accuracy = await session.step(this.threads());
      const error = errorOf(accuracy);
      done.iterations += Math.sign(iteration);
      context.report({ iterations: done.iterations, objective: accuracy.objective });
      this.#least = Math.min(this.#least, error);
      if (error < this.#halved.error / 2) this.#halved = { error, iteration };

      const isLast = error <= this.#goal || error === Infinity || this.#hasStalled(iteration);
      if (isLast || error <= this.#polishFrom) await this.#polish(error, isLast);
      if (isLast || this.#least <= this.#goal) return this.#claim('numerical-trouble');
      if (done.iterations >= iterationLimit) return this.#claim('iteration-limit');
      const verdict = await this.#tryRays(accuracy);
      if (verdict) return verdict;
      // A limit may end the run at any moment, and should not find it empty-handed.
      if (!hasOffered && accuracy.primal <= tolerance && error === this.#least && context.options.timeLimitSeconds < Infinity)
        hasOffered = (await context.offer({ x: (await read(session, context.problem, 'best')).x })).kept;
    }
  }

  #hasStalled(iteration: number): boolean {
    const patience = this.#least <= this.context.options.tolerance / 10 ? PATIENCE.accurate : PATIENCE.usual;
    return (
      iteration - this.#halved.iteration >= patience ||
      iteration >= PATIENCE.mostIterations ||
      this.#failedRays >= RAYS.mostFailures
    );
  }

  async #polish(error: number, isLast: boolean): Promise<void> {
    if (error === Infinity) return;
    this.#polishFrom = error / POLISH.again;
    const polished = await this.session.polish(POLISH.rounds[isLast ? 'last' : 'early'], this.threads());
    this.#least = Math.min(this.#least, errorOf(polished));
  }

  async #tryRays({ primalRay, dualRay }: Accuracy): Promise<Outcome | undefined> {
    const { context, session } = this;
    if (!(Math.min(primalRay, dualRay) <= RAYS.screen)) return undefined;
    for (const source of ['direction', 'iterate'] as const) {
      const { x, duals } = await read(session, context.problem, source);
      if (dualRay <= RAYS.screen && (await context.prove({ status: 'infeasible', ray: duals })).kept) return {};
      if (primalRay <= RAYS.screen && (await isPrimalRay(context.problem, x))) return { status: 'unbounded', ray: x };
    }
    if (Math.min(primalRay, dualRay) <= RAYS.screen ** 2) this.#failedRays++;
    return undefined;
  }

  async #claim(stopReason: Outcome['stopReason']): Promise<Outcome | void> {
    const { context } = this;
    const best = await read(this.session, context.problem, 'best');
    context.log?.line(`reached a relative error of ${this.#least.toExponential(1)} in ${this.done.iterations} iterations`);
    if (!best.x.every(Number.isFinite) || !best.duals.every(Number.isFinite)) return { stopReason };
    // The check's sums may cancel, and so pass a point that is further off than these measures allow.
    const isNear = this.#least <= 10 * context.options.tolerance;
    const reply = await (isNear ? context.prove({ status: 'optimal', ...best, residuals: 'per-row' }) : context.offer({ x: best.x }));
    if (isNear && reply.kept) return undefined;
    if (isNear) context.log?.line(`its point failed the check: ${reply.reason}`);
    context.record({ lastIterate: best });
    return { stopReason };
  }
}
