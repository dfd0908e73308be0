/** What passes between `solveSync` and the worker that runs the default solvers for it. */
import type { InputPlace } from '../../core/input/errors.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Result } from '../../core/linear/result.js';
import type { WarmStart } from '../../core/linear/warm-start.js';
import type { SolveOptions } from '../../core/run/options.js';

export interface Request {
  problem: PackedLinearProblem;
  options: SolveOptions;
  /** The basis and the weight of `options.start`, which a copy of it has lost. */
  memory?: Partial<WarmStart>;
  wantsLog: boolean;
}

export type Reply =
  | { line: string }
  | { result: Result; inconclusive: readonly string[]; memory?: Partial<WarmStart> }
  | { error: InputPlace & { code?: string; message: string; reason?: string } };
