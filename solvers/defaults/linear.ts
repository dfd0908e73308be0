/** The default solvers for linear programs. */
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Settings } from '../../core/run/options.js';
import type { Choice } from '../../core/run/portfolio.js';
import type { SolverOptions } from '../../core/run/solver.js';
import { branchAndCut } from '../branch-and-cut/index.js';
import { highsEngine } from '../highs/engine.js';
import { highs } from '../highs/index.js';
import { integerDefaults } from './integer.js';
import { integerQuadraticDefaults } from './integer-quadratic.js';
import { quadraticDefaults } from './quadratic.js';
import { Race } from './race.js';
import { SIMPLEX_FIRST } from './tuning.js';
import { isFromPdlp, isVertexCheap } from './vertex.js';

export function linearDefaults(
  problem: PackedLinearProblem,
  settings: Settings,
  start?: SolverOptions['start'],
): Choice {
  const { device, threads, vertex } = settings;
  const nonzeros = problem.matrix.values.length;
  const wantsGpu = device.startsWith('cuda');
  if (problem.switches)
    return { entries: [{ solver: branchAndCut() }], why: 'it alone branches on indicators that have no M' };
  if (problem.quadratic)
    return problem.integer
      ? integerQuadraticDefaults(problem, linearDefaults)
      : quadraticDefaults(problem, settings);
  if (problem.integer) return integerDefaults(threads);
  const race = new Race(problem);
  const isSmall = nonzeros < SIMPLEX_FIRST.nonzeros;
  if (!wantsGpu && !isFromPdlp(start) && (isSmall || problem.rowLower.length <= SIMPLEX_FIRST.rows)) {
    const { ms, msPerNonzero } = SIMPLEX_FIRST.headStart;
    return {
      entries: [
        { solver: race.exact(highs()) },
        { solver: race.pdlp({ headStartMs: ms + msPerNonzero * nonzeros }) },
        // Crossing over to a vertex would take all that the interior point gains.
        ...(threads > 1 && vertex === false ? [{ solver: race.interior() }] : []),
      ],
      why: `simplex usually wins ${isSmall ? `below ${SIMPLEX_FIRST.nonzeros} nonzeros` : `with up to ${SIMPLEX_FIRST.rows} rows`}`,
    };
  }
  const willCrossOver = threads > 1 && (vertex ?? (isVertexCheap(problem) && !isFromPdlp(start)));
  return {
    entries: [
      { solver: race.pdlp({ onStart: willCrossOver ? highsEngine.warmUp : undefined }) },
      { solver: race.exact(highs()) },
    ],
    why: 'pdlp usually wins, and highs joins if it is slow for an LP of this shape',
  };
}
