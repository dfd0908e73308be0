/**
 * An LP that ignores some indicators may be unbounded where the problem is not. The problem is so only if it has a point,
 * and a ray that keeps the rows in force at that point.
 */
import { signOf } from '../../core/linear/answers.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Result } from '../../core/linear/result.js';
import { Extension } from '../../core/logic/extension.js';
import { rowOf } from '../../core/logic/sums.js';
import type { Indicator } from '../../core/logic/types.js';
import type { Box } from '../exact/boxes.js';
import { withFlatRows } from '../exact/rays.js';
import type { Stages, Staging } from './stage.js';

/** With its largest cost at 1, and no entry larger. */
const LEAST_GAIN = 1e-7;

function withRay(problem: PackedLinearProblem, box: Box): PackedLinearProblem {
  const { objective, lower, rowLower } = problem;
  const extension = new Extension({
    ...problem,
    sense: 'minimize',
    offset: 0,
    quadratic: undefined,
    objective: new Float64Array(lower.length),
  });
  const canMove = (column: number): boolean => box.upper[column] - box.lower[column] === Infinity;
  const unit =
    signOf(problem) *
    objective.reduce((most, cost, column) => (canMove(column) ? Math.max(most, Math.abs(cost)) : most), 0);
  const room = (limit: number, most: number): number =>
    Number.isFinite(limit) ? 0 : Math.sign(limit) * most;
  objective.forEach((cost, column) =>
    extension.column({
      name: `ray${column}`,
      lower: room(box.lower[column], 1),
      upper: room(box.upper[column], 1),
      cost: canMove(column) ? cost / unit : 0,
      valueAt: () => 0,
    }),
  );
  rowLower.forEach((_, row) => {
    const own = rowOf(problem, row);
    const columns = own.columns.map((column) => lower.length + column);
    extension.row(`ray${row}`, {
      columns,
      values: own.values,
      lower: room(own.lower, Infinity),
      upper: room(own.upper, Infinity),
    });
  });
  const logic = (problem.logic as Indicator[]).flatMap((part) => [
    part,
    { ...part, row: rowLower.length + part.row },
  ]);
  const both = extension.finish();
  return { ...(problem.quadratic ? withFlatRows(both, problem.quadratic, lower.length) : both), logic };
}

/** Gives a verdict if it comes to one. `lowered` is the problem with Ms and switches. */
export function* decideUnbounded(
  staging: Staging,
  problem: PackedLinearProblem,
  lowered: PackedLinearProblem,
  box: Box,
): Stages<Result | undefined> {
  const sign = signOf(problem);
  if (
    problem.objective.every(
      (cost, column) => cost === 0 || Number.isFinite((sign * cost > 0 ? box.lower : box.upper)[column]),
    )
  )
    return undefined;
  const relaxation = yield { problem: { ...lowered, integer: undefined, switches: undefined } };
  if (!relaxation.status.includes('unbounded')) return undefined;

  const found = yield { problem: withRay(problem, box), options: { gap: 0, absoluteGap: LEAST_GAIN } };
  if (found.status === 'infeasible') return found;
  if (!('x' in found) || found.objective > -LEAST_GAIN) return undefined;
  const [lower, upper] = [problem.lower.slice(), problem.upper.slice()];
  for (const { column } of problem.logic as Indicator[]) lower[column] = upper[column] = found.x[column];
  const fixed = yield { problem: { ...problem, lower, upper } };
  if (fixed.status !== 'unbounded') return undefined;
  for (const warning of fixed.warnings) staging.warn(warning);
  return fixed;
}
