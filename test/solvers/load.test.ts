import { dirname, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { defineSolver, loadSolver, solve } from '../../index.js';
import { workshop } from '../support/problems.js';
import { runScript } from '../support/script.js';
import { moduleFile } from '../support/solver-files.js';

const whereAmI = (worker: boolean) => `
  import { isMainThread } from 'node:worker_threads';
  import { defineSolver } from 'incumbent';
  export default defineSolver({ name: 'mine', worker: ${worker}, run: ({ warn }) => warn(isMainThread ? 'main' : 'worker') });`;

describe('loadSolver', () => {
  it.each([
    [false, undefined, 'main'],
    [true, undefined, 'worker'],
    [false, true, 'worker'],
    [true, false, 'main'],
  ])('with worker %s in the module and %s in the call runs it on: %s', async (said, worker, place) => {
    const solver = await loadSolver(await moduleFile(whereAmI(said)), { worker });
    expect((await solve(workshop(), { solvers: [solver] })).warnings).toEqual([`mine: ${place}`]);
  });

  it('takes a plain definition, by relative path or by URL', async () => {
    const file = await moduleFile(`export default { name: 'plain', accepts: () => false, run() {} };`);
    for (const given of [relative('.', file), pathToFileURL(file)]) {
      const solvers = [await loadSolver(given)];
      await expect(solve(workshop(), { solvers })).rejects.toThrow('plain cannot solve');
    }
  });

  it.each([
    ['export default {', 'it does not load: SyntaxError: Unexpected end of input'],
    ["throw new Error('no licence');", 'it does not load: Error: no licence'],
    ['export const run = () => {};', 'as its default export, received undefined'],
    ['export default () => {};', 'as its default export, received [Function'],
    ["export default { name: 'a' };", 'is not a solver: run: expected a function'],
    ["export default { name: 'a', run() {}, workers: true };", "did you mean 'worker'?"],
  ])('names the file and the cause for: %s', async (source, cause) => {
    const file = await moduleFile(source);
    const error = runScript(
      `await incumbent.loadSolver(data).catch(({ code, file, reason }) => console.log(JSON.stringify({ code, file, reason })));`,
      file,
    );
    expect(JSON.parse(await error)).toEqual({
      code: 'InputError',
      file,
      reason: expect.stringContaining(cause),
    });
  });

  it('refuses a missing file, a folder and an unknown option', async () => {
    const file = await moduleFile('');
    await expect(loadSolver('./absent.js')).rejects.toThrow('./absent.js: no such file');
    await expect(loadSolver(dirname(file))).rejects.toThrow('not a folder');
    await expect(loadSolver(file, { woker: true } as never)).rejects.toThrow("did you mean 'worker'?");
  });

  it('is named as the remedy for a definition that asks for a worker', async () => {
    const solvers = [defineSolver({ name: 'mine', worker: true, run() {} })];
    await expect(solve(workshop(), { solvers })).rejects.toThrow(/^solvers\[0\]: mine asks.*loadSolver/);
  });
});
