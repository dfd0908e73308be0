/**
 * The tuning values of ruin and recreate. Those that only native code reads are in native/routing/tuning.h. Values
 * without a source were set by trial, and say what goes wrong if they change. A share is a part of the search's budget.
 */

/** A trial. `TrialParams` in session.ts gives the meanings. */
export const TRIAL = {
  /** These three are from Christiaens and Vanden Berghe (2020). */
  removals: 10,
  longestString: 10,
  blink: 0.01,
  /** As many as a trial has memory for. */
  mostRemovals: 64,
  /** Strings cannot move a whole tail, but most crosses fail. */
  crossRate: 0.05,
  /** More make each insertion slower, and seldom find a cheaper place. */
  neighbours: 16,
};

export const EXACT = {
  /** The dynamic program gets this many steps, about a tenth of a second, which is too few for more stops. */
  stops: 16,
  steps: 20_000_000,
  /** The search needs the rest of the time if it fails. */
  share: 0.5,
  /** Up to this many stops it is over too soon for the time to matter. */
  untimedStops: 8,
};

export const CONSTRUCTION = {
  /** Tasks taken in random order from an area much larger than a few routes make routes that sprawl. */
  tasksOfArea: 100,
  /** From this many stops, those with timed relations go in last. Each insertion after them has to time every route. */
  linkedLastFrom: 500,
  /** The length of one native call, and so how late the time limit may be noticed. */
  sliceSeconds: 0.05,
};

export const REPAIR = {
  /** Repair and fleet minimization end by here, so that cost gets the rest. */
  share: 0.6,
  /** In typical arcs. Short routes leave room, so cost still counts between plans that lack the same tasks. */
  temperature: 0.3,
  /**
   * The share that may pass without progress, when serving required tasks and when saving a vehicle. It is divided by
   * the tasks still unserved, up to `farOff`, since a plan that lacks many is unlikely to get there.
   */
  stall: { serving: 1.2, saving: 0.4, farOff: 8 },
  /** One route in this many of those above the lower bound is emptied at once. One by one, a large fleet is too slow. */
  routesPerStride: 50,
  /** A route's size is raised by up to this part, so that it is not always the shortest that is emptied. */
  sizeNoise: 0.5,
};

export const ANNEALING = {
  /**
   * Temperatures, in typical arcs, for a search of `usualTrials` a stop. Where order matters, a stop that moves makes a
   * longer detour, and the first plan is rougher.
   */
  hot: { freeOrder: 1.4, constrainedOrder: 12 },
  cold: 0.08,
  usualTrials: 1000,
  /** The range grows with this power of the effort, up to a limit. A short search could not undo what heat breaks. */
  effortPower: 1 / 3,
  mostEffort: 4,
  /** Where travel is free, the cost for each stop over this stands in for a typical arc. */
  arcsPerStop: 10,
  /** The part of the cooling that a plan from outside skips, since heat would destroy it. */
  warmStartSkip: 0.5,
  /** How often in a cooling the better half of the replicas replaces the worse. More often, all soon become alike. */
  selections: 8,
  /** Without any limit, the first cooling takes this long, for an early plan. Each later one takes twice as long. */
  firstCooling: { seconds: 0.1, stopsPerSecond: 500 },
};

/** Groups of optional tasks. These limits keep their time small beside that of the annealing. */
export const CLUSTERS = {
  /** One call tries this many groups of at most this size, within this share. */
  tries: 12,
  largest: 500,
  share: 0.02,
  /** A stretch that does not pay begins or ends with one of the longest legs of its route, so this many are tried. */
  longestLegs: 8,
};

export const PATH_SEARCH = {
  /** Strings are removed and put back well enough in a route with fewer stops. */
  longRoute: 150,
  /** Long routes must have this part of all stops, or annealing would lose more time than they gain. */
  leastPart: 0.5,
  /** A single tour of more stops gains more from path search alone than from annealing. */
  onlyFromStops: 400,
  /** The shares of what is left by which the first path search ends, and then the annealing after it. */
  firstShare: 0.3,
  annealingShare: 0.8,
  /** Beyond this many stops, that annealing has only this last part of a cooling. It could not rebuild a melted tour. */
  largeStops: 1000,
  largeCooling: 0.4,
  /** A route is cut among threads only into stretches of this many stops, since no move crosses a cut. */
  stretch: 500,
  /** For the same reason, the cuts move over this many stretches, and a route stays whole with this chance. */
  cutRange: 1.6,
  wholeChance: 0.2,
};

export const REGIONS = {
  /** A region with fewer tours or stops than this has too much border for its area. */
  leastTours: 6,
  leastStops: 100,
  /** The stops that decide on which side of a cut a tour lies. Each costs two distances on the event loop. */
  samples: 5,
};

/** A batch begins and ends by copying a plan, so it must not be short. The temperature changes only between batches. */
export const BATCH = {
  /** Under a time limit: this long, or less to make this many batches, and longer for each stop. */
  seconds: 0.02,
  leastTimed: 50,
  secondsPerStop: 4e-6,
  /** Otherwise: this many trials, or one for each stop, or this many for each that runs at once. */
  trials: 2000,
  rounds: 64,
  /** It shrinks, by at most this factor, to make this many batches. */
  mostShrinking: 8,
  leastCounted: 100,
};

export const GPU = {
  /** A GPU takes a few tenths of a second to start, in which the CPU does a smaller problem's work. */
  leastStops: 50,
  leastSeconds: 1,
  /** More trials at once than this, for each stop or for each route of a plan, mostly collide. */
  trialsPerStop: 0.7,
  trialsPerRoute: 10,
  /** Their number moves in these steps, so that a route more or less does not reallocate the GPU's memory. */
  trialStep: 32,
  /** Each replica is copied in every batch, and a small problem has few different plans worth keeping. */
  mostReplicas: 32,
  stopsPerReplica: 4,
  /** A round lasts as long as its longest trial, so ruins are cut short. */
  mostRemovals: 20,
  /** Of the trials that collide the best wins, which acts as a lower temperature. This factor makes up for it. */
  heating: 1.3,
  /** The share of the CPU's at which a cooling begins. Most hot trials pass, and so collide. */
  firstTemperature: 0.5,
  /** From this size on, a GPU's rounds are too few to settle a plan, and CPU threads cool replicas beside it. */
  leastSharedStops: 200,
};

/** Offers are checked on the event loop. Those of all searches take at most this part of its time, and keep this pause. */
export const OFFERING = {
  share: 0.04,
  pauseMs: 20,
  msPerStop: 0.005,
  /** Up to here, the check may place the last plan's breaks itself. That takes the cube of a route's length. */
  mostUnpinnedStops: 30,
};
