/** Runs an engine as a solver. It claims only what a certificate shows, or what the tree has confirmed. */
import { messageOf } from '../../core/input/errors.js';
import { signOf } from '../../core/linear/answers.js';
import { describeWidestRow } from '../../core/linear/describe.js';
import type { Iterate } from '../../core/linear/result.js';
import type { Outcome, SolverContext } from '../../core/run/solver.js';
import { solveWithoutMatrix, withoutObjective } from '../without-matrix.js';
import { certificatesOf } from './certificates.js';
import type { Engine } from './engine.js';
import { MeteredEngine } from './metered-engine.js';
import { findRay } from './rays.js';
import { describeLostTerm } from './small-terms.js';
import { Tree } from './tree.js';
import { solveUnpresolved } from './unpresolved.js';

/** The outcome of a solve that proved nothing. If numbers are the cause, a warning says where they are. */
function giveUp({ context, isSpent }: MeteredEngine, why?: string): Outcome | undefined {
  if (context.signal.aborted) return undefined;
  if (isSpent) return { stopReason: 'iteration-limit' };
  const place = describeLostTerm(context.problem) ?? describeWidestRow(context.problem);
  const message = [why ?? 'it reached no conclusion', place].filter(Boolean).join('; ');
  if (why) context.warn(message);
  else context.record({ inconclusive: message });
  return { stopReason: 'numerical-trouble' };
}

/** Given a primal ray, one feasible point makes an LP unbounded, and a dual ray makes it infeasible. */
async function decideFeasibility(engine: MeteredEngine, ray: Float64Array): Promise<Outcome | void> {
  const { context } = engine;
  if (context.best()) return { status: 'unbounded', ray };
  for await (const claim of certificatesOf(engine, withoutObjective(context.problem))) {
    if (claim.x) await context.offer({ x: claim.x });
    if (context.best()) return { status: 'unbounded', ray };
    if (claim.ray && (await context.prove(claim)).kept) return undefined;
  }
  return giveUp(engine, 'it found neither a point nor a proof that there is none');
}

async function solveLinear(engine: MeteredEngine, from?: Iterate): Promise<Outcome | void> {
  const { context } = engine;
  let failure: string | undefined;
  let first: Outcome | undefined;
  let hasSoughtRay = false;
  for await (const claim of certificatesOf(engine, context.problem, from)) {
    if (claim.stopReason) return claim;
    if (claim.status !== 'infeasible-or-unbounded') {
      // The first optimum must have a bound near it, since tighter tolerances may yet find a better point.
      const isFirst = claim.status === 'optimal' && !first;
      if (isFirst) first = claim;
      const { kept, reason } = await context.prove(isFirst ? { ...claim, residuals: 'per-row' } : claim);
      if (!claim.status) continue;
      if (kept) return undefined;
      failure = `its claim of '${claim.status}' failed the check: ${reason}`;
      engine.logOnce(failure);
    } else if (!hasSoughtRay) {
      hasSoughtRay = true;
      const ray = await findRay(engine);
      if (ray) return decideFeasibility(engine, ray);
    }
  }
  return first && (await context.prove(first)).kept ? undefined : giveUp(engine, failure);
}

function claimOf(context: SolverContext, bound?: number, ray?: Float64Array): Outcome | undefined {
  const best = context.best();
  if (best && ray) return { status: 'unbounded', ray };
  if (best) return Number.isFinite(bound) ? { status: 'optimal', x: best.x, bound } : undefined;
  return bound === signOf(context.problem) * Infinity ? { status: 'infeasible' } : undefined;
}

async function solveInteger(engine: MeteredEngine): Promise<Outcome | void> {
  const { context } = engine;
  const ray = await findRay(engine);
  if (!ray && context.problem.quadratic) return solveUnpresolved(context, engine.engine);
  // With a ray, any point makes the problem unbounded, so the tree needs no objective.
  const tree = new Tree(engine, ray ? withoutObjective(context.problem) : context.problem);
  let bound: number | undefined;
  if (!ray || !context.best()) {
    const cancel = ray && context.onIncumbent(() => void context.prove({ status: 'unbounded', ray }));
    bound = await tree.search().finally(cancel);
  }
  const claim = claimOf(context, bound, ray);
  return claim && (await context.prove(claim)).kept ? undefined : giveUp(engine, tree.failure);
}

export interface ExactOptions {
  /** An LP's start is about optimal, and has duals. */
  crossesOver?: boolean;
  /** Asked before each batch of nodes. Default: the solver's own. */
  threads?: () => number;
}

export async function run(
  context: SolverContext,
  engine: Engine,
  { crossesOver, threads }: ExactOptions,
): Promise<Outcome | void> {
  if (context.problem.switches) return solveUnpresolved(context, engine);
  const immediate = solveWithoutMatrix(context);
  if (immediate) return immediate;
  context.log?.phase('starting the engine');
  const metered = new MeteredEngine(engine, context, threads);
  const from = crossesOver ? (context.options.start as Iterate) : undefined;
  try {
    return await (context.problem.integer ? solveInteger(metered) : solveLinear(metered, from));
  } catch (error) {
    // A run whose only solver throws fails, which would lose the caller's start.
    if (!context.best()) throw error;
    context.warn(`it stopped early: ${messageOf(error)}`);
    return { stopReason: 'numerical-trouble' };
  }
}
