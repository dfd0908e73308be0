/** What a suite came to, as text. */
import type { Results } from '../../bench/results.js';
import { compareStored, type StoredComparison } from '../../bench/stored.js';
import { SHIFT_SECONDS, summarize, type Summary } from '../../bench/summary.js';
import { aligned, gapText, listed, percentText, secondsText } from './text.js';

/** A search for routes seldom proves anything and uses all its time, so counts of solved and mean times say nothing. */
const isLinear = ({ kinds }: Summary): boolean => kinds.some((kind) => kind !== 'routing');
const isSearch = ({ kinds }: Summary): boolean => kinds.some((kind) => kind !== 'lp');
const isRouting = ({ kinds }: Summary): boolean => kinds.includes('routing');

const named = (it: Summary['worstError'], text: (value: number) => string): string =>
  it ? `${text(it.value)} (${it.name})` : '-';

/** A row is shown if it applies to any configuration. */
const ROWS: [title: string, applies: (summary: Summary) => boolean, cell: (summary: Summary) => string][] = [
  ['Solved', isLinear, (it) => `${it.solved} of ${it.runs}`],
  [
    'Solved, at the best known',
    (it) => isLinear(it) && it.withBest > 0,
    (it) => `${it.accurate} of ${it.withBest}`,
  ],
  [
    'Worst error of the solved',
    (it) => !!it.worstError,
    (it) => named(it.worstError, (error) => error.toExponential(1)),
  ],
  ['Solve s, geometric mean', isLinear, (it) => secondsText(it.solveSeconds)],
  [`Solve s, shifted by ${SHIFT_SECONDS} s`, isLinear, (it) => secondsText(it.shiftedSolveSeconds)],
  ['Process s, geometric mean', isLinear, (it) => secondsText(it.processSeconds)],
  ['Feasible', isSearch, (it) => `${it.feasible} of ${it.runs}`],
  ['Reached the fleet', (it) => it.withFleet > 0, (it) => `${it.reachedFleet} of ${it.withFleet}`],
  ['Gap, mean', isRouting, (it) => percentText(it.gapPercent)],
  ['Gap, worst', isRouting, (it) => named(it.worstGapPercent, percentText)],
  ['Primal gap, mean', isSearch, (it) => gapText(it.primalGap)],
  ['Primal integral, mean', isSearch, (it) => secondsText(it.primalIntegral)],
  ['First solution s, geometric mean', isSearch, (it) => secondsText(it.firstSolutionSeconds)],
  ['Peak MB', (it) => !!it.peakBytes, (it) => (it.peakBytes ? (it.peakBytes / 1e6).toFixed(0) : '-')],
  ['Better than the best known', isSearch, (it) => listed(it.beyondBest)],
  ['False verdicts', () => true, (it) => listed(it.falseVerdicts)],
  ['Failed', () => true, (it) => listed(it.failed)],
];

/** A longer cell pushes those after it along. */
const WIDEST = 32;

function summaryTable(summaries: Summary[]): string[] {
  const rows = ROWS.filter(([, applies]) => summaries.some(applies)).map(([title, , cell]) => [
    title,
    ...summaries.map(cell),
  ]);
  if (summaries.length > 1) rows.unshift(['', ...summaries.map(({ configuration }) => configuration)]);
  const widths = rows[0].map((_, column) =>
    Math.min(WIDEST, Math.max(...rows.map((row) => row[column].length))),
  );
  return rows.map((row) => row.map((cell, column) => aligned(cell, -widths[column])).join('  '));
}

function storedLine({ peer, ours, theirs }: StoredComparison): string {
  const both = (
    title: string,
    figure: keyof typeof theirs,
    text: (value?: number) => string = String,
  ): string => `${title} ${text(theirs[figure])} (${text(ours[figure])})`;
  const ratio = (a?: number, b?: number): string => (a !== undefined && b ? (a / b).toFixed(2) : '-');
  const gap = isRouting(ours) ? 'gapPercent' : 'primalGap';
  const figures =
    theirs.solved === undefined
      ? [
          both('feasible', 'feasible'),
          isRouting(ours) ? both('gap', gap, percentText) : both('primal gap', gap, gapText),
          `ratio ${ratio(ours[gap], theirs[gap])}`,
        ]
      : [
          both('solved', 'solved'),
          both('solve s', 'solveSeconds', secondsText),
          `speed-up ${ratio(theirs.solveSeconds, ours.solveSeconds)}`,
        ];
  return `Stored ${peer} (and ${ours.configuration}), over ${ours.runs}: ${figures.join(', ')}`;
}

export function summaryLines(results: Results): string[] {
  const { runs, instances, configurations, seeds, complete } = results;
  const planned = instances.length * configurations.length * seeds.length;
  const unknown = instances.filter(
    ({ best, status }) => best === undefined && (status ?? 'optimal') === 'optimal',
  );
  const summaries = summarize(results);
  return [
    ...(complete ? [] : [`Interrupted after ${runs.length} of ${planned} runs.`]),
    ...(runs.length > 0 ? summaryTable(summaries) : []),
    ...(unknown.length > 0 && summaries.some(isSearch)
      ? [`${unknown.length} instance(s) have no best known objective; their gaps are to the best found here.`]
      : []),
    ...compareStored(results).map(storedLine),
  ];
}
