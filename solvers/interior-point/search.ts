/** Takes interior-point steps, and decides when to polish, to claim and to give up. */
import { Stopped } from '../../core/input/errors.js';
import { isPrimalRay } from '../../core/linear/checker.js';
import type { Outcome, SolverContext } from '../../core/run/solver.js';
import { errorOf, read, type Accuracy, type InteriorSession } from './session.js';
import { GOAL, PATIENCE, POLISH, RAYS } from './tuning.js';

export class Search {
  readonly #goal: number;
  /** The least error of any point. */
  #least = Infinity;
  /** Each measure when it had last halved, and the latest iteration at which any had. */
  readonly #marks = [Infinity, Infinity, 1];
  #progressedAt = 0;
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

  /** A search that is stopped leaves its best point to the run. */
  async run(): Promise<Outcome | void> {
    try {
      return await this.#iterate();
    } catch (error) {
      if (error instanceof Stopped && this.#least < Infinity) return this.#leaveBest();
      throw error;
    }
  }

  async #iterate(): Promise<Outcome | void> {
    const { context, session, done } = this;
    const { iterationLimit } = context.options;
    for (let iteration = 0; ; iteration++) {
      if (context.signal.aborted) throw new Stopped();
      const accuracy = await session.step(this.threads());
      const error = errorOf(accuracy);
      done.iterations += Math.sign(iteration);
      context.report({ iterations: done.iterations, objective: accuracy.objective });
      this.#least = Math.min(this.#least, error);
      this.#noteProgress(accuracy, iteration);

      const verdict = await this.#tryRays(accuracy);
      if (verdict) return verdict;
      const isLast = error <= this.#goal || error === Infinity || this.#hasStalled(iteration);
      if (isLast || error <= this.#polishFrom) await this.#polish(error, isLast);
      if (isLast || this.#least <= this.#goal) return this.#claim('numerical-trouble');
      if (done.iterations >= iterationLimit) return this.#claim('iteration-limit');
    }
  }

  /** The gap may stand still for long while the rows come to be met, or while a ray takes shape. */
  #noteProgress(accuracy: Accuracy, iteration: number): void {
    const { primal, primalRay, dualRay } = accuracy;
    [errorOf(accuracy), Math.max(primal, this.#goal), Math.min(primalRay, dualRay)].forEach((measure, at) => {
      if (measure < this.#marks[at] / 2) [this.#marks[at], this.#progressedAt] = [measure, iteration];
    });
  }

  #hasStalled(iteration: number): boolean {
    const patience = this.#least <= this.context.options.tolerance / 10 ? PATIENCE.accurate : PATIENCE.usual;
    return (
      iteration - this.#progressedAt >= patience ||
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

  async #tryRays(accuracy: Accuracy): Promise<Outcome | undefined> {
    const { context, session } = this;
    // Large duals look like a ray, but not beside a point that meets the rows.
    const [primalRay, dualRay] = [
      accuracy.primalRay,
      accuracy.primal > context.options.tolerance ? accuracy.dualRay : Infinity,
    ];
    if (!(Math.min(primalRay, dualRay) <= RAYS.screen)) return undefined;
    for (const source of ['direction', 'iterate'] as const) {
      const { x, duals } = await read(session, context.problem, source);
      if (dualRay <= RAYS.screen && (await context.prove({ status: 'infeasible', ray: duals })).kept)
        return {};
      if (primalRay <= RAYS.screen && (await isPrimalRay(context.problem, x)))
        return { status: 'unbounded', ray: x };
    }
    if (Math.min(primalRay, dualRay) <= RAYS.screen ** 2) this.#failedRays++;
    return undefined;
  }

  async #claim(stopReason: Outcome['stopReason']): Promise<Outcome | void> {
    const { context } = this;
    context.log?.line(
      `reached a relative error of ${this.#least.toExponential(1)} in ${this.done.iterations} iterations`,
    );
    if (this.#least <= 10 * context.options.tolerance) {
      const best = await read(this.session, context.problem, 'best');
      const { kept, reason } = await context.prove({ status: 'optimal', ...best, residuals: 'per-row' });
      if (kept) return undefined;
      context.log?.line(`its point failed the check: ${reason}`);
    }
    if (this.#least < Infinity) await this.#leaveBest();
    return { stopReason };
  }

  async #leaveBest(): Promise<void> {
    const lastIterate = await read(this.session, this.context.problem, 'best');
    this.context.record({ lastIterate });
    await this.context.offer({ x: lastIterate.x });
  }
}
