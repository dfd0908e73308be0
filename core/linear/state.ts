/** A linear problem's side of a run. */
import { openValidated, type Validation } from './checker.js';
import { isSlowToTest, requireConvex } from './convexity.js';
import { copyInSlices } from './copy.js';
import { describeHugeLimits } from './describe.js';
import { Model } from '../model/model.js';
import { translateForSolvers } from './origin.js';
import type { Settings } from '../run/options.js';
import { packProblem } from './pack.js';
import { warningsOf } from '../input/warnings.js';
import {
  isExtended,
  nonzerosOf,
  rowName,
  variableName,
  type LinearProblem,
  type PackedLinearProblem,
} from './problem.js';
import { verify, readClaim } from './proofs.js';
import type { Resources } from '../run/resources.js';
import type { Progress } from '../run/result.js';
import type { Incumbent, Result } from './result.js';
import { readOffer, readStart, type PassedOn } from './solution.js';
import type { OfferReply, Solver, SolverOptions } from '../run/solver.js';
import { IncumbentStore, type PointStore } from './store.js';
import {
  replyTo,
  type PendingClaim,
  type StoreEvents,
  type RunState,
  type Submission,
} from '../run/state.js';
import type { RunEnd } from '../run/summary.js';
import type { Steps } from '../run/slices.js';
import { describeProblem } from './statistics.js';
import { summarize } from './summary.js';

export class LinearRunState implements RunState<'linear'> {
  /** Until it is open, its shape has been checked but not its values. */
  problem: PackedLinearProblem;
  store?: IncumbentStore;
  readonly noun: string;
  /** From reading the problem and the start. */
  readonly warnings: string[];
  readonly start: SolverOptions['start'];
  /** The best point of an attempt before the run, and who found it. */
  found?: Pick<Incumbent, 'x' | 'solver'>;
  lateValidation?: Promise<boolean>;
  readonly #passedAs: PassedOn['passedAs'];

  constructor(
    source: LinearProblem | Model,
    private readonly settings: Settings,
  ) {
    this.problem = source instanceof Model ? source.toProblem() : packProblem(source, settings.borrow);
    const { integer, quadratic } = this.problem;
    const degree = quadratic ? 'quadratic ' : integer ? '' : 'linear ';
    this.noun = `${integer ? 'mixed-integer ' : ''}${degree}program`;
    this.warnings = [...warningsOf(source)];
    this.#passedAs = (settings.start as PassedOn | undefined)?.passedAs;
    this.start = readStart(this.problem, settings.start, (message) => {
      if (this.#passedAs !== 'later') this.warnings.push(message);
    });
    // A MIP starts afresh, since one of several points within the gap would otherwise depend on the last solve.
    if (!this.start && !this.problem.integer)
      this.start = readStart(this.problem, settings.session?.lastResult, () => {});
  }

  get setUpMs(): number {
    return nonzerosOf(this.problem) / 2000;
  }

  async open(events: StoreEvents<Incumbent>, resources: Resources, signal: AbortSignal): Promise<void> {
    for (const warning of this.warnings) events.warn(warning);
    if (isExtended(this.problem)) return this.#openExtended(events);
    // An LP's solver is idle while its answer is checked, whereas a MIP's keep every thread busy.
    const on = this.problem.integer
      ? undefined
      : { resources: resources.handle, threads: this.settings.threads };
    const { problem, checker, found, atOrigin } = await openValidated(this.problem, on);
    if (found.hugeLimits) events.warn(describeHugeLimits(this.problem));
    this.problem = problem;
    const store = (this.store = new IncumbentStore(problem, checker, this.settings, events));
    await translateForSolvers(problem, checker, atOrigin);
    if (problem.quadratic) {
      const test = requireConvex(problem, resources, this.settings.threads, signal);
      if (isSlowToTest(problem)) (this.lateValidation = test).catch(() => {});
      else await test;
    }
    if (this.decideIfCrossed(store, found)) return;
    if (this.start) this.warnOfStart(store, await store.offer(this.start.x.slice(), 'start'));
    if (this.found) await store.offer(this.found.x, this.found.solver);
  }

  /** Such a problem is solved in stages, each with a state of its own. This one is only validated. */
  async #openExtended(events: StoreEvents<Incumbent>): Promise<void> {
    const { checker } = await openValidated(this.problem);
    this.store = new IncumbentStore(this.problem, checker, this.settings, events);
  }

  /** The start as an option for another run, in which NaN marks what it lacks. */
  get passedStart(): { x: Float64Array; duals?: Float64Array } | undefined {
    if (!this.start) return undefined;
    const x = this.start.x.slice();
    for (const column of this.start.lacking ?? []) x[column] = NaN;
    return { x, duals: this.start.duals };
  }

  /** Marks a start for a run that is part of this one. */
  passOn<Start extends object>(start: Start | undefined, isLater = false): (Start & PassedOn) | undefined {
    return start && { ...start, passedAs: isLater ? 'later' : (this.#passedAs ?? 'first') };
  }

  decideIfCrossed(store: PointStore, { crossedRow: row, crossedColumn: column }: Validation): boolean {
    if (row < 0 && column < 0) return false;
    const { problem } = this;
    const place = row >= 0 ? `row '${rowName(problem, row)}'` : `variable '${variableName(problem, column)}'`;
    store.warn(`no value lies between the limits of ${place}`);
    store.decide({ status: 'infeasible', solver: 'validation' });
    return true;
  }

  /** With duals a start is an iterate to go on from, which nobody expects to be feasible. */
  warnOfStart(store: PointStore, { kept, reason }: OfferReply): void {
    const isCallers = this.settings.start !== undefined && this.#passedAs !== 'later';
    if (!kept && !this.start!.duals && !this.start!.lacking && isCallers)
      store.warn(`the start serves only as a hint: ${reason}`);
  }

  readOffer(solution: unknown, solver: string): Submission {
    const x = readOffer(this.problem, solution);
    return () => this.store!.offer(x, solver);
  }

  readClaim(outcome: unknown, solver: Solver): PendingClaim {
    const claim = readClaim(this.problem, solver, outcome);
    const check = async (): Promise<string | undefined> => {
      const isProof = claim.status !== undefined || claim.bound !== undefined || claim.duals !== undefined;
      if (!isProof || ((await this.lateValidation) ?? true)) return verify(this.store!, claim);
      if (claim.x) await this.store!.offer(claim.x, claim.solver);
      return 'the run ended before the objective was known to be convex';
    };
    return { stopReason: claim.stopReason, verify: async () => replyTo(await check()) };
  }

  progress(): Pick<Progress, 'objective' | 'bound' | 'gap'> {
    const store = this.store!;
    const { best, bound } = store;
    const bounds = bound && (best ? store.boundBeside(best.objective, bound.value) : { bound: bound.value });
    return { ...(best && { objective: best.objective }), ...bounds };
  }

  async copyProblem(): Promise<PackedLinearProblem> {
    const { problem } = this;
    const { matrix, quadratic, variableNames, rowNames } = problem;
    return {
      ...(this.settings.borrow
        ? { ...problem, matrix: { ...matrix }, ...(quadratic && { quadratic: { ...quadratic } }) }
        : await copyInSlices(problem)),
      ...(variableNames && { variableNames: [...variableNames] }),
      ...(rowNames && { rowNames: [...rowNames] }),
    };
  }

  describe(): Steps<string[]> {
    return describeProblem(this.problem);
  }

  summarize(end: RunEnd): Result {
    return summarize(this.store!, end);
  }

  close(): void {
    this.store?.checker.close();
  }
}
