import type { Basis } from '../core/linear/basis.js';
import type { PackedLinearProblem } from '../core/linear/problem.js';
import { nextTurn } from '../core/platform/event-loop.js';
import type { SimplexSession } from './branch-and-cut/session.js';
import { BATCH } from './branch-and-cut/tuning.js';

/** Solves in batches, from the session's basis. It gives `unfinished` only once `isOver`. */
export async function runSimplex(
  session: SimplexSession,
  isOver: () => boolean | undefined,
): Promise<Awaited<ReturnType<SimplexSession['solve']>>['status']> {
  for (;;) {
    const { status } = await session.solve(Infinity, BATCH.work);
    if (status !== 'unfinished' || isOver()) return status;
    await nextTurn();
  }
}

export async function basisOf(session: SimplexSession, lp: PackedLinearProblem): Promise<Basis> {
  const basis = { columns: new Int32Array(lp.lower.length), rows: new Int32Array(lp.rowLower.length) };
  await session.readBasis(basis.columns, basis.rows);
  return basis;
}
