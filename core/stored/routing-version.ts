/** What version 1 of the stored formats can hold of a routing problem. It never grows. */
import type { RoutingProblem } from '../routing/problem.js';

/** The fields of an object, with the shape of each that holds objects. */
type Shape = Map<string, Shape | undefined>;

function shapeOf(plain: string, nested: Record<string, Shape> = {}): Shape {
  return new Map([...plain.split(' ').map((name) => [name, undefined] as const), ...Object.entries(nested)]);
}

const STOP = 'location service windows';
const BREAK = shapeOf('id window duration start');
const PROFILE = shapeOf('distance duration cost');
const PROBLEM = shapeOf('kind locations matrices speed rounding minimizeVehicles', {
  jobs: shapeOf(`id ${STOP} delivery pickup skills prize`),
  shipments: shapeOf('id amount skills prize', { pickup: shapeOf(STOP), delivery: shapeOf(STOP) }),
  vehicles: shapeOf(
    'id count start end capacity shift profile skills maxDistance maxDuration maxTravelTime maxStops ' +
      'fixedCost distanceCost durationCost departure onboard loaded collected loadsAtEnd',
    { breaks: BREAK, locked: shapeOf('id type'), onTheWay: shapeOf('loaded collected', { breaks: BREAK }) },
  ),
});
/** These held only strings. */
const IDS = new Set(['id', 'onboard', 'loaded']);

const hasNumber = (ids: unknown): boolean =>
  Array.isArray(ids) ? ids.some(hasNumber) : typeof ids === 'number';

function fits(value: object, shape: Shape): boolean {
  if (Array.isArray(value)) return value.every((item: object) => fits(item, shape));
  return Object.entries(value).every(([name, field]: [string, unknown]) => {
    if (field === undefined) return true;
    const nested = shape.get(name);
    return nested ? fits(field as object, nested) : shape.has(name) && !(IDS.has(name) && hasNumber(field));
  });
}

/** Whether a validated problem has a numeric id, or a field that version 1 lacks, even at its default. */
export function isExtendedRouting(problem: RoutingProblem): boolean {
  return !fits(problem, PROBLEM) || !fits(Object.values(problem.matrices ?? {}), PROFILE);
}
