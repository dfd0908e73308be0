import { statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { expectItWorks, install, pathOf, root, run, scratch } from './project.js';

let tarball: string;
beforeAll(async () => {
  const { stdout } = await run(root, ['npm', 'pack', '--silent', '--pack-destination', scratch]);
  tarball = join(scratch, stdout.trim().split('\n').at(-1)!);
});

it('is under 15 MB', () => expect(statSync(tarball).size).toBeLessThan(15e6));

it.each([
  ['publint', 'run', '--strict'],
  ['attw', '--no-definitely-typed'],
])('satisfies %s', async (linter, ...args) => {
  await expect(run(root, [join(root, 'node_modules/.bin', linter), ...args, tarball])).resolves.toBeDefined();
});

it.each(['--ignore-scripts', '--no-ignore-scripts'])(
  'runs with no compiler, installed with %s',
  async (flag) => {
    const env = { PATH: pathOf('node', 'npm', 'sh') };
    await expectItWorks(await install(flag, [flag, tarball], env), env);
  },
);
