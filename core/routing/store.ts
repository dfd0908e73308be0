import { nextTurn } from '../platform/event-loop.js';
import { outranks } from '../run/rank.js';
import { copyOfPlan, COST_NOISE, rankOfPlan, type Score } from './answers.js';
import type { RoutingIncumbent, VerifiedPlan } from './result.js';
import { atOnce, inSlices, type Steps } from '../run/slices.js';
import type { OfferReply } from '../run/solver.js';
import { Subscribers, type StoreEvents } from '../run/state.js';
import { checkingPlan, checkPlan, type PlanCheck } from './check.js';
import type { Instance, Itinerary } from './instance.js';
import { lockedItineraries } from './plan.js';
import { unassignedOf } from './reasons.js';

const LARGE_PLAN = 2000;

/** What a routing run knows for certain: its best verified plan and, in the end, its verdict. */
export class PlanStore {
  best?: VerifiedPlan;
  verdict?: { status: 'optimal' | 'infeasible'; solver: string };
  readonly subscribers = new Subscribers(copyOfPlan);
  readonly #lastOffered = new Map<string, Score>();
  /** Why a solver's latest plan failed the check, if it did. */
  readonly #faults = new Map<string, string>();

  constructor(
    private readonly instance: Instance,
    private readonly events: StoreEvents<RoutingIncumbent>,
  ) {}

  /** Checks a plan, and keeps it if it is the best. One that leaves tasks out but breaks nothing is valid. */
  async offer(itineraries: readonly Itinerary[], solver: string): Promise<OfferReply> {
    // Reading a large plan has just held up the event loop.
    if (this.instance.visits.length > LARGE_PLAN) await nextTurn();
    const check = await inSlices(checkingPlan(this.instance, itineraries));
    const fault =
      check.violations.at(0)?.message ??
      (Number.isFinite(check.objective) ? undefined : 'its objective overflows');
    if (fault !== undefined) return this.refuse(solver, fault);
    this.#faults.delete(solver);
    this.#lastOffered.set(solver, check);
    if (this.best && !this.#isBetter(check, this.best)) {
      return { kept: false, reason: 'it is no better than the incumbent' };
    }
    this.#keep(await inSlices(this.#verifying(check, solver)));
    return { kept: true };
  }

  refuse(solver: string, fault: string): OfferReply {
    this.events.faulted(solver, fault);
    this.#faults.set(solver, fault);
    return { kept: false, reason: fault };
  }

  /** The plan to end with: the best, or that of the locked stops alone. It is not announced if it is a mere stand-in. */
  conclude(): VerifiedPlan {
    const idle = checkPlan(this.instance, lockedItineraries(this.instance));
    if (this.best && !this.#isBetter(idle, this.best)) return this.best;
    const plan = atOnce(this.#verifying(idle, 'validation'));
    if (this.best || plan.unserved === 0) this.#keep(plan);
    return plan;
  }

  /** Takes a trusted solver's word, unless a plan refutes it. Returns the reason for refusing, or nothing. */
  acceptVerdict(status: 'optimal' | 'infeasible', solver: string): string | undefined {
    if (this.#faults.has(solver)) return `its last plan failed the check: ${this.#faults.get(solver)}`;
    if (status === 'optimal' && !this.best) return 'it has offered no valid plan';
    const best = this.conclude();
    const refuted =
      status === 'infeasible'
        ? best.unserved === 0
        : this.#isBetter(best, this.#lastOffered.get(solver) ?? best);
    if (refuted) return `a verified plan of ${best.objective} refutes it`;
    this.decide(best, solver);
    return undefined;
  }

  /** Ends the run on a plan that none can beat, or that leaves out required tasks as every plan must. */
  decide({ unserved }: VerifiedPlan, solver: string): void {
    this.verdict = { status: unserved === 0 ? 'optimal' : 'infeasible', solver };
    this.events.decided();
  }

  *#verifying(
    { objective, routes, skipped, unserved, stranded, missed, changes }: PlanCheck,
    solver: string,
  ): Steps<VerifiedPlan> {
    const unassigned = yield* unassignedOf(this.instance, skipped);
    const optional = { ...(missed.length > 0 && { missed }), ...(changes && { changes }) };
    return {
      objective,
      seconds: this.events.seconds(),
      solver,
      routes,
      unassigned,
      unserved,
      stranded,
      ...optional,
    };
  }

  #keep(plan: VerifiedPlan): void {
    this.best = plan;
    this.events.improved(plan);
    this.subscribers.tell(plan);
  }

  #isBetter(plan: Score, than: Score): boolean {
    return outranks(rankOfPlan(this.instance, plan), rankOfPlan(this.instance, than), COST_NOISE);
  }
}
