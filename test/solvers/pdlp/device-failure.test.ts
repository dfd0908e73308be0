import { expect, it, vi } from 'vitest';
import { DeviceError } from '../../../core/errors.js';
import { pdlp, solve } from '../../../index.js';
import { workshop } from '../../support/problems.js';
import { optimal } from '../../support/results.js';

// A GPU that is found, and set up (on the CPU), and then fails in its first step.
vi.mock(import('../../../core/devices.js'), async (original) => ({
  ...(await original()),
  resolveDevice: async () => 'cuda:0' as const,
}));
vi.mock(import('../../../solvers/pdlp/session.js'), async (original) => {
  const real = await original();
  const openSession: typeof real.openSession = (problem) => {
    const session = real.openSession(problem);
    const prepare = session.prepare.bind(session);
    const override = (name: string, value: unknown) => Object.defineProperty(session, name, { value });
    return override('prepare', (...[resources, options]: Parameters<typeof prepare>) => {
      if (options.onGpu) override('step', () => Promise.reject(new DeviceError('the card fell over')));
      return prepare(resources, { ...options, onGpu: false });
    });
  };
  return { ...real, openSession };
});

const options = { solvers: [pdlp({ presolve: false, gpuFrom: 0 })], start: { x: [1, 0, 0] } };

it('on auto goes on with the CPU, and says so', async () => {
  const result = optimal(await solve(workshop(), options));
  expect(result.objective).toBeCloseTo(46, 3);
  expect(result.device).toBe('cpu');
  expect(result.warnings).toEqual([expect.stringMatching(/cuda:0 failed.*the card fell over/)]);
});

it('on cuda rejects, with the best so far', async () => {
  const run = solve(workshop(), { ...options, device: 'cuda' });
  await expect(run).rejects.toMatchObject({ code: 'DeviceError', best: { objective: 13 } });
});
