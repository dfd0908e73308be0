/** The table of all runs. */
import { classesOf, rowOf, type Row } from '../../metrics/metrics.js';
import { search, select, html, type Content } from '../markup.js';
import { CLASSES } from '../../results/classes.js';
import { PROCESS_TIME, SOLVE_TIME } from '../meanings.js';
import { configurationColumn } from '../plot.js';
import { tableOf, type Column } from '../table.js';
import * as text from '../text.js';
import type { Section } from './section.js';

function outcomeOf({ status, falseVerdict, solved, feasible }: Row): string {
  if (status === 'failed') return 'failed';
  if (falseVerdict) return 'false verdict';
  if (solved) return 'solved';
  return feasible ? 'feasible' : 'unsolved';
}

function toneOf({ status, falseVerdict, solved }: Row): string {
  return status === 'failed' || falseVerdict ? 'bad' : solved ? 'good' : '';
}

function statusOf({ status, falseVerdict, late }: Row): string {
  if (falseVerdict) return `${status} (false)`;
  return late ? `${status} (late)` : status;
}

const isContinuous = ({ kind }: Row): boolean => kind !== undefined && !CLASSES[kind].isDiscrete;
const ifContinuous = (row: Row): Row | undefined => (isContinuous(row) ? row : undefined);
const ifDiscrete = (row: Row): Row | undefined => (isContinuous(row) ? undefined : row);
const classNameOf = ({ kind }: Row): string | undefined => kind && CLASSES[kind].name;

function remarksOn(row: Row): string {
  const { error, warnings = [], plan, reachedFleet, feasible, late, best, instance } = row;
  const missed =
    feasible && reachedFleet === false && `the record has ${text.counted(instance.vehicles!, 'vehicle')}`;
  const left = plan && plan.unassigned > 0 && `${text.whole(plan.unassigned)} unassigned`;
  const reloads = plan?.reloads && text.counted(plan.reloads, 'reload');
  const lateStops = plan?.lateStops && text.counted(plan.lateStops, 'late stop');
  const overran = late && 'its gap and outcome count only what it found in time';
  const unrecorded = best !== undefined && instance.best === undefined && 'the best is the best found here';
  return [error, overran, missed, left, reloads, lateStops, unrecorded, ...warnings]
    .filter(Boolean)
    .join('; ');
}

const COLUMNS: Column<Row>[] = [
  { title: 'Kind', value: classNameOf },
  { title: 'Direction', value: (it) => it.sense },
  { title: 'Seed', value: (it) => it.seed, format: String },
  { title: 'Status', value: statusOf },
  { title: 'Outcome', value: outcomeOf, className: toneOf },
  { title: 'Objective', value: (it) => it.objective, format: text.objective },
  { title: 'Gap', value: (it) => ifDiscrete(it)?.gapPercent, format: text.percent },
  { title: 'Relative error', value: (it) => ifContinuous(it)?.relativeError, format: text.scientific },
  { title: 'Read (s)', value: (it) => it.readSeconds, format: text.seconds },
  { title: 'Set-up (s)', value: (it) => it.stats?.setupSeconds, format: text.seconds },
  { title: 'Solve (s)', value: (it) => it.solveSeconds, format: text.seconds },
  { title: 'Process (s)', value: (it) => it.processSeconds, format: text.seconds },
  { title: 'Best', value: (it) => it.best, format: text.objective },
  { title: 'Bound', value: (it) => it.bound, format: text.objective },
  { title: 'Vehicles', value: (it) => it.plan?.vehicles, format: text.whole },
  { title: 'First found (s)', value: (it) => it.firstSolutionSeconds, format: text.seconds },
  { title: 'Primal integral (s)', value: (it) => ifDiscrete(it)?.primalIntegral, format: text.seconds },
  { title: 'Peak MB', value: (it) => it.peakBytes, format: text.megabytes },
  { title: 'Remarks', value: remarksOn, className: () => 'prose' },
];

/** Each has a selector, and its value in a `data-` attribute of every row. */
const FACETS: [id: string, label: string, valueOf: (row: Row) => string | undefined][] = [
  ['kind', 'Kind', classNameOf],
  ['configuration', 'Configuration', (it) => it.configuration],
  ['outcome', 'Outcome', outcomeOf],
];

function selectorsOf(rows: Row[]): Content {
  return FACETS.map(([id, label, valueOf]) => {
    const values = [...new Set(rows.flatMap((row) => valueOf(row) ?? []))];
    const options = values.map((value) => html`<option value="${value}">${value}</option>`);
    return select(id, label, [html`<option value="">all</option>`, options]);
  });
}

const facetsOf = (row: Row): Content => FACETS.map(([id, , valueOf]) => html` data-${id}="${valueOf(row)}"`);

export const runs: Section = ({ results, metrics }) => {
  if (metrics.length === 0) return undefined;
  const classes = classesOf(results.runs);
  const rows = metrics.map((it): Row => ({ ...classes.get(it.run.name), ...rowOf(it) }));
  const columns: Column<Row>[] = [
    { title: 'Instance', value: (it) => it.name, className: () => 'name' },
    configurationColumn(results, (it) => it.configuration),
    ...COLUMNS,
  ];
  return html`<p class="controls">
      ${search('filter', 'Filter', 'instance, status or remark')} ${selectorsOf(rows)}
      <output for="filter"></output>
    </p>
    ${tableOf(rows, columns, { sortable: true, attributes: facetsOf })}
    <p class="note">
      The table scrolls sideways, and a heading sorts by its column. The status is the solver’s own, and the
      outcome is how the summary counts the run. Lower is better for gaps, errors, times and memory. Times are
      as measured, also for an unsolved run. ${SOLVE_TIME} ${PROCESS_TIME} The time to the first solution
      includes set-up.
    </p>`;
};
