export { listDevices, type DeviceChoice, type DeviceList, type Gpu } from './core/devices.js';
export { DeviceError, InputError } from './core/errors.js';
export type { SolveOptions } from './core/options.js';
export type { LinearProblem, Numbers, PackedLinearProblem, Problem, Solution } from './core/problem.js';
export { createResources, type ResourceOptions, type Resources } from './core/resources.js';
export type {
  DeviceName,
  GraphStats,
  Incumbent,
  Iterate,
  Progress,
  Result,
  SolvedResult,
  Stats,
  Status,
  StopReason,
  UnsolvedResult,
} from './core/result.js';
export type { Run, RunEvents } from './core/run.js';
export {
  defineSolver,
  type OfferReply,
  type Outcome,
  type Solver,
  type SolverContext,
  type SolverFacts,
  type SolverOptions,
} from './core/solver.js';
export { readProblem, type ReadOptions } from './datasets/read-problem.js';
export { readSolution, writeSolution } from './datasets/solution-file.js';
export { writeProblem, type WriteOptions } from './datasets/write-problem.js';
export { highs } from './solvers/highs/index.js';
export { pdlp, type PdlpOptions } from './solvers/pdlp/index.js';
export { solve } from './solvers/solve.js';
