import type { Solution } from '../../core/kinds/types.js';
import { copyOfPoint, progressOfWhole } from '../../core/linear/answers.js';
import { InputError } from '../../core/input/errors.js';
import { evaluatePoint } from '../../core/linear/evaluate.js';
import { readOffer } from '../../core/linear/solution.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Incumbent, Result, VerifiedPoint } from '../../core/linear/result.js';
import type { LinearRunState } from '../../core/linear/state.js';
import type { Settings, SolveOptions } from '../../core/run/options.js';
import { ENDED } from '../../core/run/portfolio.js';
import type { StopReason } from '../../core/run/result.js';
import type { Driver, RunEvents } from '../../core/run/run.js';
import type { OfferReply } from '../../core/run/solver.js';
import { atDeadline, GRACE_MS, onAbort, unlessAborted } from '../../core/run/waiting.js';
import type { Point } from '../stages/stage.js';
import { Rounds } from './rounds.js';

/** A round whose incumbent is cut off goes on for this share of the time so far, or the least, to gather more rows. */
const GATHERING = { share: 0.1, leastMs: 50 };

/** Solves a problem with lazy rows, and streams the candidates that its callback accepts. */
export class LazyDriver implements Driver<Incumbent, Result> {
  readonly result: Promise<Result>;
  readonly copy = copyOfPoint;
  readonly #rounds: Rounds;
  readonly #options: SolveOptions;
  #round?: Driver<Incumbent, Result>;
  /** The callback sees one candidate at a time. */
  #judging: Promise<unknown> = Promise.resolve();
  /** Its reason is a `StopReason`. */
  readonly #limits = new AbortController();
  #hasEnded = false;
  /** Whether the callback has been given up, so that no round's result can stand. */
  #isUnjudged = false;
  #cancelRestart?: () => void;

  constructor(
    state: LinearRunState,
    options: SolveOptions,
    private readonly settings: Settings,
    private readonly events: RunEvents,
    private readonly solveRound: (
      problem: PackedLinearProblem,
      options: SolveOptions,
      events: RunEvents,
    ) => Driver<Incumbent, Result>,
  ) {
    this.#rounds = new Rounds(state, settings);
    this.#options = { ...options, lazyRows: undefined, session: undefined, borrow: true };
    const cancels = [
      onAbort(settings.signal, () => this.stop()),
      atDeadline(performance.now() + 1000 * settings.timeLimitSeconds, () =>
        this.#limits.abort('time-limit'),
      ),
    ];
    this.result = this.#run().finally(() => {
      this.#hasEnded = true;
      for (const cancel of cancels) cancel();
    });
  }

  stop(): void {
    this.#limits.abort('aborted');
    this.#round?.stop();
  }

  /** It is judged apart from the round, whose own best may be a better point that the rows cut off. */
  async offer(solution: Solution): Promise<OfferReply> {
    const { problem, rows } = this.#rounds;
    const { tolerance } = this.settings;
    try {
      const x = readOffer(problem, solution).map((value, column) =>
        problem.integer?.[column] && Math.abs(value - Math.round(value)) <= tolerance
          ? Math.round(value)
          : value,
      );
      const { objective, violations } = await evaluatePoint(problem, { x }, tolerance);
      if (this.#hasEnded) return ENDED;
      if (violations.length > 0) return { kept: false, reason: violations[0].message };
      const maxViolation = Math.max(
        0,
        ...(await evaluatePoint(problem, { x }, Number.MIN_VALUE)).violations.map(({ amount }) => amount),
      );
      if (rows.allows(x, tolerance) && (await this.#ask({ objective, maxViolation, solver: 'offer', x }))) {
        await this.#round?.offer({ x });
        return { kept: true };
      }
      return {
        kept: false,
        reason: rows.allows(x, tolerance) ? 'it is no better than the incumbent' : 'a lazy row cuts it off',
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { kept: false, reason: error.message };
    }
  }

  /** Resolves to whether the point is the new incumbent. A callback that is still pending past the limits is given up. */
  async #ask(point: Point): Promise<boolean> {
    const steps = this.#rounds.judge(point);
    let step = steps.next();
    while (!step.done) {
      const answer = Promise.resolve(step.value).then((rows) => ({ rows }));
      const settled = await unlessAborted(answer, this.#limits.signal, GRACE_MS);
      this.#isUnjudged ||= !settled;
      if (!settled || this.#hasEnded) return false;
      step = steps.next(settled.rows);
    }
    if (step.value) this.events.incumbent(step.value);
    return step.value !== undefined;
  }

  async #run(): Promise<Result> {
    const rounds = this.#rounds;
    for (;;) {
      const { problem, start } = rounds.next();
      const timeLimitSeconds = Math.max(0, this.settings.timeLimitSeconds - rounds.seconds);
      const events: RunEvents = {
        incumbent: (point) => void this.#judge(point as VerifiedPoint),
        progress: (it) => this.events.progress(progressOfWhole(it, rounds, it.bound ?? rounds.bound)),
      };
      this.#round = this.solveRound(problem, { ...this.#options, start, timeLimitSeconds }, events);
      let result: Result;
      try {
        result = await this.#round.result;
        await ('x' in result ? this.#judge(result) : this.#judging);
      } catch (error) {
        // A failed round's own best may never have been judged.
        if (Object.hasOwn(Object(error) as object, 'best'))
          Object.assign(error as object, { best: rounds.best });
        throw error;
      } finally {
        this.#cancelRestart?.();
        this.#cancelRestart = undefined;
      }
      const hasMore = rounds.endRound(result) || result.stopReason === 'aborted';
      const interruption = this.#limits.signal.reason as StopReason | undefined;
      if (this.#isUnjudged) return rounds.result({ ...result, status: 'no-solution' }, interruption);
      if (!hasMore || interruption || ['iteration-limit', 'time-limit'].includes(result.stopReason))
        return rounds.result(result, interruption);
    }
  }

  /** A failure of the callback stops the round, and is thrown when that has ended. */
  #judge(point: Point): Promise<unknown> {
    const [rounds, round] = [this.#rounds, this.#round!];
    this.#judging = this.#judging.then(async () => {
      if (this.#isUnjudged || (await this.#ask(point))) return;
      const ms = Math.max(GATHERING.leastMs, 1000 * GATHERING.share * rounds.seconds);
      if (rounds.rows.cutsOff(point.x))
        this.#cancelRestart ??= atDeadline(performance.now() + ms, () => round.stop());
    });
    this.#judging.catch(() => round.stop());
    return this.#judging;
  }
}
