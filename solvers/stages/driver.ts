import { InputError, isFault } from '../../core/input/errors.js';
import type { Solution } from '../../core/kinds/types.js';
import { copyOfPoint, progressOfWhole } from '../../core/linear/answers.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Incumbent, Result, VerifiedPoint } from '../../core/linear/result.js';
import { readOffer } from '../../core/linear/solution.js';
import { nextTurn } from '../../core/platform/event-loop.js';
import type { SolveOptions } from '../../core/run/options.js';
import { ENDED } from '../../core/run/portfolio.js';
import type { Driver, RunEvents } from '../../core/run/run.js';
import { SLICE_MS } from '../../core/run/slices.js';
import type { OfferReply } from '../../core/run/solver.js';
import { gate } from '../../core/run/waiting.js';
import type { Stage, Stages, Staging } from './stage.js';

type LinearDriver = Driver<Incumbent, Result>;

/** Runs stages one after another, as one run. */
export class StageDriver implements LinearDriver {
  readonly result: Promise<Result>;
  readonly copy = copyOfPoint;
  #current?: { stage: Stage; driver: LinearDriver };
  /** Opens when a stage begins, or the last has ended. */
  #change = gate();
  #hasEnded = false;

  constructor(
    private readonly staging: Staging,
    stages: Stages,
    private readonly events: RunEvents,
    private readonly startStage: (
      problem: PackedLinearProblem,
      options: SolveOptions,
      events: RunEvents,
    ) => LinearDriver,
  ) {
    this.result = this.#run(stages).finally(() => {
      this.#hasEnded = true;
      this.#change.open();
    });
  }

  stop(): void {
    this.staging.isStopped = true;
    this.#current?.driver.stop();
  }

  async offer(solution: Solution): Promise<OfferReply> {
    let x: Float64Array;
    try {
      x = readOffer(this.staging.problem, solution);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return nextTurn({ kept: false, reason: error.message });
    }
    while (!this.#current?.stage.onPoint) {
      if (this.#hasEnded) return nextTurn(ENDED);
      await this.#change.opened;
    }
    const { stage, driver } = this.#current;
    return driver.offer({ x: stage.lift?.(x) ?? x });
  }

  async #run(stages: Stages): Promise<Result> {
    let result!: Result;
    for (let pause = performance.now() + SLICE_MS; ;) {
      const step = stages.next(result);
      if (step.done) return step.value;
      if (step.value) result = await this.#solve(step.value);
      else if (performance.now() < pause) continue;
      else await nextTurn();
      pause = performance.now() + SLICE_MS;
    }
  }

  async #solve(stage: Stage): Promise<Result> {
    const { staging } = this;
    const boundHolds = stage.onPoint && !stage.hasOwnBound;
    const driver = this.startStage(...staging.callOf(stage), {
      incumbent: (point) => stage.onPoint?.(point as VerifiedPoint),
      progress: (it) => this.events.progress(progressOfWhole(it, staging, boundHolds ? it.bound : undefined)),
    });
    this.#current = { stage, driver };
    this.#change.open();
    this.#change = gate();
    if (staging.isStopped) driver.stop();
    try {
      const result = await driver.result;
      staging.count(stage, result);
      return result;
    } catch (error) {
      if (isFault(error)) error.best = staging.best && copyOfPoint(staging.best);
      throw error;
    } finally {
      this.#current = undefined;
    }
  }
}
