import { describe, expect, it } from 'vitest';
import { createResources, solve } from '../../../index.js';
import { Bandit, type Arm } from '../../../solvers/lp-guided/bandit.js';
import { nextShare } from '../../../solvers/lp-guided/neighbourhoods.js';
import { plantedMip } from '../../support/planted-mips.js';
import { optimal } from '../../support/results.js';
import { itAnswersIntegerPrograms } from '../integer-answers.js';

describe('the default MIP portfolio', () => {
  itAnswersIntegerPrograms({ resources: createResources({ threads: 2 }) });

  it.each([1, 4])(
    'proves the optimum on %d thread(s), with a first solution from local search',
    async (threads) => {
      const problem = plantedMip(60, 80);
      const finders: string[] = [];
      const run = solve(problem, { resources: createResources({ threads }), gap: 0 });
      const result = optimal(await run.on('incumbent', ({ solver }) => finders.push(solver)));
      expect(result.objective).toBeCloseTo(
        optimal(await solve(problem, { solvers: ['highs'], gap: 0 })).objective,
        3,
      );
      expect(result.gap).toBeLessThan(1e-6);
      if (threads === 1) expect(finders[0]).toBe('feasibility-jump');
    },
  );
});

describe('lp-guided alone', () => {
  it('comes within one percent of the optimum, by more than local search', async () => {
    const problem = plantedMip(300, 400);
    const { bound } = optimal(await solve(problem, { solvers: ['highs'], gap: 0.003 }));
    const finders = new Set<string>();
    const run = solve(problem, { solvers: ['lp-guided'], device: 'cpu' });
    run.on('incumbent', ({ objective, solver }) => {
      if (finders.add(solver).size > 1 && objective > 0.99 * bound!) run.stop();
    });
    expect(await run).toMatchObject({ status: 'feasible', stopReason: 'aborted', warnings: [] });
  });

  it('goes on without sub-problems while other solves hold every seat', async () => {
    const resources = createResources({ threads: 1, device: 'cpu' });
    const run = solve(plantedMip(300, 400), { solvers: ['lp-guided'], iterationLimit: 150, resources });
    const result = await run.finally(resources.occupy(1));
    expect(result).toMatchObject({ status: 'feasible', stopReason: 'iteration-limit' });
  });
});

describe('the sharing of time', () => {
  function pulls(arms: Arm[], gainOf: (arm: Arm) => number) {
    const bandit = new Bandit(arms);
    const counts = arms.map(() => 0);
    for (let turn = 0; turn < 1000; turn++) {
      const arm = bandit.choose()!;
      bandit.settle(arm, 0.1, gainOf(arm));
      counts[arms.indexOf(arm)]++;
    }
    return counts.map((count) => Math.round(count / 50) * 5);
  }
  const arm = (weight: number): Arm => ({ weight, pull: async () => {} });

  it('follows the weights while nothing pays', () => {
    expect(pulls([arm(1), arm(3), arm(0)], () => 0)).toEqual([25, 75, 0]);
  });

  it('favours what pays, and starves nothing', () => {
    const arms = [arm(1), arm(1)];
    expect(pulls(arms, (pulled) => +(pulled === arms[1]))).toEqual([20, 80]);
  });

  it('grows a neighbourhood that was exhausted, and shrinks one that was too hard', () => {
    expect(nextShare(0.2, { improved: false, exhausted: true }, 0.5)).toBeGreaterThan(0.2);
    expect(nextShare(0.2, { improved: false, exhausted: false }, 1)).toBeLessThan(0.2);
  });
});
