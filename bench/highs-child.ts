/**
 * The process that gives one instance to the `highs` package as its own users would. It shares only the reader with
 * our solvers, so that tuning them cannot move the yardstick.
 */
import highsModule from 'highs';
import type { Status } from '../core/result.js';
import { readLinear } from './read-linear.js';
import { announceStart, answer } from './isolate.js';
import type { PeerRequest, PeerRun } from './peers.js';

await answer(async ({ file, timeLimitSeconds }: PeerRequest): Promise<PeerRun> => {
  const { sense, offset, objective, lower, upper, rowLower, rowUpper, matrix, integer } = await readLinear(
    file,
    { names: false },
  );
  const highs = await (highsModule as unknown as typeof highsModule.default)();
  const { modelStatus, objectiveSense, solutionStatus } = highs.constants;
  const verdicts = new Map<number, Status>([
    [modelStatus.optimal, 'optimal'],
    [modelStatus.infeasible, 'infeasible'],
    [modelStatus.unbounded, 'unbounded'],
    [modelStatus.unboundedOrInfeasible, 'infeasible-or-unbounded'],
  ]);
  await announceStart();

  return highs.withModel((model): PeerRun => {
    const began = performance.now();
    const shape = { numRows: rowLower.length, numCols: objective.length };
    model.options.set({ output_flag: false, time_limit: timeLimitSeconds });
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
      ...(integer && { integrality: Int32Array.from(integer) }),
    });
    model.run();
    const feasible = Number(model.info.get('primal_solution_status')) === solutionStatus.feasible;
    const status = verdicts.get(model.getModelStatus()) ?? (feasible ? 'feasible' : 'no-solution');
    return {
      status,
      ...((status === 'optimal' || status === 'feasible') && { objective: model.getObjectiveValue() }),
      solveSeconds: (performance.now() - began) / 1000,
    };
  });
});
