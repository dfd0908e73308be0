/** A suite as text. Widths are fixed beforehand, since each row is printed as its run ends. */
import type { Baseline } from './baseline.js';
import { isFalseVerdict, relativeError } from './metrics.js';
import { primalGap } from './quality.js';
import type { BenchRun } from './results.js';
import { isRoutingRun, percentGap, percentText } from './routing.js';

type Finished = Exclude<BenchRun, { status: 'failed' }>;

/** A negative width aligns to the left. */
type Column = [title: string, width: number, cell: (run: Finished) => string | number | undefined];

export const seconds = (value: number): string => value.toFixed(3);
export const gapText = (gap?: number): string => gap?.toFixed(4) ?? '-';

function statusOf(run: Finished): string {
  if (isFalseVerdict(run)) return `${run.status} (FALSE)`;
  return run.status === 'no-solution' ? run.stopReason : run.status;
}

/** The primal gap of an objective, or that there is none. */
function gapCell({ expected: { best } }: Finished, objective: number | null | undefined): string {
  if (objective === undefined || objective === null) return 'none';
  return best === undefined ? 'found' : gapText(primalGap(objective, best));
}

const firstColumn: Column = ['first s', 7, (run) => run.firstSolutionSeconds?.toFixed(3)];
const effortColumns: Column[] = [
  ['iterations', 10, (run) => run.stats.iterations],
  ['read s', 7, (run) => seconds(run.readSeconds)],
  ['setup s', 7, (run) => seconds(run.stats.setupSeconds)],
  ['solve s', 7, (run) => seconds(run.stats.solveSeconds)],
  ['process s', 9, (run) => seconds(run.processSeconds)],
];

function measuredColumns(integer: boolean): Column[] {
  const quality: Column[] = [['primal gap', 10, (run) => gapCell(run, run.objective)], firstColumn];
  return [
    ['status', -18, statusOf],
    ['solver', integer ? -16 : -6, (run) => run.solver],
    ['objective', 15, (run) => run.objective?.toPrecision(9)],
    ['error', 7, (run) => relativeError(run)?.toExponential(1)],
    ...(integer ? quality : []),
    ...effortColumns,
    ['nonzeros', 9, (run) => run.nonzeros],
    ['peak B/nz', 9, (run) => (run.nonzeros ? Math.round(run.peakBytes / run.nonzeros) : undefined)],
  ];
}

function percentCell(run: Finished): string | undefined {
  const gap = percentGap(run);
  return gap === undefined ? undefined : percentText(gap);
}

const routingColumns: Column[] = [
  ['status', -18, statusOf],
  ['objective', 15, (run) => run.objective?.toPrecision(9)],
  ['gap', 8, percentCell],
  [
    'vehicles',
    8,
    ({ plan, expected }) => `${plan?.vehicles}${expected.vehicles ? `/${expected.vehicles}` : ''}`,
  ],
  ['unassigned', 10, (run) => run.plan?.unassigned],
  firstColumn,
  ...effortColumns,
  ['peak MB', 7, (run) => Math.round(run.peakBytes / 1e6)],
];

function peerColumns({ times, objectives }: Baseline, peers: string[]): Column[] {
  const column = (title: string, cell: Column[2]): Column => [
    title,
    Math.max(title.length, 'unsolved'.length),
    cell,
  ];
  return [
    ...peers.map((peer) =>
      column(`${peer} alone gap`, (run) => {
        const found = run.peers?.[peer];
        return found?.status === 'failed' ? 'failed' : gapCell(run, found?.objective);
      }),
    ),
    ...[...objectives].map(([peer, found]) =>
      column(`${peer} gap`, (run) => (found.has(run.name) ? gapCell(run, found.get(run.name)) : undefined)),
    ),
    ...[...times].map(([peer, figures]) =>
      column(`${peer} s`, ({ name }) => {
        const found = figures.get(name);
        return found && (found.solved ? seconds(found.solveSeconds) : 'unsolved');
      }),
    ),
  ];
}

/**
 * Gives the lines to print for each run in turn. Only a run tells that a suite has integer problems, so the header
 * comes with the first row, and again if the columns for them are added later.
 */
export function suiteTable(
  names: string[],
  baseline: Baseline,
  peers: string[],
): (run: BenchRun) => string[] {
  const nameWidth = Math.max('name'.length, ...names.map(({ length }) => length));
  let integer = false;
  let routing = false;
  let shownHeader = '';
  const line = (cellOf: (column: Column) => ReturnType<Column[2]>): string =>
    [
      ['name', -nameWidth, (run) => run.name] satisfies Column,
      ...(routing ? routingColumns : measuredColumns(integer)),
      ...peerColumns(baseline, peers),
    ]
      .map((column) => {
        const text = String(cellOf(column) ?? '-');
        return column[1] < 0 ? text.padEnd(-column[1]) : text.padStart(column[1]);
      })
      .join('  ');
  return (run) => {
    integer ||= run.status !== 'failed' && run.integer;
    if (run.status !== 'failed') routing = isRoutingRun(run);
    const header = line(([title]) => title);
    const lines = header === shownHeader ? [] : [header];
    shownHeader = header;
    if (run.status === 'failed') return [...lines, `${run.name.padEnd(nameWidth)}  failed: ${run.error}`];
    return [...lines, line(([, , cell]) => cell(run))];
  };
}
