/** Flattens a layout into what native/bindings/routing_tables.cpp reads. */
import type { Instance, Profile } from '../../core/routing/instance.js';
import type { Skill } from '../../core/routing/problem.js';
import type { Layout } from './layout.js';

export interface Tables extends Pick<
  Instance,
  'locationCount' | 'dimensions' | 'spherical' | 'rounding' | 'speed' | 'coordinates'
> {
  fewestVehicles: boolean;
  profiles: Profile[];
  /** For each stop and dimension. */
  loaded: Float64Array;
  change: Float64Array;
  /** For each type and dimension. */
  capacity: Float64Array;
  carried: Float64Array;
  /** The length of each type's bitmap in `skillsHeld`. */
  skillWords: number;
  skillsNeeded: Int32Array;
  skillsHeld: Int32Array;
  /** Rows of: open, close. */
  windows: Float64Array;
  /** Rows of: open, close, duration. */
  breaks: Float64Array;
  /** Rows of: location, task, first window, windows, service. */
  stops: Float64Array;
  /** Rows of: first stop, stops, first skill, skills, prize. */
  tasks: Float64Array;
  types: Record<string, number>[];
}

/** Lets a sum that meets its limit exactly through, whatever its rounding. Far inside the check's tolerance. */
function widened(limit: number): number {
  return limit + 2e-13 * Math.max(1, Math.abs(limit));
}

/** The search tells a forbidden arc by its distance alone. */
function withForbiddenArcs({ distance, duration }: Profile): Profile {
  if (!distance || !duration?.includes(Infinity)) return { distance, duration };
  return {
    distance: distance.map((length, arc) => (duration[arc] === Infinity ? Infinity : length)),
    duration,
  };
}

/** Being a task's carrier counts as a skill. */
function skillTables({ instance, tasks, types }: Layout): {
  needs: number[][];
  words: number;
  held: Int32Array;
} {
  const named = new Map<Skill, number>();
  const carriers = new Map<number, number>();
  const bitOf = <Key>(bits: Map<Key, number>, key: Key): number => {
    if (!bits.has(key)) bits.set(key, named.size + carriers.size);
    return bits.get(key)!;
  };
  const needs = tasks.map(({ index }) => {
    const { skills, carrier } = instance.tasks[index];
    return carrier === undefined ? skills.map((skill) => bitOf(named, skill)) : [bitOf(carriers, carrier)];
  });
  const words = Math.ceil((named.size + carriers.size) / 32);
  const held = new Int32Array(words * types.length);
  types.forEach(({ like, members }, type) => {
    for (const bit of [...[...like.skills].map((skill) => named.get(skill)), carriers.get(members[0])]) {
      if (bit !== undefined) held[type * words + (bit >> 5)] |= 1 << (bit & 31);
    }
  });
  return { needs, words, held };
}

/** A row for each item. A problem without loads gets one dimension of `none`. */
function loadTable(loads: (readonly number[])[], { dimensions }: Instance, none = 0): Float64Array {
  const table = new Float64Array(loads.length * Math.max(1, dimensions)).fill(none);
  loads.forEach((load, row) => table.set(load, row * dimensions));
  return table;
}

export function tablesOf(layout: Layout): Tables {
  const { instance, tasks, types, taskOf } = layout;
  const visits = layout.visitOf.map((visit) => instance.visits[visit]);
  const fleet = types.map(({ like }) => like);
  const { needs, words, held } = skillTables(layout);

  const windowRows: number[] = [];
  const stopRows = new Float64Array(5 * visits.length);
  visits.forEach(({ location, windows, service }, stop) => {
    stopRows.set([location, taskOf[stop], windowRows.length / 2, windows.length, service], 5 * stop);
    for (const [open, close] of windows) windowRows.push(open, widened(close));
  });
  const skillsNeeded: number[] = [];
  const taskRows = new Float64Array(5 * tasks.length);
  tasks.forEach(({ first, stops, prize }, task) => {
    taskRows.set([first, stops, skillsNeeded.length, needs[task].length, prize], 5 * task);
    skillsNeeded.push(...needs[task]);
  });
  const breakRows: number[] = [];
  const typeRows = types.map(({ like, family }) => {
    const firstBreak = breakRows.length / 3;
    for (const { window, duration } of like.breaks) breakRows.push(window[0], widened(window[1]), duration);
    return {
      start: like.start ?? -1,
      end: like.end ?? -1,
      profile: like.profile,
      maxStops: Math.min(like.maxStops, visits.length),
      locked: like.locked.length,
      family,
      firstBreak,
      breaks: like.breaks.length,
      leaveFrom: like.departure[0],
      leaveBy: like.departure[1],
      deadline: widened(like.deadline),
      maxDistance: widened(like.maxDistance),
      maxDuration: widened(like.maxDuration),
      fixedCost: like.fixedCost,
      distanceCost: like.distanceCost,
      durationCost: like.durationCost,
    };
  });

  return {
    locationCount: instance.locationCount,
    dimensions: Math.max(1, instance.dimensions),
    spherical: instance.spherical,
    fewestVehicles: instance.minimizeVehicles,
    rounding: instance.rounding,
    speed: instance.speed,
    coordinates: instance.coordinates,
    profiles: instance.profiles.map(withForbiddenArcs),
    loaded: loadTable(
      visits.map((visit) => visit.loaded),
      instance,
    ),
    change: loadTable(
      visits.map((visit) => visit.change),
      instance,
    ),
    capacity: loadTable(
      fleet.map(({ capacity }) => capacity.map(widened)),
      instance,
      Infinity,
    ),
    carried: loadTable(
      fleet.map(({ carried }) => carried),
      instance,
    ),
    skillWords: words,
    skillsNeeded: Int32Array.from(skillsNeeded),
    skillsHeld: held,
    windows: Float64Array.from(windowRows),
    breaks: Float64Array.from(breakRows),
    stops: stopRows,
    tasks: taskRows,
    types: typeRows,
  };
}
