/** The native side of ruin and recreate. Stops, tasks and types are numbered as in the tables. */
import { native, type NativeSession, type NativeResources } from '../../core/platform/compute.js';
import type { GraphStats } from '../../core/run/result.js';
import type { Tables } from './tables.js';

export interface Analysis {
  /** The order of a route's stops decides its distance and nothing else. */
  orderIsFree: boolean;
  forbiddenArcs: boolean;
  /** There are breaks, and times are soft. The check might then not find where they go, so a plan lists them. */
  placesBreaks: boolean;
  /** What a typical arc between near stops costs. */
  arcCost: number;
}

export interface TrialParams {
  seed: number;
  /** Above zero. A trial that adds this much cost passes about one time in three. */
  temperature: number;
  /** A repair puts serving the absent tasks before cost, those longest absent first. Where vehicles are minimized, it opens none. */
  repair: boolean;
  /** How many stops a ruin removes on average, and the most from one route. */
  removals: number;
  longestString: number;
  /** The chance that an insertion overlooks a place. */
  blink: number;
  /** The chance that a ruin begins by exchanging two routes' tails or vehicles. */
  crossRate: number;
  /** Outside the ruined routes, a stop is tried beside this many of its nearest. */
  neighbours: number;
  /** A ruin's strings are cut short at this many stops in all. */
  mostRemovals: number;
  /** On a GPU, the most trials that run on this plan at once. */
  concurrency: number;
}

/** A plan, or a part of one: the stops that it does not mention are left alone. */
export interface PackedPart {
  /** For each tour in turn: its type, its size and its stops. */
  tours: Int32Array;
  absent: Int32Array;
}

export interface PricedPart extends PackedPart {
  costs: Float64Array;
  /** The cost that is no tour's own. */
  coupling: number;
  /** From `insertAbsent`, with `placesBreaks`: the leg of each tour's breaks in turn, or a number past them for one left out. */
  breakLegs: Int32Array;
}

/** What one thread, or one replica on a GPU, works on. */
export interface Subproblem extends PackedPart {
  /** For each type, how many more vehicles it may use. */
  spare: Int32Array;
  /** For each task, how long it has been absent in this repair. */
  absences?: Int32Array;
  params?: TrialParams;
}

export interface BatchResult {
  current: PricedPart;
  best: PricedPart;
  trials: number;
  /** Empty unless it was a repair. */
  absences: Int32Array;
}

/** For each subproblem. Whichever is spent first ends the batch. */
export interface Budget {
  trials: number;
  seconds: number;
}

/** A stretch of a route. The first and the last stop stay in place, and are -1 for the route's start and end. */
export interface Path {
  type: number;
  stops: Int32Array;
}

export interface RoutingSession extends NativeSession {
  /** Completes the tables. Comes first, and once for all the sessions that share them. */
  analyze(resources: NativeResources, threads: number): Promise<Analysis>;
  /** Resolves to how many trials run at once. */
  prepare(
    resources: NativeResources,
    options: { onGpu: boolean; threads: number; graphs: boolean },
  ): Promise<number>;
  /** Anneals each subproblem. A GPU takes only whole plans. */
  step(subproblems: Subproblem[], budget: Budget): Promise<{ results: BatchResult[]; graphs: GraphStats }>;
  /**
   * Prices the tours, rebuilds those that are not feasible, and inserts absent tasks in their order. `trials` counts
   * those tried, which may be fewer than the budget allows. What finds no place goes to the end of the list.
   * The first `forced` tasks are inserted even if they cost more than their prizes. With `appends`, which needs lags,
   * each goes to the end of the route where it can begin soonest.
   */
  insertAbsent(
    subproblem: Subproblem,
    budget: Budget,
    forced?: number,
    appends?: boolean,
  ): Promise<Pick<BatchResult, 'current' | 'trials'>>;
  /** Clarke and Wright's plan, unpriced. For one type, required jobs and no lock. It heeds only distance and the load at the start. */
  savings(vehicles: number): Promise<PricedPart>;
  /** The best plan there is, unless that takes more than the budget, whose trials are its steps. The subproblem has the locked stops alone. */
  solveExactly(locked: Subproblem, budget: Budget): Promise<PricedPart | undefined>;
  /** For a free order. A trial is a kick; unless the paths are `settled`, a full descent comes first. */
  shorten(
    paths: Path[],
    budget: Budget,
    seed: number,
    settled: boolean,
  ): Promise<{ paths: (Path & { gain: number })[]; kicks: number }>;
}

type Constructor = new (source: Tables | RoutingSession, shares: boolean) => RoutingSession;

/** Each session has a thread of its own. One that is opened on another shares its tables. */
export function openSession(source: Tables | RoutingSession): RoutingSession {
  const Session = native<Constructor>('RoutingSession');
  return new Session(source, source instanceof Session);
}
