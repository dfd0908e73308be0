/** Simplex, branch and cut and the checks, as calls that return when they are done. native/direct/frame.h has the layout. */
import type { Basis } from '../../core/linear/basis.js';
import type { DualCheck, PointCheck, Validation } from '../../core/linear/checker.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { DirectCalls } from '../../core/platform/direct-calls.js';
import { errorOf } from '../../core/platform/native-errors.js';
import type { Report, TreeSteps } from '../branch-and-cut/session.js';
import { MOST_ENGINES } from './tuning.js';

enum Command {
  Load,
  SetBasis,
  SolveLp,
  CheckPoint,
  CheckDuals,
  CheckDualRay,
  CheckPrimalRay,
  CheckConvexity,
  OpenTree,
  ReadPoint,
  Adopt,
  Presolve,
  SolveRoot,
  Separate,
  PurgeCuts,
  Dive,
  Pump,
  SearchTree,
}

/** Positions in the frame, in doubles. */
const [SECONDS, WORDS, HEADER] = [5, 6, 32];
const LONGEST_TEXT = 1024;

const FAILURES = ['', 'Stopped', 'InputError', 'MemoryError', 'InternalError'];
const LP_STATUSES = ['optimal', 'infeasible', 'unbounded', 'unknown', 'unfinished', 'unknown'] as const;
/** By their third letter, and by their first. */
const STATES = { o: 'closed', e: 'open', f: 'unfinished', k: 'unknown' } as const;
const VIOLATIONS = { r: 'row', b: 'bound', i: 'integer', v: 'value' } as const;

/** What frees each open engine, the one that was used last coming last. */
const open = new Set<() => void>();
const dropped = new FinalizationRegistry<() => void>((free) => free());

/** It must not hold the engine, or that would never be collected. */
function freeing(calls: DirectCalls, handle: unknown): () => void {
  const free = (): void => void (open.delete(free) && calls.close(handle));
  return free;
}

/** The frame, which all engines share, as doubles and as smaller elements. */
let [doubles, integers, bytes] = [
  new Float64Array() as Float64Array,
  new Int32Array() as Int32Array,
  new Uint8Array() as Uint8Array,
];

/** A solve must begin with `load`, and end before another engine is used. Checks read what the call before has left. */
export class DirectEngine implements TreeSteps<Report> {
  /** On the clock of `performance.now()`. A step that passes it throws `Stopped`. Checks never do. */
  deadline = Infinity;
  readonly #handle: unknown;
  readonly close: () => void;
  #rows = 0;
  #columns = 0;
  /** Where the basis lies among the frame's integers. */
  #places = 0;

  constructor(private readonly calls: DirectCalls) {
    this.#handle = calls.open();
    this.close = freeing(calls, this.#handle);
    dropped.register(this, this.close);
    open.add(this.close);
    // The collector's callbacks wait for the event loop, which a loop of synchronous solves never turns.
    if (open.size > MOST_ENGINES) open.values().next().value!();
  }

  /** Marks it as in use. False if it has been closed to make room for others. */
  renew(): boolean {
    if (!open.delete(this.close)) return false;
    open.add(this.close);
    return true;
  }

  /** Validates it. With `keepsLp`, the factors and the basis stay if the matrix is the same as before: `isKept` tells. */
  load(problem: PackedLinearProblem, keepsLp = false): Validation & { isKept: boolean } {
    const { matrix, quadratic, integer, switches } = problem;
    const terms = quadratic?.values.length ?? 0;
    const switchEntries = switches?.length ?? 0;
    const [rows, columns, nonzeros] = [
      problem.rowLower.length,
      problem.objective.length,
      matrix.values.length,
    ];
    const reals = HEADER + 5 * columns + 3 * rows + nonzeros + terms;
    const indices = rows + 1 + nonzeros + (terms && columns + 1 + terms);
    const frame = this.calls.frame(
      8 * reals + 4 * (indices + rows + switchEntries) + 5 * columns + LONGEST_TEXT,
    );
    if (frame !== doubles) {
      doubles = frame;
      integers = new Int32Array(frame.buffer, frame.byteOffset, 2 * frame.length);
      bytes = new Uint8Array(frame.buffer, frame.byteOffset, frame.byteLength);
    }
    doubles[0] = this.#rows = rows;
    doubles[1] = this.#columns = columns;
    doubles[2] = nonzeros;
    doubles[3] = switchEntries;
    doubles[4] = terms;
    const first = HEADER + 2 * columns + rows;
    doubles.set(problem.objective, first);
    doubles.set(problem.lower, first + columns);
    doubles.set(problem.upper, first + 2 * columns);
    doubles.set(problem.rowLower, first + 3 * columns);
    doubles.set(problem.rowUpper, first + 3 * columns + rows);
    doubles.set(matrix.values, reals - terms - nonzeros);
    integers.set(matrix.rowStart, 2 * reals);
    integers.set(matrix.columns, 2 * reals + rows + 1);
    this.#places = 2 * reals + indices;
    if (quadratic) {
      doubles.set(quadratic.values, reals - terms);
      integers.set(quadratic.rowStart, this.#places - terms - columns - 1);
      integers.set(quadratic.columns, this.#places - terms);
    }
    if (switches) integers.set(switches, this.#places + columns + rows);
    if (integer) bytes.set(integer, 4 * (this.#places + columns + rows + switchEntries));
    this.#call(
      Command.Load,
      Infinity,
      problem.sense === 'maximize' ? -1 : 1,
      problem.offset,
      +!!integer,
      +keepsLp,
    );
    return { crossedRow: word(0), crossedColumn: word(1), hugeLimits: word(2) !== 0, isKept: word(3) !== 0 };
  }

  /** Copies of what is in the frame. */
  x(): Float64Array {
    return doubles.slice(HEADER, HEADER + this.#columns);
  }

  reducedCosts(): Float64Array {
    return doubles.slice(HEADER + this.#columns, HEADER + 2 * this.#columns);
  }

  duals(): Float64Array {
    return doubles.slice(HEADER + 2 * this.#columns, HEADER + 2 * this.#columns + this.#rows);
  }

  basis(): Basis {
    const middle = this.#places + this.#columns;
    return {
      columns: integers.slice(this.#places, middle),
      rows: integers.slice(middle, middle + this.#rows),
    };
  }

  setBasis({ columns, rows }: Basis): void {
    integers.set(columns, this.#places);
    integers.set(rows, this.#places + this.#columns);
    this.#step(Command.SetBasis);
  }

  /** Goes on from the last basis, and leaves a point with its duals, or a ray. */
  solveLp(
    tolerance: number,
    mostIterations: number,
  ): { status: (typeof LP_STATUSES)[number]; iterations: number } {
    this.#step(Command.SolveLp, tolerance, mostIterations);
    return { status: LP_STATUSES[word(0)], iterations: word(1) };
  }

  /** Rounds the integers in the frame. */
  checkPoint(tolerance: number, x?: Float64Array): PointCheck {
    if (x) doubles.set(x, HEADER);
    this.#call(Command.CheckPoint, Infinity, tolerance);
    const kind = word(3) ? VIOLATIONS[String.fromCharCode(word(3)) as 'r'] : undefined;
    const worst = kind && { kind, index: word(4), amount: word(5) };
    return { objective: word(0), maxViolation: word(1), relativeResidual: word(2), worst };
  }

  checkDuals(): DualCheck {
    this.#call(Command.CheckDuals, Infinity);
    return {
      readings: [readingAt(0), readingAt(3)],
      bound: unlessNaN(word(6)),
      relaxedBound: unlessNaN(word(7)),
    };
  }

  checkDualRay(): boolean {
    this.#call(Command.CheckDualRay, Infinity);
    return word(0) !== 0;
  }

  checkPrimalRay(ray: Float64Array): boolean {
    doubles.set(ray, HEADER);
    this.#call(Command.CheckPrimalRay, Infinity);
    return word(0) !== 0;
  }

  /** The variables of a direction along which the objective curves the wrong way. It overwrites the basis in the frame. */
  nonconvexVariables(): number[] {
    this.#call(Command.CheckConvexity, Infinity);
    return [...integers.subarray(this.#places, this.#places + word(0))];
  }

  openTree(tolerance: number, relativeGap: number, absoluteGap: number, seed: number): void {
    this.#call(Command.OpenTree, Infinity, tolerance, relativeGap, absoluteGap, seed);
  }

  /** Puts the tree's own best point in the frame, if it is new. */
  readPoint(): boolean {
    this.#call(Command.ReadPoint, Infinity);
    return word(0) !== 0;
  }

  adopt(x: Float64Array): Report {
    doubles.set(x, HEADER);
    return this.#report(Command.Adopt);
  }

  presolve(reduces: boolean): Report {
    return this.#report(Command.Presolve, +reduces);
  }

  solveRoot(work: number): Report {
    return this.#report(Command.SolveRoot, work);
  }

  separate(): Report {
    return this.#report(Command.Separate);
  }

  purgeCuts(all: boolean): Report {
    return this.#report(Command.PurgeCuts, +all);
  }

  dive(rule: number, work: number): Report {
    return this.#report(Command.Dive, rule, work);
  }

  pump(work: number): Report {
    return this.#report(Command.Pump, work);
  }

  searchTree({ work, lastNode }: { work: number; lastNode: number }): Report {
    return this.#report(Command.SearchTree, work, lastNode);
  }

  #report(command: Command, first = 0, second = 0): Report {
    this.#step(command, first, second);
    return {
      state: STATES[String.fromCharCode(word(0)) as 'o'],
      bound: word(1),
      lpObjective: word(2),
      hasIncumbent: word(3) !== 0,
      hasNewPoint: word(4) !== 0,
      seemsEndless: word(5) !== 0,
      rows: word(6),
      columns: word(7),
      nonzeros: word(8),
      integers: word(9),
      fixedIntegers: word(10),
      cuts: word(11),
      orderings: word(12),
      nodes: word(13),
      closedShare: word(14),
      work: word(15),
    };
  }

  #step(command: Command, first = 0, second = 0): void {
    const { deadline } = this;
    const seconds = deadline === Infinity ? deadline : (deadline - performance.now()) / 1000;
    if (seconds <= 0) throw errorOf('Stopped', '', 0, '');
    this.#call(command, seconds, first, second);
  }

  #call(command: Command, seconds: number, first = 0, second = 0, third = 0, fourth = 0): void {
    doubles[SECONDS] = seconds;
    doubles[WORDS] = first;
    doubles[WORDS + 1] = second;
    doubles[WORDS + 2] = third;
    doubles[WORDS + 3] = fourth;
    const failure = FAILURES[this.calls.call(this.#handle, command)];
    if (!failure) return;
    const text = new TextDecoder().decode(bytes.slice(8 * HEADER, 8 * HEADER + LONGEST_TEXT));
    const [path, reason] = failure === 'Stopped' ? ['', ''] : text.split(/[\n\0]/);
    throw errorOf(failure, reason, 0, path);
  }
}

const word = (at: number): number => doubles[WORDS + at];
const unlessNaN = (value: number): number | undefined => (Number.isNaN(value) ? undefined : value);

function readingAt(at: number): DualCheck['readings'][number] {
  return { objective: word(at), relativeResidual: word(at + 1), worstColumn: word(at + 2) };
}
