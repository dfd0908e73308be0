export { listDevices, type DeviceChoice, type DeviceList, type Gpu } from './core/devices.js';
export { DeviceError, InputError } from './core/errors.js';
export { evaluate, type EvaluateOptions, type Evaluation, type Violation } from './core/evaluate.js';
export type { FamilyOptions, VariableOptions } from './core/model/domain.js';
export {
  sum,
  type Comparison,
  type Expression,
  type Operand,
  type Variable,
} from './core/model/expression.js';
export type { VariableFamily } from './core/model/family.js';
export { Model } from './core/model/model.js';
export type { ModelIncumbent, ModelResult, ModelRun, SolvedModelResult } from './core/model/readers.js';
export type { Constraint } from './core/model/rows.js';
export { valuesByName } from './core/model/values-by-name.js';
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
export { feasibilityJump, type FeasibilityJumpOptions } from './solvers/feasibility-jump/index.js';
export { lpGuided } from './solvers/lp-guided/index.js';
export { explain, type ExplainOptions, type Explanation } from './solvers/explain/index.js';
export { readSolution, writeSolution } from './datasets/solution-file.js';
export { writeProblem, type WriteOptions } from './datasets/write-problem.js';
export { highs } from './solvers/highs/index.js';
export { pdlp, type PdlpOptions } from './solvers/pdlp/index.js';
export { solve } from './solvers/solve.js';
