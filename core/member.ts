import { InputError } from './errors.js';
import type { PackedLinearProblem } from './problem.js';
import { judge, readClaim } from './proofs.js';
import type { Resources } from './resources.js';
import type { Progress } from './result.js';
import { readOffer } from './solution.js';
import {
  isBuiltIn,
  type OfferReply,
  type Outcome,
  type Solver,
  type SolverContext,
  type SolverFacts,
  type SolverOptions,
} from './solver.js';
import { copyOf, type IncumbentStore } from './store.js';

/** What the portfolio does for each of its solvers. */
export interface Host {
  readonly resources: Resources;
  readonly signal: AbortSignal;
  seconds(): number;
  warn(message: string): void;
  progress(progress: Omit<Progress, 'seconds'>): void;
  /** Reads a submission at once, and judges it after all earlier ones. Bad input is a refusal. */
  submit<T>(
    read: () => T,
    decide: (store: IncumbentStore, read: T) => Promise<OfferReply>,
  ): Promise<OfferReply>;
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
    private readonly store: IncumbentStore,
  ) {}

  async run(problem: PackedLinearProblem, options: SolverOptions): Promise<void> {
    const context = this.#context(problem, options);
    const outcome = await this.solver.run(context);
    if (outcome === undefined || outcome === null) return;
    const { kept, reason } = await context.prove(outcome);
    if (kept || this.store.verdict) return;
    const claim = typeof outcome.status === 'string' ? `claim of '${outcome.status}'` : 'bound';
    this.host.warn(`${this.solver.name}'s ${claim} was not accepted: ${reason}`);
  }

  #context(problem: PackedLinearProblem, options: SolverOptions): SolverContext {
    const { host, solver, store } = this;
    const began = host.seconds();
    const prove: SolverContext['prove'] = (outcome) =>
      host.submit(
        () => readClaim(store.problem, solver, outcome),
        async (_, claim) => {
          this.stopReason = claim.stopReason;
          const reason = await judge(store, claim);
          return reason === undefined ? { kept: true } : { kept: false, reason };
        },
      );
    return {
      problem,
      options,
      resources: host.resources,
      signal: host.signal,
      best: () => store.best && copyOf(store.best),
      onIncumbent: (listener) => store.subscribe(listener),
      offer: (solution, method = solver.name) =>
        host.submit(
          () => readOffer(store.problem, solution),
          (_, x) => store.offer(x, isBuiltIn(solver) ? method : solver.name),
        ),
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
