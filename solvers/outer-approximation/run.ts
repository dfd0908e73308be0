import { signOf } from '../../core/linear/answers.js';
import { scaleOf } from '../../core/linear/criteria.js';
import { objectiveOriginFor } from '../../core/linear/origin.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Result } from '../../core/linear/result.js';
import type { SolveOptions } from '../../core/run/options.js';
import type { RunEvents } from '../../core/run/run.js';
import type { Outcome, SolverContext, SolverOptions } from '../../core/run/solver.js';
import { withIntegersFixed } from '../exact/boxes.js';
import { solveNested, type Chooser } from '../nested.js';
import { lagrangianBound } from './lagrangian.js';
import type { Squares } from './squares.js';
import { Tangents } from './tangents.js';
import { FIRST_POINT, GAP_SHARE, ROUNDING } from './tuning.js';

export interface Plan {
  squares: Squares;
  /** Whether it is only to find a first point, and a first bound. */
  isBrief: boolean;
  /** Picks the solvers of each QP and MIP. */
  choose: Chooser;
}

type Brief = typeof FIRST_POINT;

/** With an iteration limit the clock should decide nothing. */
function limitsOf(
  { iterationLimit, timeLimitSeconds }: SolverOptions,
  nodes: number,
  brief?: Brief,
): SolveOptions {
  const left = Math.max(0, iterationLimit - nodes);
  if (!brief) return { iterationLimit: left };
  if (left < Infinity) return { iterationLimit: Math.min(left, brief.nodes) };
  return { timeLimitSeconds: Math.min(brief.seconds, brief.timeShare * timeLimitSeconds) };
}

/** The problem in which each integer is its value in `x`, rounded up or down. */
function roundingsOf(problem: PackedLinearProblem, x: Float64Array, tolerance: number): PackedLinearProblem {
  const { integer, lower, upper } = problem;
  return {
    ...problem,
    lower: lower.map((bound, at) => (integer![at] ? Math.max(bound, Math.floor(x[at] + tolerance)) : bound)),
    upper: upper.map((bound, at) => (integer![at] ? Math.min(bound, Math.ceil(x[at] - tolerance)) : bound)),
  };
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
  const scale = scaleOf(relaxed.objective, objectiveOriginFor(problem, relaxed.x));
  const factor = 2 ** -Math.floor(Math.log2(Math.min(1, scale)));
  const error = (1 - GAP_SHARE) * Math.max(absoluteGap, Math.max(gap, tolerance) * scale);
  const boundOf = (bound?: number): number | undefined =>
    squares.isSeparable && bound !== undefined ? (signOf(problem) * bound) / factor : undefined;
  const ownPart = (x: Float64Array): Float64Array => x.slice(0, problem.objective.length);
  const tangents = new Tangents(problem, relaxed.x, error);
  let nodes = 0;

  /** Offers what it finds, also with the best continuous values for its integers. Only `tangents` give a bound. */
  async function solveMip(own: Tangents, brief?: Brief): Promise<Result> {
    const { problem: mip, lift } = own.mip(factor);
    const from = own === tangents ? (context.best() ?? options.start) : undefined;
    const report = (more = 0, bound?: number): void =>
      context.report({ iterations: nodes + more, bound: own === tangents ? boundOf(bound) : undefined });
    const gaps = { gap: GAP_SHARE * gap, absoluteGap: GAP_SHARE * absoluteGap * factor };
    const found = await solve(
      mip,
      { ...gaps, ...limitsOf(options, nodes, brief), start: from && { x: lift(from.x) } },
      {
        incumbent: ({ x }) => void context.offer({ x: ownPart(x) }),
        progress: (progress) => report(progress.nodes, progress.bound),
      },
    );
    context.record({ nodes: (nodes += found.stats.nodes ?? 0) });
    report(0, found.bound);
    if (!('x' in found)) return found;
    const x = ownPart(found.x);
    await context.offer({ x });
    const fixed =
      squares.areAllInteger || signal.aborted ? undefined : await solve(withIntegersFixed(problem, x));
    if (fixed && 'x' in fixed) {
      await context.offer({ x: fixed.x });
      tangents.refineAt(fixed.x);
    }
    return found;
  }

  log?.phase('rounding');
  const rounded = new Tangents(roundingsOf(problem, relaxed.x, tolerance), relaxed.x, error);
  await solveMip(rounded, ROUNDING);
  if (squares.isSeparable && !signal.aborted) {
    // Where the best point is a rounding, as with one total or a table's margins, the prices of this small LP prove it.
    const lp = await solve(
      { ...rounded.mip(factor).problem, integer: undefined },
      limitsOf(options, 0, ROUNDING),
    );
    const prices = 'duals' in lp ? lp.duals?.map((dual) => dual / factor) : undefined;
    if (prices) context.report({ bound: signOf(problem) * lagrangianBound(problem, relaxed.x, prices) });
  }

  log?.phase('MIPs');
  while (!signal.aborted && !(isBrief && context.best())) {
    const found = await solveMip(tangents, isBrief ? FIRST_POINT : undefined);
    if (found.status === 'infeasible') return { status: 'infeasible' };
    if (found.stopReason === 'iteration-limit' && !isBrief) return { stopReason: found.stopReason };
    if (isBrief || found.status !== 'optimal' || !tangents.refineAt(ownPart(found.x))) break;
  }
  return undefined;
}
