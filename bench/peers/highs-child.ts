/**
 * The process that gives one instance to the `highs` package as its own users would. It shares only the reader with
 * our solvers, so that tuning them cannot move the baseline.
 */
import highsModule, { type HessianInput } from 'highs';
import { InputError } from '../../core/input/errors.js';
import { isExtended, type PackedMatrix } from '../../core/linear/problem.js';
import { requireKind } from '../../core/kinds/index.js';
import type { Status } from '../../core/run/result.js';
import { transposed } from '../../formats/linear/transposed.js';
import { setTimeLimit, serve } from '../runner/isolate.js';
import { measurePeer } from './answer.js';
import type { PeerAnswer } from '../runner/kinds/kind.js';
import type { Measurement } from '../results/results.js';
import {
  killAfterSeconds,
  isFeasible,
  peakBytes,
  secondsSince,
  OVERHEAD_SECONDS,
  type RunReply,
  type RunRequest,
} from '../runner/request.js';
import { readInstance } from '../runner/kinds/index.js';

/** HiGHS takes the lower triangle by columns. */
function hessianOf(quadratic: PackedMatrix, dimension: number): HessianInput {
  const steps = transposed(quadratic, dimension);
  let step = steps.next();
  while (!step.done) step = steps.next();
  const { start, rows, values } = step.value;
  return { format: 'triangular', dimension, starts: start, indices: rows, values };
}

void serve(async (request: RunRequest): Promise<RunReply> => {
  const { timeLimitSeconds } = request.contender;
  const problem = await readInstance(request);
  requireKind('linear', problem, `the highs package solves no ${problem.kind} problems`);
  if (isExtended(problem)) throw new InputError('the highs package is given no logic or ranked objectives');
  if (problem.quadratic && problem.integer)
    throw new InputError('the highs package solves no quadratic objective with integers');
  const hessian = problem.quadratic && hessianOf(problem.quadratic, problem.objective.length);
  const { sense, offset, objective, lower, upper, rowLower, rowUpper, matrix, integer } = problem;
  const highs = await (highsModule as unknown as typeof highsModule.default)();
  const { callbackType, modelStatus, objectiveSense, solutionStatus } = highs.constants;
  const verdicts = new Map<number, Status>([
    [modelStatus.optimal, 'optimal'],
    [modelStatus.infeasible, 'infeasible'],
    [modelStatus.unbounded, 'unbounded'],
    [modelStatus.unboundedOrInfeasible, 'infeasible-or-unbounded'],
  ]);
  await setTimeLimit(killAfterSeconds(timeLimitSeconds));

  const incumbents: Measurement['incumbents'] = [];
  const began = performance.now();
  const given = highs.withModel((model): PeerAnswer => {
    const shape = { numRows: rowLower.length, numCols: objective.length };
    model.options.set({ output_flag: false, time_limit: timeLimitSeconds, random_seed: request.seed });
    model.passModel({
      ...shape,
      sense: objectiveSense[sense],
      offset,
      colCost: objective,
      colLower: lower,
      colUpper: upper,
      rowLower,
      rowUpper,
      matrix: {
        format: 'csr',
        ...shape,
        starts: matrix.rowStart,
        indices: matrix.columns,
        values: matrix.values,
      },
      ...(hessian && { hessian }),
      ...(integer && { integrality: Int32Array.from(integer) }),
    });
    model.run({
      [callbackType.mipImprovingSolution]: ({ data }) => {
        incumbents.push([secondsSince(began), data.objective_function_value!]);
      },
    });
    const feasible = Number(model.info.get('primal_solution_status')) === solutionStatus.feasible;
    const status = verdicts.get(model.getModelStatus()) ?? (feasible ? 'feasible' : 'no-solution');
    return { status, ...(isFeasible(status) && { solution: { x: model.getSolution().colValue.slice() } }) };
  });
  const [seconds, peak] = [secondsSince(began), peakBytes()];
  await setTimeLimit(OVERHEAD_SECONDS);
  const measured = await measurePeer(problem, request, given, seconds, incumbents);
  return { ...measured, peakBytes: peak, afterSeconds: secondsSince(began) - seconds };
});
