/** The first plan. */
import { lockedItineraries } from '../../core/routing/plan.js';
import { vehicleGroupsOf } from '../../core/routing/relations.js';
import { inSlices, type Steps } from '../../core/run/slices.js';
import type { SearchModel, SearchTask } from './model.js';
import { beats, planWith, unpack, type Part } from './part.js';
import { areasOf } from './regions.js';
import { toursOf } from './itineraries.js';
import type { Search } from './search.js';
import { CONSTRUCTION } from './tuning.js';

/** What is on board, then the required by priority, then the optional; one area after another, and at random within an area. */
function* insertionOrder({ model, random }: Search, absent: readonly number[]): Steps<number[]> {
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
    if (!groups.get(key)?.push(task)) groups.set(key, [task]);
  }
  const urgencyOf = ([first]: number[]): number => tasks[first].urgency;
  return [...groups.values()].sort((a, b) => urgencyOf(b) - urgencyOf(a) || b.length - a.length).flat();
}

/** The required tasks that have lags, by the earliest start that windows and `before` allow, and those of a relation together. */
function scheduleOrder({ instance, tasks }: SearchModel, absent: readonly number[]): number[] {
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

/** Tries the first `count` absent tasks. If the run ends first, the rest stay absent. */
async function insertFirst(search: Search, plan: Part, count: number, appends = false): Promise<Part> {
  const { context } = search;
  const seconds = context.options.timeLimitSeconds < Infinity ? CONSTRUCTION.sliceSeconds : Infinity;
  do {
    const inserted = await search.insert(plan, count, { seconds, appends });
    search.consider((plan = inserted.plan));
    count -= inserted.tried;
  } while (count > 0 && !context.signal.aborted && search.secondsLeft > 0);
  return plan;
}

/** Inserts each absent task where it is cheapest. */
export async function insertAbsent(search: Search, plan: Part): Promise<Part> {
  const absent = await inSlices(insertionOrder(search, plan.absent));
  return insertFirst(search, { ...plan, absent }, absent.length);
}

/** Cheapest insertion uses up the slack that tasks with lags need. If it leaves some out, they are scheduled first instead. */
async function insertOrSchedule(search: Search, locked: Part): Promise<Part> {
  const { model } = search;
  const inserted = await insertAbsent(search, locked);
  if (scheduleOrder(model, inserted.absent).length === 0 || search.secondsLeft <= 0) return inserted;
  const first = scheduleOrder(model, locked.absent);
  const absent = [...new Set([...first, ...locked.absent])];
  const scheduled = await insertAbsent(
    search,
    await insertFirst(search, { ...locked, absent }, first.length, true),
  );
  return beats(scheduled, inserted) ? scheduled : inserted;
}

export function lockedPlan({ model }: Search): Part {
  return planWith(model, toursOf(model, lockedItineraries(model.instance)));
}

export async function construct(search: Search): Promise<Part> {
  const { model, analysis, start, backends } = search;
  if (start.some(({ visits }) => visits.length > 0)) {
    const plan = await insertAbsent(search, planWith(model, toursOf(model, start)));
    // The start's other stops may be in the way of something on board, which a plan from nothing places first.
    if (plan.absent.every((task) => !model.instance.tasks[model.tasks[task].index].onBoard)) return plan;
  }
  const locked = lockedPlan(search);
  const suitsSavings =
    model.types.length === 1 &&
    locked.tours.length === 0 &&
    model.levels === 0 &&
    !model.isWhole &&
    model.tasks.every(({ prize, stops }) => prize === Infinity && stops === 1);
  const bySavings = async (): Promise<Part> =>
    insertAbsent(search, unpack(model, await backends.cpu.session.savings(model.types[0].count)));
  if (suitsSavings && analysis.orderIsFree && !analysis.forbiddenArcs) return bySavings();
  // Among few arcs, insertion can wind a route round twice, which no small change undoes. Savings join the nearest stops.
  if (suitsSavings && analysis.forbiddenArcs) await bySavings();
  return model.instance.lags.length > 0 ? insertOrSchedule(search, locked) : insertAbsent(search, locked);
}
