/** Goes from an optimum to a checked vertex, and reads the ranges of its basis. */
import type { Basis } from '../../core/linear/basis.js';
import { withChecker } from '../../core/linear/checker.js';
import { pairIsOptimal } from '../../core/linear/criteria.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { warmStartFrom } from '../../core/linear/warm-start.js';
import { nextTurn } from '../../core/platform/event-loop.js';
import type { Settings } from '../../core/run/options.js';
import { openSimplex, type SimplexSession } from '../branch-and-cut/session.js';
import { BATCH, DEFAULTS } from '../branch-and-cut/tuning.js';
import { basisOf, runSimplex } from '../run-simplex.js';
import { solve } from '../solve.js';
import { recoverBasis, type Start } from './recover-basis.js';
import { FIRST_TRY_SECONDS } from './tuning.js';

export interface Vertex {
  objective: number;
  x: Float64Array;
  duals: Float64Array;
  reducedCosts: Float64Array;
  basis: Basis;
  /** The changes that keep the basis: of each column's cost, and then of the activity of each row that is not basic. */
  least: Float64Array;
  most: Float64Array;
}

async function withSimplex<T>(
  lp: PackedLinearProblem,
  { resources }: Settings,
  use: (session: SimplexSession) => Promise<T>,
): Promise<T> {
  const session = openSimplex(lp, resources.handle);
  try {
    await session.load({
      primalTolerance: DEFAULTS.primalTolerance,
      dualTolerance: DEFAULTS.dualTolerance,
      seed: 0,
    });
    return await use(session);
  } finally {
    session.close();
  }
}

/** Nothing unless simplex ends on an optimum that passes the check. */
async function tryFrom(
  lp: PackedLinearProblem,
  start: Start,
  settings: Settings,
): Promise<Vertex | undefined> {
  const { signal, tolerance } = settings;
  const deadline = performance.now() + 1000 * FIRST_TRY_SECONDS;
  const isOver = (): boolean => (signal?.throwIfAborted(), performance.now() > deadline);
  const from = start.basis ?? (await withSimplex(lp, settings, (it) => recoverBasis(it, lp, start, isOver)));
  return withSimplex(lp, settings, async (session) => {
    await session.setBasis(from.columns, from.rows);
    if ((await runSimplex(session, isOver)) !== 'optimal') return undefined;
    const [columns, rows] = [lp.lower.length, lp.rowLower.length];
    const [x, reducedCosts, duals] = [columns, columns, rows].map((length) => new Float64Array(length));
    await session.readSolution(x, duals);
    const [primal, dual] = await withChecker(lp, (checker) =>
      Promise.all([checker.point(x, tolerance), checker.duals(x, duals, reducedCosts)]),
    );
    if (primal.worst || !pairIsOptimal(primal, dual, tolerance, true)) return undefined;

    const [least, most] = [new Float64Array(columns + rows), new Float64Array(columns + rows)];
    for (let next = 0; next < least.length; await nextTurn()) {
      signal?.throwIfAborted();
      next = await session.readRanges(next, BATCH.work, least, most);
    }
    return {
      objective: primal.objective,
      x,
      duals,
      reducedCosts,
      basis: await basisOf(session, lp),
      least,
      most,
    };
  });
}

export async function vertexFrom(
  lp: PackedLinearProblem,
  start: Start,
  settings: Settings,
): Promise<Vertex | 'unbounded'> {
  const near = await tryFrom(lp, start, settings);
  if (near) return near;
  const { signal } = settings;
  const result = await solve(lp, { vertex: true, signal });
  signal?.throwIfAborted();
  if (result.status === 'unbounded') return result.status;
  const again = 'x' in result ? warmStartFrom(lp, result.x, result.duals) : undefined;
  const vertex = again && (await tryFrom(lp, again, settings));
  if (vertex) return vertex;
  throw new Error('no ranges can be given, since no vertex of the optimum passed the check');
}
