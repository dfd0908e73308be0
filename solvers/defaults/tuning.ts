/** The tuning values of the default choice of solvers for linear problems. */

export const SIMPLEX_FIRST = {
  /** Below this, simplex is usually done before a first-order method has found its feet. */
  nonzeros: 50_000,
  /** With so few rows it needs fewer pivots than PDLP needs iterations, however many columns there are. */
  rows: 300,
  /** How long it has such an LP to itself. It ends most within this time. */
  headStart: { ms: 1000, msPerNonzero: 5e-4 },
  /** After this long, the interior point has the other threads, if it costs no more than so many of PDLP's iterations. */
  interior: { afterMs: 20, mostCost: 20_000 },
};

export const THREAD_SHARE = {
  /** The heuristics' share of the threads once the tree branches, while they pay and after they have stalled. */
  paying: 0.5,
  stalled: 0.12,
  /** They have stalled when this share of the time has passed since they last improved the incumbent. */
  stall: 0.5,
  /** A tree that searches fewer nodes will prove nothing soon, and gains little from more threads. */
  slowNodesPerSecond: 100,
  /** How often a heuristic that waits asks again. */
  pollMs: 5,
};

/** A small MIP that has an incumbent is often proved before the heuristics would pay, so the tree has it alone at first. */
export const TREE_FIRST = { nonzeros: 30_000, ms: 100 };

/** The solvers wait while a partial start is completed, so that gets few nodes, and little of the time. */
export const COMPLETION = { nodes: 1000, seconds: 30, timeShare: 0.25 };

/** A solve from scratch takes a few pivots for each row. */
export const WARM_SIMPLEX = { pivots: { least: 500, perRow: 0.5 } };

export const RACE = {
  /** An exact engine takes about this long to start and to load an LP, so it cannot win any sooner. */
  setUp: { ms: 250, msPerNonzero: 1e-4 },
  /** What simplex needs if it does well, in PDLP's iterations. Beyond `most`, the rows say little about it. */
  pivots: { least: 100, perRow: 1, most: 4000 },
  /** The exact solver joins after this many times that, on two threads. PDLP ends nine LPs in ten sooner. */
  patience: { usual: 10, whenSlow: 2 },
  /** An exact engine would take gigabytes for a larger LP, so it joins a GPU only if that is slow. */
  mostNonzerosBeside: 5_000_000,
  /** On one thread the two take turns, of at least this length. */
  leastTurnMs: 2000,
};

/** A model of the interior point's time. Its unit is what a step of PDLP takes for one nonzero. */
export const INTERIOR_COST = {
  /** Its usual factorizations, and what each pays for a multiplication and for solving with an entry of the factor. */
  steps: 15,
  perMultiplication: 0.08,
  perEntry: 8,
  pdlp: { fixed: 5000, perLine: 3 },
};

/** Costs are in PDLP's iterations. */
export const QUADRATIC = {
  /** PDLP ends most QPs that suit it within this many, so a cheaper interior point goes first. */
  alone: 1000,
  /** On a larger QP, PDLP goes first without a look at the factor, and that is ordered only after this many. */
  mostNonzerosOrderedFirst: 3_000_000,
  orderedAfter: 1500,
  /** PDLP begins beside an ordering that takes longer. */
  orderingMs: 200,
  /** The interior point joins once PDLP has taken this share of its cost. */
  patience: 0.25,
  gpu: {
    /** From this size, it joins an interior point that has not ended by then. On a larger QP none would have. */
    nonzeros: 50_000,
    afterMs: 50,
    nonzerosAtOnce: 400_000,
    /** Its iterations are about this much faster. */
    speedUp: 10,
  },
  /** With more rows and columns, the active-set method would take very long, so it waits until PDLP has given up. */
  mostActiveSetLines: 20_000,
  /** Few variables of a portfolio or a support vector machine leave their bounds, so the active set has a head start. */
  dense: { entries: 50_000, shareOfTriangle: 0.25, rowsPerColumn: 0.1, msPerEntry: 2e-4 },
  /** With integers and more squared variables, the tree's first QP may take seconds, so a point is sought before it. */
  mostSquaresForTreeAlone: 1000,
};

export const STALL = {
  /** PDLP is slow once its iterations have grown this many times without its error halving. */
  slowFactor: 3,
  /** It has stalled after this many such iterations, as a share of those before them and within limits. */
  window: { least: 200_000, share: 2, most: 2_000_000 },
};

export const VERTEX = {
  /** Crossover takes a pivot for about every row, and each round of pricing reads the whole matrix. */
  cheap: { rows: 5000, nonzeros: 5_000_000 },
  /** Unless the caller insists, it gets this share of the time so far, or the least. */
  seconds: {
    share: 1,
    least: 1,
    /** On a wide LP, our own simplex has this long first. Where it does not stall, it is three to five times as fast. */
    native: 0.3,
  },
};
