/** An engine tests a scaled and presolved problem, so its answer can fail our check. These are the settings to try. */
import { objectiveOriginFor } from '../../core/linear/origin.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { SolverOptions } from '../../core/run/solver.js';
import type { EngineSettings } from './engine.js';
import { LP, TOLERANCE } from './tuning.js';

/** Settings for answers that are to pass a check at `tolerance`. The problem matters only if it is quadratic. */
export function settingsWithin(
  { gap, absoluteGap = 0, seed }: Pick<SolverOptions, 'gap' | 'absoluteGap' | 'seed'>,
  tolerance: number,
  problem?: PackedLinearProblem,
): EngineSettings {
  const limit = Math.max(TOLERANCE.tightest, Math.min(TOLERANCE.loosest, tolerance / TOLERANCE.margin));
  const unit = (problem?.quadratic && objectiveOriginFor(problem, problem.lower)?.unit) ?? 1;
  return {
    primalTolerance: limit,
    dualTolerance: limit,
    mipTolerance: TOLERANCE.mipFactor * limit,
    relativeGap: TOLERANCE.gapShare * gap,
    absoluteGap: TOLERANCE.gapShare * Math.max(gap * unit, absoluteGap),
    seed,
  };
}

export function settingsToTry(problem: PackedLinearProblem, options: SolverOptions): EngineSettings[] {
  const [usual, tight] = [settingsWithin(options, options.tolerance), settingsWithin(options, 0)];
  if (problem.quadratic) return [usual, tight];
  const simplex = [usual, tight, ...[usual, tight].map((it) => ({ ...it, presolve: false }))];
  // An iteration limit counts simplex iterations.
  if (problem.integer || options.iterationLimit < Infinity) return simplex;
  const interior: EngineSettings = { ...usual, method: 'interior-point' };
  return problem.matrix.values.length < LP.interiorFromNonzeros
    ? [...simplex, interior]
    : [interior, ...simplex];
}
