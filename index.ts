export { listDevices, type DeviceChoice, type DeviceList, type Gpu } from './core/platform/devices.js';
export type { ComputeModule } from './core/platform/compute.js';
export { DeviceError, InputError, MemoryError } from './core/input/errors.js';
export { evaluate, type EvaluateOptions } from './core/kinds/evaluate.js';
export type {
  Evaluation,
  Violation,
  Incumbent,
  Iterate,
  Result,
  SolvedResult,
  UnsolvedResult,
} from './core/linear/result.js';
export type { FamilyOptions, VariableOptions } from './core/model/domain.js';
export {
  sum,
  type Comparison,
  type Expression,
  type Negation,
  type Operand,
  type Variable,
} from './core/model/expression.js';
export type { VariableFamily } from './core/model/family.js';
export type { Condition, LinearTerms, Logic, Miss, NextObjective } from './core/logic/types.js';
export type { ConstraintOptions } from './core/model/logic.js';
export type { RankedObjective } from './core/model/objectives.js';
export type { Alternative } from './core/linear/result.js';
export { Model } from './core/model/model.js';
export type { ModelIncumbent, ModelResult, ModelRun, SolvedModelResult } from './core/model/readers.js';
export type { Constraint } from './core/model/constraint.js';
export { valuesByName } from './core/model/values-by-name.js';
export type { SolveOptions } from './core/run/options.js';
export type { LinearProblem, LinearSolution, PackedLinearProblem } from './core/linear/problem.js';
export type { Numbers } from './core/input/number-arrays.js';
export type { Problem, Solution, AnyIncumbent, AnyResult, GivenProblem } from './core/kinds/types.js';
export type { Feature } from './core/kinds/types.js';
export { createResources, type ResourceOptions, type Resources } from './core/run/resources.js';
export type { DeviceName, GraphStats, Progress, Stats, Status, StopReason } from './core/run/result.js';
export type { RoutingEvaluation, RoutingIncumbent, RoutingResult } from './core/routing/result.js';
export type {
  Break,
  Job,
  Location,
  Matrix,
  Plan,
  Rounding,
  Id,
  Period,
  Relation,
  Reload,
  Route,
  RoutingProblem,
  Shipment,
  Skill,
  Stop,
  StopType,
  TimedStop,
  Unassigned,
  Vehicle,
  Window,
} from './core/routing/problem.js';
export { insertions, type Insertion, type InsertionPlace } from './core/routing/insertions.js';
export { remaining, type RemainingOptions } from './core/routing/remaining.js';
export type { RoutingContext } from './core/routing/solver.js';
export { travelOf, type Travel } from './core/routing/travel-of.js';
export type { RoutingViolation } from './core/routing/violation.js';
export type { Run, RunEvents } from './core/run/run.js';
export type { AnyRun, RoutingRun } from './core/kinds/runs.js';
export {
  defineSolver,
  type AnyContext,
  type OfferReply,
  type Outcome,
  type Solver,
  type SolverContext,
  type SolverDefinition,
  type SolverFacts,
  type SolverOptions,
} from './core/run/solver.js';
export { parseProblem, readProblem, type ReadOptions } from './formats/read-problem.js';
export { routesToGeoJson, type RouteCollection, type RouteFeature } from './formats/pictures/geojson.js';
export { routesToSvg, type SvgOptions } from './formats/pictures/svg.js';
export type { TimedPlan } from './formats/routing/timed-plan.js';
export { fromVroom, type FromVroomOptions } from './formats/vroom/from-vroom.js';
export { toVroom } from './formats/vroom/to-vroom.js';
export { solveVroom, type SolveVroomOptions } from './drop-in/vroom.js';
export { osrmTable, type OsrmOptions } from './formats/osrm/table.js';
export type {
  MatrixAnswer,
  MatrixQuery,
  MatrixSource,
  VroomJob,
  VroomRequest,
  VroomShipment,
  VroomVehicle,
} from './formats/vroom/request.js';
export type {
  VroomFailure,
  VroomResponse,
  VroomRoute,
  VroomSolution,
  VroomStep,
  VroomViolation,
} from './formats/vroom/response.js';
export { feasibilityJump, type FeasibilityJumpOptions } from './solvers/feasibility-jump/index.js';
export { loadSolver, type LoadOptions } from './solvers/load.js';
export { lpGuided } from './solvers/lp-guided/index.js';
export { explain, type ExplainOptions, type Explanation } from './solvers/explain/index.js';
export {
  readSolution,
  writeSolution,
  type ReadSolutionOptions,
  type WriteSolutionOptions,
} from './formats/solution-file.js';
export type { ProblemFormat } from './formats/files/names.js';
export type { Destination } from './formats/files/pieces.js';
export type { Source } from './formats/files/source.js';
export { formatProblem, problemToBlob, writeProblem, type WriteOptions } from './formats/write-problem.js';
export { branchAndCut } from './solvers/branch-and-cut/index.js';
export { highs } from './solvers/highs/index.js';
export { interiorPoint } from './solvers/interior-point/index.js';
export { pdlp, type PdlpOptions } from './solvers/pdlp/index.js';
export { ruinRecreate, type RuinRecreateOptions } from './solvers/routing/index.js';
export { createSession, type Session } from './core/run/session.js';
export type { Candidate, LazyRows, SparseRow } from './core/linear/lazy-row.js';
export type { Limits, VariableChanges } from './core/model/edits.js';
export { solveSync } from './solvers/solve-sync.js';
export { solve } from './solvers/solve.js';
export { relax, type LimitChange, type Relaxation, type RelaxOptions } from './solvers/relax/index.js';
export {
  sensitivity,
  type CostRange,
  type LimitRange,
  type Sensitivity,
  type SensitivityOptions,
} from './solvers/sensitivity/index.js';
