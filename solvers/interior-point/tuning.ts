/** The tuning values of the interior-point method's strategy. Those of its steps are in native/interior. */

/** It aims at this share of the tolerance. The last digits take it few iterations, and the point needs them more than the objective. */
export const GOAL = { share: 1e-3, least: 1e-12 };

export const POLISH = {
  /** It is first tried at this multiple of the goal, and again each time that the error has fallen by a factor. */
  from: 1e3,
  again: 100,
  /** The guesses at the active limits, on the way and at the end. Each takes a factorization. */
  rounds: { early: 2, last: 6 },
};

/** It ends once this many iterations have halved no error, which is soon if the tolerance is met. */
export const PATIENCE = { accurate: 5, usual: 40, mostIterations: 400 };

/** A ray is checked once its violation is this small a share of its gain. After so many have failed, it gives up. */
export const RAYS = { screen: 1e-5, mostFailures: 25 };

/** The share of the memory that its factor may take. */
export const MEMORY = { share: 0.25, bytesPerEntry: 9 };
