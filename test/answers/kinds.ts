/** The kinds of seeded problem, each with its optimum. */
import fc from 'fast-check';
import type { LinearProblem } from '../../index.js';
import { bigMMips, smallMips } from '../support/mips.js';
import type { Draws } from './draws.js';
import { exactOptimum } from './exact.js';
import { aroundPoint, contradicted, haphazard, withRay, type Shape } from './shapes.js';
import { rescale, scaleObjective, type Specimen } from './variants.js';

export type Kind = (draws: Draws) => Specimen;

/** Draws again while the exact method cannot decide. */
function decided(make: (draws: Draws) => LinearProblem): Kind {
  return (draws) => {
    for (;;) {
      const problem = make(draws);
      const optimum = exactOptimum(problem);
      if (optimum !== undefined) return { problem, optimum };
    }
  };
}

function kindsOf(family: 'LP' | 'MIP'): Record<string, Kind> {
  const small = (draws: Draws): Shape => ({
    rows: draws.between(0, 7),
    columns: draws.between(1, 7),
    integers: family === 'LP' ? 0 : draws.between(1, 5),
  });
  const any = (draws: Draws) =>
    draws.pick([haphazard, aroundPoint, aroundPoint, contradicted, withRay])(draws, small(draws));

  const withSmallCosts = (draws: Draws): LinearProblem => {
    const problem = any(draws);
    const [tiny, far] = [2 ** -draws.between(17, 33), draws.pick([Infinity, Infinity, 1e5, 1e8])];
    const near = (limit: number, at: number) =>
      Number.isFinite(limit) || problem.integer?.[at] ? limit : Math.sign(limit) * far;
    return {
      ...problem,
      objective: Array.from(problem.objective, (cost) => (draws.chance(0.5) ? cost * tiny : cost)),
      lower: Array.from(problem.lower, near),
      upper: Array.from(problem.upper, near),
    };
  };
  // No scaling of rows and columns evens these out.
  const withUnevenEntries = (draws: Draws): LinearProblem => {
    const { matrix, ...rest } = any(draws);
    const reach = draws.between(8, 20);
    const factor = () => (draws.chance(0.5) ? 1 : 2 ** draws.between(-reach, reach));
    const values = Array.from(matrix.values, (value) => value * factor());
    return { ...rest, matrix: { ...matrix, values } };
  };

  const kinds: Record<string, Kind> = {
    haphazard: decided((draws) => haphazard(draws, small(draws))),
    degenerate: decided((draws) => aroundPoint(draws, { ...small(draws), rows: draws.between(4, 14) })),
    infeasible: decided((draws) => contradicted(draws, small(draws))),
    unbounded: decided((draws) => withRay(draws, small(draws))),
    // Powers of ten round, as a user's units do. The optimum is that of the problem that was meant.
    'badly scaled': (draws) => {
      const reach = draws.between(3, 6);
      return rescale(decided(any)(draws), () => 10 ** draws.between(-reach, reach));
    },
    'uneven entries': decided(withUnevenEntries),
    'some tiny costs': decided(withSmallCosts),
    'tiny or huge costs': (draws) =>
      scaleObjective(decided(any)(draws), 10 ** (draws.pick([-1, -1, 1]) * draws.between(6, 12))),
    larger: decided((draws) =>
      draws.pick([aroundPoint, aroundPoint, contradicted, withRay])(draws, {
        ...small(draws),
        rows: draws.between(10, 25),
        columns: draws.between(10, 25),
      }),
    ),
  };
  return Object.fromEntries(Object.entries(kinds).map(([name, kind]) => [`${family}, ${name}`, kind]));
}

const sampled = (problems: fc.Arbitrary<LinearProblem>): Kind =>
  decided((draws) => fc.sample(problems, { seed: draws.seed(), numRuns: 1, unbiased: true })[0]);

export const linearKinds = kindsOf('LP');
export const integerKinds = {
  ...kindsOf('MIP'),
  'MIP, fractional bounds': sampled(smallMips),
  'MIP, big M': sampled(bigMMips),
};
