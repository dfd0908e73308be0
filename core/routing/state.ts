/** A routing problem's side of a run. */
import { z } from 'zod';
import { nextTurn } from '../platform/event-loop.js';
import { routingFeaturesOf } from './fields.js';
import { stopCountOf } from './plan-parts.js';
import { instances } from './solver.js';
import { InputError } from '../input/errors.js';
import type { Settings } from '../run/options.js';
import type { Resources } from '../run/resources.js';
import { parse } from '../input/schema.js';
import { atOnce, inSlices, type Steps } from '../run/slices.js';
import type { OfferReply, Solver } from '../run/solver.js';
import {
  replyTo,
  type PendingClaim,
  type StoreEvents,
  type RunState,
  type Submission,
} from '../run/state.js';
import { summarizeRun, type RunEnd } from '../run/summary.js';
import { compiling } from './compile.js';
import type { Instance, Itinerary } from './instance.js';
import { screening, screeningOf, openTasks } from './screening.js';
import { planOf, readPlan } from './plan.js';
import type { Plan, RoutingProblem } from './problem.js';
import { proofOfInfeasibility } from './reasons.js';
import type { RoutingIncumbent, RoutingResult } from './result.js';
import { copyOfPlan } from './answers.js';
import { snapshotOf, isPlainObject } from '../input/snapshot.js';
import { changeFrom, initialPlanOf, readStart } from './start.js';
import { PlanStore } from './store.js';
import { attachWarnings, warningsOf } from '../input/warnings.js';
import { packGeography } from './geography.js';
import { longListsOf, parseProblem } from './schema.js';

// Other fields are ignored, so that a result can serve as an outcome.
const outcome = z.object({
  status: z.enum(['optimal', 'feasible', 'infeasible', 'no-solution']).optional(),
  bound: z.unknown().optional(),
  routes: z.unknown().optional(),
  trusted: z.boolean().optional(),
  stopReason: z.enum(['iteration-limit', 'numerical-trouble']).optional().catch(undefined),
});

/** The share of the time limit that may go to finding which jobs cannot be served. */
const SCREENING_SHARE = 0.5;

/** A GPU that is asked for must get to search, and may take most of this to start. */
const GPU_START_SECONDS = 2;

/** From this many items in a list on, validation is put off, and done between turns of the event loop. */
const LARGE = 2000;

/** Private copies of a large problem and its start, if both are plain data. Only its matrices are validated. */
function snapshotsOf(
  source: unknown,
  { borrow, start }: Settings,
): { source: object; start: unknown } | undefined {
  if (!longListsOf(source).some(([, list]) => list.length >= LARGE)) return undefined;
  const { matrices, ...rest } = source as RoutingProblem;
  const copies = snapshotOf({ source: rest, start });
  if (!copies || !isPlainObject(source)) return undefined;
  const packed = packGeography(parseProblem({ kind: 'routing', vehicles: [], matrices }), borrow).matrices;
  const copy = { ...copies.source, ...(packed && { matrices: packed }) };
  attachWarnings(copy, warningsOf(source as object));
  return { source: copy, start: copies.start };
}

export class RoutingRunState implements RunState<'routing'> {
  readonly noun = 'routing problem';
  readonly defaultSeconds: number;
  readonly setUpMs: number;
  /** These are there once it is open. */
  problem!: RoutingProblem;
  start?: Plan;
  store?: PlanStore;
  #instance!: Instance;
  #hint?: Itinerary[];
  #provedInfeasible = false;
  readonly #warnings: string[] = [];
  readonly #reading: Steps;

  constructor(
    source: unknown,
    private readonly settings: Settings,
  ) {
    const copies = snapshotsOf(source, settings);
    this.#reading = copies
      ? this.#read(copies.source, copies.start, true)
      : this.#read(source, settings.start, settings.borrow);
    if (!copies) atOnce(this.#reading);
    const stops = this.#instance?.visits.length ?? stopCountOf(source as RoutingProblem);
    this.setUpMs = stops / 20;
    const least = settings.device.startsWith('cuda') ? GPU_START_SECONDS : 0;
    this.defaultSeconds = Math.max(least, Math.min(60, 0.1 + stops / 100));
  }

  *#read(source: unknown, start: unknown, borrow: boolean): Steps {
    const { problem, instance, warnings } = yield* compiling(source, borrow);
    this.problem = problem;
    this.#instance = instance;
    instances.set(problem, instance);
    for (const warning of warnings) this.#warnings.push(warning);
    yield;
    const given = start === undefined ? initialPlanOf(problem) : start;
    const { changeCost } = this.settings;
    if (changeCost && given === undefined)
      throw new InputError('it needs a start, whose vehicles the stops are to keep', { path: 'changeCost' });
    this.#hint = readStart(instance, given, (message) => this.#warnings.push(message));
    if (changeCost !== undefined) instance.change = changeFrom(this.#hint ?? [], changeCost);
    yield;
    this.start = this.#hint && planOf(instance, this.#hint);
  }

  async open(
    events: StoreEvents<RoutingIncumbent>,
    resources: Resources,
    signal: AbortSignal,
  ): Promise<void> {
    // Nothing may be emitted before `solve` has returned.
    await nextTurn();
    await inSlices(this.#reading);
    for (const warning of this.#warnings) events.warn(warning);
    const instance = this.#instance;
    const store = (this.store = new PlanStore(instance, events));
    const deadline =
      performance.now() + 1000 * (SCREENING_SHARE * this.settings.timeLimitSeconds - events.seconds());
    await inSlices(screening(instance, openTasks(instance)), { signal, deadline });
    const proof = proofOfInfeasibility(instance);
    this.#provedInfeasible = proof !== undefined;
    if (proof) events.warn(`no plan serves every required job: ${proof}`);
    if (screeningOf(instance).impossible.size === openTasks(instance).length) {
      store.decide(store.conclude(), 'validation');
    } else if (this.#hint) {
      const { kept, reason } = await store.offer(this.#hint, 'start');
      if (!kept) events.warn(`the start serves only as a hint: ${reason}`);
    }
  }

  readOffer(plan: unknown, solver: string): Submission {
    if (!this.#instance) return this.#readLater(snapshotOf(plan) ?? plan, solver);
    const { itineraries, violations } = readPlan(this.#instance, plan);
    if (violations.length > 0) return () => this.store!.refuse(solver, violations[0].message);
    return () => this.store!.offer(itineraries, solver);
  }

  /** For a plan that is offered before the problem has been validated. */
  #readLater(plan: unknown, solver: string): Submission {
    return () => {
      try {
        return this.readOffer(plan, solver)();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return replyTo(error.message);
      }
    };
  }

  readClaim(claimed: unknown, solver: Solver): PendingClaim {
    const { status, bound, routes, trusted, stopReason } = parse(outcome, claimed, 'outcome');
    const offer = routes === undefined ? undefined : this.readOffer({ routes }, solver.name);
    const verify = async (): Promise<OfferReply> => {
      await offer?.();
      if (status !== 'optimal' && status !== 'infeasible') {
        return replyTo(bound === undefined ? undefined : 'a routing run keeps no bounds');
      }
      return replyTo(
        (trusted ?? solver.trusted)
          ? this.store!.acceptVerdict(status, solver.name)
          : 'the solver is not trusted',
      );
    };
    return { stopReason, verify };
  }

  progress(): { objective?: number } {
    const best = this.store?.best;
    return best ? { objective: best.objective } : {};
  }

  copyProblem(): Promise<RoutingProblem> {
    const { matrices, ...rest } = this.problem;
    return Promise.resolve(
      this.settings.borrow && matrices
        ? { ...structuredClone(rest), matrices }
        : structuredClone(this.problem),
    );
  }

  *describe(): Steps<string[]> {
    const { visits, vehicles, dimensions, minimizeVehicles } = this.#instance;
    const fleet = vehicles.reduce((sum, { count }) => sum + count, 0);
    const size = `${visits.length} stops, ${fleet} vehicles of ${vehicles.length} type(s), ${dimensions} dimension(s) of load`;
    yield;
    return [
      `minimize ${minimizeVehicles ? 'vehicles, then cost,' : 'cost'} over ${size}`,
      `Features: ${routingFeaturesOf(this.problem).join(', ') || 'none'}`,
    ];
  }

  summarize(end: RunEnd): RoutingResult {
    const store = this.store!;
    const { verdict } = store;
    const plan = store.conclude();
    const { objective, routes, unassigned, changes } = copyOfPlan(plan);
    const unsolved = this.#provedInfeasible ? 'infeasible' : 'no-solution';
    const status = verdict?.status ?? (plan.unserved === 0 ? 'feasible' : unsolved);
    const author = store.best?.solver ?? verdict?.solver;
    return {
      status,
      objective,
      ...summarizeRun(end, verdict !== undefined, author),
      routes,
      unassigned,
      ...(changes && { changes }),
    };
  }
}
