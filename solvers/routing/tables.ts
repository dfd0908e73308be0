/** Flattens a model into what native/bindings/routing_tables.cpp reads. */
import { plainFieldsOf, VEHICLE_FIELDS } from '../../core/routing/fields.js';
import type { FleetVehicle, Geometry, Profile } from '../../core/routing/instance.js';
import type { Skill } from '../../core/routing/problem.js';
import type { Steps } from '../../core/run/slices.js';
import type { SearchModel } from './model.js';
import { relationsOf, type SearchRelations } from './relations.js';

/** `distance` is what the search pays for. `length` is the true distance, where that is another. */
interface SearchProfile extends Omit<Profile, 'cost' | 'periods'> {
  length?: Float64Array;
  periods?: number;
  periodStarts?: Float64Array;
  periodDurations?: Float64Array;
}

/** A column for each member of a struct in native/routing/model.h, under that member's name. */
type Columns = Record<string, Float64Array>;

export interface Tables extends Geometry {
  dimensions: number;
  /** The reloads come after so many. */
  stopCount: number;
  fewestVehicles: boolean;
  balanceCost: number;
  changeCost: number;
  profiles: SearchProfile[];
  /** For each stop and dimension. */
  loaded: Float64Array;
  change: Float64Array;
  collects: Float64Array;
  /** For each type and dimension. */
  capacity: Float64Array;
  carried: Float64Array;
  collected: Float64Array;
  /** For each break and dimension. */
  breakLoads: Float64Array;
  aparts: Int32Array;
  /** The length of each type's bitmap in `skillsHeld`. */
  skillWords: number;
  skillsNeeded: Int32Array;
  skillsHeld: Int32Array;
  windows: Columns;
  breaks: Columns;
  stops: Columns;
  terms: Columns;
  work: Columns;
  lags: Columns;
  tasks: Columns;
  types: Columns;
}

/** Stands among the carriers for any vehicle that can still load. */
const LOADER = -1;

const NONE: readonly never[] = [];

/** Lets a sum that meets its limit exactly through, whatever its rounding. Far inside the check's tolerance. */
function widened(limit: number, share = 2e-13): number {
  return limit + share * Math.max(1, Math.abs(limit));
}

function periodsOf(periods: NonNullable<Profile['periods']>): SearchProfile {
  const arcs = periods[0].duration.length;
  const periodDurations = new Float64Array(periods.length * arcs);
  periods.forEach(({ duration }, at) => periodDurations.set(duration, at * arcs));
  return { periods: periods.length, periodStarts: column(periods, ({ from }) => from), periodDurations };
}

/** The search tells a forbidden arc by its distance alone. */
function searchProfileOf({ distance, duration, cost, periods }: Profile, speed: number): SearchProfile {
  if (!distance) return {};
  const paid = cost ?? distance;
  const others = [duration, cost && distance].flatMap((matrix) =>
    matrix?.includes(Infinity) ? [matrix] : [],
  );
  const isForbidden = (arc: number): boolean => others.some((matrix) => matrix[arc] === Infinity);
  return {
    distance: others.length > 0 ? paid.map((entry, arc) => (isForbidden(arc) ? Infinity : entry)) : paid,
    duration: duration ?? (cost && distance.map((length) => length / speed)),
    length: cost && distance,
    ...(periods && periodsOf(periods)),
  };
}

/** Being a task's carrier counts as a skill, and so does being able to load where some vehicle is not. */
function skillTables(
  model: SearchModel,
  relations: SearchRelations,
): { needs: number[][]; words: number; held: Int32Array } {
  const { instance, tasks, types, calls } = model;
  const canLoad = (spec: FleetVehicle): boolean => spec.canLoad || spec.reloads.length > 0;
  const named = new Map<Skill, number>();
  const carriers = new Map<number, number>();
  const bitOf = <Key>(bits: Map<Key, number>, key: Key): number => {
    if (!bits.has(key)) bits.set(key, named.size + carriers.size);
    return bits.get(key)!;
  };
  const allCanLoad = types.every(({ spec }) => canLoad(spec));
  const needs = tasks.map(({ index, first }, task) => {
    const { skills, carrier } = instance.tasks[index];
    const bound = (relations.carriers.get(task) ?? []).map((vehicle) => bitOf(carriers, vehicle));
    if (carrier !== undefined) return [bitOf(carriers, carrier), ...bound];
    const loading = !allCanLoad && calls[first].loaded.some(Boolean) ? [bitOf(carriers, LOADER)] : [];
    return [...skills.map((skill) => bitOf(named, skill)), ...loading, ...bound];
  });
  const words = Math.ceil((named.size + carriers.size) / 32);
  const held = new Int32Array(words * types.length);
  types.forEach(({ spec, members }, type) => {
    for (const bit of [
      ...[...spec.skills].map((skill) => named.get(skill)),
      carriers.get(members[0]),
      canLoad(spec) ? carriers.get(LOADER) : undefined,
    ]) {
      if (bit !== undefined) held[type * words + (bit >> 5)] |= 1 << (bit & 31);
    }
  });
  return { needs, words, held };
}

function column<Item>(items: readonly Item[], valueOf: (item: Item) => number): Float64Array {
  const values = new Float64Array(items.length);
  for (let at = 0; at < items.length; at++) values[at] = valueOf(items[at]);
  return values;
}

/** The numbers that cross as they are. */
function copied<Name extends string>(
  items: readonly Record<Name, number | boolean>[],
  ...names: Name[]
): Columns {
  return Object.fromEntries(names.map((name) => [name, column(items, (item) => Number(item[name]))]));
}

/** Puts the items' lists end to end, with columns for where each begins and for its length. */
function joined<Item, Entry>(
  items: readonly Item[],
  listOf: (item: Item) => readonly Entry[],
): [Entry[], Float64Array, Float64Array] {
  const entries: Entry[] = [];
  const firsts = column(items, (item) => {
    const first = entries.length;
    for (const entry of listOf(item)) entries.push(entry);
    return first;
  });
  return [entries, firsts, column(items, (item) => listOf(item).length)];
}

export function* tablesOf(model: SearchModel, relations = relationsOf(model)): Steps<Tables> {
  const { instance, tasks, types, calls } = model;
  const { locationCount, coordinates, spherical, rounding, speed } = instance;
  const geometry: Geometry = { locationCount, coordinates, spherical, rounding, speed };
  const dimensions = Math.max(1, instance.dimensions);
  // Times that were counted from an origin carry the rounding of the user's large numbers.
  const latest = (time: number): number => widened(time, instance.timeOrigin === 0 ? undefined : 1e-10);

  function plainColumns(fleet: readonly FleetVehicle[]): Columns {
    const columns: Columns = {};
    for (const { name, default: absent, onClock } of plainFieldsOf(VEHICLE_FIELDS)) {
      const loosened = absent !== Infinity ? Number : onClock ? latest : widened;
      columns[name] = column(fleet, (item) => loosened(item[name]));
    }
    return columns;
  }

  /** A problem without loads gets one dimension of `none`. */
  function loads<Item>(
    items: readonly Item[],
    loadOf: (item: Item) => readonly number[],
    none = 0,
  ): Float64Array {
    const table = new Float64Array(items.length * dimensions).fill(none);
    items.forEach((item, row) => table.set(loadOf(item), row * dimensions));
    return table;
  }

  const { needs, words, held } = skillTables(model, relations);
  const [skillsNeeded, firstSkill, skills] = joined(needs, (it) => it);
  const nextInGroup = new Float64Array(tasks.length).fill(-1);
  for (const group of new Set(relations.groups.values()))
    group.forEach((task, at) => (nextInGroup[task] = group[(at + 1) % group.length]));
  const taskColumns = {
    ...copied(tasks, 'first', 'stops', 'prize', 'weight', 'level', 'urgency'),
    firstSkill,
    skills,
    group: nextInGroup.map((_, task) => relations.groups.get(task)?.[0] ?? -1),
    nextInGroup,
  };
  yield;
  const fleet = types.map(({ spec }) => spec);
  const [breaks, firstBreak, breakCounts] = joined(fleet, (it) => it.breaks);
  const [windows, firstWindow, windowCounts] = joined([...calls, ...breaks], (it) => it.windows);
  const stops = [...calls.keys()];
  const stopColumns = {
    ...copied(calls, 'location', 'service'),
    task: column(stops, (stop) => model.taskOf[stop] ?? -1),
    firstWindow: firstWindow.slice(0, calls.length),
    windows: windowCounts.slice(0, calls.length),
  };
  yield;
  const [lags, firstLag, lagCounts] = joined(stops, (stop) => relations.lags.get(stop) ?? NONE);
  const [aparts, firstApart, apartCounts] = joined(stops, (stop) => relations.aparts.get(stop) ?? NONE);
  const termColumns = {
    ...copied(calls, 'due', 'lateCost'),
    release: column(calls, ({ release = -Infinity }) => release),
    ...{ firstLag, lags: lagCounts, firstApart, aparts: apartCounts },
    home: column(stops, (stop) => {
      const home = instance.change?.homes.get(model.visitOf[stop]);
      return home ? model.typeOf(home) : -1;
    }),
    related: column(stops, (stop) => Number(relations.related.has(stop))),
    linked: column(stops, (stop) => Number(relations.linked.has(stop))),
  };
  const work = instance.vehicleTypes.flatMap((_, type) => calls.map((call) => call.byType?.[type] ?? call));
  yield;
  const hasCosts = ({ profile }: FleetVehicle): boolean => instance.profiles[profile].cost !== undefined;
  const typeColumns = {
    ...plainColumns(fleet),
    start: column(fleet, ({ start = -1 }) => start),
    end: column(fleet, ({ end = -1 }) => end),
    ...copied(fleet, 'profile', 'canLoad'),
    workRow: column(fleet, ({ type }) => type),
    overtimeAfter: column(fleet, ({ overtime }) => overtime.after),
    overtimeCost: column(fleet, ({ overtime }) => overtime.cost),
    reloads: column(fleet, ({ reloads }) => reloads.length),
    locked: column(types, ({ locked }) => locked.length),
    ...copied(types, 'family', 'firstReload'),
    firstBreak,
    breaks: breakCounts,
    'departure.open': column(fleet, ({ departure }) => departure[0]),
    'departure.close': column(fleet, ({ departure }) => departure[1]),
    deadline: column(fleet, ({ deadline }) => latest(deadline)),
    // These replace plain columns: C++ counts stops and trips in an int, and calls what it pays for the distance.
    maxStops: column(fleet, ({ maxStops }) => Math.min(maxStops, calls.length)),
    maxTrips: column(fleet, ({ maxTrips }) => Math.min(maxTrips, calls.length + 1)),
    maxDistance: column(fleet, (it) => (hasCosts(it) ? Infinity : widened(it.maxDistance))),
    maxLength: column(fleet, (it) => (hasCosts(it) ? widened(it.maxDistance) : Infinity)),
  };
  yield;
  return {
    ...geometry,
    dimensions,
    stopCount: model.size,
    fewestVehicles: instance.minimizeVehicles,
    balanceCost: instance.balanceCost,
    changeCost: instance.change?.cost ?? 0,
    profiles: instance.profiles.map((profile) => searchProfileOf(profile, speed)),
    loaded: loads(calls, ({ loaded }) => loaded),
    change: loads(calls, ({ change }) => change),
    capacity: loads(fleet, ({ capacity }) => capacity.map((limit) => widened(limit)), Infinity),
    carried: loads(fleet, ({ carried }) => carried),
    collects: loads(calls, ({ collects = NONE }) => collects),
    collected: loads(fleet, ({ collected }) => collected),
    breakLoads: loads(breaks, ({ maxLoad = NONE }) => maxLoad.map((limit) => widened(limit)), Infinity),
    aparts: Int32Array.from(aparts),
    skillWords: words,
    skillsNeeded: Int32Array.from(skillsNeeded),
    skillsHeld: held,
    windows: {
      open: column(windows, (it) => it[0]),
      close: column(windows, (it) => latest(it[1])),
    },
    breaks: {
      firstWindow: firstWindow.slice(calls.length),
      windows: windowCounts.slice(calls.length),
      maxLoad: Float64Array.from(breaks, ({ maxLoad }, row) => (maxLoad ? row : -1)),
      ...copied(breaks, 'duration', 'onlyIfWorking'),
    },
    stops: stopColumns,
    terms: termColumns,
    work: copied(work, 'setup', 'service'),
    lags: copied(lags, 'from', 'to', 'fromEnd', 'toEnd', 'least'),
    tasks: taskColumns,
    types: typeColumns,
  };
}
