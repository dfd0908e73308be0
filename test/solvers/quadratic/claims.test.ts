/** What the check makes of a solver's claims on a quadratic objective. */
import { expect, it } from 'vitest';
import { defineSolver, evaluate, solve, type LinearProblem, type Outcome } from '../../../index.js';
import { bowl, cornered, denseQp, trough } from '../../support/quadratics.js';

async function statusAfter(problem: LinearProblem, outcome: Outcome) {
  const claimant = defineSolver({ name: 'claimant', features: ['quadratic'], run: async () => outcome });
  return (await solve(problem, { solvers: [claimant] })).status;
}

it('counts each product once and each square by half', async () => {
  expect((await evaluate(bowl(), { x: [1, 2, 3] })).objective).toBe(1 + 2 + 4 + 9 - 6 - 6 + 6);
});

it('keeps an optimum only with duals that fit its gradient', async () => {
  const claim = (x: number[], duals?: number[]) => statusAfter(bowl(), { status: 'optimal', x, duals });
  expect(await claim([2, 0, 0], [-2])).toBe('optimal');
  expect(await claim([2, 0, 0])).toBe('feasible');
  // These are the duals of its linear part.
  expect(await claim([2, 0, 0], [-6])).toBe('feasible');
  expect(await claim([1.99, 0.01, 0], [-2])).toBe('feasible');
});

it('does not take a poor point for optimal because the objective is tiny', async () => {
  const problem = denseQp([[2e-9], [0, 6e-9]], [0, 0], [[1, [1, 1], 1]]);
  expect(await statusAfter(problem, { status: 'optimal', x: [0.75, 0.25], duals: [1.5e-9] })).toBe('optimal');
  expect(await statusAfter(problem, { status: 'optimal', x: [0.5, 0.5], duals: [1e-9] })).toBe('feasible');
});

it('keeps a ray of unboundedness only if the objective is flat along it', async () => {
  const claim = (problem: LinearProblem, ray: number[]) =>
    statusAfter(problem, { status: 'unbounded', x: [0, 0], ray });
  expect(await claim(trough(), [1, 1])).toBe('unbounded');
  expect(await claim(trough(), [1, 1.001])).toBe('feasible');
  expect(await claim(denseQp([[1e-12], [0, 1]], [-1, 0]), [1, 0])).toBe('feasible');
});

it('keeps infeasibility only with a ray', async () => {
  expect(await statusAfter(cornered(), { status: 'infeasible', ray: [1, -1] })).toBe('infeasible');
  expect(await statusAfter(cornered(), { status: 'infeasible', ray: [0, -1] })).toBe('no-solution');
});

it('gives the problem to no solver that has not declared the feature', async () => {
  const unaware = defineSolver({
    name: 'unaware',
    run: async () => ({ status: 'infeasible', trusted: true }),
  });
  for (const solver of [unaware, 'highs'])
    await expect(solve(bowl(), { solvers: [solver] })).rejects.toThrow(/quadratic/);
});
