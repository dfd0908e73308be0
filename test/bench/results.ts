/** Results made by hand. */
import type { BenchRun, Expected, Results } from '../../bench/index.js';

export function runOf(name: string, status: string, fields: object = {}): BenchRun {
  const usual = {
    configuration: 'a',
    seed: 0,
    kind: 'mip',
    sense: 'minimize',
    incumbents: [],
    solveSeconds: 1,
  };
  return { name, status, ...usual, processSeconds: 2, ...fields } as BenchRun;
}

export function resultsOf(instances: Expected[], runs: BenchRun[], timeLimitSeconds = 10): Results {
  const names = [...new Set(runs.map(({ configuration }) => configuration))];
  return {
    formatVersion: 1,
    suite: 'test',
    startedAt: '2026-01-01T00:00:00.000Z',
    versions: { incumbent: '0.1.0', node: '20.19.0', highs: '1.15.0' },
    machine: { platform: 'linux-x64', cpu: 'any', threads: 2, memoryBytes: 1e9, gpus: [] },
    seeds: [...new Set(runs.map(({ seed }) => seed))],
    configurations: names.map((name) => ({ name, timeLimitSeconds, tolerance: 1e-6, threads: 1 })),
    instances,
    sha256: { instances: {}, solvers: {} },
    stored: [],
    complete: true,
    runs,
  };
}
