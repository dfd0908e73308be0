/**
 * The default solvers for a continuous QP. The interior point is surest, and its ordering tells what it will cost. It begins
 * alone where that is little. Otherwise PDLP does, and the interior point joins once PDLP has spent a share of that cost.
 * The active-set method takes over from an interior point that fails, and goes first on a dense Q with few rows.
 */
import { nonzerosOf, type PackedLinearProblem } from '../../core/linear/problem.js';
import { defineLinearSolver } from '../../core/linear/solver.js';
import { resolveDevice } from '../../core/platform/devices.js';
import { delay } from '../../core/platform/event-loop.js';
import type { Settings } from '../../core/run/options.js';
import type { Choice } from '../../core/run/portfolio.js';
import type { Outcome, Solver, SolverContext } from '../../core/run/solver.js';
import { atDeadline, gate, unlessAborted } from '../../core/run/waiting.js';
import { branchAndCut } from '../branch-and-cut/index.js';
import { interiorPoint, runWithin } from '../interior-point/index.js';
import { TOO_COSTLY } from '../interior-point/limits.js';
import type { Cost } from '../interior-point/session.js';
import { pdlp, runSupervised } from '../pdlp/index.js';
import type { Review, Supervisor } from '../pdlp/state.js';
import { interiorCost, mostFactorWork } from './interior-cost.js';
import { onCue } from './on-cue.js';
import { Progress } from './progress.js';
import { runFor } from './run-for.js';
import { QUADRATIC } from './tuning.js';
import { isFromPdlp } from './vertex.js';

type Run = (context: SolverContext) => Promise<Outcome | void>;

/** A ray without a point leaves open what the active-set method may yet decide. */
function unlessOpen(context: SolverContext, outcome: Outcome | void): Outcome | void {
  return outcome?.status === 'unbounded' && !context.best() ? undefined : outcome;
}

class QuadraticRace implements Supervisor {
  #allThreads = 1;
  readonly #progress = new Progress();
  #pdlp: 'waiting' | 'running' | 'ended' = 'waiting';
  #onGpu = false;
  #hasLimit = false;
  #signal!: AbortSignal;
  readonly #pdlpTurn = gate();
  readonly #activeSetTurn = gate();
  /** While a second-order method is at work, this opens when it stops. */
  #pause?: ReturnType<typeof gate<void>>;
  /** It is to go on once PDLP has done this many iterations. */
  #waiting?: { iterations: number; resume: () => void };

  constructor(private readonly problem: PackedLinearProblem) {}

  get threads(): number {
    return Math.max(1, this.#allThreads - (this.#pause ? this.#secondOrderThreads() : 0));
  }

  async review({ iterations, error, onGpu }: Review): Promise<boolean> {
    this.#onGpu = onGpu;
    this.#progress.note(iterations, error);
    if (this.#waiting && iterations >= this.#waiting.iterations) this.#resume();
    if (this.#allThreads === 1 && !onGpu && this.#pause)
      await unlessAborted(this.#pause.opened, this.#signal);
    return this.#progress.hasStalled && !this.#hasLimit;
  }

  /** It holds the threads of all three. */
  interior(): Solver {
    return defineLinearSolver({
      ...interiorPoint(),
      run: async (context) => {
        const { threads, timeLimitSeconds, iterationLimit } = context.options;
        [this.#allThreads, this.#hasLimit] = [threads, Math.min(timeLimitSeconds, iterationLimit) < Infinity];
        this.#signal = context.signal;
        try {
          return unlessOpen(context, await this.#runInterior(context));
        } finally {
          this.#pdlpTurn.open();
          this.#activeSetTurn.open();
        }
      },
    });
  }

  pdlp(): Solver {
    const run: Run = async (context) => {
      this.#pdlp = 'running';
      try {
        const outcome = unlessOpen(context, await runSupervised(context, this));
        if (this.#progress.hasStalled && !this.#hasLimit)
          context.record({ inconclusive: this.#progress.describeStall() });
        return outcome;
      } finally {
        this.#pdlp = 'ended';
        this.#resume();
      }
    };
    return onCue(
      { ...pdlp(), run },
      this.#pdlpTurn.opened.then(() => this.#allThreads),
    );
  }

  activeSet(): Solver {
    const solver = branchAndCut();
    const run: Run = async (context) => {
      const { objective, rowLower } = this.problem;
      const isLarge = objective.length + rowLower.length > QUADRATIC.mostActiveSetLines;
      await this.#yieldUntil(isLarge ? Infinity : 0);
      try {
        return context.signal.aborted ? undefined : await solver.run(context);
      } finally {
        this.#release();
      }
    };
    return onCue(
      { ...solver, run },
      this.#activeSetTurn.opened.then(() => 1),
    );
  }

  async #runInterior(context: SolverContext): Promise<Outcome | void> {
    const { problem } = this;
    const { device, start } = context.options;
    const threads = (): number => this.#secondOrderThreads();
    if (
      !device.startsWith('cuda') &&
      !isFromPdlp(start) &&
      nonzerosOf(problem) <= QUADRATIC.mostNonzerosOrderedFirst
    ) {
      this.#pause = gate();
      if (nonzerosOf(problem) >= QUADRATIC.gpu.nonzeros) void this.#letGpuJoin(context);
      const work = mostFactorWork(problem, QUADRATIC.alone);
      // PDLP need not wait for a slow ordering.
      const cancel = atDeadline(
        this.#allThreads > 1 ? performance.now() + QUADRATIC.orderingMs : Infinity,
        this.#pdlpTurn.open,
      );
      const outcome = await runWithin(context, { threads, work, onCost: cancel }).finally(cancel);
      if (outcome !== TOO_COSTLY) return outcome;
    }
    await this.#yieldUntil(QUADRATIC.orderedAfter);
    const onCost = (cost: Cost): Promise<void> =>
      this.#yieldUntil(
        QUADRATIC.patience * interiorCost(problem, cost) * (this.#onGpu ? QUADRATIC.gpu.speedUp : 1),
      );
    if (context.signal.aborted) return undefined;
    context.record({ waited: true });
    const outcome = await runWithin(context, { threads, onCost });
    return outcome === TOO_COSTLY ? undefined : outcome;
  }

  /** A GPU takes next to nothing from the interior point, but starting one takes longer than most of its solves. */
  async #letGpuJoin({ options, signal }: SolverContext): Promise<void> {
    if (nonzerosOf(this.problem) < QUADRATIC.gpu.nonzerosAtOnce) await delay(QUADRATIC.gpu.afterMs, signal);
    const device = signal.aborted ? 'cpu' : await resolveDevice(options.device).catch(() => 'cpu');
    this.#onGpu = device !== 'cpu';
    if (this.#onGpu) this.#pdlpTurn.open();
  }

  #secondOrderThreads(): number {
    const all = this.#allThreads;
    return Math.max(1, this.#pdlp !== 'running' ? all : this.#onGpu ? all - 1 : Math.floor(all / 2));
  }

  /** Leaves the threads to PDLP until it has done this many iterations, or has ended. */
  async #yieldUntil(iterations: number): Promise<void> {
    this.#pdlpTurn.open();
    if (this.#pdlp === 'ended' || this.#progress.iterations >= iterations)
      return void (this.#pause ??= gate());
    const due = gate();
    this.#waiting = { iterations, resume: due.open };
    this.#release();
    await unlessAborted(due.opened, this.#signal);
  }

  #resume(): void {
    if (!this.#waiting) return;
    this.#pause = gate();
    this.#waiting.resume();
    this.#waiting = undefined;
  }

  #release(): void {
    this.#pause?.open();
    this.#pause = undefined;
  }
}

/** For a dense Q and few rows. With an iteration limit the clock should decide nothing. */
function activeSetFirst(
  { quadratic, objective, rowLower }: PackedLinearProblem,
  settings: Settings,
): Solver | undefined {
  const { entries, shareOfTriangle, rowsPerColumn, msPerEntry } = QUADRATIC.dense;
  const [count, columns] = [quadratic!.values.length, objective.length];
  if (
    count < Math.max(entries, (shareOfTriangle * columns ** 2) / 2) ||
    rowLower.length > rowsPerColumn * columns
  )
    return undefined;
  if (settings.device.startsWith('cuda') || settings.iterationLimit < Infinity) return undefined;
  const solver = branchAndCut();
  const run: Run = async (context) => {
    const { outcome } = await runFor(msPerEntry * count, solver, context);
    return outcome?.status ? unlessOpen(context, outcome) : undefined;
  };
  return defineLinearSolver({ ...solver, run });
}

export function quadraticDefaults(problem: PackedLinearProblem, settings: Settings): Choice {
  const race = new QuadraticRace(problem);
  return {
    opening: activeSetFirst(problem, settings),
    entries: [race.interior(), race.pdlp(), race.activeSet()].map((solver) => ({ solver })),
    why: 'the interior point goes first if its factor is cheap, and otherwise pdlp; the active set follows if they fail',
  };
}
