import type { Engine } from '../exact/engine.js';
import { solveLp } from './lp.js';
import { solveMip } from './mip.js';

/** Our own simplex, and branch and cut on any number of threads. */
export const nativeEngine: Engine = {
  name: 'branch-and-cut',
  isParallel: true,
  features: ['integers', 'switches', 'quadratic'],
  solve: (call) => (call.problem.integer ? solveMip(call) : solveLp(call)),
};
