/** The native checks on the original problem. native/lp/check/ states each rule. */
import { inSlices } from '../run/slices.js';
import { native, type NativeSession, type NativeResources } from '../platform/compute.js';
import { packProblem, validateNames, withoutHugeLimits } from './pack.js';
import { printable } from '../input/printable.js';
import { rowName, variableName, type PackedLinearProblem } from './problem.js';

export interface Validation {
  /** A row or variable whose limits no value can meet, or -1. */
  crossedRow: number;
  crossedColumn: number;
  hugeLimits: boolean;
}

export interface Violation {
  kind: 'row' | 'bound' | 'integer' | 'value';
  index: number;
  amount: number;
}

export interface PointCheck {
  objective: number;
  maxViolation: number;
  relativeResidual: number;
  /** Absent for a feasible point. */
  worst?: Violation;
  /** With `listAll`: those of variables, then those of rows. */
  violations?: Violation[];
}

export interface DualCheck {
  /** The dual solution under each rule for which bounds may carry a reduced cost. Any one may prove. */
  readings: { objective: number; relativeResidual: number; worstColumn: number }[];
  /** Present if the duals are feasible. */
  bound?: number;
  /** What that would be if a reduced cost that is mere noise counted as zero on a far bound too. It is no bound. */
  relaxedBound?: number;
}

export interface Checker extends NativeSession {
  /** Must succeed before any other call, and before any other session is given the problem. */
  validate(): Promise<Validation>;
  /** From now on the checks measure from the origin. Resolves to the objective there, unless the origin is zero. */
  findOrigin(): Promise<number | undefined>;
  /** Fills the arrays with that origin, and with the limits and the costs as seen from it. */
  readTranslation(
    origin: Float64Array,
    lower: Float64Array,
    upper: Float64Array,
    rowLower: Float64Array,
    rowUpper: Float64Array,
    objective: Float64Array,
  ): Promise<void>;
  /** Fills the arrays with bounds that hold at every feasible point whose objective is `cutoff` or better. */
  impliedBounds(lower: Float64Array, upper: Float64Array, cutoff?: number): Promise<void>;
  /** Rounds the integer variables of `x` in place, and turns -0 into 0. */
  point(x: Float64Array, tolerance: number, listAll?: boolean): Promise<PointCheck>;
  /** Zeroes the duals that lean on an infinite limit, and fills `reducedCosts`. */
  duals(x: Float64Array, duals: Float64Array, reducedCosts: Float64Array): Promise<DualCheck>;
  /** Whether row multipliers prove the problem infeasible. */
  dualRay(ray: Float64Array): Promise<boolean>;
  /** Whether a direction improves any feasible point without end. */
  primalRay(ray: Float64Array): Promise<boolean>;
}

/** Lets `validate`, `point` and `duals` run on several threads. Their results stay the same. */
interface Threads {
  resources: NativeResources;
  threads: number;
}

export function openChecker(problem: PackedLinearProblem, on?: Threads): Checker {
  return new (native<new (...given: unknown[]) => Checker>('LinearChecker'))(
    problem,
    on?.resources,
    on?.threads,
  );
}

/** For a solver that must check something on a problem of its own making, or before it can claim it. */
export async function withChecker<T>(
  problem: PackedLinearProblem,
  use: (checker: Checker) => Promise<T>,
): Promise<T> {
  const checker = openChecker(problem);
  try {
    return await use(checker);
  } finally {
    checker.close();
  }
}

export function isPrimalRay(problem: PackedLinearProblem, ray: Float64Array): Promise<boolean> {
  return withChecker(problem, (checker) => checker.primalRay(ray));
}

/** Packs a problem before it returns, then puts it through the checks that `solve` makes. */
export async function validProblem(given: unknown, borrow: boolean): Promise<PackedLinearProblem> {
  const problem = packProblem(given, borrow);
  await withChecker(problem, (checker) =>
    Promise.all([checker.validate(), inSlices(validateNames(problem))]),
  );
  return problem;
}

/**
 * Validates a problem's values, gives it back with huge limits made infinite, and finds its origin. The caller closes
 * the checker.
 */
export async function openValidated(
  given: PackedLinearProblem,
  on?: Threads,
): Promise<{ problem: PackedLinearProblem; checker: Checker; found: Validation; atOrigin?: number }> {
  let [problem, checker] = [given, openChecker(given, on)];
  try {
    const [found] = await Promise.all([checker.validate(), inSlices(validateNames(given))]);
    if (found.hugeLimits) {
      checker.close();
      problem = withoutHugeLimits(given);
      checker = openChecker(problem, on);
    }
    return { problem, checker, found, atOrigin: await checker.findOrigin() };
  } catch (error) {
    checker.close();
    throw error;
  }
}

export function describeViolation(problem: PackedLinearProblem, { kind, index, amount }: Violation): string {
  const size = Number(amount.toPrecision(3));
  if (kind === 'row') return `row '${printable(rowName(problem, index))}' is violated by ${size}`;
  const fault = {
    bound: `is outside its bounds by ${size}`,
    integer: `is ${size} away from a whole number`,
    value: 'is not a finite number',
  };
  return `variable '${printable(variableName(problem, index))}' ${fault[kind]}`;
}
