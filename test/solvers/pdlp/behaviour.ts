/** What PDLP must do under either step rule, on any device. */
import { describe, expect, it } from 'vitest';
import { pdlp, solve, type DeviceName } from '../../../index.js';
import { dense, endless, everyRowLength, planted } from '../../support/problems.js';
import { optimal, relativeError } from '../../support/results.js';
import { itAnswersLinearPrograms } from '../answers.js';
import { describeEndgameOn } from './endgame.js';
import { describeQuadraticOn } from './quadratic.js';
import { describeSessionsOn } from './sessions.js';
import { describeSteppingOn } from './stepping.js';

export function describePdlpOn(device: DeviceName) {
  describeSteppingOn(device);
  describeEndgameOn(device);
  describeSessionsOn(device);
  describeQuadraticOn(device);

  describe.each(['halpern', 'adaptive'] as const)(`%s on ${device}`, (step) => {
    const options = { device, solvers: [pdlp({ step })] };
    itAnswersLinearPrograms(options);

    it('stops on its iteration limit, and goes on from its last iterate', async () => {
      const { problem } = planted(700, 900);
      const cold = optimal(await solve(problem, options));
      const iterationLimit = Math.floor(cold.stats.iterations * 0.7) | 1;
      const part = await solve(problem, { ...options, iterationLimit, tolerance: 1e-12 });
      expect(part).toMatchObject({
        stopReason: 'iteration-limit',
        device,
        stats: { iterations: iterationLimit },
      });
      const warm = optimal(await solve(problem, { ...options, start: part.lastIterate }));
      expect(warm.stats.iterations).toBeLessThan(cold.stats.iterations);
      expect(warm.warnings).toEqual([]);
      expect(warm).not.toHaveProperty('lastIterate');
    });

    it.each([0, 1, 2, 3])('takes exactly %d steps if told to', async (iterationLimit) => {
      const result = await solve(planted(20, 30).problem, { ...options, iterationLimit });
      expect(result).toMatchObject({ stopReason: 'iteration-limit', stats: { iterations: iterationLimit } });
    });

    it.each([1400, 1401, 1402, 1450])('ends on step %d of a long run', async (iterationLimit) => {
      const result = await solve(planted(200, 300).problem, { ...options, iterationLimit, tolerance: 1e-30 });
      expect(result).toMatchObject({ stopReason: 'iteration-limit', stats: { iterations: iterationLimit } });
    });

    it('repeats exactly, alone and beside eight others', async () => {
      const { problem } = everyRowLength();
      const run = async (seed: number) =>
        (await solve(problem, { ...options, iterationLimit: 450, tolerance: 1e-14, seed })).lastIterate!;
      const alone = await run(5);
      const [beside] = await Promise.all([5, 1, 2, 3, 4, 6, 7, 8, 9].map(run));
      expect(alone.x).toHaveLength(6000);
      expect(beside).toEqual(alone);
    });

    it('stops on request, with its last iterate', async () => {
      const { problem, options: never } = endless();
      const run = solve(problem, { ...never, ...options });
      const result = await run.on('progress', () => run.stop());
      expect(result).toMatchObject({ stopReason: 'aborted', solver: 'pdlp' });
      expect(result.lastIterate!.duals).toHaveLength(3000);
    });

    it('holds a small row beside a huge one, unless told to judge by norm', async () => {
      const problem = dense(
        [0, 0, 1],
        [
          [1e9, [1e6, 0, 0], 1e9],
          [1e-3, [0, 1, -1], 1e-3],
        ],
        { lower: [1e3, 0, 0] },
      );
      expect(optimal(await solve(problem, options)).maxViolation).toBeLessThan(1e-6);
      const byNorm = await solve(problem, {
        device,
        solvers: [pdlp({ step, residuals: 'norm', presolve: false })],
      });
      expect(optimal(byNorm).maxViolation).toBe(1e-3);
    });

    it('reaches a tight tolerance', async () => {
      const { problem, optimum } = planted(200, 300);
      const result = optimal(await solve(problem, { ...options, tolerance: 1e-10 }));
      expect(relativeError(result.objective, optimum)).toBeLessThan(1e-9);
    });
  });
}
