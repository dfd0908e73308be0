/** A plan as an SVG picture. */
import { z } from 'zod';
import { checkArguments } from '../../core/input/arguments.js';
import { figure } from '../../core/routing/limits.js';
import type { Id, Route, RoutingProblem, TimedStop } from '../../core/routing/problem.js';
import { closedObject, parse } from '../../core/input/schema.js';
import { placeLabels } from './label-places.js';
import {
  isTaskStop,
  stopLabel,
  tripsOf,
  urgencyLookup,
  vehicleLabels,
  type Urgency,
} from '../../core/routing/plan-parts.js';
import { project, type Pixel, type Projection } from './projection.js';
import { RELATION_COLOUR, routeColour, contentOf, type PictureContent } from './content.js';
import type { TimedPlan } from '../routing/timed-plan.js';

export interface SvgOptions {
  /** The first line of the caption. */
  title?: string;
}

const optionsSchema = closedObject('option', { title: z.string().optional() });

const SIZE = 900;
const LEAST_WIDTH = 560;
const MARGIN = 40;
const LINE_HEIGHT = 20;
const LEGEND_COLUMN = 180;
const LONGEST_LABEL = 22;
/** Up to these counts a picture has room for its stops' names, and for a legend. */
const MOST_NAMED_STOPS = 60;
const MOST_LISTED_ROUTES = 12;
const MISSED_COLOUR = '#d00000';
const LATE_COLOUR = '#c76a00';
/** Of a route's trips after the first, in turn. */
const DASHES = ['9 5', '1 5', '12 5 1 5', '4 8'];

interface Style {
  pixelOf: Projection['pixelOf'];
  /** The radius of a stop. */
  dot: number;
  named: boolean;
  /** Of the legs to and from depots, which in a large plan would hide the rest. */
  legOpacity: number;
}

/** XML cannot hold control characters, even escaped. */
function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function short(text: string): string {
  const characters = [...text];
  return escaped(
    characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…` : text,
  );
}

const tenths = (value: number): number => Math.round(10 * value) / 10;
const at = ([x, y]: Pixel): string => `${tenths(x)} ${tenths(y)}`;
const through = (pixels: Pixel[]): string => (pixels.length > 1 ? `M${pixels.map(at).join('L')}` : '');
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function arrowBetween([x0, y0]: Pixel, [x1, y1]: Pixel): string {
  if (Math.hypot(x1 - x0, y1 - y0) < 30) return '';
  const degrees = tenths((180 * Math.atan2(y1 - y0, x1 - x0)) / Math.PI);
  // Past the middle, so that the two arrows of a trip there and back do not meet.
  const place = at([x0 + 0.6 * (x1 - x0), y0 + 0.6 * (y1 - y0)]);
  return `<path d="M-6 -4L2 0L-6 4" transform="translate(${place}) rotate(${degrees})"/>`;
}

function tripShape(
  trip: TimedStop<Id>[],
  { pixelOf, dot, named, legOpacity }: Style,
  dashes?: string,
): string {
  const all = trip.map(({ location }) => pixelOf(location));
  const stops = trip.filter(isTaskStop).map(({ location }) => pixelOf(location));
  // Dashes there and back would fill each other's gaps.
  const retraces = dashes && trip.length === 3 && trip[0].location === trip[2].location;
  const legs = [
    trip.length > 0 && !isTaskStop(trip[0]) ? through(all.slice(0, 2)) : '',
    // Without a stop, the way from the start is the way to the end.
    stops.length > 0 && !retraces && !isTaskStop(trip[trip.length - 1]) ? through(all.slice(-2)) : '',
  ];
  const dashed = dashes ? ` stroke-dasharray="${dashes}"` : '';
  return [
    `<path d="${legs.join('')}" opacity="${legOpacity}"${dashed}/><path d="${through(stops)}"${dashed}/>`,
    // A line of no length with round ends is a dot, at a fraction of a circle's bytes.
    `<path d="${stops.map((pixel) => `M${at(pixel)}h0`).join('')}" stroke-width="${2 * dot}"/>`,
    ...(named ? all.slice(1).map((pixel, leg) => arrowBetween(all[leg], pixel)) : []),
  ].join('');
}

function routeShape(route: Route<Id>, label: string, colour: string, style: Style): string {
  const trips = tripsOf(route);
  const shapes = trips.map((trip, position) => {
    const shape = tripShape(trip, style, position > 0 ? DASHES[(position - 1) % DASHES.length] : undefined);
    if (trips.length === 1) return shape;
    return `<g class="trip"><title>${escaped(label)}, trip ${position + 1}</title>${shape}</g>`;
  });
  return `<g class="route" stroke="${colour}"><title>${escaped(label)}</title>${shapes.join('')}</g>`;
}

/** A band beneath the routes, which may join the same stops. */
function tieShape({ relation, places }: PictureContent['ties'][number], { pixelOf, dot }: Style): string {
  const title = escaped(`${relation.type}: ${relation.ids.join(', ')}`);
  return `<path class="relation" d="${through(places.map((place) => pixelOf(place)))}" stroke="${RELATION_COLOUR}" stroke-width="${tenths(3 * dot)}" opacity="0.25"><title>${title}</title></path>`;
}

function lateShape(stop: TimedStop<Id>, { pixelOf, dot }: Style): string {
  const [x, y] = pixelOf(stop.location).map(tenths);
  const title = escaped(`${stopLabel(stop)} is late by ${figure(stop.late!)}`);
  return `<circle class="late" cx="${x}" cy="${y}" r="${tenths(dot + 3)}" stroke="${LATE_COLOUR}" pointer-events="all"><title>${title}</title></circle>`;
}

/** Such as `bakery ★2 ≥540`. */
function markedLabel(stop: Pick<TimedStop<Id>, 'id' | 'type'>, { priority, release }: Urgency): string {
  return `${stopLabel(stop)}${priority ? ` ★${priority}` : ''}${release === undefined ? '' : ` ≥${figure(release)}`}`;
}

/** One label for each location. `margin` is the room on either side of the map. */
function names(stops: { label: string; location: number }[], map: Projection, margin: number): string[] {
  const byLocation = new Map<number, string[]>();
  for (const stop of stops)
    byLocation.set(stop.location, [...(byLocation.get(stop.location) ?? []), stop.label]);
  const labels = [...byLocation].map(([location, list]) => {
    const text = list.join(', ');
    return { text, pixel: map.pixelOf(location), characters: Math.min(LONGEST_LABEL, text.length) };
  });
  return placeLabels(labels, -margin, map.width + margin).map(
    ({ pixel: [x, y], anchor }, position) =>
      `<text x="${tenths(x)}" y="${tenths(y)}" text-anchor="${anchor}" stroke="#fff" stroke-width="3" paint-order="stroke">${short(labels[position].text)}</text>`,
  );
}

function legend(labels: string[], columns: number, top: number): string[] {
  return labels.map((label, position) => {
    const x = MARGIN + LEGEND_COLUMN * (position % columns);
    const y = top + LINE_HEIGHT * Math.floor(position / columns);
    return `<path d="M${x} ${y - 4}h16" stroke="${routeColour(position)}" stroke-width="4"/><text x="${x + 22}" y="${y}">${short(label)}</text>`;
  });
}

/** Draws a result, an incumbent or an evaluation. The text has no ids or style sheet, so a page can hold many. */
export function routesToSvg(
  problem: RoutingProblem<Id>,
  plan: TimedPlan<Id>,
  options: SvgOptions = {},
): string {
  checkArguments('routesToSvg', arguments, 3);
  const { title } = parse(optionsSchema, options, 'options');
  const { locations, depots, missed, reloads, ties } = contentOf(problem, plan);
  const { routes } = plan;
  const served = routes.flatMap(({ stops }) => stops.filter(isTaskStop));
  const stops = [...served, ...missed];
  const map = project(locations, [...depots, ...reloads, ...stops.map(({ location }) => location)], SIZE);
  const dot = tenths(Math.min(4.5, Math.max(0.6, 70 / Math.sqrt(stops.length))));
  const style: Style = {
    pixelOf: map.pixelOf,
    dot,
    named: stops.length <= MOST_NAMED_STOPS,
    legOpacity: routes.length <= MOST_LISTED_ROUTES ? 1 : Math.max(0.05, tenths(80 / routes.length) / 10),
  };
  const cross = Math.max(2, 1.2 * dot);
  const crosses = missed.map(({ location }) => {
    const [x, y] = map.pixelOf(location);
    return (
      `M${at([x - cross, y - cross])}L${at([x + cross, y + cross])}` +
      `M${at([x - cross, y + cross])}L${at([x + cross, y - cross])}`
    );
  });

  const unassigned = new Set(missed.map(({ id }) => id)).size;
  const summary = [
    `Objective ${Number(plan.objective.toPrecision(10))}`,
    counted(routes.length, 'route'),
    counted(served.length, 'stop'),
    ...(depots.length > 0 ? [`■ ${counted(depots.length, 'depot')}`] : []),
    ...(unassigned > 0 ? [`<tspan fill="${MISSED_COLOUR}">× ${unassigned} unassigned</tspan>`] : []),
  ].join(' · ');
  const urgencyOf = urgencyLookup(problem);
  const urgencies = style.named ? stops.map(({ id }) => urgencyOf(id)) : [];
  const late = served.filter((stop) => stop.late);
  const reloadCount = routes.flatMap((route) => route.stops.filter(({ type }) => type === 'reload')).length;
  const key = [
    reloadCount > 0 && `◇ ${counted(reloadCount, 'reload')}`,
    late.length > 0 && `<tspan fill="${LATE_COLOUR}">○ ${late.length} late</tspan>`,
    ties.length > 0 && `<tspan fill="${RELATION_COLOUR}">▬ ${counted(ties.length, 'relation')}</tspan>`,
    urgencies.some(({ priority }) => priority) && '★ priority',
    urgencies.some(({ release }) => release !== undefined) && '≥ release',
  ];
  const caption = [
    title && `<tspan font-weight="bold">${escaped(title)}</tspan>`,
    summary,
    key.filter(Boolean).join(' · '),
  ].filter(Boolean);
  const marked = urgencies.map((urgency, position) => ({
    label: markedLabel(stops[position], urgency),
    location: stops[position].location,
  }));
  const labels = routes.map(vehicleLabels(problem));
  const listed = routes.length > 1 && routes.length <= MOST_LISTED_ROUTES ? labels : [];
  const width = Math.ceil(Math.max(LEAST_WIDTH, map.width)) + 2 * MARGIN;
  const columns = Math.floor((width - 2 * MARGIN) / LEGEND_COLUMN);
  const captionTop = Math.ceil(map.height) + 2 * MARGIN;
  const legendTop = captionTop + LINE_HEIGHT * caption.length;
  const height = legendTop + LINE_HEIGHT * Math.ceil(listed.length / columns);

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="sans-serif" font-size="12" fill="#222">`,
    `<title>${escaped(title ?? 'Routes')}</title><rect width="100%" height="100%" fill="#fff"/>`,
    `<g transform="translate(${at([(width - map.width) / 2, MARGIN])})">`,
    `<g fill="none" stroke-width="${Math.max(0.5, tenths(0.45 * dot))}" stroke-linecap="round" stroke-linejoin="round">`,
    ...ties.map((tie) => tieShape(tie, style)),
    ...routes.map((route, position) => routeShape(route, labels[position], routeColour(position), style)),
    ...late.map((stop) => lateShape(stop, style)),
    ...(unassigned > 0
      ? [`<path class="unassigned" d="${crosses.join('')}" stroke="${MISSED_COLOUR}" stroke-width="1.5"/>`]
      : []),
    '</g>',
    ...depots.map(
      (depot) => `<path class="depot" d="M${at(map.pixelOf(depot))}m-6 -6h12v12h-12z" stroke="#fff"/>`,
    ),
    ...reloads.map(
      (place) =>
        `<path class="reload" d="M${at(map.pixelOf(place))}m0 -5l5 5l-5 5l-5 -5z" fill="#fff" stroke="#222"/>`,
    ),
    ...names(marked, map, (width - map.width) / 2),
    '</g>',
    ...caption.map(
      (line, row) =>
        `<text x="${MARGIN}" y="${captionTop + LINE_HEIGHT * row}" font-size="14">${line}</text>`,
    ),
    ...legend(listed, columns, legendTop),
    '</svg>\n',
  ].join('\n');
}
