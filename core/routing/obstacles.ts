/** Which tasks cannot be served, and why. A proof here holds without the triangle inequality. */
import { Errands, OBSTACLES, type Obstacle } from './errand.js';
import type { Task } from './instance.js';
import { figure, withTolerance } from './limits.js';
import { perInstance } from './per-instance.js';
import { shortcutsOf } from './shortcuts.js';

/** One vehicle of each kind that exists: those that differ only in name would all give the same answer. */
const errandsOf = perInstance((instance) => {
  const all = instance.vehicles.map((_, index) => new Errands(instance, index));
  const kinds = new Map<string, Errands>();
  for (const errands of all) {
    const { vehicle } = errands;
    if (vehicle.count === 0) continue;
    kinds.set(JSON.stringify({ ...vehicle, id: '', count: 1, skills: [...vehicle.skills] }), errands);
  }
  const distinct = [...kinds.values()];
  return ({ carrier }: Task): readonly Errands[] => (carrier === undefined ? distinct : [all[carrier]]);
});

/** The tasks that have a visit which is not locked. */
export const openTasks = perInstance(({ tasks, vehicles }): readonly number[] => {
  const locked = new Set(vehicles.flatMap((vehicle) => vehicle.locked));
  return [...tasks.keys()].filter((task) => !locked.has(tasks[task].visits.at(-1)!));
});

/** For each open task: the cost for some vehicle to serve it alone, or the obstacle of the one that comes nearest. */
export const prospectsOf = perInstance((instance): readonly (Obstacle | number)[] => {
  const candidatesFor = errandsOf(instance);
  const prospects = new Array<Obstacle | number>(instance.tasks.length).fill(0);
  // The vehicle that could serve the last task usually can serve this one.
  let lucky = 0;
  for (const index of openTasks(instance)) {
    const task = instance.tasks[index];
    const candidates = candidatesFor(task);
    let prospect: Obstacle | number = 'no-vehicle';
    for (let tried = 0; tried < candidates.length && typeof prospect !== 'number'; tried++) {
      const at = (lucky + tried) % candidates.length;
      const found = candidates[at].direct(task);
      if (typeof found === 'number') lucky = at;
      if (typeof found === 'number' || OBSTACLES.indexOf(found) > OBSTACLES.indexOf(prospect))
        prospect = found;
    }
    prospects[index] = prospect;
  }
  return prospects;
});

/** The tasks, required or not, that no plan can serve. */
export const hopelessTasks = perInstance((instance): ReadonlySet<number> => {
  const prospects = prospectsOf(instance);
  const doubtful = openTasks(instance).filter((task) => typeof prospects[task] !== 'number');
  if (doubtful.length === 0) return new Set();
  const shortcuts = shortcutsOf(instance);
  const isHopeless = (task: Task): boolean =>
    errandsOf(instance)(task).every(
      (errands) => typeof errands.bounded(task, shortcuts[errands.vehicle.profile]) !== 'number',
    );
  return new Set(doubtful.filter((task) => isHopeless(instance.tasks[task])));
});

/** Why the whole fleet is too small for the required tasks, if that shows from their totals. */
export const shortageOf = perInstance(({ tasks, visits, vehicles, dimensions }): string | undefined => {
  const fleet = vehicles.filter(({ count }) => count > 0);
  const required = visits.filter(({ task }) => tasks[task].prize === undefined);
  const stops = fleet.reduce((sum, { count, maxStops }) => sum + count * maxStops, 0);
  if (required.length > stops)
    return `${required.length} stops are required, and the fleet can make ${stops}`;

  const jobs = required.filter(({ type }) => type === 'job');
  for (let at = 0; at < dimensions; at++) {
    const room = fleet.reduce((sum, { count, capacity }) => sum + count * withTolerance(capacity[at]), 0);
    const deliveries = jobs.reduce((sum, { loaded }) => sum + loaded[at], 0);
    const pickups = jobs.reduce((sum, { change }) => sum + change[at], deliveries);
    if (Math.max(deliveries, pickups) <= room) continue;
    const total =
      deliveries > room ? `deliveries come to ${figure(deliveries)}` : `pickups come to ${figure(pickups)}`;
    return `the required ${total}${dimensions > 1 ? ` in dimension ${at}` : ''}, and the fleet holds ${figure(room)}`;
  }
  return undefined;
});
