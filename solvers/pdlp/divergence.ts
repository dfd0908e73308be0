/**
 * The iterates of a QP without an optimum show its ray far later than those of an LP, if ever. So one whose error stays large
 * is put to two LPs: its rows alone, and the directions in which it is flat.
 */
import { isPrimalRay } from '../../core/linear/checker.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Result } from '../../core/linear/result.js';
import type { Solver, SolverContext } from '../../core/run/solver.js';
import { directionsOf, lifted, mayBeUnbounded } from '../exact/rays.js';
import { solveNested } from '../nested.js';
import { withoutObjective } from '../without-matrix.js';
import type { Review, SolveState, Supervisor } from './state.js';
import { DIVERGENCE } from './tuning.js';

export class DivergenceWatch implements Supervisor {
  #dueAt = DIVERGENCE.firstIterations;
  #isFeasible = false;
  #isBounded: boolean;
  #hasVerdict = false;

  constructor(
    private readonly context: SolverContext,
    private readonly state: SolveState,
    private readonly lpSolver: Solver,
    private readonly supervisor?: Supervisor,
  ) {
    this.#isBounded = !mayBeUnbounded(context.problem);
  }

  get threads(): number {
    return (this.supervisor ?? this.context.options).threads;
  }

  /** Whether it has ended the search, with a proof of infeasibility or with the state's ray. */
  get hasVerdict(): boolean {
    return this.#hasVerdict;
  }

  async review(review: Review): Promise<boolean> {
    const { iterations, error } = review;
    if (iterations >= this.#dueAt) {
      this.#dueAt = DIVERGENCE.growth * iterations;
      if (error >= DIVERGENCE.error)
        this.#hasVerdict = (await this.#isInfeasible(iterations)) || (await this.#findsRay(iterations));
    }
    return this.#hasVerdict || ((await this.supervisor?.review(review)) ?? false);
  }

  async #isInfeasible(iterationLimit: number): Promise<boolean> {
    const { context } = this;
    if (this.#isFeasible || context.best()) return false;
    context.log?.line('its error stays large, so it tests the rows alone');
    const result = await this.#solve(
      withoutObjective(context.problem),
      iterationLimit,
      context.options.tolerance,
    );
    if ('x' in result) this.#isFeasible = (await context.offer({ x: result.x })).kept;
    // That solve has checked its ray on the same rows.
    return (
      result.status === 'infeasible' && (await context.prove({ status: 'infeasible', trusted: true })).kept
    );
  }

  async #findsRay(iterationLimit: number): Promise<boolean> {
    const { problem, log } = this.context;
    if (this.#isBounded) return false;
    log?.line('its error stays large, so it seeks a ray');
    const directions = directionsOf(problem);
    const [objective] = lifted(directions.objective);
    const result = await this.#solve({ ...directions, objective }, iterationLimit, DIVERGENCE.rayTolerance);
    this.#isBounded = result.status === 'optimal';
    const ray = 'x' in result ? result.x : result.lastIterate?.x;
    if (ray && (await isPrimalRay(problem, ray))) this.state.ray = ray;
    return this.state.ray !== undefined;
  }

  #solve(lp: PackedLinearProblem, iterationLimit: number, tolerance: number): Promise<Result> {
    const { resources, signal, options } = this.context;
    const own = { resources, signal, device: options.device, threads: this.threads, vertex: false };
    return solveNested(lp, { ...own, iterationLimit, tolerance }, () => ({
      entries: [{ solver: this.lpSolver }],
    }));
  }
}
