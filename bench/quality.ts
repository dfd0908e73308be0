/** How good the solutions of a suite are, as pure functions. */
import type { Objectives } from './baseline.js';
import { geometricMean, relativeError } from './metrics.js';
import type { BenchRun } from './results.js';

/** Twice the default `gap`, since a best known objective is often proved only to that gap itself. */
export const PROOF_ACCURACY = 2e-4;
/** Without this, rounding noise beside a best of zero would be a gap of 1. */
const NOISE = 1e-9;

/** From 0 to 1, which is also the gap of no solution and of an objective with the other sign. */
export function primalGap(objective: number | null, best: number): number {
  if (objective === null) return 1;
  const distance = Math.abs(objective - best);
  return distance <= NOISE ? 0 : Math.min(1, distance / Math.max(Math.abs(objective), Math.abs(best)));
}

export interface Quality {
  feasible: number;
  /** The runs with a best known objective, which the mean covers. */
  withBest: number;
  meanGap?: number;
}

function ownObjective(run: BenchRun): number | null {
  return run.status === 'failed' ? null : (run.objective ?? null);
}

function qualityOf(runs: BenchRun[], objectiveOf: (run: BenchRun) => number | null): Quality {
  const gaps = runs.flatMap((run) =>
    run.expected.best === undefined ? [] : primalGap(objectiveOf(run), run.expected.best),
  );
  return {
    feasible: runs.filter((run) => objectiveOf(run) !== null).length,
    withBest: gaps.length,
    meanGap: gaps.length > 0 ? gaps.reduce((sum, gap) => sum + gap) / gaps.length : undefined,
  };
}

export function summarizeQuality(
  runs: BenchRun[],
): Quality & { proved: number; firstSolutionSeconds?: number } {
  const firsts = runs.flatMap((run) => (run.status === 'failed' ? [] : (run.firstSolutionSeconds ?? [])));
  const isProved = (run: BenchRun): boolean =>
    run.status === 'optimal' && (relativeError(run) ?? Infinity) <= PROOF_ACCURACY;
  return {
    ...qualityOf(runs, ownObjective),
    proved: runs.filter(isProved).length,
    firstSolutionSeconds: firsts.length > 0 ? geometricMean(firsts) : undefined,
  };
}

export interface QualityComparison {
  matched: number;
  peer: Quality;
  ours: Quality;
  /** Our mean gap over the peer's, unless that is zero. */
  ratio?: number;
}

/** Compares on the instances that both have run. */
export function compareQuality(runs: BenchRun[], objectives: Objectives): QualityComparison {
  const matched = runs.filter(({ name }) => objectives.has(name));
  const peer = qualityOf(matched, ({ name }) => objectives.get(name) ?? null);
  const ours = qualityOf(matched, ownObjective);
  const ratio = peer.meanGap && ours.meanGap !== undefined ? ours.meanGap / peer.meanGap : undefined;
  return { matched: matched.length, peer, ours, ratio };
}
