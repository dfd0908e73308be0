/** What feasibility jump must do on any device. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createResources, evaluate, solve, type DeviceName, type SolvedResult } from '../../../index.js';
import { enumerate, smallMips } from '../../support/mips.js';
import { pigeons, plantedMip } from '../../support/planted-mips.js';
import { dense, type Row } from '../../support/problems.js';

export function describeFeasibilityJumpOn(device: DeviceName) {
  const options = { solvers: ['feasibility-jump'], resources: createResources({ device, threads: 2 }) };

  describe(`feasibility jump on ${device}`, () => {
    it('finds a solution with general integers and continuous variables, and goes on improving it', async () => {
      const problem = plantedMip(200, 400);
      const objectives: number[] = [];
      const run = solve(problem, { ...options, iterationLimit: 20_000 });
      const result = await run.on('incumbent', ({ objective }) => objectives.push(objective));
      expect(result).toMatchObject({
        status: 'feasible',
        stopReason: 'iteration-limit',
        solver: 'feasibility-jump',
        device,
      });
      expect(result.stats.iterations).toBe(20_000);
      expect(objectives.length).toBeGreaterThan(1);
      expect(await evaluate(problem, result)).toMatchObject({ feasible: true, objective: objectives.at(-1) });
    });

    it('repeats exactly, also beside other seeds', async () => {
      const problem = plantedMip(200, 400);
      const run = async (seed: number) =>
        ((await solve(problem, { ...options, iterationLimit: 10_000, seed })) as SolvedResult).x;
      const alone = await run(1);
      const [same, other] = await Promise.all([1, 2, 3].map(run));
      expect(alone).toHaveLength(400);
      expect(same).toEqual(alone);
      expect(other).not.toEqual(alone);
    });

    it('ends at the first solution when there is no objective', async () => {
      expect(await solve(pigeons(12, 12), options)).toMatchObject({ status: 'optimal', objective: 0 });
    });

    it('claims nothing about an infeasible problem', async () => {
      expect((await solve(pigeons(5, 4), { ...options, iterationLimit: 2000 })).status).toBe('no-solution');
    });

    it('repairs a start that is nearly feasible, staying near it', async () => {
      const x = Array.from({ length: 144 }, (_, cell) => +(cell > 0 && cell % 13 === 0));
      const result = await solve(pigeons(12, 12), { ...options, start: { x } });
      expect(Array.from((result as SolvedResult).x)).toEqual(x.with(0, 1));
    });

    it('improves a start by what presolve fixes', async () => {
      const pairs = [
        [1, 1, 0, 0],
        [0, 1, 1, 0],
        [1, 0, 1, 0],
      ].map((row): Row => [1, row, Infinity]);
      const problem = dense([2, 3, 4, 100], pairs, { upper: [1, 1, 1, 1], integer: [1, 1, 1, 1] });
      const result = await solve(problem, { ...options, start: { x: [1, 1, 0, 1] }, iterationLimit: 100 });
      expect(result).toMatchObject({ objective: 5 });
    });

    it('makes one long move where a step of one would never arrive', async () => {
      const problem = dense(
        [1, 3],
        [
          [7_000_001, [1, 2], Infinity],
          [-Infinity, [1, -1], 1_000_001],
        ],
        { integer: [1, 1] },
      );
      expect((await solve(problem, { ...options, iterationLimit: 20 })).status).toBe('feasible');
    });

    it('finds the optimum of most small problems, and never passes it', async () => {
      const tally = { feasible: 0, optimal: 0 };
      for (const problem of fc.sample(smallMips, { seed: 3, numRuns: 120 })) {
        const optimum = enumerate(problem);
        const result = await solve(problem, { ...options, iterationLimit: 300 });
        if (optimum === undefined) expect(result).not.toHaveProperty('x');
        if (optimum === undefined || !Number.isFinite(optimum)) continue;
        const shortfall =
          'x' in result ? (result.objective - optimum) * (problem.sense === 'minimize' ? 1 : -1) : Infinity;
        expect(shortfall).toBeGreaterThan(-1e-4);
        if (result.status === 'optimal') expect(shortfall).toBeLessThan(0.02);
        tally.feasible++;
        tally.optimal += +(shortfall < 1e-3);
      }
      expect(tally.optimal).toBeGreaterThan(0.8 * tally.feasible);
    });
  });
}
