import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import which from 'which';
import { expectItWorks, install, root } from './project.js';

const source = `git+${pathToFileURL(root)}`;
const reason = 'builds the addon from the last commit, so it runs only with INCUMBENT_TEST_GIT=1';

describe.runIf(process.env.INCUMBENT_TEST_GIT)(`a git URL (${reason})`, { timeout: 1_800_000 }, () => {
  it.runIf(which.sync('nvcc', { nothrow: true }))('has both back ends where there is nvcc', async () => {
    const { unavailable = '' } = await expectItWorks(await install('with-nvcc', [source], {}), {});
    expect(unavailable).not.toMatch(/built without CUDA/);
  });

  it('has the CPU alone where there is none', async () => {
    const env = { CUDACXX: 'no-such-nvcc' }; // CMake would find the real one even off the PATH.
    const { unavailable } = await expectItWorks(await install('without-nvcc', [source], env), env);
    expect(unavailable).toMatch(/built without CUDA/);
  });
});
