import { describe, expect, it } from 'vitest';
import { endless, workshop } from '../support/problems.js';
import { runScript } from '../support/script.js';

describe('the process', () => {
  it.each(['pdlp', 'highs'])('stays alive for a %s solve, and exits after it', async (solver) => {
    const source = `incumbent.solve(data, { solvers: ['${solver}'], timeLimitSeconds: 1000 })
      .then((result) => console.log(result.status));`;
    expect(await runScript(source, workshop())).toBe('optimal');
  });

  it('exits after a solve that was stopped while HiGHS was loading', async () => {
    const source = `console.log((await incumbent.solve(data, { timeLimitSeconds: 0.02 })).stopReason);`;
    expect(await runScript(source, workshop())).toMatch(/time-limit|finished/);
  });

  it('can exit in mid-solve', async () => {
    const source = `incumbent.solve(data.problem, data.options).on('progress', () => {
      console.log('leaving');
      setImmediate(() => process.exit(0));
    });`;
    expect(await runScript(source, endless())).toBe('leaving');
  });

  it('survives a worker thread that is terminated in mid-solve', async () => {
    const source = `
      import { once } from 'node:events';
      import { Worker } from 'node:worker_threads';
      const code = \`const { parentPort, workerData: { entry, problem, options } } = require('node:worker_threads');
        import(entry).then(({ solve }) => solve(problem, options).on('progress', () => parentPort.postMessage(0)));\`;
      for (let round = 0; round < 3; round++) {
        const worker = new Worker(code, { eval: true, execArgv: [], workerData: { entry, ...data } });
        await once(worker, 'message');
        await worker.terminate();
      }
      console.log((await incumbent.solve(data.problem, { solvers: ['pdlp'] })).status);`;
    expect(await runScript(source, endless())).toBe('optimal');
  });
});
