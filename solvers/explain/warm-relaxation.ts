/** The relaxations of subsystems, on one simplex. A member is dropped by freeing its limits, so the basis goes on. */
import { BASIC } from '../../core/linear/basis.js';
import { openChecker, withChecker, type Checker } from '../../core/linear/checker.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { plainPartOf } from '../../core/logic/check.js';
import { defaultResources } from '../../core/run/resources.js';
import { openSimplex, type SimplexSession } from '../branch-and-cut/session.js';
import { basisOf, runSimplex } from '../run-simplex.js';
import { supportOf } from './ray.js';
import { columnOf, extract, logicOf, ownRows, sideOf, type Subsystem } from './subsystem.js';
import { RELOAD_SHARE, SIMPLEX, TOLERANCE } from './tuning.js';

export type Feasibility = 'feasible' | 'infeasible' | 'unknown';

/** A subsystem's relaxation, whose `rows` and `columns` are those positions of the original. */
interface Loaded {
  lp: PackedLinearProblem;
  rows: number[];
  columns: number[];
  session: SimplexSession;
  checker: Checker;
}

/** Neither is checked. */
interface Attempt {
  part: PackedLinearProblem;
  x?: Float64Array;
  ray?: Float64Array;
}

const areCrossed = (lower: Float64Array, upper: Float64Array): boolean =>
  lower.some((limit, at) => limit > upper[at] || limit === Infinity || upper[at] === -Infinity);

function carried(places: Int32Array, from: number[], to: number[]): Int32Array {
  const byOrigin = new Map(from.map((origin, at) => [origin, places[at]]));
  return Int32Array.from(to, (origin) => byOrigin.get(origin) ?? BASIC);
}

export class WarmRelaxation {
  #loaded?: Loaded;
  /** By row and by column of the original, its position in what is loaded. */
  readonly #rowAt: Int32Array;
  readonly #columnAt: Int32Array;
  #last?: Attempt & { system: Subsystem };

  constructor(
    private readonly problem: PackedLinearProblem,
    private readonly signal: AbortSignal,
  ) {
    this.#rowAt = new Int32Array(problem.rowLower.length);
    this.#columnAt = new Int32Array(problem.lower.length);
  }

  /** From now on only parts of this subsystem are asked about. A much smaller matrix takes the basis over. */
  async focusOn(system: Subsystem): Promise<void> {
    const [earlier, rows] = [this.#loaded, ownRows(this.problem, system.rows)];
    if (earlier && rows.length >= RELOAD_SHARE * earlier.rows.length) return;
    const { problem, columns } = extract(this.problem, system);
    const lp = plainPartOf(problem);
    if (rows.length === 0 || areCrossed(lp.lower, lp.upper) || areCrossed(lp.rowLower, lp.rowUpper)) return;
    const old = earlier && (await basisOf(earlier.session, earlier.lp));
    this.close();
    const session = openSimplex(lp, defaultResources().handle);
    this.#loaded = { lp, rows, columns, session, checker: openChecker(lp) };
    rows.forEach((row, at) => (this.#rowAt[row] = at));
    columns.forEach((column, at) => (this.#columnAt[column] = at));
    await session.load(SIMPLEX);
    if (old)
      await session.setBasis(
        carried(old.columns, earlier.columns, columns),
        carried(old.rows, earlier.rows, rows),
      );
  }

  /** A verdict rests on a checked point or a checked ray. */
  async test(system: Subsystem, seconds: number): Promise<Feasibility> {
    const { part, x, ray } = (await this.#attempt(system, seconds)) ?? {};
    if (ray && (await withChecker(part!, (checker) => checker.dualRay(ray)))) return 'infeasible';
    if (!x || logicOf(this.problem, system).length > 0) return 'unknown';
    const { violations = [] } = await this.#loaded!.checker.point(x, TOLERANCE, true);
    const { lower, upper, rowLower, rowUpper } = part!;
    const { lp } = this.#loaded!;
    // The checker has the limits of the dropped members too.
    const isMet = violations.every(({ kind, index }) =>
      kind === 'row'
        ? rowLower[index] === -Infinity && rowUpper[index] === Infinity
        : kind === 'bound' &&
          (x[index] < lp.lower[index] ? lower[index] === -Infinity : upper[index] === Infinity),
    );
    return isMet ? 'feasible' : 'unknown';
  }

  /** The part that a ray uses, which is not yet proved to conflict; nothing if the relaxation seems feasible. */
  async support(system: Subsystem, seconds: number): Promise<Subsystem | undefined | 'unknown'> {
    const { part, x, ray } =
      (this.#last?.system === system ? this.#last : await this.#attempt(system, seconds)) ?? {};
    if (!ray) return x ? undefined : 'unknown';
    const binding = ray.map((entry, row) =>
      part!.rowLower[row] === -Infinity && part!.rowUpper[row] === Infinity ? 0 : entry,
    );
    return supportOf(part!, this.#loaded!, system, binding);
  }

  close(): void {
    this.#loaded?.session.close();
    this.#loaded?.checker.close();
    this.#loaded = this.#last = undefined;
  }

  async #attempt(system: Subsystem, seconds: number): Promise<Attempt | undefined> {
    if (!this.#loaded) return undefined;
    const { lp, session } = this.#loaded;
    const part = this.#limitedTo(lp, system);
    const deadline = performance.now() + 1000 * seconds;
    const [, status] = await Promise.all([
      session.setLimits(part.lower, part.upper, part.rowLower, part.rowUpper),
      runSimplex(session, () => this.signal.aborted || performance.now() > deadline),
    ]);
    const attempt: Attempt = { part };
    if (status === 'optimal') await session.readValues((attempt.x = new Float64Array(lp.lower.length)));
    if (status === 'infeasible') await session.readRay((attempt.ray = new Float64Array(lp.rowLower.length)));
    this.#last = { ...attempt, system };
    return attempt;
  }

  #limitedTo(lp: PackedLinearProblem, { rows, bounds }: Subsystem): PackedLinearProblem {
    const filled = ({ length }: Float64Array, limit: number): Float64Array =>
      new Float64Array(length).fill(limit);
    const part = {
      ...lp,
      lower: filled(lp.lower, -Infinity),
      upper: filled(lp.upper, Infinity),
      rowLower: filled(lp.rowLower, -Infinity),
      rowUpper: filled(lp.rowUpper, Infinity),
    };
    for (const row of ownRows(this.problem, rows)) {
      const at = this.#rowAt[row];
      part.rowLower[at] = lp.rowLower[at];
      part.rowUpper[at] = lp.rowUpper[at];
    }
    for (const bound of bounds) {
      const at = this.#columnAt[columnOf(bound)];
      part[sideOf(bound)][at] = lp[sideOf(bound)][at];
    }
    return part;
  }
}
