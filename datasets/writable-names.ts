/** Gives rows and variables distinct names that a text format can hold, and keeps those that it can. */
import { rowName, variableName, type PackedLinearProblem } from '../core/problem.js';
import { show } from '../core/schema.js';
import type { Pieces } from './write-file.js';

/** Returns a name that the format can hold: the same one, if it can hold that. */
export type Repair = (name: string) => string;
export type Warn = (message: string) => void;

/** CPLEX, Gurobi and GLPK all stop here. */
const LONGEST_BYTES = 255;
/** Even at three bytes each, this many characters leave room for a suffix. */
const SHORTENED_LENGTH = 80;

/** In many parts, because one `Set` holds only 2^24 entries and stalls the event loop whenever it grows. */
export class NameSet {
  readonly #parts: Set<string>[] = [];

  /** Whether the name was new. */
  add(name: string): boolean {
    let hash = 0;
    for (let i = 0; i < name.length; i++) hash = (hash * 31 + name.charCodeAt(i)) & 0xff;
    const part = (this.#parts[hash] ??= new Set());
    return part.size < part.add(name).size;
  }

  /** Adds and returns the name or, if that is taken, the name with a number from `suffix` on. */
  claim(name: string, suffix = 1): string {
    let candidate = name;
    while (!this.add(candidate)) candidate = `${name}_${suffix++}`;
    return candidate;
  }
}

function* distinctNames(
  count: number,
  nameOf: (position: number) => string,
  repair: Repair,
  warn: Warn,
): Pieces<{ names: string[]; taken: NameSet }> {
  const isTooLong = (name: string): boolean => Buffer.byteLength(name) > LONGEST_BYTES;
  const taken = new NameSet();
  const names = new Array<string>(count);
  const unfit: number[] = [];
  // Good names are claimed first, so that no replacement takes one away.
  for (let position = 0; position < count; position++) {
    const name = (names[position] = nameOf(position));
    if (isTooLong(name) || repair(name) !== name || !taken.add(name)) unfit.push(position);
    yield '';
  }
  for (const position of unfit) {
    let name = repair(names[position]);
    if (isTooLong(`${name}_${2 ** 32}`)) name = repair(name.slice(0, SHORTENED_LENGTH));
    names[position] = taken.claim(name, position);
    yield '';
  }
  if (unfit.length > 0) {
    warn(
      `${unfit.length} name(s) were replaced, such as ${show(nameOf(unfit[0]))} by ${show(names[unfit[0]])}`,
    );
  }
  return { names, taken };
}

export interface Names {
  variables: string[];
  rows: string[];
  objective: string;
  /** For MPS's set of bounds, which a reader could take for a variable of the same name. */
  boundSet: string;
}

export function* writableNames(problem: PackedLinearProblem, repair: Repair, warn: Warn): Pieces<Names> {
  const variables = yield* distinctNames(
    problem.objective.length,
    (column) => variableName(problem, column),
    repair,
    (message) => warn(`variables: ${message}`),
  );
  const rows = yield* distinctNames(
    problem.rowLower.length,
    (row) => rowName(problem, row),
    repair,
    (message) => warn(`rows: ${message}`),
  );
  return {
    variables: variables.names,
    rows: rows.names,
    objective: rows.taken.claim('obj'),
    boundSet: variables.taken.claim('BND'),
  };
}
