/** The process that reads and solves one instance. */
import { evaluate } from '../core/evaluate.js';
import type { DeviceName, Stats, Status, StopReason } from '../core/result.js';
import type { Rounding, RoutingProblem } from '../core/routing/problem.js';
import type { RoutingResult } from '../core/routing/result.js';
import { readProblem } from '../datasets/read-problem.js';
import { solve } from '../solvers/solve.js';
import { solveOptionsOf, type Configuration } from './configuration.js';
import { answer } from './isolate.js';

export interface MeasureRequest {
  file: string;
  settings: Configuration;
  rounding?: Rounding;
  minimizeVehicles?: boolean;
}

export interface Measurement {
  status: Status;
  stopReason: StopReason;
  /** Absent for a plan that leaves required jobs out, whose cost means nothing beside a whole one's. */
  objective?: number;
  /** Routing only: the counts of vehicles used and of jobs left out. */
  plan?: { vehicles: number; unassigned: number };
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

const isFeasible = (status: Status): boolean => status === 'optimal' || status === 'feasible';

/** Throws if `evaluate` does not find what the result claims. */
async function verifiedPlan(problem: RoutingProblem, result: RoutingResult): Promise<Measurement['plan']> {
  const { objective, violations, routes, unassigned } = await evaluate(problem, result);
  const broken = violations.find(({ kind }) => kind !== 'unserved' || isFeasible(result.status));
  if (broken) throw new Error(`the plan fails its check: ${broken.message}`);
  if (Math.abs(objective - result.objective) > 1e-9 * Math.max(1, objective)) {
    throw new Error(`the plan costs ${objective}, but the result says ${result.objective}`);
  }
  return { vehicles: routes.length, unassigned: unassigned.length };
}

await answer(async ({ file, settings, rounding, minimizeVehicles }: MeasureRequest): Promise<Measurement> => {
  const began = performance.now();
  const problem = await readProblem(file, { names: false, rounding });
  const linear = problem.kind === 'linear';
  if (!linear && minimizeVehicles) problem.minimizeVehicles = true;
  const readSeconds = (performance.now() - began) / 1000;
  const run = solve(problem, { ...solveOptionsOf(settings), borrow: true });
  let firstSolutionSeconds: number | undefined;
  const result = await run.once('incumbent', ({ seconds }) => (firstSolutionSeconds = seconds));
  const { status, stopReason, solver, device, warnings, stats } = result;
  return {
    status,
    stopReason,
    ...('objective' in result && isFeasible(status) && { objective: result.objective }),
    ...(!linear && 'routes' in result && { plan: await verifiedPlan(problem, result) }),
    integer: linear && problem.integer !== undefined,
    firstSolutionSeconds,
    solver,
    device,
    warnings,
    stats,
    nonzeros: linear ? problem.matrix.values.length : 0,
    readSeconds,
    peakBytes: 1024 * process.resourceUsage().maxRSS,
  };
});
