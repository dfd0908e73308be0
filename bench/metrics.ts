/** What runs come to, as pure functions. */
import type { PeerFigures } from './baseline.js';
import type { BenchRun } from './results.js';

/** The relative error up to which an objective counts as the best known one. */
export const ACCURACY = 1e-5;
/** A time that was rounded to zero would make a geometric mean zero. */
const SHORTEST_SECONDS = 1e-6;

const contradictions: Record<string, BenchRun['status'][]> = {
  'has-optimum': ['infeasible', 'unbounded', 'infeasible-or-unbounded'],
  infeasible: ['optimal', 'feasible', 'unbounded'],
  unbounded: ['optimal', 'infeasible'],
};

export function isSolved({ status, expected }: BenchRun): boolean {
  return status === (expected.status ?? 'optimal');
}

export function isFalseVerdict({ status, expected }: BenchRun): boolean {
  if (expected.status === undefined && expected.best === undefined) return false;
  return (contradictions[expected.status ?? ''] ?? contradictions['has-optimum']).includes(status);
}

export function relativeError(run: BenchRun): number | undefined {
  const { best } = run.expected;
  if (run.status === 'failed' || run.objective === undefined || best === undefined) return undefined;
  return Math.abs(run.objective - best) / Math.max(1, Math.abs(best));
}

export function geometricMean(seconds: number[]): number {
  const logs = seconds.reduce((sum, value) => sum + Math.log(Math.max(value, SHORTEST_SECONDS)), 0);
  return Math.exp(logs / seconds.length);
}

export interface Summary {
  solved: number;
  failed: string[];
  falseVerdicts: string[];
  /** The runs with a best known objective, and those of them that are solved to within `ACCURACY` of it. */
  withBest: number;
  accurate: number;
  /** Among the solved. */
  worst?: { name: string; error: number };
  /** Geometric means, with an unsolved run counted as the time limit. */
  solveSeconds: number;
  processSeconds: number;
}

export function summarize(runs: BenchRun[], timeLimitSeconds: number): Summary {
  const errors = runs.filter(isSolved).flatMap((run) => {
    const error = relativeError(run);
    return error === undefined ? [] : [{ name: run.name, error }];
  });
  const times = runs.map((run) =>
    run.status !== 'failed' && isSolved(run)
      ? { solve: run.stats.solveSeconds, process: run.processSeconds }
      : { solve: timeLimitSeconds, process: timeLimitSeconds },
  );
  return {
    solved: runs.filter(isSolved).length,
    failed: runs.filter(({ status }) => status === 'failed').map(({ name }) => name),
    falseVerdicts: runs.filter(isFalseVerdict).map(({ name }) => name),
    withBest: runs.filter(({ expected }) => expected.best !== undefined).length,
    accurate: errors.filter(({ error }) => error <= ACCURACY).length,
    worst: errors.toSorted((a, b) => b.error - a.error).at(0),
    solveSeconds: geometricMean(times.map((time) => time.solve)),
    processSeconds: geometricMean(times.map((time) => time.process)),
  };
}

export interface Comparison {
  matched: number;
  peer: Pick<Summary, 'solved' | 'solveSeconds'>;
  ours: Summary;
  speedUp: number;
}

/** Compares on the instances that both have run. */
export function compare(
  runs: BenchRun[],
  peer: Map<string, PeerFigures>,
  timeLimitSeconds: number,
): Comparison {
  const figures = runs.flatMap(({ name }) => peer.get(name) ?? []);
  const ours = summarize(
    runs.filter(({ name }) => peer.has(name)),
    timeLimitSeconds,
  );
  const solveSeconds = geometricMean(
    figures.map((it) => (it.solved ? it.solveSeconds : Math.max(it.solveSeconds, timeLimitSeconds))),
  );
  return {
    matched: figures.length,
    peer: { solved: figures.filter(({ solved }) => solved).length, solveSeconds },
    ours,
    speedUp: solveSeconds / ours.solveSeconds,
  };
}
