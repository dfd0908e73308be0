/** What the phases of one solve share, and the best plan that any of them has found. */
import { checkingPlan } from '../../core/routing/check.js';
import type { Itinerary } from '../../core/routing/instance.js';
import { itinerariesOf, planOf } from '../../core/routing/plan.js';
import type { Plan } from '../../core/routing/problem.js';
import type { RoutingIncumbent } from '../../core/routing/result.js';
import type { CompiledContext } from '../../core/routing/solver.js';
import { inSlices, type Steps } from '../../core/run/slices.js';
import { Random } from '../random.js';
import { Clock } from './clock.js';
import type { Backends } from './backends.js';
import type { SearchModel } from './model.js';
import { beats, packWhole, planWith, unpack, type Part, type Tour } from './part.js';
import { itinerariesFor, toursOf } from './itineraries.js';
import type { Budget, Analysis } from './session.js';
import { OFFERING } from './tuning.js';

const NAME = 'ruin-recreate';

export class Search {
  /** How many there are in this thread, which share its event loop. */
  static #open = 0;

  readonly random: Random;
  /** The caller's start, if any. */
  readonly start: readonly Itinerary[];
  best: Part;
  clock: Clock;
  /** The share of the plan that came from outside. Such a plan is taken to be good, and starts cooler. */
  inherited: number;
  #offered: Part;
  #nextOffer = 0;
  /** How long the last offer took or, until there is one, a guess. */
  #offerMs: number;
  /** About how much of the event loop an offer takes, without the waiting among other searches. */
  readonly #ownMs: number;
  #earlierTrials = 0;
  #external?: RoutingIncumbent;

  constructor(
    readonly context: CompiledContext,
    readonly model: SearchModel,
    readonly backends: Backends,
    readonly analysis: Analysis,
    /** On the clock of `performance.now()`. */
    public deadline: number,
  ) {
    const { seed, start } = context.options;
    Search.#open++;
    this.#offerMs = this.#ownMs = OFFERING.msPerStop * model.instance.visits.length;
    this.random = new Random(seed);
    this.start = start ? itinerariesOf(model.instance, start) : [];
    this.inherited =
      this.start.reduce((sum, { visits }) => sum + visits.length, 0) / model.instance.visits.length || 0;
    this.best = this.#offered = {
      tours: [],
      absent: [],
      missed: Array<number>(model.levels).fill(Infinity),
      unserved: Infinity,
      vehicles: 0,
      cost: 0,
    };
    this.clock = new Clock({ seconds: Infinity, trials: Infinity }, model.size);
    this.#external = context.best();
  }

  get trials(): number {
    return this.#earlierTrials + this.clock.trials;
  }

  /** Until it must stop, if its last plan is to be checked in time. */
  get secondsLeft(): number {
    return (
      (this.deadline - performance.now() - (2 * this.#offerMs + (Search.#open - 1) * this.#ownMs)) / 1000
    );
  }

  /** Under a default limit, the time so far does not count. */
  excuseSetUp(): void {
    const { limitAwaitsSetUp, timeLimitSeconds } = this.context.options;
    if (limitAwaitsSetUp) this.deadline = performance.now() + 1000 * timeLimitSeconds;
  }

  restartClock(budget: Budget): void {
    this.#earlierTrials = this.trials;
    this.clock = new Clock(budget, this.model.size);
  }

  /** Whether a phase that is to end at this progress may go on. */
  isBefore(until: number): boolean {
    return !this.context.signal.aborted && this.clock.progress < until;
  }

  consider(plan: Part): void {
    if (beats(plan, this.best)) this.best = plan;
  }

  /** Prices a plan, after trying to insert its first `count` absent tasks: the first `forced` regardless of their prizes. */
  async insert(
    given: Part,
    count: number,
    { forced = 0, seconds = Infinity, appends = false } = {},
  ): Promise<{ plan: Part; tried: number }> {
    const { model, backends } = this;
    const { current, trials } = await backends.cpu.session.insertAbsent(
      packWhole(model, given),
      { trials: count, seconds },
      forced,
      appends,
    );
    return { plan: unpack(model, current), tried: trials };
  }

  /** Offers the best plan, if it is new and, unless it is `urgent`, its time has come. */
  async publish(urgent = false): Promise<void> {
    const { context, best } = this;
    const began = performance.now();
    context.report({ iterations: this.trials });
    if (best === this.#offered || (!urgent && began < this.#nextOffer)) return;
    this.#offered = best;
    await context.offer(await inSlices(this.#toPlan(await this.#withBreaks(best))));
    this.#offerMs = performance.now() - began;
    this.#nextOffer =
      began +
      Math.max(OFFERING.pauseMs, Math.max(this.#offerMs, Search.#open * this.#ownMs) / OFFERING.share);
  }

  async #withBreaks(plan: Part): Promise<readonly Tour[]> {
    if (!this.analysis.placesBreaks) return plan.tours;
    const { model, backends } = this;
    const { current } = await backends.cpu.session.insertAbsent(packWhole(model, plan), {
      trials: 0,
      seconds: Infinity,
    });
    let at = 0;
    return unpack(model, current).tours.map((tour) => ({
      ...tour,
      breakLegs: current.breakLegs.subarray(at, (at += model.types[tour.type].spec.breaks.length)),
    }));
  }

  *#toPlan(tours: readonly Tour[]): Steps<Plan> {
    const itineraries = itinerariesFor(this.model, tours, this.start);
    yield;
    return planOf(this.model.instance, itineraries);
  }

  /** Offers the last plan. */
  async close(): Promise<void> {
    Search.#open--;
    await this.publish(true);
    if (!this.analysis.placesBreaks || this.model.size > OFFERING.mostUnpinnedStops) return;
    // The check tries more departures than the search, and may then find better places for the breaks.
    const itineraries = itinerariesFor(this.model, this.best.tours, this.start);
    const { violations } = await inSlices(checkingPlan(this.model.instance, itineraries));
    if (violations.length === 0) await this.context.offer(planOf(this.model.instance, itineraries));
  }

  receive(incumbent: RoutingIncumbent): void {
    if (incumbent.solver !== NAME) this.#external = incumbent;
  }

  /** Resolves to a plan from elsewhere that has become the best, if there is one. */
  async adoptExternal(): Promise<Part | undefined> {
    const { model } = this;
    if (!this.#external) return undefined;
    const given = planWith(model, toursOf(model, itinerariesOf(model.instance, this.#external)));
    this.#external = undefined;
    const { plan } = await this.insert(given, 0);
    this.consider(plan);
    if (this.best !== plan) return undefined;
    this.inherited = 1;
    return plan;
  }
}
