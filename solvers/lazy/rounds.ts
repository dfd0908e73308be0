/**
 * A problem with lazy rows is solved in rounds, each on the rows that are known by then. A round's bound holds for the whole
 * problem, and its points count only once the callback has accepted them. So any solver may take part.
 */
import { InputError } from '../../core/input/errors.js';
import { inconclusiveIn, markInconclusive } from '../../core/input/warnings.js';
import { copyOfPoint, copyOfVerified, signOf } from '../../core/linear/answers.js';
import type { Candidate, LazyRows } from '../../core/linear/lazy-row.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Result, VerifiedPoint } from '../../core/linear/result.js';
import type { LinearRunState } from '../../core/linear/state.js';
import type { Settings } from '../../core/run/options.js';
import type { StopReason } from '../../core/run/result.js';
import { resultWith, type Point } from '../stages/stage.js';
import { isClearOf } from './probe.js';
import { LazyRowSet } from './rows.js';

const MOST_PROBES = 20;

export class Rounds {
  readonly rows: LazyRowSet;
  /** The best point that has been accepted. */
  best?: VerifiedPoint;
  /** The tightest of the rounds that have ended. */
  bound?: number;
  readonly problem: PackedLinearProblem;
  readonly #began = performance.now();
  readonly #callback: LazyRows;
  readonly #warnings: Set<string>;
  readonly #inconclusive: string[] = [];
  readonly #totals = { iterations: 0, nodes: 0 };
  #start?: { x: Float64Array; duals?: Float64Array };

  constructor(
    private readonly state: LinearRunState,
    settings: Settings,
  ) {
    const { problem, passedStart, warnings } = state;
    this.problem = problem;
    this.rows = new LazyRowSet(problem);
    this.#callback = settings.lazyRows!;
    this.#warnings = new Set(warnings);
    this.#start = passedStart;
  }

  get seconds(): number {
    return (performance.now() - this.#began) / 1000;
  }

  /** The next round's problem and start. */
  next(): { problem: PackedLinearProblem; start?: { x: Float64Array; duals?: Float64Array } } {
    if (this.best && this.rows.cutsOff(this.best.x)) this.best = undefined;
    const start = this.problem.integer && this.best ? { x: this.best.x } : this.#start;
    return { problem: this.rows.relaxation(), start: this.state.passOn(start) };
  }

  /**
   * Has the callback judge a point, unless that is done. It yields what the callback returns, to be resumed with its value,
   * and returns the point if that is the new incumbent.
   */
  *judge(given: Point): Generator<unknown, VerifiedPoint | undefined> {
    const { rows } = this;
    const point = copyOfVerified({ ...given, seconds: this.seconds, sign: signOf(this.problem) });
    if (rows.cutsOff(point.x) || this.best?.x.every((value, column) => value === point.x[column]))
      return undefined;
    for (let [x, probes] = [point.x, 0]; ; x = rows.pointBeside(x)) {
      const candidate = copyOfPoint({ ...point, x });
      const returned = rows.add(yield this.#callback(candidate as Candidate));
      if (rows.cutsOff(point.x)) return undefined;
      // One that returns a row which plainly holds does not stop at the first that is broken.
      if (returned.length === 0 || returned.some((row) => isClearOf(row, x))) break;
      if (++probes > MOST_PROBES)
        throw new InputError(
          'it keeps returning a row that is met but for rounding; give its test a tolerance',
          { path: 'lazyRows' },
        );
    }
    if (this.best && point.sign * point.objective >= point.sign * this.best.objective) return undefined;
    return (this.best = point);
  }

  /** Takes the result of a round, whose point has been judged. Returns whether its rows leave more to do. */
  endRound(result: Result): boolean {
    const { stats, bound } = result;
    this.#totals.iterations += stats.iterations;
    this.#totals.nodes += stats.nodes ?? 0;
    for (const warning of result.warnings) this.#warnings.add(warning);
    this.#inconclusive.push(...inconclusiveIn(result.warnings));
    const sign = signOf(this.problem);
    if (bound !== undefined) this.bound = sign * Math.max(sign * bound, sign * (this.bound ?? bound));
    this.#start = 'duals' in result ? result : undefined;
    if (!('x' in result)) return false;
    return this.rows.cutsOff(result.x);
  }

  /** From the last round's. `stopReason` is given if the rounds were cut short. */
  result(last: Result, stopReason?: StopReason): Result {
    const { best, bound } = this;
    const { iterations, nodes } = this.#totals;
    const solveSeconds = this.seconds - last.stats.setupSeconds;
    const stats = { ...last.stats, solveSeconds, iterations, ...(this.problem.integer && { nodes }) };
    const isEndless = last.status.includes('unbounded');
    if (isEndless)
      this.#warnings.add(
        'without its lazy rows the problem is unbounded, so it has no candidates; bound its variables',
      );
    const warnings = markInconclusive([...this.#warnings], this.#inconclusive);
    const common = { solver: last.solver, device: last.device, warnings, stats };
    if (last.status === 'infeasible') return { ...last, ...common };
    if (last.status === 'optimal' && !this.rows.cutsOff(last.x)) {
      const { duals } = last;
      return { ...last, ...common, ...(duals && { duals: duals.slice(0, this.problem.rowLower.length) }) };
    }
    return resultWith({ ...last, ...common }, stopReason ?? last.stopReason, best, {
      bound,
      sign: signOf(this.problem),
    });
  }
}
