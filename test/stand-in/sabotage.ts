/** What a full card and a fatal error do to a solve, on the stand-in and on a real card alike. */
import { describe, expect, it } from 'vitest';
import { casesOfSize, expectNothingLost, type Case, type Ending } from './cases.js';
import { endingsInChild } from './child.js';

export async function expectFallBack({ problem }: Case, ending: Ending, cause: RegExp, where = '') {
  expect(ending.result, `${where} ${ending.error?.message}`).toMatchObject({
    status: expect.stringMatching(/optimal|feasible/),
    warnings: [expect.stringMatching(/ failed, so the solve (went on with|used) the CPU/)],
  });
  expect(ending.result!.warnings[0], where).toMatch(cause);
  await expectNothingLost(problem, ending, where);
}

export async function expectDeviceError({ problem }: Case, ending: Ending, cause: RegExp, where = '') {
  expect(ending.error, where).toMatchObject({ code: 'DeviceError', message: expect.stringMatching(cause) });
  expect(ending.error!.best, where).toBeDefined();
  await expectNothingLost(problem, ending, where);
}

/** `prelude` defines `saboteur`, with the functions of test/native/addon/sabotage.cpp. */
export async function describeSabotage(prelude: string) {
  describe.each(await casesOfSize(600))('%s', (_, given) => {
    it('survives a full card, and uses the card again once there is room', async () => {
      const body = `
        saboteur.fillMemory();
        await solve('auto');
        await solve('cuda');
        saboteur.freeMemory();
        await solve('cuda');`;
      const [auto, asked, later] = (await endingsInChild(given, prelude, body)).endings;
      await expectFallBack(given, auto, /cudaErrorMemoryAllocation/);
      if (given.step) expect(asked.error?.message).toMatch(/the problem needs up to \d+ MB/);
      await expectDeviceError(given, asked, /cudaErrorMemoryAllocation/);
      expect(later.result).toMatchObject({ device: expect.stringMatching(/^cuda/), warnings: [] });
    });

    it.each(['auto', 'cuda'])('on %s outlives a fatal error, which later solves hear of', async (device) => {
      const body = `
        await solve('cuda');
        let raised;
        await solve('${device}', () => (raised ??= (saboteur.writeOutOfBounds(), true)));
        await solve('auto');
        await solve('cuda');`;
      const [before, during, auto, asked] = (await endingsInChild(given, prelude, body)).endings;
      expect(before.result).toMatchObject({ warnings: [] });
      await (device === 'auto' ? expectFallBack : expectDeviceError)(
        given,
        during,
        /cudaErrorIllegalAddress/,
      );
      await expectFallBack(given, auto, /cudaErrorIllegalAddress/);
      await expectDeviceError(given, asked, /cudaErrorIllegalAddress/);
    });
  });
}
