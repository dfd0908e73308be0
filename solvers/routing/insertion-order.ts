/** The orders in which the first plan takes its tasks. */
import { append } from '../../core/input/lists.js';
import { vehicleGroupsOf } from '../../core/routing/relations.js';
import type { Steps } from '../../core/run/slices.js';
import type { SearchModel, SearchTask } from './model.js';
import { areasOf } from './regions.js';
import type { Search } from './search.js';
import { CONSTRUCTION } from './tuning.js';

/** What is on board, then the required by priority, then the optional; one area after another, and at random within an area. */
export function* insertionOrder({ model, random }: Search, absent: readonly number[]): Steps<number[]> {
  const areas = yield* areasOf(model, absent, Math.ceil(absent.length / CONSTRUCTION.tasksOfArea), random);
  const { lags, visits } = model.instance;
  const last = new Set(
    model.size > CONSTRUCTION.linkedLastFrom
      ? lags.flatMap(({ from, to }) => [visits[from].task, visits[to].task])
      : [],
  );
  const turnOf = ({ prize, urgency, index }: SearchTask): number =>
    prize < Infinity ? 2 : last.has(index) ? 1 : -urgency;
  const keyOf = (task: number, area: number): number =>
    random.fraction() + area + areas.length * turnOf(model.tasks[task]);
  const order = areas
    .flatMap((tasks, area) => tasks.map((task) => ({ task, key: keyOf(task, area) })))
    .sort((a, b) => a.key - b.key)
    .map(({ task }) => task);
  return byGroups(model, order);
}

/** Tasks that share a vehicle follow the first of them, before others can take their room. Larger groups go first. */
function byGroups({ instance, tasks }: SearchModel, order: number[]): number[] {
  const groupOf = vehicleGroupsOf(instance.relations);
  if (groupOf.size === 0) return order;
  const groups = new Map<number, number[]>();
  for (const task of order) {
    const { index, prize } = tasks[task];
    const key = (prize === Infinity ? groupOf.get(index) : undefined) ?? -1 - task;
    append(groups, key, task);
  }
  const urgencyOf = ([first]: number[]): number => tasks[first].urgency;
  return [...groups.values()].sort((a, b) => urgencyOf(b) - urgencyOf(a) || b.length - a.length).flat();
}

/** The required tasks that have lags, by the earliest start that windows and `before` allow, and those of a relation together. */
export function scheduleOrder({ instance, tasks }: SearchModel, absent: readonly number[]): number[] {
  const { lags, visits } = instance;
  const starts = visits.map(({ windows }) => Math.max(0, windows[0][0]));
  for (let isRaised = true, pass = 0; isRaised && pass < lags.length; pass++) {
    isRaised = false;
    for (const { from, to, least, fromEnd } of lags) {
      const start = starts[from] + visits[from].service + least;
      if (fromEnd && start > starts[to]) [starts[to], isRaised] = [start, true];
    }
  }
  const taskOf = new Map(absent.map((task) => [tasks[task].index, task]));
  const lagged = lags.flatMap(({ from, to }) => [from, to]).sort((a, b) => starts[a] - starts[b]);
  return [...new Set(lagged.flatMap((visit) => taskOf.get(visits[visit].task) ?? []))].filter(
    (task) => tasks[task].prize === Infinity,
  );
}
