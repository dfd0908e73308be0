/** The types of each kind of problem, and their unions. A new kind adds a row here and one in `index.ts`. */
import type { Basis } from '../linear/basis.js';
import type { LinearFeature, LinearProblem, LinearSolution, PackedLinearProblem } from '../linear/problem.js';
import type {
  Evaluation,
  Incumbent,
  Iterate,
  LinearEvidence,
  Result,
  VerifiedPoint,
} from '../linear/result.js';
import type { Id, Plan, RoutingFeature, RoutingProblem } from '../routing/problem.js';
import type {
  RoutingEvaluation,
  RoutingEvidence,
  RoutingIncumbent,
  RoutingResult,
  VerifiedPlan,
} from '../routing/result.js';

export interface KindTypes {
  linear: {
    /** As its author writes it, and as a solver is given it. */
    problem: LinearProblem;
    given: PackedLinearProblem;
    feature: LinearFeature;
    /** As it is offered, and as a solver is given it for a start. */
    solution: LinearSolution;
    start: {
      x: Float64Array;
      duals?: Float64Array;
      /** The variables that a MIP's start gave no value. */ lacking?: number[];
      /** @internal What an LP's earlier result has left. */
      basis?: Basis;
      /** @internal */
      primalWeight?: number;
    };
    /** Where an unfinished solver had got to. */
    iterate: Iterate;
    incumbent: Incumbent;
    /** An incumbent with what its check found. */
    verified: VerifiedPoint;
    result: Result;
    evaluation: Evaluation;
  };
  routing: {
    problem: RoutingProblem;
    given: RoutingProblem;
    feature: RoutingFeature;
    solution: Plan;
    start: Plan;
    iterate: never;
    incumbent: RoutingIncumbent;
    verified: VerifiedPlan;
    result: RoutingResult;
    evaluation: RoutingEvaluation;
  };
}

export type Evidence = LinearEvidence & RoutingEvidence;

export type KindName = keyof KindTypes;

/** One of the types above, for the named kinds. */
export type Of<Name extends KindName, Part extends keyof KindTypes[KindName]> = KindTypes[Name][Part];

export type Problem = Of<KindName, 'problem'>;
/** A problem as a solver is given it. */
export type GivenProblem = Of<KindName, 'given'>;
export type Feature = Of<KindName, 'feature'>;
/** What `solve` can begin from. */
export type Start = Solution | Plan<Id> | Of<'linear', 'result'>;

export type Solution = Of<KindName, 'solution'>;
/** For a problem whose kind is not known to the compiler. `'routes' in it` tells them apart. */
export type AnyIncumbent = Of<KindName, 'incumbent'>;
export type AnyResult = Of<KindName, 'result'>;
export type AnyEvaluation = Of<KindName, 'evaluation'>;
