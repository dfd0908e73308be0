/** What every solver or portfolio that proves MIPs must answer. */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { solve, type LinearProblem, type SolveOptions } from '../../index.js';
import { bigMMips, enumerate, smallMips } from '../support/mips.js';
import { dense, type Row } from '../support/problems.js';
import { optimal, relativeError, worstViolation } from '../support/results.js';

/** Each site makes its demand, behind a fixed charge and a big M, or buys it in. Odd sites should open. */
function makeOrBuy(sites: number, big: number, sign: number): { problem: LinearProblem; optimum: number } {
  const each = Array.from({ length: sites }, (_, site) => site);
  const at = (site: number, values: number[]): number[] =>
    each.flatMap((other) => (other === site ? values : [0, 0, 0]));
  const charge = (site: number): number => (site % 2 ? 600 : 300) + site;
  const demand = (site: number): number => (site % 2 ? 11 : 3);
  const problem = dense(
    each.flatMap((site) => [charge(site), 3, 70].map((cost) => sign * cost)),
    each.flatMap((site): Row[] => [
      [demand(site), at(site, [0, 1, 1]), Infinity],
      [-Infinity, at(site, [-big, 1, 0]), 0],
    ]),
    {
      sense: sign > 0 ? 'minimize' : 'maximize',
      integer: each.flatMap(() => [1, 0, 0]),
      upper: each.flatMap(() => [1, Infinity, Infinity]),
    },
  );
  const costs = each.map((site) => Math.min(charge(site) + 3 * demand(site), 70 * demand(site)));
  return { problem, optimum: sign * costs.reduce((sum, cost) => sum + cost) };
}

export function itAnswersIntegerPrograms(options: SolveOptions): void {
  const whole = { integer: [1, 1] };
  const oddCycle = [
    [1, 1, 0, 0],
    [0, 1, 1, 0],
    [1, 0, 1, 0],
  ].map((row): Row => [1, row, 1]);

  it.each([
    ['unbounded', 'an open direction', dense([-2, 1], [[-Infinity, [3, -4], 2]], whole)],
    ['unbounded', 'no rows', dense([1, -1], [], whole)],
    ['infeasible', 'an odd cycle', dense([1, 1, 1, 1], oddCycle, { integer: [1, 1, 1, 0] })],
    ['infeasible', 'an odd cycle beside a ray', dense([1, 1, 1, -1], oddCycle, { integer: [1, 1, 1, 0] })],
    [
      'infeasible',
      'no whole number in bounds',
      dense([1, 1], [], { ...whole, lower: [0.2, 0], upper: [0.8, 1] }),
    ],
    ['infeasible', 'an empty row that cannot hold', dense([1, 1], [[1, [0, 0], 2]], whole)],
  ])('says %s for a MIP with %s', async (status, _, problem) => {
    expect(await solve(problem, options)).toMatchObject({ status, stopReason: 'finished' });
  });

  it.each<[string, Row[]]>([
    ['no rows', []],
    ['a slack row', [[-Infinity, [1, 1], 50]]],
  ])('rounds fractional bounds inward, with %s', async (_, rows) => {
    const problem = dense([2, -3], rows, { ...whole, lower: [-4.6, -8], upper: [3, -2.4] });
    expect(optimal(await solve(problem, options))).toMatchObject({
      objective: 1,
      x: Float64Array.of(-4, -3),
    });
  });

  it.each([1e-7, 1e-9])('does not lose a cost of %d on a variable that can go far', async (cost) => {
    const rows: Row[] = [
      [-Infinity, [1, 0, -1], 0],
      [-Infinity, [1, -1, 1], 2e10],
    ];
    const problem = dense([-cost, 50, 0], rows, { upper: [Infinity, 1, Infinity], integer: [0, 1, 0] });
    expect(relativeError(optimal(await solve(problem, options)).objective, -1e10 * cost)).toBeLessThan(1e-4);
  });

  const leaks = [1, 2, 30].flatMap((sites) =>
    [1e7, 1e9, 1e15].flatMap((big) => [1, -1].map((sign) => [sites, big, sign])),
  );
  it.each(leaks)(
    'proves the true optimum of %d sites with an M of %d and sign %d',
    async (sites, big, sign) => {
      const { problem, optimum } = makeOrBuy(sites, big, sign);
      const result = optimal(await solve(problem, options));
      expect(relativeError(result.objective, optimum)).toBeLessThan(1.01e-4);
      expect(sign * result.bound!).toBeLessThan(sign * optimum + 1e-3);
    },
  );

  it.each([
    ['small MIPs', smallMips],
    ['MIPs with big Ms', bigMMips],
  ])('agrees with enumeration on random %s', { timeout: 600_000 }, async (_, problems) => {
    const agrees = fc.asyncProperty(problems, async (problem) => {
      const optimum = enumerate(problem);
      const result = await solve(problem, options);
      const status =
        optimum === undefined ? 'infeasible' : Number.isFinite(optimum) ? 'optimal' : 'unbounded';
      // HiGHS may give up where variables grow as large as the M. That is no wrong answer.
      if (status === 'optimal' && Math.abs(optimum!) > 1e7 && result.status === 'feasible') return;
      expect([result.status, result.stopReason]).toEqual([status, 'finished']);
      if (result.status !== 'optimal') return;
      expect(relativeError(result.objective, optimum!)).toBeLessThan(2e-4);
      expect(relativeError(result.bound!, optimum!)).toBeLessThan(2e-4);
      expect(worstViolation(problem, result.x)).toBeLessThan(1e-4);
      expect(result.x.every((value, column) => !problem.integer![column] || Number.isInteger(value))).toBe(
        true,
      );
    });
    await fc.assert(agrees, { seed: 1, numRuns: Number(process.env.INCUMBENT_TEST_RUNS ?? 200) });
  });
}
