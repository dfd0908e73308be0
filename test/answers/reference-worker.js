// The `highs` package with its own defaults, and none of our guards. It answers each problem with a status and an objective.
import { parentPort } from 'node:worker_threads';
import loadHighs from 'highs';

const highs = await loadHighs({ print() {}, printErr() {} });
const { modelStatus, objectiveSense } = highs.constants;
const statuses = {
  [modelStatus.optimal]: 'optimal',
  [modelStatus.infeasible]: 'infeasible',
  [modelStatus.unbounded]: 'unbounded',
  [modelStatus.unboundedOrInfeasible]: 'infeasible-or-unbounded',
};

function solve(model, { sense, offset, objective, matrix, rowLower, rowUpper, lower, upper, integer }) {
  const size = { numRows: rowLower.length, numCols: objective.length };
  // That heuristic would take most of the time.
  model.options.set({ output_flag: false, mip_heuristic_run_feasibility_jump: false });
  model.passModel({
    ...size,
    sense: objectiveSense[sense],
    offset,
    colCost: objective,
    colLower: lower,
    colUpper: upper,
    rowLower,
    rowUpper,
    matrix: {
      format: 'csr',
      ...size,
      starts: matrix.rowStart,
      indices: matrix.columns,
      values: matrix.values,
    },
    ...(integer && { integrality: Int32Array.from(integer) }),
  });
  model.run();
  return { status: statuses[model.getModelStatus()], objective: model.getObjectiveValue() };
}

parentPort.on('message', (problem) => {
  try {
    parentPort.postMessage(highs.withModel((model) => solve(model, problem)));
  } catch (error) {
    if (!(error instanceof highs.errors.HighsError)) throw error;
    parentPort.postMessage({});
  }
});
