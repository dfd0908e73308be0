import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { loadSolver } from '../../index.js';

const entry = new URL('../../dist/index.js', import.meta.url).href;

/** A module that lasts as long as the test. `'incumbent'` in it means the built package. */
export async function moduleFile(source: string) {
  const folder = await mkdtemp(join(tmpdir(), 'incumbent-solver-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'mine.mjs');
  await writeFile(file, source.replace("'incumbent'", JSON.stringify(entry)));
  return file;
}

/** A module whose solver, `mine`, asks for a worker and has this body. */
export function workerFile(body: string) {
  return moduleFile(`
    import { solve } from 'incumbent';
    export default { name: 'mine', worker: true, async run(context) {
      const { problem, options, resources, signal, best, onIncumbent, offer, prove, report, warn } = context;
      ${body}
    } };`);
}

export async function workerSolver(body: string) {
  return loadSolver(await workerFile(body));
}
