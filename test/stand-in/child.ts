/** A fatal CUDA error lasts as long as its process, so those solves run in a child. */
import { deserialize } from 'node:v8';
import { runScript } from '../support/script.js';
import type { Case, Ending } from './cases.js';

/**
 * Runs `body` after `prelude`, with `solve(device, onIncumbent)` at hand, which solves the case and notes how it ended.
 * Gives those endings, and what `body` returns.
 */
export async function endingsInChild({ problem, options, step }: Case, prelude: string, body: string) {
  const source = `${prelude}
    const endings = [];
    async function solve(device, onIncumbent) {
      const ending = {};
      const solvers = data.step ? [incumbent.pdlp({ step: data.step, gpuFrom: 0 })] : data.options.solvers;
      await incumbent
        .solve(data.problem, { ...data.options, solvers, device })
        .on('incumbent', (found) => ((ending.seen = found.objective), onIncumbent?.(found)))
        .then(
          (result) => (ending.result = result),
          ({ code, message, best }) => (ending.error = { code, message, best }),
        );
      endings.push(ending);
    }
    const said = await (async () => { ${body} })();
    console.log((await import('node:v8')).serialize({ endings, said }).toString('base64'));`;
  const output = await runScript(source, { problem, options, step });
  return deserialize(Buffer.from(output, 'base64')) as { endings: Ending[]; said: unknown };
}
