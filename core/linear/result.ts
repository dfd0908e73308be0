import type { Numbers } from '../input/number-arrays.js';
import type { Miss } from '../logic/types.js';
import type { Basis } from './basis.js';
import type { Found, ResultBase } from '../run/result.js';

/** A verified solution of a linear problem, strictly better than the one before it. */
export interface Incumbent extends Found {
  x: Float64Array;
  /** With ranked objectives, the value of each. It is then better in the one that is being optimized. */
  objectives?: number[];
}

/** A point that has passed its check. */
export interface VerifiedPoint extends Incumbent {
  maxViolation: number;
  missed?: Miss[];
  /** 1 to minimize, -1 to maximize. */
  sign: number;
}

/** Where an unfinished LP solver had got to. It is not verified, and is a valid `start`. */
export interface Iterate {
  x: Float64Array;
  duals: Float64Array;
}

interface LinearResultBase extends ResultBase {
  /** No solution is better than this. Present only when that is proved. */
  bound?: number;
  lastIterate?: Iterate;
}

export interface SolvedResult extends LinearResultBase {
  status: 'optimal' | 'feasible';
  objective: number;
  /** `abs(objective - bound) / max(1, abs(objective))`, where there is a bound. */
  gap?: number;
  /** The largest amount by which `x` misses a row or a bound. */
  maxViolation: number;
  x: Float64Array;
  /** For an optimal LP or QP: the change in the objective per unit of each row's limit. */
  duals?: Float64Array;
  reducedCosts?: Float64Array;
  /** For an optimal LP: whether `x` is known to be a vertex, with the duals of its basis. */
  vertex?: boolean;
  /** With ranked objectives, the value of each. */
  objectives?: number[];
  /** With soft rows, those that `x` misses. */
  missed?: Miss[];
  /** If they were asked for: the best solutions that differ in their integers, beginning with this one. */
  alternatives?: Alternative[];
}

export type Alternative = Pick<SolvedResult, 'objective' | 'objectives' | 'missed' | 'x'>;

export interface UnsolvedResult extends LinearResultBase {
  status: 'infeasible' | 'unbounded' | 'infeasible-or-unbounded' | 'no-solution';
}

export type Result = SolvedResult | UnsolvedResult;

/** What a solver gives in support of a claim about a linear problem. */
export interface LinearEvidence {
  /** The optimal point. Default: the last feasible one that this solver offered, else the incumbent. */
  x?: Numbers;
  duals?: Numbers;
  /** Row multipliers for `infeasible`; a direction for `unbounded` and `infeasible-or-unbounded`. */
  ray?: Numbers;
  /** @internal `norm` checks the point by those criteria alone, and `per-row` insists on a bound near it. Built-in only. */
  residuals?: 'per-row' | 'norm';
  /** @internal The optimum is a basic solution. Only a built-in solver can say so. */
  vertex?: boolean;
  /** @internal Its basis, for a later start. */
  basis?: Basis;
}

export type Violation = (
  | { kind: 'row'; row: string }
  /** Its `index` is a position in the problem's `logic`. */
  | { kind: 'logic'; name: string }
  /** `value` means that the variable has no finite value. */
  | { kind: 'bound' | 'integer' | 'value'; variable: string }
) & {
  /** The position of the row or variable. */
  index: number;
  /** The distance to the limit that is missed, or to the nearest whole number. */
  amount: number;
  message: string;
};

export interface Evaluation {
  feasible: boolean;
  /** In the problem's sense, constant included. NaN if a variable has no finite value. */
  objective: number;
  /** Those of variables, of rows and of logic, each in the problem's order. */
  violations: Violation[];
  /** With ranked objectives, the value of each; with soft rows, those that are missed. */
  objectives?: number[];
  missed?: Miss[];
}
