/** The table of all runs. */
import { html } from '../markup.js';
import { rowOf, type Row } from '../rows.js';
import { tableOf, type Column } from '../table.js';
import * as text from '../text.js';
import type { Section } from './section.js';

function toneOf({ status, falseVerdict, solved }: Row): string {
  return status === 'failed' || falseVerdict ? 'bad' : solved ? 'good' : '';
}

function remarksOn({ error, warnings = [], plan, reachedFleet, feasible, instance }: Row): string {
  const missed =
    feasible && reachedFleet === false && `the record has ${text.counted(instance.vehicles!, 'vehicle')}`;
  const left = plan && plan.unassigned > 0 && `${text.whole(plan.unassigned)} unassigned`;
  return [error, missed, left, ...warnings].filter(Boolean).join('; ');
}

const COLUMNS: Column<Row>[] = [
  { title: 'Instance', value: (it) => it.name, className: () => 'name' },
  { title: 'Configuration', value: (it) => it.configuration, className: () => 'name' },
  { title: 'Seed', value: (it) => it.seed, format: String },
  {
    title: 'Status',
    value: (it) => (it.falseVerdict ? `${it.status} (false)` : it.status),
    className: toneOf,
  },
  { title: 'Objective', value: (it) => it.objective, format: text.objective },
  { title: 'Best', value: (it) => it.best, format: text.objective },
  { title: 'Gap', value: (it) => (it.kind === 'lp' ? undefined : it.gapPercent), format: text.percent },
  {
    title: 'Relative error',
    value: (it) => (it.kind === 'lp' ? it.relativeError : undefined),
    format: text.scientific,
  },
  { title: 'Bound', value: (it) => it.bound, format: text.objective },
  { title: 'Vehicles', value: (it) => it.plan?.vehicles, format: text.whole },
  { title: 'Solve (s)', value: (it) => it.solveSeconds, format: text.seconds },
  { title: 'First found (s)', value: (it) => it.firstSolutionSeconds, format: text.seconds },
  {
    title: 'Primal integral',
    value: (it) => (it.kind === 'lp' ? undefined : it.primalIntegral),
    format: text.seconds,
  },
  { title: 'Peak MB', value: (it) => it.peakBytes, format: text.megabytes },
  { title: 'Remarks', value: remarksOn, className: () => 'prose' },
];

export const runs: Section = ({ metrics }) => {
  if (metrics.length === 0) return undefined;
  return html`<p class="controls">
      <label for="filter">Filter</label>
      <input id="filter" type="search" placeholder="instance, configuration or status" />
      <output for="filter"></output>
    </p>
    ${tableOf(metrics.map(rowOf), COLUMNS, { sortable: true })}
    <p class="note">
      A heading sorts by its column. The solve time leaves out set-up; the time to the first solution includes
      it.
    </p>`;
};
