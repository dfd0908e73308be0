import { describe, expect, it } from 'vitest';
import { leaks, standIn } from './addon.js';
import { casesOfSize, endingOf, expectNothingLost, failEachInTurn } from './cases.js';

/** Sessions free their handles on their own threads, just after the result. */
const settled = () =>
  expect
    .poll(() => leaks().filter((line) => !line.startsWith('never reached')), {
      interval: 1,
      timeout: 20_000,
    })
    .toEqual([]);

describe.each(await casesOfSize(60))('%s, with each CUDA call failing in turn', (_, given) => {
  it.each(['auto', 'cuda'] as const)('on %s', async (device) => {
    const seen = new Set<string>();
    await failEachInTurn(
      standIn.failCudaCall,
      async () => {
        const ending = await endingOf(given, { device });
        await settled();
        return ending;
      },
      async (ending, nth) => {
        const { result, error, seen: incumbent } = ending;
        const where = `call ${nth}: ${error?.stack ?? result!.warnings}`;
        const said = error?.message ?? result!.warnings.join();
        if (error)
          expect({ device, code: error.code }, where).toEqual({ device: 'cuda', code: 'DeviceError' });
        else expect(result!.status, where).toMatch(/optimal|feasible/);
        if (said) expect(said, where).toMatch(/cuda\w+ failed: .* \(cudaErrorUnknown\)$/);
        if (said && result) expect(said, where).toMatch(/: cuda:0 failed, so the solve went on with the CPU/);
        if (said) seen.add(/(cuda\w+) failed/.exec(said)![1]);
        expect(incumbent, where).toBeDefined();
        await expectNothingLost(given.problem, ending, where);
      },
    );
    expect([...seen]).toEqual(
      expect.arrayContaining(['cudaMallocFromPoolAsync', 'cudaLaunchKernelEx', 'cudaGraphLaunch']),
    );
    expect(leaks()).toEqual([]);
  });
});
