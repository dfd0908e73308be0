import { z } from 'zod';
import { checkArguments } from '../input/arguments.js';
import { closedObject, parse } from '../input/schema.js';
import type { LinearProblem } from '../linear/problem.js';
import type { Evaluation, Result } from '../linear/result.js';
import type { Model } from '../model/model.js';
import type { Id, Plan, RoutingProblem } from '../routing/problem.js';
import type { RoutingEvaluation } from '../routing/result.js';
import { parseOptions } from '../run/options.js';
import { kindOf } from './index.js';
import type { AnyEvaluation, Problem, Solution } from './types.js';

export interface EvaluateOptions {
  /** How far a row or bound may be missed, relative to its limit. Default 1e-6. Plans do not use it. */
  tolerance?: number;
}

const evaluateOptions = closedObject('option', { tolerance: z.unknown().optional() });

/** Checks a solution against a problem, and lists all that it violates. Bad input rejects with an `InputError`. */
export function evaluate(problem: RoutingProblem, plan: Plan): Promise<RoutingEvaluation>;
export function evaluate(problem: RoutingProblem<number>, plan: Plan<Id>): Promise<RoutingEvaluation<number>>;
export function evaluate(problem: RoutingProblem<Id>, plan: Plan<Id>): Promise<RoutingEvaluation<Id>>;
export function evaluate(
  problem: LinearProblem | Model,
  solution: Solution | Result,
  options?: EvaluateOptions,
): Promise<Evaluation>;
export function evaluate(
  problem: Problem | Model,
  solution: Solution | Result,
  options?: EvaluateOptions,
): Promise<AnyEvaluation>;
export async function evaluate(
  problem: Problem | RoutingProblem<Id> | Model,
  solution: Solution | Plan<Id> | Result,
  options: EvaluateOptions = {},
): Promise<AnyEvaluation | RoutingEvaluation<Id>> {
  checkArguments('evaluate', arguments, 3);
  const { tolerance } = parseOptions(parse(evaluateOptions, options, 'options'));
  return kindOf(problem).evaluate(problem, solution, tolerance);
}
