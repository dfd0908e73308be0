/** Small random MIPs, and their exact optima from code that shares nothing with a solver. */
import fc from 'fast-check';
import type { LinearProblem } from '../../index.js';
import { dense, rowsOf, type Row } from './problems.js';

const small = (size: number): fc.Arbitrary<number> => fc.integer({ min: -size, max: size });
/** The search covers integers up to this size, and a row holds each free one within it. */
const REACH = 4;

const column = fc.record({
  cost: small(9),
  low: fc.integer({ min: -3, max: 1 }),
  width: fc.nat(3),
  kind: fc.constantFrom('plain', 'fractional', 'free', 'open'),
});

/** A row through, or just past, a hidden point, so that most problems are feasible. */
const row = fc.record({
  coefficients: fc.array(small(4), { minLength: 7, maxLength: 7 }),
  kind: fc.constantFrom('le', 'ge', 'range', 'eq'),
  slack: fc.integer({ min: -1, max: 4 }),
});

/** A binary that switches a limit on one variable, or on a whole row, on or off. */
const gate = fc.record({
  coefficients: fc.array(small(2), { minLength: 7, maxLength: 7 }),
  target: fc.option(fc.nat(6), { freq: 3 }),
  limit: small(3),
  exponent: fc.integer({ min: 4, max: 12 }),
  opensAt: fc.constantFrom(0, 1),
  cost: small(30),
});

function mips(gates: fc.ArrayConstraints): fc.Arbitrary<LinearProblem> {
  const parts = fc.record({
    integers: fc.array(column, { minLength: 1, maxLength: gates.maxLength ? 2 : 4 }),
    reals: fc.array(column, { minLength: gates.minLength ?? 0, maxLength: 3 }),
    rows: fc.array(row, { maxLength: 4 }),
    switches: fc.array(gate, gates),
    sense: fc.constantFrom('minimize', 'maximize'),
    offset: small(50),
  });
  return parts.map(({ integers, reals, rows, switches, sense, offset }) => {
    const columns = [...reals, ...integers];
    const widen = (values: number[], at = -1, value = 0): number[] => [
      ...values.slice(0, columns.length),
      ...switches.map((_, index) => (index === at ? value : 0)),
    ];
    const unit = (at: number): number[] => columns.map((_, index) => +(index === at));
    const constraints = rows.map(({ coefficients, kind, slack }): Row => {
      const at = columns.reduce((sum, { low, width }, j) => sum + coefficients[j] * (low + (width >> 1)), 0);
      const [low, high] = kind === 'eq' ? [at, at] : [at - slack, at + Math.max(slack, +(kind === 'range'))];
      return [kind === 'le' ? -Infinity : low, widen(coefficients), kind === 'ge' ? Infinity : high];
    });
    for (const [at, { kind }] of columns.entries()) {
      if ((kind === 'free' || kind === 'open') && at >= reals.length)
        constraints.push([-REACH, widen(unit(at)), REACH]);
    }
    for (const [at, { coefficients, target, limit, exponent, opensAt }] of switches.entries()) {
      const sign = coefficients[0] < 0 ? -1 : 1;
      const terms = target === null ? coefficients : unit(target % columns.length).map((one) => sign * one);
      const big = 10 ** exponent;
      constraints.push([-Infinity, widen(terms, at, opensAt ? -big : big), opensAt ? limit : limit + big]);
    }
    const margin = (kind: string): number => (kind === 'free' ? Infinity : kind === 'fractional' ? 0.5 : 0);
    return dense(
      [...columns, ...switches].map(({ cost }) => cost),
      constraints,
      {
        sense,
        offset,
        lower: [...columns.map(({ low, kind }) => low - margin(kind)), ...switches.map(() => 0)],
        upper: [
          ...columns.map(({ low, width, kind }) => (kind === 'open' ? Infinity : low + width + margin(kind))),
          ...switches.map(() => 1),
        ],
        integer: [...reals.map(() => 0), ...integers.map(() => 1), ...switches.map(() => 1)],
      },
    );
  });
}

/** Both senses, constants, ranges, and free, negative, fractionally bounded and continuous variables. */
export const smallMips = mips({ maxLength: 0 });
/** The same, with up to four big Ms from 1e4 to 1e12. */
export const bigMMips = mips({ minLength: 1, maxLength: 4 });

/** `terms · x ≤ limit`, in whole numbers. */
interface Inequality {
  terms: bigint[];
  limit: bigint;
}

/** Fourier–Motzkin elimination of the first variable. */
function eliminate(system: Inequality[]): Inequality[] {
  const kept = system.filter(({ terms }) => terms[0] === 0n);
  for (const above of system.filter(({ terms }) => terms[0] > 0n)) {
    for (const below of system.filter(({ terms }) => terms[0] < 0n)) {
      const mix = (a: bigint, b: bigint): bigint => b * above.terms[0] - a * below.terms[0];
      const terms = above.terms.map((term, at) => mix(term, below.terms[at]));
      kept.push({ terms, limit: mix(above.limit, below.limit) });
    }
  }
  return kept.map(({ terms, limit }) => ({ terms: terms.slice(1), limit }));
}

/**
 * The exact optimum: infinite in the direction of the sense if unbounded, and undefined if infeasible. The data must be
 * multiples of a half, and the integers within `REACH`. The continuous variables are projected out once, in whole
 * numbers, and the integers are then enumerated.
 */
export function enumerate(problem: LinearProblem): number | undefined {
  const { lower, upper, objective, integer } = problem;
  const sign = problem.sense === 'minimize' ? 1 : -1;
  const all = Array.from(objective, (_, at) => at);
  const [reals, integers] = [all.filter((at) => !integer?.[at]), all.filter((at) => integer?.[at])];
  let system: Inequality[] = [];
  // The last variable is a ceiling on the objective.
  const atMost = (values: number[], limit: number, ceiling = 0): void => {
    if (limit === Infinity) return;
    const terms = [...[...reals, ...integers].map((at) => values[at]), ceiling];
    system.push({ terms: terms.map((term) => BigInt(2 * term)), limit: BigInt(2 * limit) });
  };
  const between = (low: number, values: number[], high: number): void => {
    atMost(values, high);
    atMost(
      values.map((value) => -value),
      -low,
    );
  };
  for (const at of all)
    between(
      lower[at],
      all.map((other) => +(other === at)),
      upper[at],
    );
  for (const row of rowsOf(problem)) between(...row);
  atMost(
    all.map((at) => sign * objective[at]),
    0,
    -1,
  );
  system = reals.reduce(eliminate, system);

  const least = (depth: number, limits: bigint[]): number => {
    if (depth === integers.length) {
      return system.reduce((floor, { terms }, at) => {
        if (terms[depth] === 0n) return limits[at] < 0n ? Infinity : floor;
        return Math.max(floor, Number(limits[at]) / Number(terms[depth]));
      }, -Infinity);
    }
    let best = Infinity;
    const last = Math.min(REACH, upper[integers[depth]]);
    for (let value = Math.ceil(Math.max(-REACH, lower[integers[depth]])); value <= last; value++) {
      const moved = limits.map((limit, at) => limit - system[at].terms[depth] * BigInt(value));
      best = Math.min(best, least(depth + 1, moved));
    }
    return best;
  };
  const best = least(
    0,
    system.map(({ limit }) => limit),
  );
  return best === Infinity ? undefined : sign * best + (problem.offset ?? 0);
}
