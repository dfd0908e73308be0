/** `results.csv`: a row for each run. */
import { stringify } from 'csv-stringify/sync';
import { metricsOfRuns, rowOf, type Row } from '../metrics/metrics.js';
import type { Results } from '../results/results.js';

const COLUMNS = [
  ...['name', 'configuration', 'seed', 'kind', 'sense', 'status', 'stopReason', 'solved', 'feasible'],
  ...['falseVerdict', 'objective', 'bound', 'best', 'bestIsKnown', 'gapPercent', 'relativeError'],
  ...['primalGap', 'primalIntegral', 'vehicles', 'unassigned', 'reachedFleet', 'incumbents'],
  ...['firstSolutionSeconds', 'readSeconds', 'setupSeconds', 'solveSeconds', 'processSeconds'],
  ...['chargedSolveSeconds', 'iterations', 'nonzeros', 'peakBytes', 'solver', 'device', 'warnings', 'error'],
  ...['worker', 'chargedProcessSeconds', 'timeLimitSeconds', 'late', 'reloads', 'lateStops'],
];

/** A row with its nested and derived values as plain fields. */
function recordOf(row: Row, { configurations }: Results): object {
  return {
    ...row,
    ...row.plan,
    bestIsKnown: row.best === undefined ? undefined : row.instance.best !== undefined,
    incumbents: row.incumbents?.length,
    setupSeconds: row.stats?.setupSeconds,
    iterations: row.stats?.iterations,
    warnings: row.warnings?.join(' | ') || undefined,
    worker: row.worker?.name,
    timeLimitSeconds: configurations.find(({ name }) => name === row.configuration)!.timeLimitSeconds,
  };
}

/** Text is quoted, and gets a leading apostrophe where a spreadsheet would take it for a formula. */
export function resultsToCsv(results: Results): string {
  const records = metricsOfRuns(results).map((metrics) => recordOf(rowOf(metrics), results));
  return stringify(records, {
    header: true,
    columns: COLUMNS,
    quoted_string: true,
    escape_formulas: true,
    cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}
