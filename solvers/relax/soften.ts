/** The problem whose optimum is the least total change of limits, and the changes that a point of it needs. */
import { derived } from '../../core/linear/pack.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { rowsOffAt } from '../../core/logic/check.js';
import { missOf, rowOf, valueOf } from '../../core/logic/sums.js';
import { eachOf, type Steps } from '../../core/run/slices.js';

/** A miss that this tolerance allows is rounding, and no change. */
const NOISE = 1e-10;

export function softened(hard: PackedLinearProblem, rows: number[]): PackedLinearProblem {
  const soft = rows.map((row) => ({ type: 'soft', row, penalty: 1 }) as const);
  const logic = [...(hard.logic ?? []), ...soft];
  return derived({ ...hard, logic: logic.length > 0 ? logic : undefined });
}

interface MissedLimit {
  row: number;
  side: 'lower' | 'upper';
  amount: number;
  activity: number;
}

export function* missedLimits(
  hard: PackedLinearProblem,
  rows: number[],
  x: Float64Array,
  tolerance: number,
): Steps<{ missed: MissedLimit[]; isWithinTolerance: boolean }> {
  const isOff = rowsOffAt(hard, x);
  const missed: MissedLimit[] = [];
  let isWithinTolerance = true;
  yield* eachOf(rows, (row) => {
    if (isOff.has(row)) return;
    const condition = rowOf(hard, row);
    if (missOf(condition, x, hard.integer, NOISE).isAllowed) return;
    isWithinTolerance &&= missOf(condition, x, hard.integer, tolerance).isAllowed;
    const activity = valueOf(condition, x);
    const { lower, upper } = condition;
    if (activity < lower) missed.push({ row, side: 'lower', amount: lower - activity, activity });
    if (activity > upper) missed.push({ row, side: 'upper', amount: activity - upper, activity });
  });
  return { missed, isWithinTolerance };
}
