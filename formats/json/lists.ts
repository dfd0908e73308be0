/** Keeps the lists of a parsed routing problem or plan to what can be validated within the heap and the stack. */
import { z } from 'zod';
import { InputError } from '../../core/input/errors.js';
import { unlessOverwhelmed } from '../../core/input/schema.js';
import { MOST_ITEMS, MOST_PROFILES, requireHeap } from '../files/limits.js';

const MOST_DIMENSIONS = 1000;
const MOST_PERIODS = 10_000;
const LOADS = ['capacity', 'delivery', 'pickup', 'amount', 'collected'];
/** Few enough for zod, which passes all the faults of a list as the arguments of one call. */
const ENTRIES_IN_SLICE = 10_000;
/** Roughly what validating and compiling allocate. */
const BYTES = { object: 500, vehicle: 1000, entry: 100, fault: 500, dimensionOfItem: 24, typeOfStop: 60 };

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const fieldOf = (item: unknown, name: string): unknown => (item as Record<string, unknown> | null)?.[name];

/** The entries of all the lists in a value, and its objects, each with its weight. */
function countIn(value: unknown, ofEntry: number, ofObject: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  let count = Array.isArray(value) ? value.length * ofEntry : ofObject;
  for (const part of Array.isArray(value) ? value : Object.values(value))
    count += countIn(part, ofEntry, ofObject);
  return count;
}

/** An item without a load is given one of zeros, so the longest load counts for every item. */
function dimensionsOf(item: unknown, list: string, position: number): number {
  let most = 0;
  for (const field of LOADS) {
    const load = fieldOf(item, field);
    if (Array.isArray(load)) most = Math.max(most, load.length);
    if (most <= MOST_DIMENSIONS) continue;
    throw new InputError(`a load may have at most ${MOST_DIMENSIONS} dimensions, received ${most}`, {
      path: `${list}[${position}].${field}`,
    });
  }
  return most;
}

/** zod lists every fault, of which one is reported. So a long list loses what follows its first faulty slice. */
function cutAfterFault(list: unknown[], sizes: number[], schema: z.ZodType): void {
  let generated: z.ZodType | undefined;
  for (let first = 0, end = 0, entries = 0; end < list.length;) {
    if ((entries += sizes[end++]) < ENTRIES_IN_SLICE) continue;
    requireHeap(entries * BYTES.fault, "the file's lists");
    generated ??= z.compile(schema);
    if (!generated.safeParse(list.slice(first, end)).success) list.length = end;
    [first, entries] = [end, 0];
  }
}

function boundLists(data: unknown, shape: Record<string, z.ZodType>): void {
  let [items, bytes, dimensions] = [0, 0, 0];
  for (const name of ['locations', 'vehicles', 'jobs', 'shipments', 'relations', 'routes']) {
    const list = fieldOf(data, name);
    if (!Array.isArray(list) || !(name in shape)) continue;
    if (list.length > MOST_ITEMS) {
      throw new InputError(`expected at most ${MOST_ITEMS} entries, received ${list.length}`, { path: name });
    }
    const sizes = list.map((item, position) => {
      dimensions = Math.max(dimensions, dimensionsOf(item, name, position));
      const size = countIn(item, 1, 0);
      if (size <= MOST_ITEMS) return 1 + size;
      throw new InputError(`its lists may have at most ${MOST_ITEMS} entries in all, received ${size}`, {
        path: `${name}[${position}]`,
      });
    });
    cutAfterFault(list, sizes, shape[name]);
    items += list.length;
    bytes +=
      countIn(list, BYTES.entry, BYTES.object) + (name === 'vehicles' ? list.length * BYTES.vehicle : 0);
  }
  requireHeap(bytes + items * dimensions * BYTES.dimensionOfItem, "the file's lists");
}

/** A stop with `byVehicleType` is given times for every type of vehicle that any stop names. */
function boundTypes(data: unknown): void {
  const types = new Set(listOf(fieldOf(data, 'vehicles')).map((vehicle) => fieldOf(vehicle, 'type')));
  if (types.size < 2) return;
  const sides = listOf(fieldOf(data, 'shipments')).flatMap((it) => [
    fieldOf(it, 'pickup'),
    fieldOf(it, 'delivery'),
  ]);
  const tables = [...listOf(fieldOf(data, 'jobs')), ...sides].flatMap(
    (it) => fieldOf(it, 'byVehicleType') ?? [],
  );
  const named = new Set(
    tables.flatMap((table) => Object.keys(table ?? {}).filter((type) => types.has(type))),
  );
  requireHeap(tables.length * named.size * BYTES.typeOfStop, 'the times by type of vehicle');
}

function boundProfiles(matrices: unknown): void {
  if (typeof matrices !== 'object' || matrices === null || Array.isArray(matrices)) return;
  if (Object.keys(matrices).length > MOST_PROFILES)
    throw new InputError(`expected at most ${MOST_PROFILES} profiles`, { path: 'matrices' });
  const periods = Object.values(matrices).map((profile) => listOf(fieldOf(profile, 'durations')).length);
  if (periods.reduce((total, count) => total + count, 0) > MOST_PERIODS)
    throw new InputError(`expected at most ${MOST_PERIODS} periods in all`, { path: 'matrices' });
}

/** Calls `validate`, which puts `data` through the schema whose fields are `shape`. */
export function withinBounds<Valid>(
  data: unknown,
  shape: Record<string, z.ZodType>,
  validate: () => Valid,
): Valid {
  boundProfiles(fieldOf(data, 'matrices'));
  boundTypes(data);
  // No slice is smaller than one item, which may have too many faults by itself.
  unlessOverwhelmed(() => boundLists(data, shape));
  return validate();
}
