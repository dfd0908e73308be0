import { setTimeout } from 'node:timers/promises';
import { InputError } from '../core/errors.js';
import { LinearSubject } from '../core/linear-subject.js';
import { Model } from '../core/model/model.js';
import { attachReaders, type ModelRun } from '../core/model/readers.js';
import type { Settings, SolveOptions } from '../core/options.js';
import { Portfolio, type Preparation } from '../core/portfolio.js';
import { isRouting, type LinearProblem, type PackedLinearProblem, type Problem } from '../core/problem.js';
import type { Incumbent, Result } from '../core/result.js';
import type { RoutingIncumbent, RoutingResult } from '../core/routing/result.js';
import type { RoutingProblem } from '../core/routing/problem.js';
import { RoutingSubject } from '../core/routing/subject.js';
import { Run, type AnyRun, type RoutingRun } from '../core/run.js';
import { needsThread, type Entry } from '../core/schedule.js';
import { suggest } from '../core/schema.js';
import { defineBuiltIn, type Solver } from '../core/solver.js';
import { feasibilityJump } from './feasibility-jump/index.js';
import { lpGuided, openingSearch } from './lp-guided/index.js';
import { highs } from './highs/index.js';
import { pdlp } from './pdlp/index.js';
import { ruinRecreate } from './routing/index.js';

const byName = new Map<string, () => Solver>([
  ['pdlp', pdlp],
  ['highs', highs],
  ['feasibility-jump', feasibilityJump],
  ['lp-guided', lpGuided],
  ['ruin-recreate', ruinRecreate],
]);

/** Stands for the solvers that would be chosen from the problem. */
const DEFAULT = 'default';

export const solverNames: readonly string[] = [DEFAULT, ...byName.keys()];

/** Below this many nonzeros, simplex is usually done before a first-order method has found its feet. */
const SMALL_LP = 50_000;
/** Above this many, simplex seldom wins, and its 2 GiB of memory come into view. */
const LARGE_LP = 2_000_000;
/** How long simplex has a small LP to itself. It ends most within this time. */
const HEAD_START_SECONDS = 1;

/** The longest that branch and cut holds back, so that local search finds the cores free for its first solution. */
const FIRST_SOLUTION_MS = 10;

function afterFirstSolution(solver: Solver): Solver {
  return defineBuiltIn({
    ...solver,
    async run(context) {
      const found = new AbortController();
      const forget = context.onIncumbent(() => found.abort());
      if (!context.best())
        await setTimeout(FIRST_SOLUTION_MS, undefined, { signal: found.signal }).catch(() => {});
      forget();
      return solver.run(context);
    },
  });
}

function defaultPortfolio(problem: PackedLinearProblem, { device, threads }: Settings): Entry[] {
  const nonzeros = problem.matrix.values.length;
  if (problem.integer) {
    const both = [{ solver: afterFirstSolution(highs()) }, { solver: lpGuided() }];
    return threads > 1 ? both : [{ solver: openingSearch() }, ...both];
  }
  if (nonzeros > LARGE_LP) return [{ solver: pdlp() }];
  if (nonzeros < SMALL_LP && !device.startsWith('cuda')) {
    return [{ solver: highs() }, { solver: pdlp(), standbySeconds: HEAD_START_SECONDS }];
  }
  // With one thread only the first runs, unless it gives up.
  const race = [{ solver: pdlp() }, { solver: highs() }];
  return threads === 1 && nonzeros < 4 * SMALL_LP && !device.startsWith('cuda') ? race.reverse() : race;
}

function resolveSolver(given: string | Solver, path: string): Solver {
  if (typeof given !== 'string') {
    if (!given.worker) return given;
    const remedy = 'so pass the result of `await loadSolver(file)`';
    throw new InputError(`${given.name} asks for a worker thread, which needs its file, ${remedy}`, { path });
  }
  const make = byName.get(given);
  if (make) return make();
  throw new InputError(`unknown solver '${given}'; ${suggest(given, solverNames)}`, { path });
}

/** The default solvers come last, wherever they are listed, and are chosen for the threads that the others leave. */
function chosen({ solvers = [DEFAULT], threads }: Settings, defaults: (threads: number) => Entry[]): Entry[] {
  const listed = solvers.flatMap((given, position) =>
    given === DEFAULT ? [] : [{ solver: resolveSolver(given, `solvers[${position}]`) }],
  );
  if (!solvers.includes(DEFAULT)) return listed;
  return [...listed, ...defaults(Math.max(1, threads - listed.filter(needsThread).length))];
}

function solveLinear(problem: LinearProblem | Model, options?: SolveOptions): Run {
  const prepare: Preparation<Incumbent, Result> = (settings) => {
    const subject = new LinearSubject(problem, settings);
    const entries = chosen(settings, (threads) =>
      defaultPortfolio(subject.problem, { ...settings, threads }),
    );
    return { subject, entries };
  };
  const equip = problem instanceof Model ? attachReaders.bind(undefined, problem) : undefined;
  return new Run<Incumbent, Result>((events) => new Portfolio(options, prepare, events), equip);
}

function solveRouting(problem: RoutingProblem, options?: SolveOptions): RoutingRun {
  const prepare: Preparation<RoutingIncumbent, RoutingResult> = (settings) => ({
    subject: new RoutingSubject(problem, settings),
    entries: chosen(settings, () => [{ solver: ruinRecreate() }]),
  });
  return new Run((events) => new Portfolio(options, prepare, events));
}

/** Starts a solve and returns at once. Bad input rejects the run with an `InputError`. */
export function solve(model: Model, options?: SolveOptions): ModelRun;
export function solve(problem: RoutingProblem, options?: SolveOptions): RoutingRun;
export function solve(problem: LinearProblem | Model, options?: SolveOptions): Run;
export function solve(problem: Problem | Model, options?: SolveOptions): AnyRun;
export function solve(problem: Problem | Model, options?: SolveOptions): Run | RoutingRun | AnyRun {
  return isRouting(problem) ? solveRouting(problem, options) : solveLinear(problem, options);
}
