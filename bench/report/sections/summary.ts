/** A column for each configuration. */
import { summaryBlocks, withoutBest, type Block, type Cell } from '../figures.js';
import { html, type Content, type Markup } from '../markup.js';
import { keyed } from '../plot.js';
import { table } from '../table.js';
import * as text from '../text.js';
import type { Section } from './section.js';

function contentOf(cell?: Cell): Content {
  if (!cell) return text.ABSENT;
  const value = cell.isFault ? html`<strong class="bad">${cell.value}</strong>` : cell.value;
  return cell.note === undefined ? value : html`${value} <small>${cell.note}</small>`;
}

function rowsOf({ title, instances, rows }: Block, columns: number): Markup {
  return html`<tr class="group">
      <th colspan="${columns}">${title} <small>${text.counted(instances, 'instance')}</small></th>
    </tr>
    ${rows.map(
      (row) =>
        html`<tr>
          <th scope="row">${row.title}</th>
          ${row.cells.map((cell) => html`<td class="number">${contentOf(cell)}</td>`)}
        </tr>`,
    )}`;
}

export const summary: Section = ({ results, metrics }) => {
  if (metrics.length === 0) return undefined;
  const names = results.configurations.map(({ name }) => name);
  const unknown = withoutBest(metrics);
  return html`${table(
      [{ title: 'Configuration' }, ...names.map((name, at) => ({ title: keyed(name, at), numeric: true }))],
      summaryBlocks(metrics, names).map((block) => rowsOf(block, names.length + 1)),
    )}
    ${
      unknown.length > 0 &&
      html`<p class="notice">
        <strong>Some gaps are to the best found here,</strong> since no best objective is known for
        ${text.someOf(unknown)}.
      </p>`
    }
    <p class="note">
      Counts are of runs, and every solution was checked again after its run. In mean times, an unsolved run
      counts as its time limit. The gap to best is (objective − best) / |best|, positive when worse, over the
      runs that have a solution. The primal gap is |objective − best| / max(|objective|, |best|), 0 for one
      that beats the best, and 1 without a solution; the primal integral is the area under it up to the time
      limit.
    </p>`;
};
