/** Plans as CVRPLIB writes them: `Route #1: 5 3 8` with the location of each stop and reload, and then `Cost 27591`. */
import { InputError } from '../../core/input/errors.js';
import type { Plan, Route, RoutingProblem } from '../../core/routing/problem.js';
import { show } from '../../core/input/schema.js';
import { MOST_ITEMS } from '../files/limits.js';
import { linesOf } from '../files/text-lines.js';
import type { Pieces } from '../files/pieces.js';
import { numbersIn, refusal, type Line } from '../routing/lines.js';
import { isTaskStop, taskStopsOf } from '../../core/routing/plan-parts.js';

const ROUTE = /^route\s*(?:#\s*)?(\d+)\s*:\s*(.*)$/is;
/** Such as `Tour 2: 5 3 8`, which must not pass as a remark. */
const MISSPELT_ROUTE = /^[a-z][a-z_ #]*\d+ ?:\s[\d\s]+$/i;
/** Beyond this the fleet stands for "no limit", and its idle vehicles would fill the file. */
const MOST_IDLE_ROUTES = 100_000;
/** The most jobs, and both ends of the most shipments. */
const MOST_STOPS = 3 * MOST_ITEMS;

type ListedStop = Plan['routes'][number]['stops'][number];

/** Refuses a problem whose stops and reloads cannot be told apart by their locations. */
export function stopsByLocation(problem: RoutingProblem): Map<number, ListedStop> {
  const stops = new Map<number, ListedStop>();
  for (const { reloads = [] } of problem.vehicles) {
    for (const { location } of reloads) stops.set(location, { type: 'reload', location });
  }
  for (const { id, type, location } of taskStopsOf(problem)) {
    const other = stops.get(location);
    if (other) {
      const clash = `${other.type === 'reload' ? 'a reload' : show(other.id)} and ${show(id)} share location ${location}`;
      throw new InputError(`a .sol file names stops by location, and ${clash}; use .json`);
    }
    stops.set(location, { id, type });
  }
  return stops;
}

/** Looks up the vehicle at a position of the whole fleet, from 0. */
function vehicleLookup({
  vehicles,
}: RoutingProblem): (position: number) => Pick<Route, 'vehicle' | 'copy'> | undefined {
  const starts = [0];
  for (const { count = 1 } of vehicles) starts.push(starts[starts.length - 1] + count);
  return (position) => {
    if (position < 0 || position >= starts[vehicles.length]) return undefined;
    let [low, high] = [0, vehicles.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= position) low = middle;
      else high = middle;
    }
    return { vehicle: vehicles[low].id, copy: position - starts[low] };
  };
}

export function isRoutingSol(text: string): boolean {
  // No run of blanks can be matched in two ways or from two lines, which would take quadratic time.
  return /(?:^|[\r\n])[ \t]*route[ \t]*(?:#[ \t]*)?\d+[ \t]*:/i.test(text);
}

/** `onStale` is given what does not fit the problem, which is then left out. Without it that is an error. */
export function parseRoutingSol(
  text: string,
  problem: RoutingProblem,
  onStale?: (error: InputError) => void,
): Plan {
  const stale = (row: Line, reason: string): [] => {
    if (!onStale) throw refusal(row, reason);
    onStale(refusal(row, reason));
    return [];
  };
  const lines = linesOf(text);
  if (!lines.some((row) => ROUTE.test(row.text) || /^cost\b/i.test(row.text))) {
    throw refusal(lines[0], `expected a line such as 'Route #1: 3 1 2', but found ${show(lines[0].text)}`);
  }
  const stopAt = stopsByLocation(problem);
  const vehicleAt = vehicleLookup(problem);
  const numbers = new Set<number>();
  let [used, listed] = [0, 0];
  const routes = lines.flatMap((row) => {
    const [, number, list] = ROUTE.exec(row.text) ?? [];
    if (!number) {
      // Other lines give the cost, the time taken or the authors.
      if (/^(?!route\b)[a-z#]/i.test(row.text) && !MISSPELT_ROUTE.test(row.text)) return [];
      throw refusal(row, `expected a line such as 'Route #1: 3 1 2', but found ${show(row.text)}`);
    }
    if (numbers.has(Number(number))) throw refusal(row, `route ${number} is given twice`);
    numbers.add(Number(number));
    if (list === '') return [];
    const locations = numbersIn({ line: row.line, text: list });
    if ((listed += locations.length) > MOST_STOPS)
      throw refusal(row, `a plan may have at most ${MOST_STOPS} stops`);
    const stops = locations.flatMap((location) => {
      const stop = stopAt.get(location);
      if (stop) return { ...stop };
      return stale(
        row,
        `there is no customer at location ${location}; locations count from 0, depots included`,
      );
    });
    const driver = vehicleAt(problem.vehicles.length > 1 ? Number(number) - 1 : used++);
    return driver ? { ...driver, stops } : stale(row, `the problem has no vehicle for route ${number}`);
  });
  return { routes };
}

/** Where vehicles differ, route k is that of the k-th vehicle, and idle vehicles have empty routes. */
function numbered({ vehicles }: RoutingProblem, routes: readonly Route[]): [number, Route?][] {
  if (vehicles.length === 1) return routes.map((route, position) => [position + 1, route]);
  const firstOf = new Map<string, number>();
  let fleet = 0;
  for (const { id, count = 1 } of vehicles) {
    firstOf.set(String(id), fleet + 1);
    fleet += count;
  }
  const byNumber = new Map<number, Route | undefined>();
  for (let number = 1; number <= fleet && fleet <= MOST_IDLE_ROUTES; number++)
    byNumber.set(number, undefined);
  for (const [position, route] of routes.entries()) {
    const first = firstOf.get(String(route.vehicle));
    if (first === undefined) {
      throw new InputError(`the problem has no vehicle ${show(route.vehicle)}`, {
        path: `routes[${position}].vehicle`,
      });
    }
    byNumber.set(first + route.copy, route);
  }
  return [...byNumber];
}

export function* routingSolPieces(
  problem: RoutingProblem,
  routes: readonly Route[],
  objective: number,
): Pieces {
  stopsByLocation(problem);
  for (const [number, route] of numbered(problem, routes)) {
    const served = route?.stops.filter((stop) => isTaskStop(stop) || stop.type === 'reload') ?? [];
    yield `Route #${number}:${served.map(({ location }) => ` ${location}`).join('')}\n`;
  }
  yield `Cost ${objective}\n`;
}
