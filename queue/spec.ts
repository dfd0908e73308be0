/** What a job asks for, as JSON. It names solvers, but holds no code and no path. */
import { z } from 'zod';
import { InputError, messageOf, QueueError } from '../core/input/errors.js';
import { parse, suggest } from '../core/input/schema.js';
import { settingsOf, type Solver } from '../core/run/solver.js';
import { builtInSolver, solverNames } from '../solvers/solve.js';
import { requireFormat } from './codec.js';
import { jobShape } from './options.js';

const solverSpec = z.union([z.string(), z.strictObject({ name: z.string(), settings: z.looseObject({}) })]);

const spec = z.strictObject({
  formatVersion: z.int(),
  /** SHA-256 of the problem. */
  digest: z.string(),
  /** Tells it from an earlier job with the same id. */
  nonce: z.string(),
  ...jobShape,
  device: z.enum(['auto', 'cpu', 'cuda']),
  solvers: z.array(solverSpec).optional(),
  /** A limit is absent if there is none. */
  timeLimitSeconds: z.number().optional(),
  iterationLimit: z.number().optional(),
  threads: z.number().optional(),
  tolerance: z.number(),
  gap: z.number(),
  absoluteGap: z.number().optional(),
  alternatives: z.number().optional(),
  changeCost: z.number().optional(),
  vertex: z.boolean().optional(),
  seed: z.number(),
});

export type Spec = z.output<typeof spec>;
type SolverSpec = z.output<typeof solverSpec>;

export function readSpec(text: string): Spec {
  try {
    const given: unknown = JSON.parse(text);
    requireFormat(parse(z.looseObject({ formatVersion: z.int() }), given, 'job').formatVersion, 'the job');
    return parse(spec, given, 'job');
  } catch (error) {
    throw error instanceof QueueError ? error : new QueueError(`the job is corrupt: ${messageOf(error)}`);
  }
}

export function describeSolver(solver: string | Solver, position: number): SolverSpec {
  if (typeof solver === 'string') return solver;
  const settings = settingsOf(solver);
  if (settings) return { name: solver.name, settings: { ...settings } };
  const remedy = `start the workers with it, and pass its name, '${solver.name}'`;
  throw new InputError(`a solver of your own cannot travel; ${remedy}`, { path: `solvers[${position}]` });
}

/** `own` are the solvers that the worker was started with. */
export function solverFor(given: SolverSpec, own: readonly Solver[]): string | Solver {
  const name = typeof given === 'string' ? given : given.name;
  if (solverNames.includes(name))
    return typeof given === 'string' ? name : builtInSolver(name, given.settings);
  const found = own.find((solver) => solver.name === name);
  if (found) return found;
  const known = [...solverNames, ...own.map((solver) => solver.name)];
  throw new InputError(`the worker has no solver '${name}'; ${suggest(name, known)}`, { path: 'solvers' });
}
