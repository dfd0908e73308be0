/** What a picture or a map of a plan shows. */
import { requireKind } from '../../core/kinds/index.js';
import { InputError } from '../../core/input/errors.js';
import type { Id, Location, Relation, RoutingProblem } from '../../core/routing/problem.js';
import { beginningLookup, taskStopsOf, type TaskStop } from '../../core/routing/plan-parts.js';
import { checkTimedPlan, type TimedPlan } from '../routing/timed-plan.js';

export interface PictureContent {
  locations: readonly Location[];
  /** Where vehicles start or end. */
  depots: number[];
  /** The stops that are still to be made, and that no route makes. */
  missed: TaskStop<Id>[];
  /** Where routes reload. */
  reloads: number[];
  /** The relations that bind two or more stops, with the places where those begin. */
  ties: { relation: Relation<Id>; places: number[] }[];
}

export const RELATION_COLOUR = '#777777';

export function locationsOf(problem: RoutingProblem<Id>): readonly Location[] {
  requireKind('routing', problem, 'only a routing problem can be drawn');
  const { locations } = problem;
  if (!locations?.length) throw new InputError('the problem has no coordinates, so it cannot be drawn');
  return locations;
}

export function contentOf(problem: RoutingProblem<Id>, plan: TimedPlan<Id>): PictureContent {
  const locations = locationsOf(problem);
  checkTimedPlan(plan, locations.length);
  const beginningOf = beginningLookup(plan.routes);
  const onboard = new Set(problem.vehicles.flatMap((vehicle) => vehicle.onboard?.map(String) ?? []));
  const reloads = plan.routes.flatMap(({ stops }) => stops.filter(({ type }) => type === 'reload'));
  const ties = (problem.relations ?? []).map((relation) => ({
    relation,
    places: relation.ids.flatMap((id) => beginningOf(id)?.stop.location ?? []),
  }));
  return {
    locations,
    depots: [...new Set(problem.vehicles.flatMap(({ start, end }) => [start ?? [], end ?? []].flat()))],
    missed: taskStopsOf(problem).filter(
      ({ id, type }) => !beginningOf(id) && !(type === 'pickup' && onboard.has(String(id))),
    ),
    reloads: [...new Set(reloads.map(({ location }) => location))],
    ties: ties.filter(({ places }) => places.length > 1),
  };
}

/** Hues a golden angle apart, so that routes with near numbers differ most. In hexadecimal, which every viewer reads. */
export function routeColour(position: number): string {
  const hue = (210 + 137.508 * position) % 360;
  const lightness = [0.41, 0.33, 0.48][position % 3];
  const channel = (offset: number): string => {
    const phase = (offset + hue / 30) % 12;
    const level =
      lightness - 0.75 * Math.min(lightness, 1 - lightness) * Math.max(-1, Math.min(phase - 3, 9 - phase, 1));
    return Math.round(255 * level)
      .toString(16)
      .padStart(2, '0');
  };
  return `#${channel(0)}${channel(8)}${channel(4)}`;
}
