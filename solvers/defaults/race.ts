/**
 * PDLP and an exact solver on one LP. The likelier winner begins alone. The exact solver joins PDLP only once that has taken
 * longer than the LP's shape says that simplex would, or is making little progress. So the loser seldom costs anything.
 */
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { defineLinearSolver } from '../../core/linear/solver.js';
import { delay } from '../../core/platform/event-loop.js';
import type { Outcome, Solver, SolverContext } from '../../core/run/solver.js';
import { atDeadline, gate, unlessAborted } from '../../core/run/waiting.js';
import { interiorPoint, runWithin } from '../interior-point/index.js';
import { runSupervised } from '../pdlp/index.js';
import type { Review, Supervisor } from '../pdlp/state.js';
import { mostFactorWork } from './interior-cost.js';
import { Progress } from './progress.js';
import { runFor } from './run-for.js';
import { RACE, SIMPLEX_FIRST } from './tuning.js';

export class Race implements Supervisor {
  threads = 1;
  readonly #progress = new Progress();
  #context!: SolverContext;
  /** When PDLP reached its first point, and when the exact solver's last turn allows it another. */
  #began?: number;
  #nextTurnAt = 0;
  #exact: 'waiting' | 'running' | 'ended' = 'waiting';
  #pdlp: 'running' | 'ended' | 'stalled' = 'running';
  /** Opens with the seconds that the exact solver may take, and then when it has taken them. */
  #turn = gate<number>();
  #turnEnd = gate();
  readonly #exactEnd = gate();
  #interiorEnd?: Promise<unknown>;

  constructor(private readonly problem: PackedLinearProblem) {}

  /** It holds the threads of both. With a head start, the exact solver goes first. */
  pdlp({ headStartMs, onStart }: { headStartMs?: number; onStart?: () => void } = {}): Solver {
    return defineLinearSolver({
      name: 'pdlp',
      threads: 'many',
      features: [],
      run: async (context) => {
        [this.#context, this.threads] = [context, context.options.threads];
        onStart?.();
        let outcome: Outcome | void;
        try {
          if (headStartMs) await this.#holdBack(headStartMs);
          outcome = context.signal.aborted ? undefined : await runSupervised(context, this);
          // A ray without a point leaves open what the exact solver may yet decide.
          if (outcome?.status && (outcome.status !== 'unbounded' || context.best()))
            await context.prove(outcome);
        } finally {
          if (this.#pdlp === 'running') this.#pdlp = 'ended';
          this.#turn.open(Infinity);
        }
        await this.#exactEnd.opened;
        if (this.#pdlp === 'stalled' && !context.signal.aborted) context.warn(this.#progress.describeStall());
        return outcome;
      },
    });
  }

  /** It has PDLP's threads during most of the exact solver's head start, and PDLP waits for it. */
  interior(): Solver {
    return defineLinearSolver({
      ...interiorPoint(),
      threads: 'none',
      run: async (context) => {
        const { afterMs, mostCost } = SIMPLEX_FIRST.interior;
        // With an iteration limit the clock should decide nothing.
        if (context.options.iterationLimit < Infinity) return;
        await delay(afterMs, context.signal);
        if (context.signal.aborted) return;
        context.record({ waited: true });
        const limits = { threads: () => this.threads, work: mostFactorWork(this.problem, mostCost) };
        await (this.#interiorEnd = runWithin(context, limits));
      },
    });
  }

  exact(solver: Solver): Solver {
    return defineLinearSolver({
      ...solver,
      threads: 'none',
      run: (context) =>
        this.#takeTurns(solver, context).finally(() => {
          this.#exact = 'ended';
          if (this.#context) this.threads = this.#context.options.threads;
          this.#exactEnd.open();
        }),
    });
  }

  async review(review: Review): Promise<boolean> {
    const { options, log } = this.#context;
    this.#began ??= performance.now();
    this.#progress.note(review.iterations, review.error);
    if (
      this.#progress.hasStalled &&
      Math.min(options.timeLimitSeconds, options.iterationLimit) === Infinity
    ) {
      this.#pdlp = 'stalled';
      return true;
    }
    if (this.#exact === 'waiting' && performance.now() >= this.#nextTurnAt && this.#isExactDue(review)) {
      log?.line(`gives a thread to the exact solver after ${review.iterations} iterations`);
      await this.#giveThread(performance.now() - this.#began);
    }
    return false;
  }

  /** Gives one for good or, if it is the only one, for a turn. */
  async #giveThread(ms: number): Promise<void> {
    this.#exact = 'running';
    if (this.threads > 1) {
      this.threads--;
      return this.#turn.open(Infinity);
    }
    const turnMs = Math.max(RACE.leastTurnMs, ms);
    this.#turn.open(turnMs / 1000);
    await Promise.race([this.#turnEnd.opened, this.#exactEnd.opened]);
    this.#turnEnd = gate();
    this.#nextTurnAt = performance.now() + turnMs;
  }

  async #holdBack(ms: number): Promise<void> {
    const context = this.#context;
    context.log?.phase('waiting');
    const due = gate();
    const cancel = atDeadline(performance.now() + ms, due.open);
    await this.#giveThread(ms);
    await Promise.race([due.opened, this.#exactEnd.opened]).finally(cancel);
    await this.#interiorEnd?.catch(() => {}); // Its own runner reports a failure.
    context.record({ waited: true });
  }

  #isExactDue({ iterations, onGpu }: Review): boolean {
    const { matrix, rowLower } = this.problem;
    const { setUp, pivots, patience } = RACE;
    const setUpMs = setUp.ms + setUp.msPerNonzero * matrix.values.length;
    if (performance.now() - this.#began! < setUpMs) return false;
    // Its thread slows PDLP little if there are many, and not at all on a GPU.
    if (onGpu && this.threads > 1)
      return matrix.values.length <= RACE.mostNonzerosBeside || this.#progress.isSlow;
    const simplex = pivots.least + pivots.perRow * rowLower.length;
    const factor =
      (this.#progress.isSlow ? patience.whenSlow : patience.usual) / Math.max(1, this.threads - 1);
    return iterations >= factor * Math.min(simplex, pivots.most);
  }

  /** A turn that runs out is lost, so each is longer than all before it. */
  async #takeTurns(solver: Solver, context: SolverContext): Promise<Outcome | void> {
    for (;;) {
      const seconds = await unlessAborted(this.#turn.opened, context.signal);
      if (seconds === undefined || context.signal.aborted) return undefined;
      this.#turn = gate();
      context.record({ waited: true });
      const { outcome, timedOut } = await runFor(1000 * seconds, solver, context);
      if (!timedOut) return outcome;
      this.#exact = 'waiting';
      this.#turnEnd.open();
    }
  }
}
