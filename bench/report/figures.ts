/** The summary as the page and the terminal both show it: for each kind of problem, the figures that say something. */
import type { Metrics } from '../metrics.js';
import { SHIFT_SECONDS, summaryOf, type Summary } from '../summary.js';
import { byKind, KIND_TITLES, ofConfiguration, type Kind } from './groups.js';
import * as text from './text.js';

export interface Cell {
  value: string;
  note?: string;
  isFault?: boolean;
}

/** A row has a cell for each configuration. One that no configuration has a value for is left out. */
export interface Block {
  title: string;
  instances: number;
  rows: { title: string; cells: (Cell | undefined)[] }[];
}

type Figure = [title: string, cell: (summary: Summary) => Cell | undefined];

const outOf = (count: number, all: number): Cell | undefined =>
  all > 0 ? { value: text.whole(count), note: `of ${text.whole(all)}` } : undefined;
const plain = (value: number | undefined, as: text.Format): Cell | undefined =>
  text.isFigure(value) ? { value: as(value) } : undefined;
const worst = (it: Summary['worstError'], as: text.Format): Cell | undefined =>
  it && { value: as(it.value), note: `(${it.name})` };
const listed = (names: string[], isFault = true): Cell =>
  names.length > 0
    ? { value: text.whole(names.length), note: `(${text.someOf(names)})`, isFault }
    : { value: '0' };

const PROOFS: Figure[] = [
  ['Solved', (it) => outOf(it.solved, it.runs)],
  ['Solved, at the best known', (it) => outOf(it.accurate, it.withBest)],
  ['Worst error of the solved', (it) => worst(it.worstError, text.scientific)],
  ['Solve time, geometric mean (s)', (it) => plain(it.solveSeconds, text.seconds)],
  [`Solve time, shifted by ${SHIFT_SECONDS} s`, (it) => plain(it.shiftedSolveSeconds, text.seconds)],
  ['Process time, geometric mean (s)', (it) => plain(it.processSeconds, text.seconds)],
];
const FEASIBLE: Figure = ['Feasible', (it) => outOf(it.feasible, it.runs)];
const PLANS: Figure[] = [
  ['Reached the fleet', (it) => outOf(it.reachedFleet, it.withFleet)],
  ['Gap to best, mean', (it) => plain(it.gapPercent, text.percent)],
  ['Gap to best, worst', (it) => worst(it.worstGapPercent, text.percent)],
];
const SEARCH: Figure[] = [
  ['Primal gap, mean', (it) => plain(it.primalGap, text.fraction)],
  ['Primal integral, mean (s)', (it) => plain(it.primalIntegral, text.seconds)],
  ['First solution, geometric mean (s)', (it) => plain(it.firstSolutionSeconds, text.seconds)],
  ['Better than the best known', (it) => (it.withBest > 0 ? listed(it.beyondBest, false) : undefined)],
];
/** A search for routes seldom proves anything and uses all its time, so it has no count of solved or mean time. */
const FIGURES: Record<Kind, Figure[]> = {
  lp: PROOFS,
  mip: [...PROOFS, FEASIBLE, ...SEARCH],
  routing: [FEASIBLE, ...PLANS, ...SEARCH],
};
const OVERALL: Figure[] = [
  ['Runs', (it) => plain(it.runs, text.whole)],
  ['Failed instances', (it) => listed(it.failed)],
  ['False verdicts', (it) => listed(it.falseVerdicts)],
  ['Peak memory (MB)', (it) => plain(it.peakBytes, text.megabytes)],
];

export function summaryBlocks(all: Metrics[], configurations: string[]): Block[] {
  const blockOf = (title: string, figures: Figure[], metrics: Metrics[]): Block => {
    const summaries = configurations.map((name) => summaryOf(name, ofConfiguration(metrics, name)));
    const rows = figures.map(([figure, cell]) => ({ title: figure, cells: summaries.map(cell) }));
    const instances = new Set(metrics.map(({ run }) => run.name)).size;
    return { title, instances, rows: rows.filter(({ cells }) => cells.some(Boolean)) };
  };
  return [
    ...byKind(all).map(([kind, some]) => blockOf(KIND_TITLES[kind], FIGURES[kind], some)),
    blockOf('All runs', OVERALL, all),
  ];
}

/** The instances whose gaps are to the best found in these runs. */
export function withoutBest(all: Metrics[]): string[] {
  return all
    .filter(({ best, instance }) => best !== undefined && instance.best === undefined)
    .map(({ run }) => run.name);
}
