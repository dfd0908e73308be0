import { describe, expect, it } from 'vitest';
import { USE_STAND_IN } from './addon.js';
import { casesOfSize } from './cases.js';
import { endingsInChild } from './child.js';
import { describeSabotage, expectDeviceError, expectFallBack } from './sabotage.js';

await describeSabotage(`${USE_STAND_IN} const saboteur = standIn;`);

/** Each takes a process, so by default the calls are sampled. INCUMBENT_TEST_RUNS=1000 tries them all. */
const samples = Number(process.env.INCUMBENT_TEST_RUNS ?? 3);

describe.each(await casesOfSize(60))('%s, with a fatal error from each CUDA call in turn', (_, given) => {
  it.each(['auto', 'cuda'])('on %s', { timeout: samples * 20_000 }, async (device) => {
    const [fallible, total] = [`await solve('${device}');`, 1e6];
    const counting = `await incumbent.listDevices(); standIn.failFatally(${total}); ${fallible} return standIn.failFatally(0);`;
    const calls = total - ((await endingsInChild(given, USE_STAND_IN, counting)).said as number);
    expect(calls).toBeGreaterThan(20);
    const stride = Math.ceil(calls / samples);
    for (let nth = Math.ceil(stride / 2); nth <= calls; nth += stride) {
      const body = `await incumbent.listDevices(); standIn.failFatally(${nth}); ${fallible}`;
      const [ending] = (await endingsInChild(given, USE_STAND_IN, body)).endings;
      // The last calls only free what the finished search held.
      if (nth > calls / 2 && ending.result?.warnings.length === 0) continue;
      await (device === 'auto' ? expectFallBack : expectDeviceError)(
        given,
        ending,
        /IllegalAddress/,
        `call ${nth}`,
      );
    }
  });
});
