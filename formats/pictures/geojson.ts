/** A plan as GeoJSON, for a map. */
import { checkArguments } from '../../core/input/arguments.js';
import { InputError } from '../../core/input/errors.js';
import type { Id, RoutingProblem, TimedStop } from '../../core/routing/problem.js';
import { isTaskStop, tripsOf, urgencyLookup } from '../../core/routing/plan-parts.js';
import { locationsOf, RELATION_COLOUR, routeColour, contentOf } from './content.js';
import type { TimedPlan } from '../routing/timed-plan.js';

type Position = [lon: number, lat: number];

export interface RouteFeature {
  type: 'Feature';
  geometry: { type: 'Point'; coordinates: Position } | { type: 'LineString'; coordinates: Position[] };
  properties: {
    kind: 'route' | 'trip' | 'relation' | 'stop' | 'reload' | 'depot' | 'unassigned';
    [name: string]: unknown;
  };
}

export interface RouteCollection {
  type: 'FeatureCollection';
  features: RouteFeature[];
}

export function positionsOf(problem: RoutingProblem<Id>): Position[] {
  return locationsOf(problem).map((location) => {
    if ('lat' in location) return [location.lon, location.lat];
    throw new InputError('GeoJSON needs latitudes and longitudes, but the problem has x and y; use .svg');
  });
}

/** A line for each route, trip and relation, and a point for each stop, each reload, each depot and each stop that is not made. */
export function routesToGeoJson(problem: RoutingProblem<Id>, plan: TimedPlan<Id>): RouteCollection {
  checkArguments('routesToGeoJson', arguments, 2);
  const positions = positionsOf(problem);
  const { depots, missed, ties } = contentOf(problem, plan);
  const urgencyOf = urgencyLookup(problem);
  const point = (properties: RouteFeature['properties'] & { location: number }): RouteFeature => ({
    type: 'Feature',
    geometry: { type: 'Point', coordinates: [...positions[properties.location]] },
    properties,
  });
  const line = (places: number[], properties: RouteFeature['properties']): RouteFeature => ({
    type: 'Feature',
    geometry: {
      type: 'LineString',
      // A line needs two positions, and an open route may have one.
      coordinates: (places.length === 1 ? [places[0], places[0]] : places).map((place) => [
        ...positions[place],
      ]),
    },
    properties,
  });
  const placesOf = (stops: TimedStop<Id>[]): number[] =>
    stops.filter(({ type }) => type !== 'break').map(({ location }) => location);
  const lines = plan.routes.map(({ stops, ...route }, position) =>
    line(placesOf(stops), { kind: 'route', ...route, stroke: routeColour(position) }),
  );
  const trips = plan.routes.flatMap((route, position) => {
    const [{ vehicle, copy }, all] = [route, tripsOf(route)];
    if (all.length === 1) return [];
    return all.map((stops, trip) =>
      line(placesOf(stops), { kind: 'trip', vehicle, copy, trip, stroke: routeColour(position) }),
    );
  });
  const served = plan.routes.flatMap(({ vehicle, copy, stops }, position) => {
    const shared = { vehicle, copy, 'marker-color': routeColour(position) };
    let [sequence, trip] = [0, 0];
    return stops.flatMap((stop) => {
      if (stop.type === 'reload') return point({ kind: 'reload', ...shared, trip: ++trip, ...stop });
      if (!isTaskStop(stop)) return [];
      return point({ kind: 'stop', ...shared, sequence: sequence++, trip, ...stop, ...urgencyOf(stop.id) });
    });
  });
  const reasons = new Map(plan.unassigned?.map((entry) => [String(entry.id), entry]));
  return {
    type: 'FeatureCollection',
    features: [
      ...lines,
      ...trips,
      ...ties.map(({ relation, places }) =>
        line(places, { kind: 'relation', ...relation, stroke: RELATION_COLOUR }),
      ),
      ...served,
      ...depots.map((location) => point({ kind: 'depot', location })),
      ...missed.map((stop) =>
        point({ kind: 'unassigned', ...stop, ...urgencyOf(stop.id), ...reasons.get(String(stop.id)) }),
      ),
    ],
  };
}
