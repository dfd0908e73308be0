/** The tuning values of outer approximation. */

/**
 * A square's first tangents lie at these distances on either side of the relaxation's optimum. For an integer they count
 * whole steps. For a continuous variable the first is as far as keeps the error of all within the gap.
 */
export const DISTANCES = { integer: [1, 3], continuous: [1, 4, 16, 64, 256, 1024] };

/** It begins with the best rounding of the relaxation that it finds in this many nodes, or this long. */
export const ROUNDING = { nodes: 200, seconds: 3, timeShare: 0.3 };

/** Where it only seeks a first point, and rounding gave none, the whole MIP has this long. */
export const FIRST_POINT = { nodes: 200, seconds: 10, timeShare: 0.4 };

/** Each MIP is solved to this share of the gap, which leaves the rest for the error of the tangents. */
export const GAP_SHARE = 0.7;
