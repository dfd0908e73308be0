/** A column for each configuration, and for each kind of problem the figures that say something about it. */
import type { Metrics } from '../../metrics.js';
import { SHIFT_SECONDS, summaryOf, type Summary } from '../../summary.js';
import { byKind, KIND_TITLES, ofConfiguration, type Kind } from '../groups.js';
import { html, type Content, type Markup } from '../markup.js';
import { keyed } from '../plot.js';
import { table } from '../table.js';
import * as text from '../text.js';
import type { Section } from './section.js';

/** A figure that no configuration has is left out. */
type Figure = [title: string, cell: (summary: Summary, runs: Metrics[]) => Content];

const outOf = (count: number, all: number): Content =>
  all > 0 && html`${text.whole(count)} <small>of ${text.whole(all)}</small>`;
const plain = (value: number | undefined, as: text.Format): Content => text.isFigure(value) && as(value);
const worst = (it: Summary['worstError'], as: text.Format): Content =>
  it !== undefined && html`<small>${it.name}</small> ${as(it.value)}`;
const faults = ({ length }: Metrics[]): Content =>
  length > 0 ? html`<strong class="bad">${length}</strong>` : '0';

const PROOFS: Figure[] = [
  ['Solved', (it) => outOf(it.solved, it.runs)],
  ['Solved, at the best known objective', (it) => outOf(it.accurate, it.withBest)],
  ['Worst relative error of the solved', (it) => worst(it.worstError, text.scientific)],
  ['Solve time, geometric mean (s)', (it) => plain(it.solveSeconds, text.seconds)],
  [
    `Solve time, geometric mean shifted by ${SHIFT_SECONDS} s`,
    (it) => plain(it.shiftedSolveSeconds, text.seconds),
  ],
  ['Process time, geometric mean (s)', (it) => plain(it.processSeconds, text.seconds)],
];
const FEASIBLE: Figure = ['Feasible', (it) => outOf(it.feasible, it.runs)];
const PLANS: Figure[] = [
  ["Reached the record's fleet", (it) => outOf(it.reachedFleet, it.withFleet)],
  ['Gap to best, mean', (it) => plain(it.gapPercent, text.percent)],
  ['Gap to best, worst', (it) => worst(it.worstGapPercent, text.percent)],
];
const SEARCH: Figure[] = [
  ['Primal gap, mean', (it) => plain(it.primalGap, text.fraction)],
  ['Primal integral, mean (s)', (it) => plain(it.primalIntegral, text.seconds)],
  ['First solution, geometric mean (s)', (it) => plain(it.firstSolutionSeconds, text.seconds)],
];
const FIGURES: Record<Kind, Figure[]> = {
  lp: PROOFS,
  mip: [...PROOFS, FEASIBLE, ...SEARCH],
  routing: [FEASIBLE, ...PLANS, ...SEARCH],
};
const OVERALL: Figure[] = [
  ['Runs', (it) => text.whole(it.runs)],
  ['Failed', (_, runs) => faults(runs.filter(({ run }) => run.status === 'failed'))],
  ['False verdicts', (_, runs) => faults(runs.filter(({ falseVerdict }) => falseVerdict))],
  ['Peak memory (MB)', (it) => plain(it.peakBytes, text.megabytes)],
];

function rowsOf(title: string, figures: Figure[], metrics: Metrics[], names: string[]): Markup {
  const columns = names.map((name) => {
    const runs = ofConfiguration(metrics, name);
    const summary = summaryOf(name, runs);
    return figures.map(([, cell]) => cell(summary, runs));
  });
  const rows = figures.map(
    ([figure], row) =>
      columns.some((cells) => cells[row]) &&
      html`<tr>
        <th scope="row">${figure}</th>
        ${columns.map((cells) => html`<td class="number">${cells[row] || text.ABSENT}</td>`)}
      </tr>`,
  );
  const instances = new Set(metrics.map(({ run }) => run.name)).size;
  return html`<tr class="group">
      <th colspan="${names.length + 1}">${title} <small>${text.counted(instances, 'instance')}</small></th>
    </tr>
    ${rows}`;
}

export const summary: Section = ({ results, metrics }) => {
  if (metrics.length === 0) return undefined;
  const names = results.configurations.map(({ name }) => name);
  const unknown = metrics.filter(({ best, instance }) => best !== undefined && instance.best === undefined);
  return html`${table(
      [{ title: 'Configuration' }, ...names.map((name, at) => ({ title: keyed(name, at), numeric: true }))],
      [
        byKind(metrics).map(([kind, some]) => rowsOf(KIND_TITLES[kind], FIGURES[kind], some, names)),
        rowsOf('All runs', OVERALL, metrics, names),
      ],
    )}
    ${
      unknown.length > 0 &&
      html`<p class="notice">
        <strong>Some gaps are to the best found here,</strong> since no best objective is known for
        ${text.someOf(unknown.map(({ run }) => run.name))}.
      </p>`
    }
    <p class="note">
      Counts are of runs, and every solution was checked again after its run. In mean times, an unsolved run
      counts as its time limit. The gap to best is (objective − best) / |best|, positive when worse, over the
      runs that have a solution. The primal gap is |objective − best| / max(|objective|, |best|), and 1
      without a solution; the primal integral is the area under it up to the time limit.
    </p>`;
};
