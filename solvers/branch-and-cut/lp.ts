/** Runs simplex as one call of an engine. */
import { basisAt } from '../../core/linear/basis.js';
import { nextTurn } from '../../core/platform/event-loop.js';
import type { EngineCall, EngineResult } from '../exact/engine.js';
import { openSimplex, type SimplexSession } from './session.js';
import { BATCH, DEFAULTS } from './tuning.js';
import { whileAllowed } from './while-allowed.js';

async function iterate(
  call: EngineCall,
  session: SimplexSession,
  isOver: () => boolean,
): Promise<EngineResult | undefined> {
  const { problem, settings, onEvent } = call;
  const { primalTolerance, dualTolerance, seed = 0, pivotLimit = Infinity } = { ...DEFAULTS, ...settings };
  const [rows, columns] = [problem.rowLower.length, problem.objective.length];
  await session.load({ primalTolerance, dualTolerance, seed });
  const first = call.basis ?? (call.iterate && basisAt(problem, call.iterate.x, call.iterate.duals));
  if (first) await session.setBasis(first.columns, first.rows);
  onEvent?.({ type: 'started' });

  let progress = await session.solve(pivotLimit, BATCH.work);
  while (progress.status === 'unfinished' && progress.iterations < pivotLimit) {
    onEvent?.({ type: 'progress', iterations: progress.iterations });
    await nextTurn();
    if (isOver()) return undefined;
    progress = await session.solve(pivotLimit - progress.iterations, BATCH.work);
  }
  const { status, iterations, objective } = progress;
  if (status === 'unknown' || status === 'unbounded') return { status, iterations };

  const basis = { columns: new Int32Array(columns), rows: new Int32Array(rows) };
  const [x, duals] = [new Float64Array(columns), new Float64Array(rows)];
  await Promise.all([
    session.readBasis(basis.columns, basis.rows),
    status === 'infeasible' ? session.readRay(duals) : session.readSolution(x, duals),
  ]);
  if (status === 'infeasible') return { status, iterations, basis, ray: duals };
  if (status === 'unfinished') return { status: 'iteration-limit', iterations, basis, x, duals };
  return { status, iterations, basis, x, duals, bound: objective };
}

export async function solveLp(call: EngineCall): Promise<EngineResult | undefined> {
  const { lower, upper, rowLower, rowUpper } = call.problem;
  const { primalTolerance } = { ...DEFAULTS, ...call.settings };
  const areCrossed = (lows: Float64Array, highs: Float64Array): boolean =>
    lows.some((low, at) => low > highs[at] + primalTolerance);
  if (areCrossed(lower, upper) || areCrossed(rowLower, rowUpper))
    return { status: 'infeasible', iterations: 0 };
  const session = openSimplex(call.problem, call.resources.handle);
  const result = await whileAllowed(call, session, (isOver) => iterate(call, session, isOver));
  return call.signal.aborted ? undefined : (result ?? { status: 'time-limit', iterations: 0 });
}
