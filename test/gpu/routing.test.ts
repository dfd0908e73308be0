import { describe, expect, it } from 'vitest';
import { ruinRecreate, solve } from '../../index.js';
import { describeRoutingOn } from '../solvers/routing/behaviour.js';
import { fleetProblem } from '../support/fleets.js';
import { absence, device } from './card.js';

describe('routing on a card', () => {
  if (!device) return it.skip(`is skipped: ${absence}`);
  describeRoutingOn(device, 20);
  const limits = { timeLimitSeconds: Infinity, iterationLimit: 200_000 };

  it('replays through both slots, and equals eager execution', async () => {
    const problem = fleetProblem(150, ['capacity', 'windows', 'shipments', 'skills', 'prizes']);
    const run = (graphs: boolean) =>
      solve(problem, { ...limits, device, solvers: [ruinRecreate({ graphs })] });
    const [replayed, eager] = [await run(true), await run(false)];
    expect(replayed).toMatchObject({ status: 'feasible', device, stats: { graphs: { fallbacks: 0 } } });
    expect(replayed.stats.graphs.captures).toBeGreaterThanOrEqual(2);
    expect(replayed.stats.graphs.replays).toBeGreaterThan(replayed.stats.graphs.captures);
    expect(eager.stats.graphs).toEqual({ captures: 0, replays: 0, fallbacks: 0 });
    expect(replayed.routes).toEqual(eager.routes);
  });

  describe('with stops that are timed across vehicles', () => {
    const problem = {
      ...fleetProblem(60, []),
      relations: [{ type: 'together', ids: ['j0', 'j1'] }],
    } as const;

    it('is refused by name on cuda', async () => {
      await expect(solve(problem, { ...limits, device })).rejects.toMatchObject({
        code: 'InputError',
        reason: expect.stringContaining("'together'"),
      });
    });

    it('uses the CPU on auto', async () => {
      const result = await solve(problem, { ...limits, iterationLimit: 1000, device: 'auto' });
      expect(result).toMatchObject({ status: 'feasible', device: 'cpu', warnings: [] });
    });
  });
});
