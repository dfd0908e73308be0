/** How to solve, as plain data that can be saved and sent to another process. */
import { InputError } from '../../core/input/errors.js';
import { kindOf } from '../../core/kinds/index.js';
import type { GivenProblem } from '../../core/kinds/types.js';
import type { SolveOptions } from '../../core/run/options.js';
import { suggest } from '../../core/input/schema.js';
import type { Solver } from '../../core/run/solver.js';
import { loadSolver } from '../../solvers/load.js';
import { pdlp, type PdlpOptions } from '../../solvers/pdlp/index.js';
import { solverNames } from '../../solvers/solve.js';

export interface Configuration extends Pick<
  SolveOptions,
  'timeLimitSeconds' | 'iterationLimit' | 'device' | 'tolerance' | 'gap' | 'vertex' | 'threads' | 'seed'
> {
  /** Names, or the paths of modules that export a solver. */
  solvers?: string[];
  /** The options of `pdlp`, where `solvers` names it. */
  pdlp?: PdlpOptions;
}

export function isModule(solver: string): boolean {
  return /[./\\]/.test(solver);
}

/** For a queue, a name that is not built in is left for the workers to know. */
export async function solveOptionsOf(configuration: Configuration, isQueued = false): Promise<SolveOptions> {
  const { timeLimitSeconds, iterationLimit, device, tolerance, gap, vertex, threads, seed, solvers } =
    configuration;
  const solverOf = async (name: string): Promise<string | Solver> => {
    if (isQueued && isModule(name)) {
      throw new InputError('a job names no file; start the workers with it, and give its name here', {
        path: 'solvers',
      });
    }
    if (isQueued && name !== 'pdlp') return name;
    if (isModule(name)) return loadSolver(name);
    if (solverNames.includes(name)) return name === 'pdlp' ? pdlp(configuration.pdlp) : name;
    throw new InputError(`unknown solver '${name}'; ${suggest(name, solverNames)}`, { path: 'solvers' });
  };
  // The problem is read for this solve alone, but a user's solver must not be able to change it.
  const borrow = !solvers?.some(isModule);
  const options = { timeLimitSeconds, iterationLimit, device, tolerance, gap, vertex, threads, seed };
  return { ...options, borrow, solvers: solvers && (await Promise.all(solvers.map(solverOf))) };
}

/** In a suite of several kinds, `vertex` applies to the LPs. */
export function optionsFor(problem: GivenProblem, options: SolveOptions): SolveOptions {
  const kind = kindOf(problem);
  const isLp = kind.isContinuous(problem) && !kind.featuresOf(problem).includes('quadratic');
  return isLp ? options : { ...options, vertex: undefined };
}
