/** What a session keeps of PDLP's back end, on any device. */
import { describe, expect, it, onTestFinished } from 'vitest';
import { generateProblem } from '../../../datasets/index.js';
import { createSession, pdlp, solve, type DeviceName, type PackedLinearProblem } from '../../../index.js';
import { MOST_KEPT } from '../../../solvers/pdlp/tuning.js';
import { random } from '../../support/problems.js';
import { optimal, relativeError } from '../../support/results.js';

type Edit = (problem: PackedLinearProblem, draw: () => number) => void;

const anyOf = (list: ArrayLike<number>, draw: () => number) => Math.floor(draw() * list.length);

/** Each leaves the matrix alone, and a covering problem feasible. */
const EDITS: Edit[] = [
  ({ objective }, draw) => void objective.forEach((_, j) => (objective[j] *= 0.9 + 0.2 * draw())),
  ({ rowLower }, draw) => void (rowLower[anyOf(rowLower, draw)] *= draw()),
  ({ rowLower }, draw) => void rowLower.fill(0.7 + 0.3 * draw()),
  ({ lower }, draw) => void (lower[anyOf(lower, draw)] = draw()),
  ({ lower }) => void lower.fill(0),
  ({ upper }, draw) => void upper.fill(1 + draw()),
];

export function describeSessionsOn(device: DeviceName) {
  function open(presolve = false) {
    const session = createSession();
    onTestFinished(() => session.close());
    return async (problem: PackedLinearProblem, borrow = false) => {
      const lines: string[] = [];
      const options = { device, session, borrow, solvers: [pdlp({ presolve })], iterationLimit: 100_000 };
      const result = optimal(await solve(problem, { ...options, log: (line) => lines.push(line) }));
      const truth = optimal(await solve(problem, { solvers: ['highs'] }));
      expect(relativeError(result.objective, truth.objective)).toBeLessThan(1e-5);
      return { ...result, reused: lines.some((line) => line.includes("reuses the session's")) };
    };
  }
  const cover = () => generateProblem('cover', { size: 400 });

  describe(`a session on ${device}`, () => {
    it.each([1, 2, 3])('keeps its back end through edits of costs and limits (%i)', async (seed) => {
      const [problem, again, draw] = [await cover(), open(), random(seed)];
      expect((await again(problem)).reused).toBe(false);
      for (let edit = 0; edit < 8; edit++) {
        EDITS[anyOf(EDITS as never, draw)](problem, draw);
        EDITS[0](problem, draw);
        expect((await again(problem, edit % 2 === 0)).reused).toBe(true);
      }
    });

    it('keeps that of a presolved problem, and captures no graph again', async () => {
      const [problem, again] = [await generateProblem('flow', { size: 6 }), open(true)];
      await again(problem);
      EDITS[0](problem, random(1));
      const { reused, stats } = await again(problem);
      expect(reused).toBe(true);
      expect(stats.graphs!.captures).toBe(0);
      expect(stats.graphs!.replays > 0).toBe(device !== 'cpu');
    });

    it('starts afresh after a borrowed matrix has changed in place, or the costs by far', async () => {
      const [problem, again] = [await cover(), open()];
      await again(problem, true);
      problem.matrix.values.fill(2, 0, 200);
      expect((await again(problem, true)).reused).toBe(false);
      problem.objective.forEach((cost, j) => (problem.objective[j] = 1000 * cost + j));
      expect((await again(problem)).reused).toBe(false);
    });

    it('gives up the back end that was used least recently', async () => {
      const [problem, draw] = [await cover(), random(1)];
      const sessions = Array.from({ length: MOST_KEPT + 1 }, () => open());
      for (const again of sessions) await again(problem);
      EDITS[0](problem, draw);
      expect((await sessions[1](problem)).reused).toBe(true);
      expect((await sessions[0](problem)).reused).toBe(false);
    });
  });
}
