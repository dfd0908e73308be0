/** A result, for people. */
import { aligned, rounded, type Field } from '../core/input/fields.js';
import { kindOfAnswer } from '../core/kinds/index.js';
import type { AnyIncumbent, AnyResult, GivenProblem } from '../core/kinds/types.js';
import type { LinearProblem } from '../core/linear/problem.js';
import { ruleLines } from '../core/routing/report.js';
import type { Status } from '../core/run/result.js';
import { goalLines } from './goals.js';
import { textOf } from './print.js';

/** Which of these a result has depends on its kind and its status. */
type Figures = Partial<Record<'objective' | 'bound' | 'gap' | 'maxViolation', number>> & {
  status: Status;
  vertex?: boolean;
  changes?: { stops: number; cost: number };
};

export function describeResult(result: AnyResult, readSeconds: number, problem?: GivenProblem): string {
  const { status, stopReason, stats } = result;
  const { objective, bound, gap, maxViolation, vertex, changes }: Figures = result;
  const times = { read: readSeconds, 'set-up': stats.setupSeconds, solve: stats.solveSeconds };
  const phases = Object.entries(times).map(([phase, seconds]) => `${phase} ${seconds.toFixed(3)} s`);
  const summary = aligned([
    ['Status', stopReason === 'finished' ? status : `${status} (${stopReason})`],
    ['Objective', rounded(objective)],
    [
      'Changes',
      changes && `${changes.stops} stop(s) on another vehicle, at a cost of ${rounded(changes.cost)}`,
    ],
    ['Bound', rounded(bound)],
    ['Gap', gap && gap.toExponential(1)],
    ['Violation', maxViolation && maxViolation.toExponential(1)],
    ['Vertex', vertex === undefined ? undefined : vertex ? 'yes' : 'no'],
    ['Solver', result.solver],
    ['Device', result.device],
    ['Iterations', stats.iterations],
    ['Time', phases.join(', ')],
    ...result.warnings.map((warning): Field => ['Warning', warning]),
  ]);
  return textOf([
    ...summary,
    ...kindOfAnswer(result).describeSolution(result, problem),
    ...('x' in result ? goalLines(result, problem as LinearProblem) : []),
    ...(problem?.kind === 'routing' && 'routes' in result ? ruleLines(problem, result.routes) : []),
  ]);
}

/** What is left of a run whose device failed. */
export function describeIncumbent(best: AnyIncumbent, status: Status, problem?: GivenProblem): string {
  const summary = aligned([
    ['Status', `${status} (the device failed)`],
    ['Objective', rounded(best.objective)],
    ['Solver', best.solver],
  ]);
  return textOf([...summary, ...kindOfAnswer(best).describeSolution(best, problem)]);
}
