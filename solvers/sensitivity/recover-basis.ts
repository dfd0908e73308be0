/** A basis for an optimum that came without one. It is only a start: simplex goes on from it, and the end is checked. */
import { AT_LOWER, AT_UPPER, BASIC, basisAt, type Basis } from '../../core/linear/basis.js';
import { withChecker } from '../../core/linear/checker.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { inSlices } from '../../core/run/slices.js';
import type { SimplexSession } from '../branch-and-cut/session.js';
import { basisOf, runSimplex } from '../run-simplex.js';
import { activitiesAt, isOn } from './point.js';
import { NOISE } from './tuning.js';

export interface Start {
  x: Float64Array;
  duals?: Float64Array;
  basis?: Basis;
}

/** Limits that hold each value where it is, if that is on one of them. */
function pinned(
  values: Float64Array,
  lower: Float64Array,
  upper: Float64Array,
): [Float64Array, Float64Array] {
  return [
    lower.map((limit, at) => (isOn(values[at], upper[at]) ? upper[at] : Math.min(limit, upper[at]))),
    upper.map((limit, at) => (isOn(values[at], lower[at]) && !isOn(values[at], limit) ? lower[at] : limit)),
  ];
}

/** Limits that hold each value that has a price, and leave the others free, so that those enter the basis. */
function heldByPrice(
  values: Float64Array,
  prices: Float64Array,
  lower: Float64Array,
  upper: Float64Array,
): [Float64Array, Float64Array] {
  const isHeld = (at: number): boolean =>
    Math.abs(prices[at]) > NOISE && (isOn(values[at], lower[at]) || isOn(values[at], upper[at]));
  return [
    values.map((value, at) => (isHeld(at) ? value : -Infinity)),
    values.map((value, at) => (isHeld(at) ? value : Infinity)),
  ];
}

/** If the point and its duals are a vertex's, it has those very ones. */
export async function recoverBasis(
  session: SimplexSession,
  lp: PackedLinearProblem,
  { x, duals }: Start,
  isOver: () => boolean,
): Promise<Basis> {
  const prices = duals?.length === lp.rowLower.length ? duals.slice() : undefined;
  const guess = prices && basisAt(lp, x, prices);
  if (guess) await session.setBasis(guess.columns, guess.rows);
  const activities = await inSlices(activitiesAt(lp, x));
  await session.setLimits(...pinned(x, lp.lower, lp.upper), ...pinned(activities, lp.rowLower, lp.rowUpper));
  if ((await runSimplex(session, isOver)) === 'optimal' && prices) {
    const reducedCosts = new Float64Array(x.length);
    await withChecker(lp, (checker) => checker.duals(x, prices, reducedCosts));
    await session.setLimits(
      ...heldByPrice(x, reducedCosts, lp.lower, lp.upper),
      ...heldByPrice(activities, prices, lp.rowLower, lp.rowUpper),
    );
    await runSimplex(session, isOver);
  }
  const basis = await basisOf(session, lp);
  const sided = (
    places: Int32Array,
    values: Float64Array,
    lower: Float64Array,
    upper: Float64Array,
  ): Int32Array =>
    places.map((place, at) =>
      place === BASIC
        ? place
        : isOn(values[at], upper[at])
          ? AT_UPPER
          : isOn(values[at], lower[at])
            ? AT_LOWER
            : place,
    );
  return {
    columns: sided(basis.columns, x, lp.lower, lp.upper),
    rows: sided(basis.rows, activities, lp.rowLower, lp.rowUpper),
  };
}
