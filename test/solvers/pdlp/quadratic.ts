/** PDLP on quadratic objectives, on any device. */
import { describe, expect, it } from 'vitest';
import { generateProblem } from '../../../datasets/index.js';
import {
  createSession,
  pdlp,
  solve,
  type DeviceName,
  type LinearProblem,
  type SolveOptions,
} from '../../../index.js';
import {
  bowl,
  chain,
  cornered,
  denseQp,
  free,
  trough,
  withNegativeTriple,
} from '../../support/quadratics.js';
import { expectNear, optimal, relativeError } from '../../support/results.js';

export function describeQuadraticOn(device: DeviceName) {
  const run = (problem: LinearProblem, options?: SolveOptions) =>
    solve(problem, { device, solvers: ['pdlp'], iterationLimit: 100_000, ...options });
  const reference = async (problem: LinearProblem) =>
    optimal(await solve(problem, { solvers: ['interior-point'] })).objective;

  describe(`a quadratic objective on ${device}`, () => {
    it('has its optimum, with duals and a bound', async () => {
      const result = optimal(await run(bowl()));
      expect(result).toMatchObject({ device, solver: 'pdlp' });
      expectNear([result.objective, result.bound!, ...result.x], [-8, -8, 2, 0, 0]);
      expectNear([...result.duals!, ...result.reducedCosts!], [-2, 0, 1, 4]);
    });

    it('gives a bound at a limit, though its duals do not fit its point yet', async () => {
      const problem = denseQp([[2], [1.99, 2]], [-4, -3], [], { upper: [10, 10] });
      const result = await run(problem, { iterationLimit: 2 });
      expect(result).toMatchObject({ status: 'feasible', stopReason: 'iteration-limit' });
      expect(result.bound).toBeLessThanOrEqual(-4);
    });

    it('may be maximized, and needs no rows', async () => {
      const result = optimal(
        await run(denseQp([[-2], [-1, -2]], [6, 3], [], { sense: 'maximize', ...free(2) })),
      );
      expectNear([result.objective, ...result.x], [9, 3, 0]);
    });

    it('may be infeasible or unbounded', async () => {
      expect((await run(cornered())).status).toBe('infeasible');
      expect((await run(trough())).status).toBe('unbounded');
      expect((await run(denseQp([[2], [0, 0]], [1, -1]))).status).toBe('unbounded');
    });

    it.each([
      ['portfolio', 3000],
      ['lasso', 200],
      ['control', 40],
      ['sparse-qp', 1500],
    ] as const)('agrees with the interior point on %s', async (family, size) => {
      const problem = await generateProblem(family, { size });
      expect(relativeError(optimal(await run(problem)).objective, await reference(problem))).toBeLessThan(
        1e-5,
      );
    });

    it('agrees with it on a long chain, which has no rows', async () => {
      const problem = chain(device === 'cpu' ? 20_000 : 100_000, 0.01);
      expect(relativeError(optimal(await run(problem)).objective, await reference(problem))).toBeLessThan(
        1e-5,
      );
    });

    it('takes the same steps with and without graphs, and about those of the CPU', async () => {
      const problem = await generateProblem('sparse-qp', { size: 3000 });
      const after = async (options: SolveOptions) =>
        (await run(problem, { iterationLimit: 60, tolerance: 1e-30, ...options })).lastIterate!;
      const own = await after({});
      expect(await after({ solvers: [pdlp({ graphs: false })], threads: 1 })).toEqual(own);
      expectNear(own.x, [...(await after({ device: 'cpu' })).x], 5);
    });

    it('is tested for convexity where a factorization would cost too much', async () => {
      const problem = await generateProblem('sparse-qp', { size: 20_000 });
      expect((await run(problem)).status).toBe('optimal');
      const bent = withNegativeTriple(problem, [7, 9000, 15_000]);
      await expect(run(bent)).rejects.toThrow(/must be convex to minimize.*'x9000'/);
    });

    it('keeps its back end in a session, until Q changes', async () => {
      const problem = await generateProblem('sparse-qp', { size: 500 });
      const session = createSession();
      const isReused = async () => {
        const lines: string[] = [];
        const result = optimal(await run(problem, { session, log: (line) => lines.push(line) }));
        expect(relativeError(result.objective, await reference(problem))).toBeLessThan(1e-5);
        return lines.some((line) => line.includes('reuses'));
      };
      expect(await isReused()).toBe(false);
      problem.objective = problem.objective.map((cost) => 1.1 * cost);
      expect(await isReused()).toBe(true);
      problem.quadratic!.values = problem.quadratic!.values.map((value) => 2 * value);
      expect(await isReused()).toBe(false);
      session.close();
    });
  });
}
