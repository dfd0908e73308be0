/** The vertex finish: once an LP has an optimum that is not a vertex, an exact engine crosses over to one. */
import { InputError, messageOf } from '../../core/input/errors.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Result, SolvedResult } from '../../core/linear/result.js';
import type { Settings } from '../../core/run/options.js';
import type { Finish } from '../../core/run/portfolio.js';
import type { SolverOptions } from '../../core/run/solver.js';
import { nativeEngine } from '../branch-and-cut/engine.js';
import type { Engine } from '../exact/engine.js';
import { isWide } from '../exact/sifting.js';
import { exactSolver } from '../exact/solver.js';
import { highsEngine } from '../highs/engine.js';
import { solveNested } from '../nested.js';
import { VERTEX } from './tuning.js';

export function refuseVertex({ vertex }: Settings): undefined {
  if (vertex)
    throw new InputError(
      'only a linear program without integers or a quadratic objective has its optimum on a vertex',
      { path: 'vertex' },
    );
}

export function isVertexCheap({ rowLower, matrix }: PackedLinearProblem): boolean {
  return rowLower.length <= VERTEX.cheap.rows && matrix.values.length <= VERTEX.cheap.nonzeros;
}

/** Whether a start is a result that PDLP won and that had no vertex, as is then likely to happen again. */
export function isFromPdlp(start: SolverOptions['start']): boolean {
  return start?.primalWeight !== undefined && !start.basis;
}

function crossOver(
  engine: Engine,
  problem: PackedLinearProblem,
  { x, duals }: SolvedResult,
  { resources, tolerance, gap, threads, seed }: Settings,
  limits: { signal: AbortSignal; timeLimitSeconds?: number },
): Promise<Result> {
  const entries = [{ solver: exactSolver(engine, { crossesOver: duals !== undefined }) }];
  const options = { resources, tolerance, gap, threads, seed, ...limits, start: { x, duals } };
  return solveNested(problem, { ...options, device: 'cpu' }, () => ({ entries }));
}

/** Unless the caller insists, it follows only the default solvers, where it should be cheap, and has little time. */
export function vertexFinish(
  given: PackedLinearProblem,
  settings: Settings,
  followsDefault: boolean,
  start?: SolverOptions['start'],
): Finish<'linear'> | undefined {
  if (given.integer || given.quadratic) return refuseVertex(settings);
  const insists = settings.vertex === true;
  if (!(settings.vertex ?? (followsDefault && isVertexCheap(given) && !isFromPdlp(start)))) return undefined;

  return async (result, { problem, signal, log, interruption }) => {
    if (result.status !== 'optimal' || result.vertex) return result;
    const { stats, device, warnings } = result;
    const allowed = Math.max(
      VERTEX.seconds.least,
      VERTEX.seconds.share * (stats.setupSeconds + stats.solveSeconds),
    );
    log?.phase('crossover');
    // An optimum in hand is not lost to an engine that crashes.
    const cross = (engine: Engine, timeLimitSeconds?: number): Promise<Result | undefined> =>
      crossOver(engine, problem, result, settings, { signal, timeLimitSeconds }).catch(
        (error: unknown) => void log?.line(`it failed: ${messageOf(error)}`),
      );
    let found = isWide(problem) ? await cross(nativeEngine, VERTEX.seconds.native) : undefined;
    if (found?.status !== 'optimal' || !found.vertex)
      found = await cross(highsEngine, insists ? undefined : allowed);
    if (found?.status === 'optimal' && found.vertex) {
      log?.line(`crossed over to a vertex, and then took ${found.stats.iterations} simplex iterations`);
      return { ...found, solver: result.solver, device, warnings, stats };
    }
    log?.line(
      `reached no vertex${found ? ` (${[found.stopReason, ...found.warnings].join('; ')})` : ''}, so the point stays as it is`,
    );
    if (!insists) return result;
    const warning = 'the point is optimal within the tolerance, but no vertex was reached';
    return {
      ...result,
      status: 'feasible',
      stopReason: interruption() ?? 'numerical-trouble',
      warnings: [...warnings, warning],
    };
  };
}
