import { InputError } from './errors.js';
import type { Solution } from './problem.js';
import type { Resources } from './resources.js';
import type { AnyIncumbent, Progress } from './result.js';
import {
  isBuiltIn,
  type Context,
  type GivenProblem,
  type OfferReply,
  type Outcome,
  type Solver,
  type SolverContext,
  type SolverFacts,
  type SolverOptions,
} from './solver.js';
import type { Subject, Submission } from './subject.js';

/** What the portfolio does for each of its solvers. */
export interface Host {
  readonly resources: Resources;
  readonly signal: AbortSignal;
  seconds(): number;
  warn(message: string): void;
  progress(progress: Omit<Progress, 'seconds'>): void;
  /** Reads a submission at once, and judges it after all earlier ones. Bad input is a refusal. */
  submit(read: () => Submission): Promise<OfferReply>;
}

/** One solver's part in a run, and what it has said of itself. */
export class Member {
  readonly facts: SolverFacts = {};
  iterations = 0;
  setupSeconds?: number;
  stopReason?: Outcome['stopReason'];

  constructor(
    readonly solver: Solver,
    private readonly host: Host,
    private readonly subject: Subject<AnyIncumbent, unknown>,
  ) {}

  async run(problem: GivenProblem, options: SolverOptions<unknown>): Promise<void> {
    const context = this.#context(problem, options);
    // The subject makes the context one of its own kind, which the solver has accepted.
    const outcome = await this.solver.run(context as SolverContext);
    if (outcome === undefined || outcome === null) return;
    const { kept, reason } = await context.prove(outcome);
    if (kept || this.subject.store?.verdict) return;
    const claim = typeof outcome.status === 'string' ? `claim of '${outcome.status}'` : 'bound';
    this.host.warn(`${this.solver.name}'s ${claim} was not accepted: ${reason}`);
  }

  #context(
    problem: GivenProblem,
    options: SolverOptions<unknown>,
  ): Context<GivenProblem, AnyIncumbent, Solution, unknown> {
    const { host, solver, subject } = this;
    const store = subject.store!;
    const began = host.seconds();
    const prove: SolverContext['prove'] = (outcome) =>
      host.submit(() => {
        const { stopReason, judge } = subject.readClaim(outcome, solver);
        return () => {
          this.stopReason = stopReason;
          return judge();
        };
      });
    return {
      ...subject.extras,
      problem,
      options,
      resources: host.resources,
      signal: host.signal,
      best: () => store.best && subject.copy(store.best),
      onIncumbent: (listener) => store.subscribers.add(listener),
      offer: (solution, method = solver.name) =>
        host.submit(() => subject.readOffer(solution, isBuiltIn(solver) ? method : solver.name)),
      prove,
      report: ({ iterations = this.iterations, objective, bound } = {}) => {
        if (typeof iterations !== 'number') throw new InputError('expected a number', { path: 'iterations' });
        this.iterations = iterations;
        if (solver.trusted && bound !== undefined) void prove({ bound });
        host.progress({ solver: solver.name, iterations, ...(objective !== undefined && { objective }) });
      },
      record: (facts) => {
        Object.assign(this.facts, facts);
        if (facts.ready) this.setupSeconds ??= host.seconds() - began;
      },
      warn: (message) => host.warn(`${solver.name}: ${message}`),
    };
  }
}
