/** The process that reads and solves one instance. */
import type { DeviceName, Stats, Status, StopReason } from '../core/result.js';
import { readLinear } from './read-linear.js';
import { solve } from '../solvers/solve.js';
import { solveOptionsOf, type Configuration } from './configuration.js';
import { answer } from './isolate.js';

export interface Measurement {
  status: Status;
  stopReason: StopReason;
  objective?: number;
  /** Whether the problem has integer variables. */
  integer: boolean;
  /** From the call of `solve` to its first incumbent. */
  firstSolutionSeconds?: number;
  solver: string;
  device: DeviceName;
  warnings: string[];
  stats: Stats;
  nonzeros: number;
  readSeconds: number;
  peakBytes: number;
}

await answer(async ({ file, settings }: { file: string; settings: Configuration }): Promise<Measurement> => {
  const began = performance.now();
  const problem = await readLinear(file, { names: false });
  const readSeconds = (performance.now() - began) / 1000;
  const run = solve(problem, { ...solveOptionsOf(settings), borrow: true });
  let firstSolutionSeconds: number | undefined;
  const result = await run.once('incumbent', ({ seconds }) => (firstSolutionSeconds = seconds));
  const { status, stopReason, solver, device, warnings, stats } = result;
  return {
    status,
    stopReason,
    ...('objective' in result && { objective: result.objective }),
    integer: problem.integer !== undefined,
    firstSolutionSeconds,
    solver,
    device,
    warnings,
    stats,
    nonzeros: problem.matrix.values.length,
    readSeconds,
    peakBytes: 1024 * process.resourceUsage().maxRSS,
  };
});
