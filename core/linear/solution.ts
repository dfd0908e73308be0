/** Reads solutions from outside into arrays of our own. */
import { InputError } from '../input/errors.js';
import { isNumbers, requireLength, toDoubles } from '../input/numbers.js';
import { isPlainObject } from '../input/snapshot.js';
import { basisAt } from './basis.js';
import { warmStartFrom } from './warm-start.js';
import { variableName, type PackedLinearProblem } from './problem.js';
import { show } from '../input/schema.js';
import type { SolverOptions } from '../run/solver.js';

/** Guessing a basis reads the whole matrix on the event loop. */
const MOST_NONZEROS_TO_GUESS = 200_000;

type Fields = Partial<Record<'x' | 'duals' | 'values' | 'others' | 'lastIterate', unknown>>;

export interface PassedOn {
  /**
   * Marks a start that one solve gives to another. What the `first` lacks has been said. A `later` one is not the
   * caller's, so nothing is said of it.
   */
  passedAs?: 'first' | 'later';
}

/** A copy of an array that must have one number for each variable, or for each row. */
export function readVector(
  problem: PackedLinearProblem,
  source: unknown,
  each: 'variable' | 'row',
  path: string,
): Float64Array {
  if (!isNumbers(source))
    throw new InputError(`expected an array of numbers, received ${show(source)}`, { path });
  const { length } = each === 'row' ? problem.rowLower : problem.objective;
  requireLength(source, length, `one for each ${each}`, path);
  return toDoubles(source, path);
}

/** NaN marks a variable that has no value. */
function readValues(
  problem: PackedLinearProblem,
  values: object,
  others: unknown,
): { x: Float64Array; unknown: string[] } {
  const unused = new Map<string, unknown>(Object.entries(values));
  const x = problem.objective.map((_, column) => {
    const name = variableName(problem, column);
    const value = unused.has(name) ? unused.get(name) : others;
    unused.delete(name);
    return typeof value === 'number' ? value : NaN;
  });
  return { x, unknown: [...unused.keys()] };
}

function readPoint(problem: PackedLinearProblem, solution: unknown): { x: Float64Array; unknown: string[] } {
  const { x, values, others } = (solution ?? {}) as Fields;
  if (x !== undefined) return { x: readVector(problem, x, 'variable', 'x'), unknown: [] };
  if (typeof values === 'object' && values !== null) return readValues(problem, values, others);
  throw new InputError(`expected { x } or { values }, received ${show(solution)}`);
}

/** An offer is taken whole or not at all. A variable without a value fails the check that follows. */
export function readOffer(problem: PackedLinearProblem, solution: unknown): Float64Array {
  const { x, unknown } = readPoint(problem, solution);
  if (unknown.length > 0) throw new InputError(`no variable is called '${unknown[0]}'`, { path: 'values' });
  return x;
}

function readStartDuals(
  problem: PackedLinearProblem,
  source: unknown,
  warn: (message: string) => void,
): Float64Array | undefined {
  if (source === undefined) return undefined;
  if (isNumbers(source) && source.length === problem.rowLower.length && source.every(Number.isFinite)) {
    return new Float64Array(source);
  }
  warn("the start's duals were dropped: expected one finite number for each row");
  return undefined;
}

/** `JSON.stringify` makes a typed array an object with the keys 0, 1 and so on. */
function withArrays(source: unknown): unknown {
  const isList = (it: unknown): it is object =>
    isPlainObject(it) && Object.keys(it as object).every((key, at) => key === `${at}`);
  const { x, duals } = (source ?? {}) as Fields;
  return isList(x) ? { x: Object.values(x), duals: isList(duals) ? Object.values(duals) : duals } : source;
}

/** A start is only a hint: what does not fit is repaired or dropped, with a warning. */
export function readStart(
  problem: PackedLinearProblem,
  start: unknown,
  warn: (message: string) => void,
): SolverOptions['start'] {
  if (start === undefined) return undefined;
  const { lastIterate = start, passedAs }: Fields & PassedOn = start ?? {};
  const source = withArrays(lastIterate);
  try {
    const warm = warmStartFrom(problem, (source as Fields)?.x, (source as Fields)?.duals);
    const { x, unknown } = warm ? { x: warm.x, unknown: [] } : readPoint(problem, source);
    if (unknown.length > 0) {
      warn(`the start names ${unknown.length} variable(s) that the problem lacks, such as '${unknown[0]}'`);
    }
    const lacking: number[] = [];
    for (let column = 0; column < x.length; column++) if (!Number.isFinite(x[column])) lacking.push(column);
    for (const column of lacking)
      x[column] = Math.min(Math.max(0, problem.lower[column]), problem.upper[column]);
    const rest = problem.integer ? 'they are solved for' : 'each begins as near zero as its bounds allow';
    if (lacking.length > 0 && !warm && !passedAs)
      warn(`the start lacks ${lacking.length} variable(s); ${rest}`);
    const duals = warm?.duals ?? readStartDuals(problem, (source as Fields).duals, warn);
    if (problem.integer) return { x, duals, ...(lacking.length > 0 && { lacking }) };
    // No basis fixes the point of a quadratic objective.
    if (problem.quadratic)
      return { x, duals, ...(warm?.primalWeight && { primalWeight: warm.primalWeight }) };
    const mayGuess = duals && !warm && problem.matrix.values.length <= MOST_NONZEROS_TO_GUESS;
    const basis = mayGuess ? basisAt(problem, x, duals) : warm?.basis;
    return {
      x,
      duals,
      ...(basis && { basis }),
      ...(warm?.primalWeight && { primalWeight: warm.primalWeight }),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(`the start was dropped: ${error.message}`);
    return undefined;
  }
}
