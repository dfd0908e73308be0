import { checkArguments } from '../core/input/arguments.js';
import { InputError } from '../core/input/errors.js';
import { suggest } from '../core/input/schema.js';
import { kindOf, requireKind } from '../core/kinds/index.js';
import type { AnyDriver, AnyRun, RoutingRun } from '../core/kinds/runs.js';
import type { AnyIncumbent, Problem } from '../core/kinds/types.js';
import type { LinearProblem, PackedLinearProblem } from '../core/linear/problem.js';
import type { Incumbent, Result } from '../core/linear/result.js';
import { LinearRunState } from '../core/linear/state.js';
import { Model } from '../core/model/model.js';
import { readersOf, type ModelRun } from '../core/model/readers.js';
import type { Id, RoutingProblem } from '../core/routing/problem.js';
import { parseOptions, type Settings, type SolveOptions } from '../core/run/options.js';
import { Portfolio, type Choice, type Preparation } from '../core/run/portfolio.js';
import type { RunState } from '../core/run/state.js';
import { Run, type Driver, type RunEvents } from '../core/run/run.js';
import { needsThread } from '../core/run/schedule.js';
import type { Solver } from '../core/run/solver.js';
import { branchAndCut } from './branch-and-cut/index.js';
import { defaultSolvers, finishOf, openingOf, shortcutOf } from './defaults/index.js';
import { feasibilityJump } from './feasibility-jump/index.js';
import { LazyDriver } from './lazy/driver.js';
import { forModel } from './lazy/for-model.js';
import { highs } from './highs/index.js';
import { interiorPoint } from './interior-point/index.js';
import { lpGuided } from './lp-guided/index.js';
import { pdlp } from './pdlp/index.js';
import { ruinRecreate } from './routing/index.js';
import { StageDriver } from './stages/driver.js';
import { methodOf, stagesOf } from './stages/index.js';
import { Staging } from './stages/stage.js';

const byName = new Map<string, (options?: object) => Solver>([
  ['pdlp', pdlp],
  ['interior-point', interiorPoint],
  ['highs', highs],
  ['branch-and-cut', branchAndCut],
  ['feasibility-jump', feasibilityJump],
  ['lp-guided', lpGuided],
  ['ruin-recreate', ruinRecreate],
]);

/** Stands for the solvers that would be chosen from the problem. */
const DEFAULT = 'default';

export const solverNames: readonly string[] = [DEFAULT, ...byName.keys()];

/** A built-in solver by its name, with its options. */
export function builtInSolver(name: string, options?: object, path = 'solvers'): Solver {
  const make = byName.get(name);
  if (make) return make(options);
  throw new InputError(`unknown solver '${name}'; ${suggest(name, solverNames)}`, { path });
}

function resolveSolver(given: string | Solver, path: string): Solver {
  if (typeof given !== 'string') {
    if (!given.worker) return given;
    const remedy = 'so pass the result of `await loadSolver(file)`';
    throw new InputError(`${given.name} asks for a worker thread, which needs its file, ${remedy}`, { path });
  }
  return builtInSolver(given, undefined, path);
}

/** The default solvers come last, wherever they are listed, and are chosen for the threads that the others leave. */
function chosen({ solvers = [DEFAULT], threads }: Settings, defaults: (threads: number) => Choice): Choice {
  const listed = solvers.flatMap((given, position) =>
    given === DEFAULT ? [] : [{ solver: resolveSolver(given, `solvers[${position}]`) }],
  );
  if (!solvers.includes(DEFAULT)) return { entries: listed, why: 'the caller asked for that' };
  const { entries, ...rest } = defaults(Math.max(1, threads - listed.filter(needsThread).length));
  return { entries: [...listed, ...entries], ...rest };
}

/** Reads a problem of any kind, unless that has been done, and picks its solvers. */
export function preparationOf(problem: Problem | Model, begun?: RunState): Preparation {
  return (settings) => {
    const kind = kindOf(begun?.problem ?? problem);
    const state = begun ?? kind.begin(problem, settings);
    const choice = chosen(settings, (threads) =>
      defaultSolvers(kind.name, state.problem, { ...settings, threads }, state.start),
    );
    const hasDefault = settings.solvers?.includes(DEFAULT) ?? true;
    const finish = finishOf(kind.name, state.problem, settings, hasDefault, state.start);
    const isFree = hasDefault && !settings.device.startsWith('cuda');
    return {
      kind,
      state,
      finish,
      ...choice,
      opening: openingOf(kind.name, state.start, isFree) ?? choice.opening,
    };
  };
}

function driverOf(
  problem: Problem | Model,
  given: SolveOptions | undefined,
  settings: Settings,
  events: RunEvents<AnyIncumbent>,
): AnyDriver {
  const began = performance.now();
  for (const path of ['lazyRows', 'alternatives'] as const) {
    if (settings[path]) requireKind('linear', problem, 'it applies only to a linear problem', { path });
  }
  if (settings.changeCost !== undefined)
    requireKind('routing', problem, 'it applies only to a routing problem', { path: 'changeCost' });
  const kind = kindOf(problem);
  const state = kind.begin(problem, settings);
  if (state instanceof LinearRunState) {
    const own = (): SolveOptions => ({ ...given, solvers: settings.solvers, lazyRows: settings.lazyRows });
    const method = methodOf(state.problem, settings);
    if (method) {
      const staging = new Staging(state, own(), settings, began, events.incumbent);
      return new StageDriver(staging, stagesOf(staging, method), events, startPart) as AnyDriver;
    }
    if (settings.lazyRows) return new LazyDriver(state, own(), settings, events, startPart) as AnyDriver;
  }
  // The portfolio may start later, when the caller has changed its options.
  const options = given && { ...given, solvers: settings.solvers };
  const portfolio = (): AnyDriver => new Portfolio(options, preparationOf(problem, state), events, began);
  return shortcutOf(kind.name, state, settings, events, began, portfolio) ?? portfolio();
}

/** A round or a stage of a solve, which already holds its session. */
function startPart(
  problem: PackedLinearProblem,
  options: SolveOptions,
  events: RunEvents,
): Driver<Incumbent, Result> {
  return driverOf(problem, options, parseOptions(options), events as RunEvents<AnyIncumbent>) as Driver<
    Incumbent,
    Result
  >;
}

/** Bad input throws, or rejects the driver's result. */
export function startDriver(
  problem: Problem | Model,
  options: SolveOptions | undefined,
  events: RunEvents<AnyIncumbent>,
): AnyDriver {
  const settings = parseOptions(options);
  if (settings.lazyRows && problem instanceof Model) settings.lazyRows = forModel(problem, settings.lazyRows);
  const { session } = settings;
  session?.enter();
  try {
    const driver = driverOf(problem, options, settings, events);
    if (session)
      driver.result.then(
        (result) => session.leave('x' in result ? result : undefined),
        () => session.leave(),
      );
    return driver;
  } catch (error) {
    session?.leave();
    throw error;
  }
}

/** Starts a solve and returns at once. Bad input rejects the run with an `InputError`. */
export function solve(model: Model, options?: SolveOptions): ModelRun;
export function solve(problem: RoutingProblem, options?: SolveOptions): RoutingRun;
export function solve(problem: RoutingProblem<number>, options?: SolveOptions): RoutingRun<number>;
export function solve(problem: RoutingProblem<Id>, options?: SolveOptions): RoutingRun<Id>;
export function solve(problem: LinearProblem | Model, options?: SolveOptions): Run;
export function solve(problem: Problem | Model, options?: SolveOptions): AnyRun;
export function solve(problem: Problem | RoutingProblem<Id> | Model, options?: SolveOptions): unknown {
  const decorate = problem instanceof Model ? (readersOf(problem) as (answer: object) => void) : undefined;
  return new Run((events: RunEvents<AnyIncumbent>) => {
    checkArguments('solve', arguments, 2);
    return startDriver(problem as Problem | Model, options, events);
  }, decorate);
}
