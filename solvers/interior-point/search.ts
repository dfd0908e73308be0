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
  /** The iterate's errors, as a point and as a ray, when each had last halved; and the later of those iterations. */
  readonly #halved = { point: Infinity, ray: 1, iteration: 0 };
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
      this.#noteProgress(error, Math.min(accuracy.primalRay, accuracy.dualRay), iteration);

      const verdict = await this.#tryRays(accuracy);
      if (verdict) return verdict;
      const isLast = error <= this.#goal || error === Infinity || this.#hasStalled(iteration);
      if (isLast || error <= this.#polishFrom) await this.#polish(error, isLast);
      if (isLast || this.#least <= this.#goal) return this.#claim('numerical-trouble');
      if (done.iterations >= iterationLimit) return this.#claim('iteration-limit');
    }
  }

  #noteProgress(point: number, ray: number, iteration: number): void {
    const halved = this.#halved;
    if (point < halved.point / 2) Object.assign(halved, { point, iteration });
    if (ray < halved.ray / 2) Object.assign(halved, { ray, iteration });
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
    context.log?.line(`reached a relative error of ${this.#least.toExponential(1)} in ${this.done.iterations} iterations`);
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
