import { allowManyListeners, nextTurn } from '../platform/event-loop.js';
import { resolveDevice } from '../platform/devices.js';
import { DeviceError, InputError, isFault, messageOf, typed } from '../input/errors.js';
import { UserSolverRunner } from './user-runner.js';
import { SolverRunner, type Coordinator } from './runner.js';
import { parseOptions, timeLimitOf, type Settings, type SolveOptions } from './options.js';
import { printable } from '../input/printable.js';
import type { KindName, Of, Solution } from '../kinds/types.js';
import type { Kind } from './kind.js';
import { SolveLog } from './log.js';
import { openingLines } from './choices.js';
import { missingFeatures } from './features.js';
import { inSlices } from './slices.js';
import type { Resources } from './resources.js';
import type { Progress, StopReason } from './result.js';
import type { Driver, RunEvents } from './run.js';
import { runSideBySide, type Entry } from './schedule.js';
import { isBuiltIn, type OfferReply, type Solver, type SolverLog } from './solver.js';
import type { RunState, Submission } from './state.js';
import { totalNodes } from './summary.js';
import { atDeadline, GRACE_MS, onAbort, unlessAborted } from './waiting.js';

export interface Choice {
  entries: Entry[];
  /** Runs alone before them. */
  opening?: Solver;
  /** Why these solvers were chosen, for the log. */
  why?: string;
}

/** Works on the solvers' result once they have ended. Its signal aborts at the run's limits. */
export type Finish<Name extends KindName = KindName> = (
  result: Of<Name, 'result'>,
  run: {
    problem: Of<Name, 'given'>;
    signal: AbortSignal;
    log?: SolverLog;
    interruption: () => StopReason | undefined;
  },
) => Promise<Of<Name, 'result'>>;

/** Reads the problem, and picks the solvers for it. */
export type Preparation<Name extends KindName = KindName> = (
  settings: Settings,
) => Choice & { kind: Kind<Name>; state: RunState<Name>; finish?: Finish<Name> };

export const PROGRESS_INTERVAL_MS = 100;
const BRIEF_SET_UP_MS = 10;
export const ENDED: OfferReply = Object.freeze({ kept: false, reason: 'the run has ended' });

/** Runs solvers side by side around one incumbent store. */
export class Portfolio<Name extends KindName = KindName>
  implements Driver<Of<Name, 'incumbent'>, Of<Name, 'result'>>, Coordinator
{
  readonly result: Promise<Of<Name, 'result'>>;
  readonly #began: number;
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  /** Unlike that, it does not abort on a verdict. Its reason is a `StopReason`. */
  readonly #limits = new AbortController();
  readonly session: Settings['session'];
  readonly resources: Resources;
  readonly copy: (incumbent: Of<Name, 'incumbent'>) => Of<Name, 'incumbent'>;
  readonly kind: Kind;
  readonly log?: SolveLog;
  readonly #settings: Settings;
  readonly #state: RunState<Name>;
  readonly #warnings = new Set<string>();
  readonly #runners: SolverRunner[] = [];
  readonly #failures: unknown[] = [];
  readonly #opening: Promise<void>;
  #submissions: Promise<unknown> = Promise.resolve();
  #interruption?: StopReason;
  #fatal?: { error: unknown };
  #refusals = 0;
  #lastProgress = -Infinity;
  #closed = false;
  /** Ends this run's turn to set up, if it has had to take one. */
  #leaveSetUp = (): void => {};
  /** A default limit is short, so it does not count the loading of a built-in solver, or its first solution. */
  #limitAwaitsSetUp: boolean;
  #cancelDeadline = (): void => {};

  /** Everything that the caller may change afterwards is copied before this returns. */
  constructor(
    options: SolveOptions | undefined,
    prepare: Preparation<Name>,
    private readonly events: RunEvents<Of<Name, 'incumbent'>>,
    began = performance.now(),
  ) {
    this.#began = began;
    const settings = parseOptions(options);
    const { kind, state, finish, ...choice } = prepare(settings);
    const given = settings.timeLimitSeconds;
    settings.timeLimitSeconds = timeLimitOf(options, state.defaultSeconds);
    this.#limitAwaitsSetUp =
      settings.timeLimitSeconds < given && choice.entries.every(({ solver }) => isBuiltIn(solver));
    this.#settings = settings;
    this.#state = state;
    this.kind = kind as unknown as Kind;
    this.copy = kind.copy;
    this.log = settings.log && new SolveLog(settings.log, (error) => this.#fail(error));
    this.session = settings.session;
    this.resources = settings.resources.forRun(this.signal);
    allowManyListeners(this.signal);
    this.#opening = state.open(
      {
        seconds: () => this.seconds(),
        improved: (incumbent) => {
          this.log?.row('incumbent', { ...incumbent, ...state.progress() });
          this.events.incumbent(incumbent);
        },
        decided: () => this.#controller.abort(),
        faulted: (name, fault) =>
          this.#runners.find(({ solver }) => solver.name === name)?.offerFailed(fault),
        warn: (message) => this.warn(message),
      },
      this.resources,
      this.signal,
    );
    this.result = this.#execute(choice, finish);
  }

  stop(): void {
    this.#interrupt('aborted');
  }

  offer(solution: Solution): Promise<OfferReply> {
    return this.submit(() => this.#state.readOffer(solution, 'offer'));
  }

  seconds(): number {
    return (performance.now() - this.#began) / 1000;
  }

  ready(): void {
    this.#leaveSetUp();
    if (this.#limitAwaitsSetUp) this.#setDeadline(performance.now());
    this.#limitAwaitsSetUp = false;
  }

  #setDeadline(from: number): void {
    const deadline = from + 1000 * this.#settings.timeLimitSeconds;
    this.#cancelDeadline = atDeadline(deadline, () => this.#interrupt('time-limit'));
  }

  warn(message: string): void {
    const text = printable(message);
    if (!this.#warnings.has(text)) this.log?.line(`Warning: ${text}`);
    this.#warnings.add(text);
  }

  progress(progress: Omit<Progress, 'seconds'>): void {
    if (this.#closed || performance.now() - this.#lastProgress < PROGRESS_INTERVAL_MS) return;
    const whole = {
      seconds: this.seconds(),
      ...progress,
      ...totalNodes(this.#runners),
      ...this.#state.progress(),
    };
    this.log?.row('progress', whole);
    this.events.progress(whole);
    this.#lastProgress = performance.now();
  }

  submit(read: () => Submission): Promise<OfferReply> {
    // A refusal waits a turn of the event loop, or a solver that loops on offers would starve every timer.
    if (this.#closed) return nextTurn(ENDED);
    let submission: Submission;
    try {
      submission = read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return nextTurn({ kept: false, reason: error.message });
    }
    const reply = this.#submissions
      .then(() => this.#opening)
      .then(() => (this.#state.store?.verdict ? ENDED : this.#check(submission)))
      .catch((error: unknown) => {
        this.#fail(error);
        return ENDED;
      });
    return (this.#submissions = reply);
  }

  async #check(submission: Submission): Promise<OfferReply> {
    const began = this.seconds();
    const reply = await submission();
    this.log?.spend('checks', this.seconds() - began);
    return reply;
  }

  #interrupt(reason: StopReason): void {
    if (!this.signal.aborted) this.#interruption = reason;
    this.#controller.abort();
    this.#limits.abort(reason);
  }

  #fail(error: unknown): void {
    this.#fatal ??= { error };
    this.#controller.abort();
  }

  #throwIfFailed(): void {
    if (this.#fatal) throw this.#fatal.error;
  }

  async #execute({ entries, opening, why }: Choice, finish?: Finish<Name>): Promise<Of<Name, 'result'>> {
    const state = this.#state;
    const { device, signal } = this.#settings;
    const unlisten = onAbort(signal, () => this.stop());
    if (!this.#limitAwaitsSetUp) this.#setDeadline(this.#began);
    try {
      await this.#opening;
      const validated = state.lateValidation?.catch((error: unknown) => this.#fail(error));
      if (this.log) {
        this.log.spend('validation', this.seconds());
        const description = await inSlices(state.describe());
        for (const line of openingLines(state.noun, description, this.#settings, entries, why))
          this.log.line(line);
      }
      if (device.startsWith('cuda')) await unlessAborted(resolveDevice(device), this.signal, GRACE_MS);
      await this.#submissions;
      const admitted = await this.#admit(entries);
      if (state.setUpMs > BRIEF_SET_UP_MS)
        this.#leaveSetUp = await this.resources.setUps.enter(state.setUpMs, this.signal);
      const validationSeconds = this.seconds();
      if (opening && !this.signal.aborted)
        await this.#runOne(new SolverRunner(opening, this, state), this.#settings.threads, false);
      await this.#runAll(admitted);
      if (validated) await validated;
      this.#closed = true;
      await this.#submissions;

      this.#throwIfFailed();
      const found = (state.store?.best?.solver ?? 'start') !== 'start';
      if (this.#failures.length === entries.length - this.#refusals && !found) throw this.#failures[0];
      const end = { runners: this.#runners, interruption: this.#interruption, validationSeconds };
      let result = state.summarize({ ...end, warnings: [...this.#warnings], seconds: this.seconds() });
      if (finish) result = await this.#finish(finish, result);
      this.log?.end(result);
      this.#throwIfFailed(); // The caller's log may have thrown.
      return result;
    } catch (thrown) {
      this.#closed = true;
      await this.#submissions;
      const [error, best] = [typed(thrown), state.store?.best];
      // Its arrays are not copied, since there may be no memory for that.
      if (isFault(error) && best) error.best = this.kind.strip(best);
      this.log?.line(`Failed: ${messageOf(error)}`);
      throw error;
    } finally {
      this.#controller.abort();
      this.#leaveSetUp();
      state.close?.();
      unlisten();
      this.#cancelDeadline();
    }
  }

  async #finish(finish: Finish<Name>, found: Of<Name, 'result'>): Promise<Of<Name, 'result'>> {
    this.#leaveSetUp();
    const { signal } = this.#limits;
    const log = this.log?.forSolver('finish');
    const interruption = (): StopReason | undefined => signal.reason as StopReason | undefined;
    const result = await finish(found, { problem: this.#state.problem, signal, log, interruption });
    log?.close();
    result.stats.solveSeconds = this.seconds() - result.stats.setupSeconds;
    return result;
  }

  /** The runners whose solvers accept the problem. */
  async #admit(entries: Entry[]): Promise<SolverRunner[]> {
    const admitted: SolverRunner[] = [];
    const refusing: string[] = [];
    const features = this.kind.featuresOf(this.#state.problem);
    for (const { solver } of entries) {
      const missing = missingFeatures(solver, features);
      if (missing.length > 0) this.log?.line(`${solver.name} does not handle ${missing.join(', ')}`);
      const runner = new (isBuiltIn(solver) ? SolverRunner : UserSolverRunner)(solver, this, this.#state);
      try {
        if (missing.length === 0 && (await runner.accepts())) admitted.push(runner);
        else refusing.push(solver.name);
      } catch (error) {
        this.#noteFailure(solver, error);
      }
    }
    this.#refusals = refusing.length;
    const refusal = `${refusing.join(', ')} cannot solve this ${this.#state.noun}`;
    if (refusing.length === entries.length) throw new InputError(refusal, { path: 'solvers' });
    if (refusing.length > 0) this.warn(refusal);
    return admitted;
  }

  async #runAll(admitted: SolverRunner[]): Promise<void> {
    const { threads } = this.#settings;
    const wasOpen = !this.signal.aborted;
    await runSideBySide(admitted, threads, this.signal, (...turn) => this.#runOne(...turn));
    if (!wasOpen || this.#state.store?.verdict) return;
    const unstarted = admitted.filter((runner) => !this.#runners.includes(runner));
    for (const { solver } of unstarted.filter((runner) => runner instanceof UserSolverRunner))
      this.warn(`${solver.name} never ran: the solvers before it held all threads (${threads})`);
  }

  async #runOne(runner: SolverRunner, threads: number, isBlockingOthers: boolean): Promise<void> {
    const { start } = this.#state;
    this.#runners.push(runner);
    const { iterationLimit, device, tolerance, gap, absoluteGap, seed } = this.#settings;
    const timeLimitSeconds = Math.max(
      0,
      this.#settings.timeLimitSeconds - (this.#limitAwaitsSetUp ? 0 : this.seconds()),
    );
    const options = { timeLimitSeconds, iterationLimit, device, tolerance, gap, threads, seed, start };
    if (absoluteGap > 0) Object.assign(options, { absoluteGap });
    if (this.#limitAwaitsSetUp) Object.assign(options, { limitAwaitsSetUp: true });
    try {
      await (runner instanceof UserSolverRunner
        ? runner.run(options, isBlockingOthers)
        : runner.run(options));
    } catch (error) {
      if (error instanceof DeviceError && device.startsWith('cuda')) return this.#fail(error);
      if (this.signal.aborted && (error as Error | undefined)?.name === 'AbortError') return;
      this.#noteFailure(runner.solver, error);
    }
  }

  #noteFailure(solver: Solver, error: unknown): void {
    this.#failures.push(error);
    this.warn(`${solver.name} failed: ${messageOf(typed(error))}`);
  }
}
