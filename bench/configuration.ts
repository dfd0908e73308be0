/** How to solve, as plain data that can be saved and sent to another process. */
import type { SolveOptions } from '../core/options.js';
import { pdlp, type PdlpOptions } from '../solvers/pdlp/index.js';

export interface Configuration extends Pick<
  SolveOptions,
  'timeLimitSeconds' | 'iterationLimit' | 'device' | 'tolerance' | 'gap' | 'threads' | 'seed'
> {
  solvers?: string[];
  /** The options of `pdlp`, where `solvers` names it. */
  pdlp?: PdlpOptions;
}

export function solveOptionsOf({ solvers, pdlp: pdlpOptions, ...rest }: Configuration): SolveOptions {
  return { ...rest, solvers: solvers?.map((name) => (name === 'pdlp' ? pdlp(pdlpOptions) : name)) };
}
