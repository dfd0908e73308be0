/** A suite as text. Widths are fixed beforehand, since each row is printed as its run ends. */
import type { Baseline } from './baseline.js';
import { ACCURACY, compare, isFalseVerdict, relativeError, summarize } from './metrics.js';
import type { BenchRun } from './results.js';

type Finished = Exclude<BenchRun, { status: 'failed' }>;

/** A negative width aligns to the left. */
type Column = [title: string, width: number, cell: (run: Finished) => string | number | undefined];

const seconds = (value: number): string => value.toFixed(3);

function statusOf(run: Finished): string {
  if (isFalseVerdict(run)) return `${run.status} (FALSE)`;
  return run.status === 'no-solution' ? run.stopReason : run.status;
}

const measured: Column[] = [
  ['status', -18, statusOf],
  ['solver', -6, (run) => run.solver],
  ['objective', 15, (run) => run.objective?.toPrecision(9)],
  ['error', 7, (run) => relativeError(run)?.toExponential(1)],
  ['iterations', 10, (run) => run.stats.iterations],
  ['read s', 7, (run) => seconds(run.readSeconds)],
  ['setup s', 7, (run) => seconds(run.stats.setupSeconds)],
  ['solve s', 7, (run) => seconds(run.stats.solveSeconds)],
  ['process s', 9, (run) => seconds(run.processSeconds)],
  ['nonzeros', 9, (run) => run.nonzeros],
  ['peak B/nz', 9, (run) => (run.nonzeros ? Math.round(run.peakBytes / run.nonzeros) : undefined)],
];

export function suiteTable(
  names: string[],
  baseline: Baseline,
): { header: string; row(run: BenchRun): string } {
  const nameWidth = Math.max('name'.length, ...names.map(({ length }) => length));
  const peers = [...baseline].map(([peer, figures]): Column => [
    `${peer} s`,
    Math.max(peer.length + 2, 'unsolved'.length),
    ({ name }) => {
      const found = figures.get(name);
      return found && (found.solved ? seconds(found.solveSeconds) : 'unsolved');
    },
  ]);
  const columns: Column[] = [['name', -nameWidth, (run) => run.name], ...measured, ...peers];
  const line = (cellOf: (column: Column) => ReturnType<Column[2]>): string =>
    columns
      .map((column) => {
        const text = String(cellOf(column) ?? '-');
        return column[1] < 0 ? text.padEnd(-column[1]) : text.padStart(column[1]);
      })
      .join('  ');
  return {
    header: line(([title]) => title),
    row: (run) =>
      run.status === 'failed'
        ? `${run.name.padEnd(nameWidth)}  failed: ${run.error}`
        : line(([, , cell]) => cell(run)),
  };
}

export function summaryLines(runs: BenchRun[], baseline: Baseline, timeLimitSeconds: number): string[] {
  if (runs.length === 0) return [];
  const { solved, failed, falseVerdicts, withBest, accurate, worst, solveSeconds, processSeconds } =
    summarize(runs, timeLimitSeconds);
  const listed = (names: string[]): string => (names.length ? `${names.length} (${names.join(', ')})` : '0');
  const worstError = worst ? `; worst error ${worst.error.toExponential(1)} (${worst.name})` : '';
  const lines = [
    `Solved: ${solved} of ${runs.length}`,
    ...(withBest
      ? [`Solved within ${ACCURACY.toExponential()} of best: ${accurate} of ${withBest}${worstError}`]
      : []),
    `False verdicts: ${listed(falseVerdicts)}`,
    `Failed: ${listed(failed)}`,
    `Geometric mean, an unsolved problem counted as ${timeLimitSeconds} s: ` +
      `solve ${seconds(solveSeconds)} s, process ${seconds(processSeconds)} s`,
  ];
  for (const [name, figures] of baseline) {
    const { matched, peer, ours, speedUp } = compare(runs, figures, timeLimitSeconds);
    if (matched === 0) continue;
    lines.push(
      `${name}, on ${matched} matched: solved ${peer.solved} (ours ${ours.solved}), ` +
        `solve ${seconds(peer.solveSeconds)} s (ours ${seconds(ours.solveSeconds)} s), speed-up ${speedUp.toFixed(2)}x`,
    );
  }
  return lines;
}
