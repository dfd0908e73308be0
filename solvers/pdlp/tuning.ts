/** PDLP's tuning values. Those of scaling, the reductions and the matrix layouts are in native/lp. */

/** Below this many nonzeros no card pays, so `auto` does not start CUDA to look at them. */
export const GPU_FROM = 5000;

/** A model of a step's time, by which `auto` chooses. It is fitted to the figures in docs/reference/benchmarks.md. */
export const STEP_TIME = {
  gpu: {
    launchSeconds: 2.8e-6,
    /** What the two passes move and compute. A conversion or comparison of doubles counts as a multiply-add does. */
    bytes: { perNonzero: 16, perLine: 56 },
    flops: { perNonzero: 8, perLine: 24 },
    shareOfPeak: 0.8,
  },
  /** Threads gain less once they share the memory's bandwidth. */
  cpu: { secondsPerNonzero: 1.2e-9, nonzerosPerThread: 8000, mostSpeedUp: 8 },
  /** The card must be this much faster, since its set-up and each evaluation cost more. */
  leastGain: 2,
};

export const PRESOLVE = {
  /**
   * Presolve takes as long as this many steps on a GPU. On a problem so large that this shows, it runs beside
   * them, and its result is used only if the solve lasts that long.
   */
  late: { nonzeros: 2_000_000, iterations: 15_000 },
  /** Turning to the presolved problem then loses the step sizes, so it must have at most this share of the nonzeros. */
  mostLeftLate: 0.8,
  /** Postsolve can magnify errors. Presolve is given up after this many refusals, or three times the steps. */
  mostRefusals: 12,
};

/** How many sessions keep a back end, which may be gigabytes on a card. */
export const MOST_KEPT = 8;

export const HALPERN = {
  /**
   * The steps between evaluations are a share of those so far, within limits, since early restarts gain most. They come in
   * multiples of a GPU's graph, and are more while a small working set makes a step cheap beside an evaluation.
   */
  period: {
    grain: 31,
    least: 62,
    most: 248,
    share: 0.05,
    /** Below this size, an evaluation on a GPU takes as long as dozens of steps. */
    brief: { nonzeros: 2_000_000, least: 124 },
  },
  /** The lines' step sizes keep the matrix's norm at most 1, so this multiple of them is stable. The margin is cuPDLPx's. */
  stepSize: 0.998,
  /** The first two are HPR-LP's (Chen et al., 2024). Epochs are shorter than there, since each improves the step sizes. */
  restart: { sufficient: 0.2, necessary: 0.6, artificial: 0.12 },
};

export const ADAPTIVE = {
  /** The steps between evaluations, and the restart thresholds. Both are cuOpt's. */
  period: 40,
  restart: { sufficient: 0.2, necessary: 0.8, artificial: 0.36 },
  /** While nothing couples the primal and the dual move no step is too long, and it would grow for ever. */
  longestStep: 1e6,
  /**
   * A weight that has changed by this factor suggests that the iterates are drifting along a ray. The drift
   * hides oscillations from the line search, so the step is then held where it is stable and the ray can emerge.
   */
  divergedWeight: 1e5,
  stableStep: 0.9,
};

export const WEIGHT = {
  /** cuPDLPx's controller, damped since the step sizes move too, and with a slight pull towards equal residuals. */
  gains: { proportional: 0.8, integral: 0.01, decay: 0.3, imbalance: 0.03 },
  /** A larger jump can throw one side so far off that the weight never recovers. */
  mostChange: 30,
  /** The distances, and the ratio of residuals, that it still trusts. */
  distance: { least: 1e-16, most: 1e12 },
  mostImbalance: 1e8,
  /** Beyond that ratio the weight moves by at least this factor. Near 1 it would stick. */
  leastChange: 4,
  /** Costs or limits with a smaller norm say nothing about the first weight. */
  leastNorm: 1e-10,
};

export const CURVATURE = {
  /** The step of a quadratic objective's own duals. At each restart its logarithm goes `gain` of the way to the best. */
  first: 0.5,
  least: 1e-5,
  gain: 0.7,
  /** A long primal step leaves a QP with no residuals at all, and only a gap. So each counts as at least this share of that. */
  leastResidual: 1e-10,
};

/** A QP's duals come to give a bound by mere iteration. It waits for that until its iterations have grown this much. */
export const WAIT_FOR_BOUND = 2;

/** Each restart moves a line's weight this share of the way. The floor, as a share of the mean, lets a resting line wake. */
export const LINE_WEIGHTS = { gain: 0.6, floor: 0.02 };

/** Costs are in the time that a step takes for one nonzero. */
export const WORKING_SET = {
  /** A column is left out if the duals would have to move this many times their last move to free it. An error raises it. */
  reach: { first: 10, growth: 2 },
  /** The set is wrong, and is dropped, once this share of the dual residual lies outside it. */
  mostLeftOutResidual: 0.3,
  /** It is built again when it can shrink to this share of its columns. */
  leastShrink: 0.6,
  /** What a step pays for a row or a column. */
  perLine: 3,
  /** What a step pays whatever its size, and what building the set does. */
  gpu: { step: 4e5, build: { fixed: 6e8, perScanned: 100, perKept: 2500 } },
  cpu: { step: 1e3, build: { fixed: 1e6, perScanned: 2, perKept: 40 } },
};

export const POLISH = {
  /** The primal weight's factor. The other side's data then count for less than the tolerance. */
  weightFactor: { primal: 1e12, dual: 1e-12 },
  /** It begins at these multiples of the tolerance. */
  from: { gap: 0.5, residuals: 1 },
  /** The steps for each side, as a share of those so far. */
  budget: { share: 0.25, least: 400 },
  /** The rows are polished to this share of the tolerance, which leaves room for postsolve. */
  rowShare: 0.5,
  /** A bound needs 1e-9 (native/lp/check/duals.cpp). Each refusal lowers the goal, as far as rounding allows. */
  dualInfeasibility: { first: 5e-10, perRefusal: 0.1, least: 1e-13 },
};

/** A costly test that was in vain waits until the iterations have grown by `growth`. A ray may show only briefly. */
export const BACKOFF = {
  proof: { growth: 1.1 },
  offer: { growth: 2 },
  workingSet: { growth: 1.1 },
  polish: { growth: 1.4 },
  ray: { growth: 2, longestPause: 5000 },
};

export const DIVERGENCE = {
  /** At these iterations, a QP with this error is suspected to have no optimum. Each of its LPs then gets as many. */
  firstIterations: 5000,
  growth: 4,
  error: 0.1,
  /** A ray must be exact to 1e-9. */
  rayTolerance: 1e-11,
};

/** A ray whose violation is a larger share of its gain than this is not worth checking from scratch. */
export const RAY_SCREEN = 1e-5;

export const BATCH = {
  /** The time that a batch should take: long enough to hide the call, short enough to share threads fairly. */
  ms: 15,
  /**
   * A rough model of a step's time: a measured one would include the wait for threads, and shrink batches under
   * load. `aheadMs` is how long to step on while a point is evaluated, which a restart wastes.
   */
  gpu: { fixedMs: 0.01, msPerEntry: 2e-8, aheadMs: 1.2 },
  cpu: { fixedMs: 0.001, msPerEntry: 4e-6, aheadMs: 0.3 },
};
