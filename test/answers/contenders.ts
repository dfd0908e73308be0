/** The solvers under test. One that may never end by itself has a limit that does not follow the clock. */
import { createResources, pdlp, type SolveOptions } from '../../index.js';

const resources = createResources({ threads: 2, device: 'cpu' });
const heuristics = {
  'feasibility-jump': { resources, solvers: ['feasibility-jump'], threads: 1, iterationLimit: 200 },
};
const provers = {
  default: { resources, timeLimitSeconds: 2 },
  highs: { resources, solvers: ['highs'], timeLimitSeconds: 2 },
};

export const contenders: Record<'LP' | 'MIP', Record<string, SolveOptions>> = {
  LP: {
    ...provers,
    'pdlp, halpern': { resources, solvers: [pdlp({ step: 'halpern' })], iterationLimit: 10_000 },
    'pdlp, adaptive': { resources, solvers: [pdlp({ step: 'adaptive' })], iterationLimit: 10_000 },
    ...heuristics,
  },
  MIP: { ...provers, ...heuristics },
};
