/** The solvers under test. One that may never end by itself has a limit that does not follow the clock. */
import { createResources, pdlp, type SolveOptions } from '../../index.js';

const resources = createResources({ threads: 2, device: 'cpu' });
const heuristics = {
  'feasibility-jump': { resources, solvers: ['feasibility-jump'], threads: 1, iterationLimit: 200 },
  'lp-guided': { resources, solvers: ['lp-guided'], threads: 1, iterationLimit: 3 },
};
const provers = { default: { resources, timeLimitSeconds: 10 }, highs: { resources, solvers: ['highs'], timeLimitSeconds: 10 } };

export const contenders: Record<'LP' | 'MIP', Record<string, SolveOptions>> = {
  LP: {
    ...provers,
    'pdlp, halpern': { resources, solvers: [pdlp({ step: 'halpern' })], iterationLimit: 50_000 },
    'pdlp, adaptive': { resources, solvers: [pdlp({ step: 'adaptive' })], iterationLimit: 50_000 },
    ...heuristics,
  },
  MIP: { ...provers, ...heuristics },
};
