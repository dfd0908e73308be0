/** TSPLIB's `.tsp` and `.atsp` files, and VRPLIB's `.vrp`, which extends them. */
import type { Job, Rounding, RoutingProblem } from '../../core/routing/problem.js';
import { show } from '../../core/input/schema.js';
import { MOST_ITEMS } from '../files/limits.js';
import {
  numbersIn,
  refusal,
  requireRoomFor,
  whole,
  windowOf,
  type Line,
  type Warn,
} from '../routing/lines.js';
import { fleetOf } from './fleet.js';
import { geometryOf } from './geometry.js';
import { amountOf, partsOf, required, wordOf, type Parts, type Section, type SectionName } from './syntax.js';
import { amountsOf, tableOf, type Numbering } from './tables.js';

export interface TextOptions {
  rounding?: Rounding;
  signal?: AbortSignal;
  warn: Warn;
}

/** The variants that their keys and sections describe in full, and open routes. */
const KNOWN_VARIANT = /^(A?TSP|TSPTW|OVRP|(A|C|D|H|HF|MD|MT|PC|SD){0,8}VRP(TWR?)?)$/;
/** Variants that would be read as another problem. */
const OTHER_PROBLEM = /^(SOP|HCP|TOUR|T?OP|GTSP|CCVRP|OVRPTW|M?VRP(B|BTW|M?PD|SPD|SPDTW)|PDP(TW)?)$/;

/** What the name of a known variant promises. Without allowed clients, SD stands for split deliveries. */
const PROMISES: [RegExp, SectionName][] = [
  [/TWR?$/, 'TIME_WINDOW_SECTION'],
  [/TWR$/, 'RELEASE_TIME_SECTION'],
  [/MT.*VRP/, 'VEHICLES_RELOAD_DEPOT_SECTION'],
  [/PC.*VRP/, 'PRIZE_SECTION'],
  [/SD.*VRP/, 'VEHICLES_ALLOWED_CLIENTS_SECTION'],
  [/MD.*VRP/, 'DEPOT_SECTION'],
];

function variantOf(parts: Parts, usual: string, warn: Warn): string {
  const { TYPE } = parts;
  if (!TYPE) return usual;
  const variant = wordOf(TYPE);
  if (OTHER_PROBLEM.test(variant)) throw refusal(TYPE, `TYPE ${variant} is not supported`);
  if (!KNOWN_VARIANT.test(variant)) {
    warn(TYPE.line, `unknown TYPE ${show(variant)}; the problem is what the keys and sections say`);
    return variant;
  }
  for (const [mark, section] of PROMISES) {
    if (!mark.test(variant) || parts[section]) continue;
    throw refusal(
      TYPE,
      `TYPE is ${variant}, but ${section} is missing: the file is truncated, or means another problem`,
    );
  }
  return variant;
}

function depotsOf(section: Section | undefined, nodes: number): number[] {
  if (!section) return [0];
  const depots = new Set<number>();
  let closed = false;
  for (const row of section.rows) {
    for (const number of numbersIn(row)) {
      if (closed) throw refusal(row, `${section.name} goes on after its closing -1`);
      closed = number === -1;
      if (!closed) depots.add(whole(row, "a depot's number", number, 1, nodes) - 1);
    }
  }
  if (depots.size === 0) throw refusal(section, `${section.name} names no depot`);
  return [...depots];
}

function demandsOf(parts: Parts, nodes: Numbering, depots: number[], warn: Warn): number[] | undefined {
  const { DEMAND_SECTION: section, CAPACITY, CAPACITY_SECTION } = parts;
  const capacity = CAPACITY ?? CAPACITY_SECTION;
  // The file may have been cut off, which nothing else would show, since EOF is optional.
  if (capacity && !section) throw refusal(capacity, 'there is a capacity, but DEMAND_SECTION is missing');
  const demands = amountsOf(section, nodes, 'demand');
  if (!section || !demands) return undefined;
  if (!capacity) warn(section.line, 'without CAPACITY, the demands limit nothing');
  const loaded = depots.find((depot) => demands[depot] > 0);
  if (loaded !== undefined) warn(section.line, `node ${loaded + 1} is a depot, so its demand is ignored`);
  return demands;
}

/** `usual` is the variant of a file that has no TYPE. */
export async function parseVrplib(
  lines: Line[],
  usual: string,
  options: TextOptions,
): Promise<RoutingProblem> {
  const parts = partsOf(lines, options.warn);
  const variant = variantOf(parts, usual, options.warn);
  const dimension = required(parts, 'DIMENSION');
  const count = amountOf(parts, 'DIMENSION') ?? 0;
  requireRoomFor(dimension, 'nodes', count);
  whole(dimension, 'DIMENSION', count, 1, MOST_ITEMS);
  const nodes: Numbering = { noun: 'node', count };
  const { order, fields } = await geometryOf(parts, nodes, options);
  const locationOf = new Array<number>(count);
  for (const [location, node] of order.entries()) locationOf[node] = location;

  const depots = depotsOf(parts.DEPOT_SECTION, count);
  const isDepot = new Set(depots);
  const clients = order.filter((node) => !isDepot.has(node));
  const demands = demandsOf(parts, nodes, depots, options.warn);
  const prizes = amountsOf(parts.PRIZE_SECTION, nodes, 'prize');
  const releases = amountsOf(parts.RELEASE_TIME_SECTION, nodes, 'release time');
  const usualService = amountOf(parts, 'SERVICE_TIME') ?? 0;
  const service =
    amountsOf(parts.SERVICE_TIME_SECTION, nodes, 'service time') ??
    locationOf.map((_, node) => (isDepot.has(node) ? 0 : usualService));
  const windows =
    parts.TIME_WINDOW_SECTION &&
    tableOf(parts.TIME_WINDOW_SECTION, nodes, ['earliest', 'latest'], ([opens, closes], row) =>
      windowOf(row, opens, closes),
    );

  const network = { variant, depots, clients, locationOf, service, windows };
  const { vehicles, needed } = fleetOf(parts, network, options.warn);
  const jobs = clients.map((node): Job => {
    const job: Job = { id: String(node + 1), location: locationOf[node] };
    if (demands) job.delivery = [demands[node]];
    if (service[node] > 0) job.service = service[node];
    if (windows) job.windows = [windows[node]];
    if (releases?.[node]) job.release = releases[node];
    if (needed?.[node]) job.skills = [needed[node]];
    // A prize of 0 marks a required customer, as PyVRP reads it.
    if (prizes?.[node]) job.prize = prizes[node];
    return job;
  });
  return { kind: 'routing', ...fields, vehicles, jobs };
}
