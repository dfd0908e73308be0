import { defineLinearSolver } from '../../core/linear/solver.js';
import type { Solver } from '../../core/run/solver.js';
import type { Engine } from './engine.js';
import type { ExactOptions } from './run.js';

export function exactSolver(engine: Engine, options: ExactOptions = {}): Solver {
  return defineLinearSolver({
    name: engine.name,
    features: engine.features,
    threads: engine.isParallel ? 'many' : 'one',
    trusted: true,
    run: async (context) => (await import('./run.js')).run(context, engine, options),
  });
}
