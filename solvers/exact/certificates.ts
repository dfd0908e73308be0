/** Solves an LP in one way after another. No result counts until the caller has checked its certificate. */
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Iterate } from '../../core/linear/result.js';
import type { Outcome } from '../../core/run/solver.js';
import { withoutObjective } from '../without-matrix.js';
import { elasticRay } from './elastic.js';
import type { EngineResult, EngineSettings } from './engine.js';
import type { MeteredEngine } from './metered-engine.js';
import { widened } from './rows.js';
import { settingsToTry, settingsWithin } from './settings.js';
import { isWide, sift } from './sifting.js';
import { LP } from './tuning.js';

interface Certificate extends Outcome {
  x?: Float64Array;
  duals?: Float64Array;
  ray?: Float64Array;
}

/** Settings, and how much wider the rows are to be. */
type Variant = EngineSettings & { width?: number };

function capped(lp: PackedLinearProblem, settings: EngineSettings): EngineSettings {
  const { least, perRowOrColumn } = LP.retryPivots;
  return { ...settings, pivotLimit: least + perRowOrColumn * (lp.lower.length + lp.rowLower.length) };
}

/** Presolve's verdict comes with no ray, so simplex runs without it. A point in place of a ray is passed on. */
async function* dualRaysOf(
  engine: MeteredEngine,
  lp: PackedLinearProblem,
  failed: EngineSettings,
): AsyncGenerator<Certificate, void, void> {
  engine.logOnce('an LP has no optimum, so a ray is sought to prove it infeasible');
  const settings = capped(lp, { ...failed, method: 'simplex', presolve: false });
  const result = await engine.solve(withoutObjective(lp), settings);
  if (result?.ray) yield { status: 'infeasible', ray: result.ray };
  if (result?.status === 'optimal') return yield { x: result.x };
  const ray = await elasticRay(lp, (elastic) => engine.solve(elastic, settings));
  if (ray) yield { status: 'infeasible', ray };
}

/**
 * Optima with duals, dual rays and bare points. `infeasible-or-unbounded` has no proof: it marks a solve that found no
 * optimum. It ends early if the run does, or with a `stopReason` if the iterations are spent. With `from`,
 * which is about optimal, crossover comes first.
 */
export async function* certificatesOf(
  engine: MeteredEngine,
  lp: PackedLinearProblem,
  from?: Iterate,
): AsyncGenerator<Certificate, void, void> {
  const { options } = engine.context;
  const [first, ...others] = settingsToTry(lp, options);
  const isOwn = lp === engine.context.problem;
  const earlier = isOwn && !from ? options.start?.basis : undefined;
  if (from || (isWide(lp) && isOwn && !earlier && !lp.quadratic)) {
    engine.logOnce(from ? 'crossover, on the columns that the point needs' : 'sifting, since the LP is wide');
    const result = await sift(engine, lp, first, from);
    if (!result) return;
    const { status, x, duals, bound, ray, basis } = result;
    if (status === 'optimal') yield { status, x, duals, bound, vertex: true, basis };
    if (ray) yield { status: 'infeasible', ray };
  }
  const tighter = others.filter((it) => it.primalTolerance !== first.primalTolerance);
  const wider: Variant[] = others.filter((it) => !tighter.includes(it));
  for (const width of LP.widths.map((share) => share * options.tolerance)) {
    const variant = { ...settingsWithin(options, width), width };
    wider.push(variant, { ...variant, presolve: false });
  }
  const tolerancesTried = new Set<unknown>();
  let next: Variant | undefined = first;
  while (next) {
    const { width, ...settings }: Variant = next;
    if (width) engine.logOnce('no certificate has passed, so the rows are widened within the tolerance');
    const problem = width ? widened(lp, () => width) : lp;
    const result: EngineResult | undefined = await (next !== first
      ? engine.solve(problem, capped(lp, settings))
      : engine.solve(problem, earlier ? { ...settings, method: 'simplex' } : settings, { basis: earlier }));
    if (!result) return;
    const { status, x, duals, bound, ray, basis } = result;
    if (status === 'optimal') {
      yield { status, x, duals, bound, vertex: true, basis };
    } else if (status === 'iteration-limit') {
      if (engine.isSpent) return yield { x, stopReason: status };
    } else {
      if (ray) yield { status: 'infeasible', ray };
      if (status === 'unbounded') yield { status: 'infeasible-or-unbounded' };
      if (!width && !tolerancesTried.has(settings.primalTolerance)) {
        tolerancesTried.add(settings.primalTolerance);
        yield* dualRaysOf(engine, lp, settings);
      }
      yield { status: 'infeasible-or-unbounded' };
    }
    // After an optimum that failed the check, tighter tolerances help. After no optimum at all, wider rows do.
    const lists: Variant[][] = status === 'optimal' ? [tighter, wider] : [wider, tighter];
    next = lists[0].shift() ?? lists[1].shift();
  }
}
