import { linear } from '../core/linear/kind.js';
import { derived } from '../core/linear/pack.js';
import type { PackedLinearProblem } from '../core/linear/problem.js';
import type { Result } from '../core/linear/result.js';
import type { Settings, SolveOptions } from '../core/run/options.js';
import { Portfolio, type Choice, type Preparation } from '../core/run/portfolio.js';
import type { RunEvents } from '../core/run/run.js';

export type Chooser = (problem: PackedLinearProblem, settings: Settings) => Choice;

const UNHEARD: RunEvents = { incumbent() {}, progress() {} };

/** A whole checked solve within another, of a problem that was made from a valid one. */
export function solveNested(
  problem: PackedLinearProblem,
  options: SolveOptions,
  choose: Chooser,
  events = UNHEARD,
): Promise<Result> {
  const prepare: Preparation<'linear'> = (settings) => ({
    kind: linear,
    state: linear.begin(derived(problem), settings),
    ...choose(problem, settings),
  });
  return new Portfolio({ ...options, borrow: true }, prepare, events).result;
}
