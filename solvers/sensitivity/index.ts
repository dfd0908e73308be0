import { z } from 'zod';
import { checkArguments } from '../../core/input/arguments.js';
import { InputError } from '../../core/input/errors.js';
import { closedObject, parse } from '../../core/input/schema.js';
import { requireKind } from '../../core/kinds/index.js';
import type { Problem } from '../../core/kinds/types.js';
import { openValidated } from '../../core/linear/checker.js';
import { packProblem } from '../../core/linear/pack.js';
import type { LinearProblem } from '../../core/linear/problem.js';
import type { Result } from '../../core/linear/result.js';
import { warmStartFrom } from '../../core/linear/warm-start.js';
import type { Model } from '../../core/model/model.js';
import { toProblem } from '../../core/model/to-problem.js';
import { parseOptions } from '../../core/run/options.js';
import { inSlices } from '../../core/run/slices.js';
import { Positions } from '../positions.js';
import { fixedLpAt } from './fixed-lp.js';
import { readOptimum, requireFit, requireUnbeaten, stale } from './given-result.js';
import { tablesOf, withReaders, type Sensitivity } from './report.js';
import { vertexFrom } from './vertex.js';

export type { CostRange, LimitRange, Sensitivity } from './report.js';

export interface SensitivityOptions {
  /** The call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

const sensitivityOptions = closedObject('option', { signal: z.unknown().optional() });

export function requireOneLinearObjective(
  { nextObjectives, quadratic }: Pick<LinearProblem, 'nextObjectives' | 'quadratic'>,
  path: string,
): void {
  if (quadratic) {
    const cause =
      "a quadratic objective's prices change with every limit, so they have no ranges; read the result's duals";
    throw new InputError(cause, { path });
  }
  if (!nextObjectives?.length) return;
  const cause =
    'ranked objectives have no prices or ranges; solve with one objective, and hold the others by constraints';
  throw new InputError(cause, { path });
}

/** Over what range each limit keeps its price, and each cost the plan. Bad input rejects with an `InputError`. */
export async function sensitivity(
  problem: Problem | Model,
  result: Result,
  options: SensitivityOptions = {},
): Promise<Sensitivity> {
  checkArguments('sensitivity', arguments, 3);
  requireKind('linear', problem, 'only a linear problem has prices and ranges', { path: 'problem' });
  const settings = parseOptions(parse(sensitivityOptions, options, 'options'));
  const given = packProblem(toProblem(problem), false);
  requireOneLinearObjective(given, 'problem');
  const positions = new Positions(problem, given);
  const optimum = readOptimum(given, result);
  const remembered = given.logic
    ? undefined
    : warmStartFrom(given, (result as { x: unknown }).x, undefined)?.basis;
  settings.signal?.throwIfAborted();

  const { problem: packed, checker } = await openValidated(given);
  checker.close();
  await requireFit(packed, optimum, settings.tolerance);
  const fixed = fixedLpAt(packed, optimum.x, settings.tolerance);
  const vertex = await vertexFrom(
    fixed.lp,
    { x: fixed.x, duals: optimum.duals, basis: remembered },
    settings,
  );
  if (vertex === 'unbounded') throw stale('that is now unbounded');
  requireUnbeaten(packed, optimum, vertex.objective);
  return withReaders(await inSlices(tablesOf(packed, positions, optimum, fixed, vertex)), positions);
}
