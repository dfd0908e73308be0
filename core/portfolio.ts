import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { openValidated } from './checker.js';
import { copyInSlices } from './copy.js';
import { resolveDevice } from './devices.js';
import { DeviceError, InputError, messageOf } from './errors.js';
import { Member, type Host } from './member.js';
import { Model } from './model/model.js';
import { parseOptions, type Settings } from './options.js';
import { packProblem } from './pack.js';
import { warningsOf } from './problem-warnings.js';
import { rowName, variableName, type PackedLinearProblem, type Problem, type Solution } from './problem.js';
import type { Resources } from './resources.js';
import type { Progress, Result, StopReason } from './result.js';
import type { Driver, RunEvents } from './run.js';
import { runSideBySide, type Entry } from './schedule.js';
import { readOffer, readStart } from './solution.js';
import { isBuiltIn, type OfferReply, type Solver, type SolverOptions } from './solver.js';
import { copyOf, IncumbentStore } from './store.js';
import { summarize } from './summary.js';
import { atDeadline, onAbort, unlessAborted } from './waiting.js';

/** Picks the solvers for a problem whose shape, but not yet whose values, have been checked. */
export type Chooser = (problem: PackedLinearProblem, settings: Settings) => Entry[];

const PROGRESS_INTERVAL_MS = 100;
/** How long, once the run is to end, it waits for what cannot be interrupted. */
const GRACE_MS = 100;
const ENDED: OfferReply = Object.freeze({ kept: false, reason: 'the run has ended' });

/** Runs solvers side by side around one incumbent store. */
export class Portfolio implements Driver, Host {
  readonly result: Promise<Result>;
  readonly #began = performance.now();
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly resources: Resources;
  readonly #settings: Settings;
  readonly #problem: PackedLinearProblem;
  readonly #warnings: Set<string>;
  readonly #members: Member[] = [];
  readonly #failures: unknown[] = [];
  readonly #store: Promise<IncumbentStore>;
  #opened?: IncumbentStore;
  #submissions: Promise<unknown> = Promise.resolve();
  #interruption?: StopReason;
  #fatal?: { error: unknown };
  #lastProgress = -Infinity;
  #closed = false;

  /** Everything that the caller may change afterwards is copied before this returns. */
  constructor(
    problem: Problem | Model,
    options: unknown,
    choose: Chooser,
    private readonly events: RunEvents,
  ) {
    this.#settings = parseOptions(options);
    this.resources = this.#settings.resources;
    this.#problem =
      problem instanceof Model ? problem.toProblem() : packProblem(problem, this.#settings.borrow);
    this.#warnings = new Set(warningsOf(problem));
    const entries = choose(this.#problem, this.#settings);
    const start = readStart(this.#problem, this.#settings.start, (message) => this.warn(message));
    setMaxListeners(0, this.signal);
    this.#store = this.#openStore();
    if (start) this.#offerStart(start);
    this.result = this.#execute(entries, start);
  }

  stop(): void {
    this.#interrupt('aborted');
  }

  offer(solution: Solution): Promise<OfferReply> {
    return this.submit(
      () => readOffer(this.#problem, solution),
      (store, x) => store.offer(x, 'offer'),
    );
  }

  seconds(): number {
    return (performance.now() - this.#began) / 1000;
  }

  warn(message: string): void {
    this.#warnings.add(message);
  }

  progress(progress: Omit<Progress, 'seconds'>): void {
    const store = this.#opened;
    if (!store || this.#closed || performance.now() - this.#lastProgress < PROGRESS_INTERVAL_MS) return;
    const { best, bound } = store;
    const bounds = bound && (best ? store.boundBeside(best.objective, bound.value) : { bound: bound.value });
    this.events.progress({
      seconds: this.seconds(),
      ...progress,
      ...(best && { objective: best.objective }),
      ...bounds,
    });
    this.#lastProgress = performance.now();
  }

  submit<T>(
    read: () => T,
    decide: (store: IncumbentStore, read: T) => Promise<OfferReply>,
  ): Promise<OfferReply> {
    // A refusal waits a turn of the event loop, or a solver that loops on offers would starve every timer.
    if (this.#closed) return setImmediate(ENDED);
    let submission: T;
    try {
      submission = read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return setImmediate({ kept: false, reason: error.message });
    }
    const reply = this.#submissions
      .then(() => this.#store)
      .then((store) => (store.verdict ? ENDED : decide(store, submission)))
      .catch((error: unknown) => {
        this.#fail(error);
        return ENDED;
      });
    return (this.#submissions = reply);
  }

  #interrupt(reason: StopReason): void {
    if (!this.signal.aborted) this.#interruption = reason;
    this.#controller.abort();
  }

  #fail(error: unknown): void {
    this.#fatal ??= { error };
    this.#controller.abort();
  }

  async #openStore(): Promise<IncumbentStore> {
    const { problem, checker, found } = await openValidated(this.#problem);
    if (found.hugeLimits) this.warn('limits of size 1e20 or more were taken as infinite');
    const store = new IncumbentStore(problem, checker, this.#settings, {
      seconds: () => this.seconds(),
      improved: (incumbent) => this.events.incumbent(incumbent),
      decided: () => this.#controller.abort(),
      warn: (message) => this.warn(message),
    });
    const { crossedRow: row, crossedColumn: column } = found;
    if (row >= 0 || column >= 0) {
      const place =
        row >= 0 ? `row '${rowName(problem, row)}'` : `variable '${variableName(problem, column)}'`;
      this.warn(`no value lies between the limits of ${place}`);
      store.decide({ status: 'infeasible', solver: 'validation' });
    }
    return (this.#opened = store);
  }

  #offerStart({ x, duals }: NonNullable<SolverOptions['start']>): void {
    void this.submit(
      () => x.slice(),
      async (store, copy) => {
        const reply = await store.offer(copy, 'start');
        // With duals it is an iterate to go on from, which nobody expects to be feasible.
        if (!reply.kept && !duals) this.warn(`the start serves only as a hint: ${reply.reason}`);
        return reply;
      },
    );
  }

  async #execute(entries: Entry[], start: SolverOptions['start']): Promise<Result> {
    const { device, signal, threads, timeLimitSeconds } = this.#settings;
    const cancels = [
      onAbort(signal, () => this.stop()),
      atDeadline(this.#began + 1000 * timeLimitSeconds, () => this.#interrupt('time-limit')),
    ];
    try {
      const store = await this.#store;
      if (device.startsWith('cuda')) await unlessAborted(resolveDevice(device), this.signal, GRACE_MS);
      await this.#submissions;
      const accepted = this.#admit(entries, store.problem);
      const validationSeconds = this.seconds();
      await runSideBySide(accepted, threads, this.signal, (solver, share) =>
        this.#runMember(solver, store, share, start),
      );
      this.#closed = true;
      await this.#submissions;

      if (this.#fatal) throw this.#fatal.error;
      const found = store.best !== undefined && store.best.solver !== 'start';
      if (this.#failures.length === accepted.length && !found) throw this.#failures[0];
      const ending = { store, members: this.#members, interruption: this.#interruption, validationSeconds };
      return summarize({ ...ending, warnings: [...this.#warnings], seconds: this.seconds() });
    } catch (error) {
      this.#closed = true;
      await this.#submissions;
      if (error instanceof DeviceError && this.#opened?.best) error.best = copyOf(this.#opened.best);
      throw error;
    } finally {
      this.#controller.abort();
      this.#opened?.checker.close();
      for (const cancel of cancels) cancel();
    }
  }

  #admit(entries: Entry[], problem: PackedLinearProblem): Entry[] {
    const refusing = entries.filter(({ solver }) => solver.accepts && !solver.accepts(problem));
    const names = refusing.map(({ solver }) => solver.name).join(', ');
    const refusal = `${names} cannot solve this ${problem.integer ? 'mixed-integer' : 'linear'} program`;
    if (refusing.length === entries.length) throw new InputError(refusal, { path: 'solvers' });
    if (refusing.length > 0) this.warn(refusal);
    return entries.filter((entry) => !refusing.includes(entry));
  }

  async #runMember(
    solver: Solver,
    store: IncumbentStore,
    threads: number,
    start: SolverOptions['start'],
  ): Promise<void> {
    const member = new Member(solver, this, store);
    this.#members.push(member);
    const { iterationLimit, device, tolerance, gap, seed, borrow } = this.#settings;
    const timeLimitSeconds = Math.max(0, this.#settings.timeLimitSeconds - this.seconds());
    const options = { timeLimitSeconds, iterationLimit, device, tolerance, gap, threads, seed, start };
    try {
      if (isBuiltIn(solver)) return await member.run(store.problem, options);
      // It gets copies, so that it cannot change what its answers are checked against.
      const problem = borrow ? store.problem : { ...store.problem, ...(await copyInSlices(store.problem)) };
      await unlessAborted(member.run(problem, structuredClone(options)), this.signal, GRACE_MS);
    } catch (error) {
      if (error instanceof DeviceError && device.startsWith('cuda')) return this.#fail(error);
      if (this.signal.aborted && (error as Error | undefined)?.name === 'AbortError') return;
      this.#failures.push(error);
      this.warn(`${solver.name} failed: ${messageOf(error)}`);
    }
  }
}
