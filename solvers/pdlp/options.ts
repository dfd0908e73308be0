import { z } from 'zod';
import { closedObject } from '../../core/input/schema.js';

export interface PdlpOptions {
  /** `halpern` (default): reflected Halpern with a fixed step. `adaptive`: classic PDHG with a line search, for LPs alone. */
  step?: 'halpern' | 'adaptive';
  /** `per-row` (default): every row and column must hold too. `norm`: the three norm criteria alone. */
  residuals?: 'per-row' | 'norm';
  /** Whether to remove rows and columns first (default). The answer is checked on the original either way. */
  presolve?: boolean;
  /** On a GPU, replay steps from graphs (default) or launch each kernel. The iterates are the same. */
  graphs?: boolean;
  /** On `auto`, a problem with fewer nonzeros than this stays on the CPU. Default: by the card's speed. */
  gpuFrom?: number;
}

export const pdlpOptions = closedObject('option', {
  step: z.enum(['halpern', 'adaptive']).default('halpern'),
  residuals: z.enum(['per-row', 'norm']).default('per-row'),
  presolve: z.boolean().default(true),
  graphs: z.boolean().default(true),
  gpuFrom: z.number().min(0).optional(),
});

export type Settings = Required<Omit<PdlpOptions, 'gpuFrom'>> & Pick<PdlpOptions, 'gpuFrom'>;
