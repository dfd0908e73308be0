import { printable } from '../input/printable.js';
import type { Kind } from './kind.js';
import type { SolveLog } from './log.js';
import type { Resources } from './resources.js';
import type { Progress } from './result.js';
import type { Session } from './session.js';
import type { AnyContext, OfferReply, Outcome, Solver, SolverFacts } from './solver.js';
import type { RunState, Submission } from './state.js';
import type { SolverRecord } from './summary.js';

/** What the portfolio does for each of its solvers. */
export interface Coordinator {
  readonly kind: Kind;
  readonly log?: SolveLog;
  readonly resources: Resources;
  readonly session?: Session | undefined;
  readonly signal: AbortSignal;
  seconds(): number;
  warn(message: string): void;
  /** Hears that a solver's set-up has ended. */
  ready(): void;
  progress(progress: Omit<Progress, 'seconds'>): void;
  /** Reads a submission at once, and checks it after all earlier ones. Bad input is a refusal. */
  submit(read: () => Submission): Promise<OfferReply>;
}

/** One solver's part in a run, and what it has said of itself. */
export class SolverRunner implements SolverRecord {
  readonly facts: SolverFacts = {};
  iterations = 0;
  setupSeconds?: number;
  stopReason?: Outcome['stopReason'];
  readonly inconclusive: string[] = [];
  readonly #warnedOf = new Set<string>();

  constructor(
    readonly solver: Solver,
    protected readonly coordinator: Coordinator,
    protected readonly state: RunState,
  ) {}

  accepts(): boolean | Promise<boolean> {
    return this.solver.accepts?.(this.state.problem) ?? true;
  }

  run(options: AnyContext['options']): Promise<void> {
    return this.runWith(this.context(options));
  }

  /** Hears that one of its offers has failed the check. */
  offerFailed(fault: string): void {
    if (!this.coordinator.kind.filtersOffers) this.warnOfOffer(fault);
  }

  protected warnOfOffer(fault: string): void {
    const answer = this.coordinator.kind.solutionNoun;
    this.warnOnce('offer', `${this.solver.name} offered a ${answer} that failed the check: ${fault}`);
  }

  /** Gives the first warning on each topic. */
  protected warnOnce(topic: string, message: string): void {
    if (!this.#warnedOf.has(topic)) this.coordinator.warn(message);
    this.#warnedOf.add(topic);
  }

  #warnInconclusive(message: string): void {
    const warning = printable(`${this.solver.name}: ${message}`);
    this.inconclusive.push(warning);
    this.coordinator.warn(warning);
  }

  /** The warning that a claim's reply calls for, if any. */
  protected refusalWarning(
    { status, bound, duals }: Outcome,
    { kept, reason }: OfferReply,
  ): string | undefined {
    if (kept || this.state.store?.verdict) return undefined;
    const unnamed = bound === undefined && duals === undefined ? 'outcome' : 'bound';
    const claim = typeof status === 'string' ? `claim of '${status}'` : unnamed;
    return `${this.solver.name}'s ${claim} was not accepted: ${reason}`;
  }

  protected async runWith(context: AnyContext): Promise<void> {
    const log = this.coordinator.log?.forSolver(this.solver.name);
    let outcome;
    try {
      outcome = await this.solver.run(log ? { ...context, log } : context);
    } finally {
      log?.close();
    }
    if (outcome === undefined || outcome === null) return;
    const warning = this.refusalWarning(outcome, await this.prove(outcome));
    if (warning) this.coordinator.warn(warning);
  }

  protected submit(read: () => Submission): Promise<OfferReply> {
    return this.coordinator.submit(read);
  }

  protected prove(outcome: Outcome): Promise<OfferReply> {
    return this.submit(() => {
      const { stopReason, verify } = this.state.readClaim(outcome, this.solver);
      return () => {
        this.stopReason = stopReason;
        return verify();
      };
    });
  }

  protected context(options: AnyContext['options']): AnyContext {
    const { coordinator, solver, state } = this;
    const store = state.store!;
    let began = coordinator.seconds();
    return {
      problem: state.problem,
      options,
      resources: coordinator.resources,
      ...(coordinator.session && { session: coordinator.session }),
      signal: coordinator.signal,
      best: () => store.best && coordinator.kind.copy(store.best),
      onIncumbent: (listener) => store.subscribers.add(listener),
      offer: (solution, method = solver.name) => this.submit(() => state.readOffer(solution, method)),
      prove: (outcome) => this.prove(outcome),
      report: ({ iterations = this.iterations, objective, bound } = {}) => {
        this.iterations = iterations;
        if (solver.trusted && bound !== undefined) void this.prove({ bound });
        coordinator.progress({
          solver: solver.name,
          iterations,
          ...(objective !== undefined && { objective }),
        });
      },
      record: (facts) => {
        Object.assign(this.facts, facts);
        if (facts.inconclusive) this.#warnInconclusive(facts.inconclusive);
        if (facts.waited) began = coordinator.seconds();
        if (!facts.ready) return;
        this.setupSeconds ??= coordinator.seconds() - began;
        coordinator.ready();
      },
      warn: (message) => coordinator.warn(`${solver.name}: ${message}`),
    };
  }
}
