/** Our runs beside other solvers' stored figures. */
import { geometricMean, mean } from './means.js';
import { gapPercent, metricsOfRuns, primalGap, type Metrics } from './metrics.js';
import type { BenchRun, Measurement, Results, StoredRun } from './results.js';
import { summaryOf, type Summary } from './summary.js';

/** Over the instances that both have. A peer's figure counts once for each of our seeds. */
export interface StoredComparison {
  peer: string;
  ours: Summary;
  /** The first two where times are stored, and the others where objectives are. */
  theirs: Partial<Pick<Summary, 'solved' | 'solveSeconds' | 'feasible' | 'primalGap' | 'gapPercent'>>;
}

type Pair = [ours: Metrics, theirs: StoredRun];

function timesOf(pairs: Pair[], limit: number): StoredComparison['theirs'] {
  const seconds = pairs.map(([, { solved, solveSeconds = 0 }]) => Math.max(solveSeconds, solved ? 0 : limit));
  return { solved: pairs.filter(([, { solved }]) => solved).length, solveSeconds: geometricMean(seconds) };
}

function qualityOf(pairs: Pair[]): StoredComparison['theirs'] {
  const senseOf = (run: BenchRun): Measurement['sense'] | undefined =>
    run.status === 'failed' ? undefined : run.sense;
  const percentOf = ([{ run, best }, { objective }]: Pair): number | undefined =>
    best === undefined || typeof objective !== 'number'
      ? undefined
      : gapPercent(objective, best, senseOf(run));
  return {
    feasible: pairs.filter(([, { objective }]) => objective !== null).length,
    primalGap: mean(
      pairs.flatMap(([{ run, best }, { objective }]) =>
        best === undefined ? [] : primalGap(objective, best, senseOf(run)),
      ),
    ),
    gapPercent: mean(pairs.flatMap((pair) => percentOf(pair) ?? [])),
  };
}

/** For each configuration and stored peer that share an instance and, for times, a tolerance. */
export function compareStored(results: Results): StoredComparison[] {
  const all = metricsOfRuns(results);
  const peers = [...new Set(results.stored.map(({ peer }) => peer))];
  return results.configurations.flatMap(({ name, tolerance, timeLimitSeconds }) =>
    peers.flatMap((peer) => {
      const usable = results.stored.filter(
        (it) => it.peer === peer && (it.tolerance ?? tolerance) === tolerance,
      );
      const theirs = new Map(usable.map((it) => [it.name, it]));
      const ours = all.filter(({ run }) => run.configuration === name && theirs.has(run.name));
      if (ours.length === 0) return [];
      const pairs = ours.map((metrics): Pair => [metrics, theirs.get(metrics.run.name)!]);
      const figures = usable[0].solved === undefined ? qualityOf(pairs) : timesOf(pairs, timeLimitSeconds);
      return { peer, ours: summaryOf(name, ours), theirs: figures };
    }),
  );
}
