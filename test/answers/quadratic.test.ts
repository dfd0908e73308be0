import { expect, it } from 'vitest';
import { createResources, solve, type Result } from '../../index.js';
import { Draws } from './draws.js';
import { pointFaults } from './judge.js';
import { plantedQpOf, smallMiqpOf, type PlantedQp } from './quadratic.js';
import { Tally } from './tally.js';

const RUNS = process.env.INCUMBENT_TEST_RUNS;
const FIRST = Number(process.env.INCUMBENT_TEST_SEED ?? 0);

/** The share that each must decide, and its problems and most variables in the quick part. */
const SOLVERS = {
  default: [0.99, 140, 2000],
  'interior-point': [0.95, 70, 300],
  'branch-and-cut': [0.95, 70, 200],
  pdlp: [0.95, 70, 100],
};

function* faultsOf({ problem, truth, optimum, scale }: PlantedQp, result: Result): Generator<string> {
  const isVerdict = ['optimal', 'infeasible', 'unbounded'].includes(result.status);
  const isOpen = result.status === 'infeasible-or-unbounded';
  if ((isVerdict && result.status !== truth) || (isOpen && truth === 'optimal'))
    yield `it says ${result.status} of a problem that is ${truth}`;
  if ('x' in result) yield* pointFaults(problem, result);
  if (optimum === undefined) return;
  const excess = (value: number) =>
    ((problem.sense === 'minimize' ? 1 : -1) * (value - optimum)) /
    Math.max(Math.min(1, 1e3 * scale), Math.abs(optimum));
  if (result.bound !== undefined && excess(result.bound) > 1e-6)
    yield `the bound ${result.bound} is past ${optimum}`;
  if (result.status !== 'optimal') return;
  if (excess(result.objective) > 1e-5 || excess(result.objective) < -1e-4)
    yield `the objective ${result.objective} is not ${optimum}`;
  if (!result.duals || !result.reducedCosts) yield 'it has no duals';
}

it.each(Object.entries(SOLVERS))(
  '%s gives no false verdict on QPs built round a point or a ray',
  { timeout: 0 },
  async (solver, [share, problems, mostVariables]) => {
    const resources = createResources({ threads: 2, device: 'cpu' });
    const [answered, faults] = [new Tally(), [] as string[]];
    for (let seed = FIRST; seed < FIRST + Number(RUNS ?? problems); seed++) {
      const planted = plantedQpOf(new Draws(seed), seed, mostVariables);
      const limit = solver === 'pdlp' ? { iterationLimit: 50_000 } : { timeLimitSeconds: 10 };
      const result = await solve(planted.problem, { resources, solvers: [solver], ...limit });
      const outcome = result.status === planted.truth ? 'decided' : 'undecided';
      for (const row of [planted.kind, planted.truth, 'all']) answered.add(row, outcome);
      faults.push(
        ...[...faultsOf(planted, result)].map((fault) => `${planted.kind}, seed ${seed}: ${fault}`),
      );
    }
    if (RUNS) console.table(answered.counts);

    expect(faults).toEqual([]);
    expect(answered.shareOf('all', ['decided'])).toBeGreaterThanOrEqual(share);
  },
);

it('finds the best of all choices of the integers', { timeout: 0 }, async () => {
  for (let seed = FIRST; seed < FIRST + Number(RUNS ?? 60); seed++) {
    const { problem, choices } = smallMiqpOf(new Draws(seed), seed);
    const sign = problem.sense === 'minimize' ? 1 : -1;
    let best = Infinity;
    for (const choice of choices) {
      const [lower, upper] = [problem.lower, problem.upper].map((it) => Object.assign([...it], choice));
      const fixed = await solve(
        { ...problem, lower, upper, integer: undefined },
        { solvers: ['interior-point', 'default'], threads: 1 },
      );
      expect(fixed.stopReason, `seed ${seed}`).toBe('finished');
      if (fixed.status === 'optimal') best = Math.min(best, sign * fixed.objective);
    }
    const size = Math.max(Math.abs(best), 1e-3 * Math.max(...problem.objective.map(Math.abs)));
    for (const result of [await solve(problem), await solve(problem, { solvers: ['branch-and-cut'] })]) {
      expect(result.status, `seed ${seed}`).toBe(best < Infinity ? 'optimal' : 'infeasible');
      if (result.status !== 'optimal') continue;
      expect([...pointFaults(problem, result)], `seed ${seed}`).toEqual([]);
      expect(Math.abs(sign * result.objective - best), `seed ${seed}`).toBeLessThanOrEqual(1e-4 * size);
      expect(sign * result.bound!, `seed ${seed}`).toBeLessThanOrEqual(best + 1e-7 * size);
    }
  }
});
