import { signOf } from '../../core/linear/answers.js';
import { scaleOf } from '../../core/linear/criteria.js';
import { objectiveOriginFor } from '../../core/linear/origin.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Result } from '../../core/linear/result.js';
import type { SolveOptions } from '../../core/run/options.js';
import type { RunEvents } from '../../core/run/run.js';
import type { Outcome, SolverContext } from '../../core/run/solver.js';
import { withIntegersFixed } from '../exact/boxes.js';
import { solveNested, type Chooser } from '../nested.js';
import type { Squares } from './squares.js';
import { Tangents } from './tangents.js';
import { FIRST_POINT, GAP_SHARE } from './tuning.js';

export interface Plan {
  squares: Squares;
  /** Whether it is only to find a first point, and a first bound. */
  isBrief: boolean;
  /** Picks the solvers of each QP and MIP. */
  choose: Chooser;
}

export async function run(
  context: SolverContext,
  { squares, isBrief, choose }: Plan,
): Promise<Outcome | void> {
  const { problem, options, signal, resources, log } = context;
  const { tolerance, threads, seed, device, gap, absoluteGap = 0 } = options;
  const solve = (part: PackedLinearProblem, own?: SolveOptions, events?: RunEvents): Promise<Result> =>
    solveNested(part, { resources, tolerance, threads, seed, device, signal, ...own }, choose, events);
  context.record({ ready: true });

  log?.phase('relaxation');
  const relaxed = await solve({ ...problem, integer: undefined });
  if (relaxed.status === 'infeasible') return { status: 'infeasible' };
  if (relaxed.status !== 'optimal') return undefined;
  log?.line(`the relaxation gave ${relaxed.objective.toPrecision(8)}`);
  context.report({ bound: relaxed.bound });

  // A MIP's gap is a share of at least 1, so the objective is scaled until that is the least size of this one.
  const origin = objectiveOriginFor(problem, relaxed.x)!;
  const factor = 2 ** -Math.floor(Math.log2(Math.min(1, scaleOf(relaxed.objective, origin))));
  const error = Math.max(absoluteGap, Math.max(gap, tolerance) * scaleOf(relaxed.objective, origin));
  const tangents = new Tangents(problem, relaxed.x, (1 - GAP_SHARE) * error);
  const boundOf = (bound?: number): number | undefined =>
    squares.isSeparable && bound !== undefined ? (signOf(problem) * bound) / factor : undefined;
  const ownPart = (x: Float64Array): Float64Array => x.slice(0, problem.objective.length);

  log?.phase('MIPs');
  for (let nodes = 0; !signal.aborted;) {
    const { problem: mip, lift } = tangents.mip(factor);
    const from = context.best() ?? options.start;
    const left = Math.max(0, options.iterationLimit - nodes);
    // With an iteration limit the clock should decide nothing.
    const brief =
      left < Infinity
        ? { iterationLimit: Math.min(left, FIRST_POINT.nodes) }
        : {
            timeLimitSeconds: Math.min(FIRST_POINT.seconds, FIRST_POINT.timeShare * options.timeLimitSeconds),
          };
    const limits = {
      gap: GAP_SHARE * gap,
      absoluteGap: GAP_SHARE * absoluteGap * factor,
      ...(isBrief ? brief : { iterationLimit: left }),
    };
    const found = await solve(
      mip,
      { ...limits, start: from && { x: lift(from.x) } },
      {
        incumbent: ({ x }) => void context.offer({ x: ownPart(x) }),
        progress: (progress) =>
          context.report({ iterations: nodes + (progress.nodes ?? 0), bound: boundOf(progress.bound) }),
      },
    );
    context.record({ nodes: (nodes += found.stats.nodes ?? 0) });
    context.report({ iterations: nodes, bound: boundOf(found.bound) });
    if (found.status === 'infeasible') return { status: 'infeasible' };
    if (!('x' in found)) break;

    const x = ownPart(found.x);
    await context.offer({ x });
    const fixed =
      squares.areAllInteger || signal.aborted ? undefined : await solve(withIntegersFixed(problem, x));
    if (fixed && 'x' in fixed) {
      await context.offer({ x: fixed.x });
      tangents.refineAt(fixed.x);
    }
    if (found.stopReason === 'iteration-limit' && !isBrief) return { stopReason: found.stopReason };
    if (isBrief || found.status !== 'optimal' || !tangents.refineAt(x)) break;
  }
  return undefined;
}
