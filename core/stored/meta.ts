/** Refuses `meta` that would not come back the same from a file or the queue. */
import { InputError } from '../input/errors.js';
import { show } from '../input/schema.js';

/** A file may be nested 64 deep. The limit also ends a cycle. */
const DEEPEST = 50;
/** The fields of problems and plans that lead to a `meta`. */
const HOLDERS = 'vehicles onTheWay breaks jobs shipments pickup delivery routes stops unassigned'.split(' ');

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Describes the first part that JSON would change. A field that is `undefined` counts as absent. */
function faultIn(value: unknown, depth: number): string | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined;
  if (!isObject(value)) return Number.isFinite(value) ? undefined : show(value);
  if (depth === DEEPEST) return `a cycle, or is nested more than ${DEEPEST} deep`;
  const prototype = Object.getPrototypeOf(value) as object | null;
  // By the length of the chain, since another realm has another `Object`.
  if (!Array.isArray(value) && prototype && Object.getPrototypeOf(prototype))
    return `an instance of ${prototype.constructor.name}`;
  for (const part of Array.isArray(value) ? value : Object.values(value).filter((it) => it !== undefined)) {
    const fault = faultIn(part, depth + 1);
    if (fault) return fault;
  }
  return undefined;
}

/** Takes a routing problem or a timed plan. */
export function requireJsonMeta(holder: unknown, prefix = ''): void {
  if (!isObject(holder)) return;
  const fault = holder.meta === undefined ? undefined : faultIn(holder.meta, 0);
  if (fault)
    throw new InputError(`it must be JSON to be stored or queued, but has ${fault}`, {
      path: `${prefix}meta`,
    });
  for (const name of HOLDERS) {
    const field = holder[name];
    if (!isObject(field)) continue;
    if (!Array.isArray(field)) requireJsonMeta(field, `${prefix}${name}.`);
    else field.forEach((item, at) => isObject(item) && requireJsonMeta(item, `${prefix}${name}[${at}].`));
  }
}
