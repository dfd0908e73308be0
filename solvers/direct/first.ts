/** `solve` tries a small problem on the event loop, for a moment. If that does not settle it, the portfolio takes over. */
import type { Solution } from '../../core/kinds/types.js';
import { copyOfPoint } from '../../core/linear/answers.js';
import type { Incumbent, Result } from '../../core/linear/result.js';
import type { LinearRunState } from '../../core/linear/state.js';
import { briefCalls } from '../../core/platform/direct.js';
import { nextTurn } from '../../core/platform/event-loop.js';
import type { Settings } from '../../core/run/options.js';
import { ENDED } from '../../core/run/portfolio.js';
import type { Driver, RunEvents } from '../../core/run/run.js';
import type { OfferReply } from '../../core/run/solver.js';
import { isFromPdlp } from '../defaults/vertex.js';
import { attempt, sizeOf } from './attempt.js';
import { logAttempt } from './log.js';
import { BRIEF } from './tuning.js';

type LinearDriver = Driver<Incumbent, Result>;

/** However many solves are started at once, the event loop turns between two slices of their attempts. */
let waiting: (() => void)[] = [];

function runSlice(): void {
  const end = performance.now() + BRIEF.ms;
  let taken = 0;
  do waiting[taken++]();
  while (taken < waiting.length && performance.now() < end);
  waiting = waiting.slice(taken);
  if (waiting.length > 0) void nextTurn().then(runSlice);
}

/** Whether the options leave the choice of solver open, on the CPU. */
export function leavesChoice({ solvers, device }: Settings): boolean {
  return !device.startsWith('cuda') && (solvers?.every((solver) => solver === 'default') ?? true);
}

export function isWorthTrying({ problem, start }: LinearRunState, settings: Settings): boolean {
  // With an iteration limit the clock should decide nothing.
  const isOpen =
    leavesChoice(settings) && settings.iterationLimit === Infinity && !start?.lacking && !isFromPdlp(start);
  const isRefused = settings.vertex && (problem.integer ?? problem.quadratic);
  return briefCalls !== undefined && isOpen && !isRefused && sizeOf(problem) <= BRIEF.size;
}

export class DirectFirst implements LinearDriver {
  readonly result: Promise<Result>;
  readonly copy = copyOfPoint;
  #resolve!: (result: Result | Promise<Result>) => void;
  #reject!: (error: unknown) => void;
  #portfolio?: LinearDriver;
  #hasEnded = false;

  constructor(
    private readonly state: LinearRunState,
    private readonly settings: Settings,
    private readonly events: RunEvents,
    private readonly began: number,
    private readonly startPortfolio: () => LinearDriver,
  ) {
    this.result = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    if (waiting.push(() => this.#try()) === 1) void nextTurn().then(runSlice);
  }

  stop(): void {
    this.#handOver()?.stop();
  }

  async offer(solution: Solution): Promise<OfferReply> {
    return this.#handOver()?.offer(solution) ?? ENDED;
  }

  #handOver(): LinearDriver | undefined {
    if (!this.#portfolio && !this.#hasEnded) this.#resolve((this.#portfolio = this.startPortfolio()).result);
    return this.#portfolio;
  }

  #try(): void {
    const { state, settings, began } = this;
    if (this.#portfolio) return;
    try {
      if (settings.signal?.aborted) return void this.#handOver();
      const deadline = Math.min(performance.now() + BRIEF.ms, began + 1000 * settings.timeLimitSeconds);
      const made = attempt(briefCalls!(), state, settings, { began, deadline, isBrief: true });
      if (made.result.stopReason !== 'finished') {
        state.found = made.incumbents.at(-1);
        return void this.#handOver();
      }
      this.#hasEnded = true;
      logAttempt(state, settings, made);
      for (const incumbent of made.incumbents) this.events.incumbent(incumbent);
      this.#resolve(made.result);
    } catch (error) {
      this.#hasEnded = true;
      this.#reject(error);
    }
  }
}
