/** A plan, for people. */
import { printable } from '../input/printable.js';
import type { Route, RoutingProblem, Unassigned } from './problem.js';
import {
  beginningLookup,
  isTaskStop,
  stopLabel,
  tripsOf,
  urgencyLookup,
  vehicleLabels,
} from './plan-parts.js';

const ROWS_SHOWN = 20;
const STOPS_SHOWN = 8;

const shown = (value: number): string => String(Number(value.toFixed(3)));
const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

const firstOf = (names: string[]): string[] =>
  names.length > STOPS_SHOWN ? [...names.slice(0, STOPS_SHOWN), '...'] : names;

function more(count: number): string[] {
  return count > ROWS_SHOWN ? [`  ... and ${count - ROWS_SHOWN} more; --json gives them all`] : [];
}

/** The first and the last column are text, and the others are numbers. */
function table(cells: string[][]): string[] {
  const rows = cells.map((row) => row.map(printable));
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const padded = (cell: string, column: number): string =>
    column === widths.length - 1 ? cell : cell[column === 0 ? 'padEnd' : 'padStart'](widths[column]);
  return rows.map((row) => `  ${row.map(padded).join('  ')}`);
}

function routeRow({ vehicle, copy, distance, duration, cost, stops }: Route, decimals: number): string[] {
  const served = stops.filter(isTaskStop);
  const peak = stops.reduce<number[]>(
    (most, { load }) => load.map((it, at) => Math.max(it, most[at] ?? 0)),
    [],
  );
  const calls = stops.filter((stop) => isTaskStop(stop) || stop.type === 'reload');
  const order = firstOf(calls.map((stop) => (stop.type === 'reload' ? '(reload)' : stopLabel(stop))));
  const figures = [
    String(copy),
    String(served.length),
    ...[distance, duration, cost].map((it) => it.toFixed(decimals)),
  ];
  return [String(vehicle), ...figures, peak.map(shown).join('/') || '-', order.join(' > ') || '-'];
}

export function routeLines(routes: Route[]): string[] {
  if (routes.length === 0) return ['', 'Routes: 0'];
  const served = total(routes.map(({ stops }) => stops.filter(isTaskStop).length));
  const [distance, duration] = (['distance', 'duration'] as const).map((field) =>
    shown(total(routes.map((route) => route[field]))),
  );
  const decimals = routes.every((it) => [it.distance, it.duration, it.cost].every(Number.isInteger)) ? 0 : 2;
  const header = ['vehicle', 'copy', 'stops', 'distance', 'duration', 'cost', 'peak load', 'order'];
  return [
    '',
    `Routes: ${routes.length}, with ${served} stop(s), distance ${distance} and duration ${duration}`,
    ...table([header, ...routes.slice(0, ROWS_SHOWN).map((route) => routeRow(route, decimals))]),
    ...more(routes.length),
  ];
}

export function unassignedLines(unassigned: Unassigned[]): string[] {
  if (unassigned.length === 0) return [];
  const rows = unassigned
    .slice(0, ROWS_SHOWN)
    .map(({ id, reason, message }) => [String(id), `${reason}: ${message}`]);
  return ['', `Unassigned: ${unassigned.length}`, ...table(rows), ...more(unassigned.length)];
}

/** A titled table of the first items, or nothing if there are none. */
function section<Item>(
  title: string,
  header: string[],
  items: Item[],
  rowOf: (item: Item) => string[],
): string[] {
  if (items.length === 0) return [];
  const rows = table([header, ...items.slice(0, ROWS_SHOWN).map(rowOf)]);
  return ['', `${title}: ${items.length}`, ...rows, ...more(items.length)];
}

function tripLines(problem: RoutingProblem, routes: readonly Route[]): string[] {
  const [labelOf, urgencyOf] = [vehicleLabels(problem), urgencyLookup(problem)];
  const trips = routes.flatMap((route) =>
    tripsOf(route).map((stops, trip) => {
      const served = stops.filter(isTaskStop);
      const release = served.reduce(
        (last, { id }) => Math.max(last, urgencyOf(id).release ?? last),
        -Infinity,
      );
      return { route, trip, stops, served, release };
    }),
  );
  if (trips.every(({ trip, release }) => trip === 0 && release === -Infinity)) return [];
  return section('Trips', ['vehicle', 'trip', 'stops', 'begins', 'last release'], trips, (it) => [
    labelOf(it.route),
    String(it.trip + 1),
    String(it.served.length),
    it.stops.length > 0 ? shown(it.stops[0].start) : '-',
    it.release > -Infinity ? shown(it.release) : '-',
  ]);
}

/** The latest first. */
function lateLines(problem: RoutingProblem, routes: readonly Route[]): string[] {
  const labelOf = vehicleLabels(problem);
  const late = routes
    .flatMap((route) => route.stops.flatMap((stop) => (stop.late ? { route, stop, by: stop.late } : [])))
    .sort((a, b) => b.by - a.by);
  return section('Late stops', ['stop', 'begins', 'late by', 'vehicle'], late, ({ route, stop, by }) => [
    stopLabel(stop),
    shown(stop.start),
    shown(by),
    labelOf(route),
  ]);
}

function priorityLines({ jobs = [], shipments = [] }: RoutingProblem, routes: readonly Route[]): string[] {
  const tasks = [...jobs, ...shipments];
  if (!tasks.some(({ priority }) => priority)) return [];
  const beginningOf = beginningLookup(routes);
  const levels = new Map<number, { served: number; left: string[] }>();
  for (const { id, priority = 0 } of tasks) {
    const level = levels.get(priority) ?? { served: 0, left: [] };
    levels.set(priority, level);
    if (beginningOf(id)) level.served++;
    else level.left.push(String(id));
  }
  const highestFirst = [...levels].sort(([a], [b]) => b - a);
  return section(
    'Priorities',
    ['priority', 'served', 'left out'],
    highestFirst,
    ([priority, { served, left }]) => [
      shown(priority),
      `${served} of ${served + left.length}`,
      firstOf(left).join(', ') || '-',
    ],
  );
}

function relationLines(problem: RoutingProblem, routes: readonly Route[]): string[] {
  if (!problem.relations?.length) return [];
  const [labelOf, beginningOf] = [vehicleLabels(problem), beginningLookup(routes)];
  const described = (id: string): string => {
    const found = beginningOf(id);
    return found ? `${id} (${labelOf(found.route)} at ${shown(found.stop.start)})` : `${id} (left out)`;
  };
  return section('Relations', ['type', 'gap', 'stops'], [...problem.relations], ({ type, ids, gap }) => [
    type,
    gap === undefined ? '-' : shown(gap),
    firstOf(ids.map(described)).join(', '),
  ]);
}

/** How a plan fares under those rules for fleets that its problem has. */
export function ruleLines(problem: RoutingProblem, routes: readonly Route[]): string[] {
  return [tripLines, lateLines, priorityLines, relationLines].flatMap((linesOf) => linesOf(problem, routes));
}
