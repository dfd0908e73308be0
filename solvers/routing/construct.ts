/** The first plan. */
import { lockedItineraries } from '../../core/routing/plan.js';
import { inSlices, type Steps } from '../../core/run/slices.js';
import type { SearchTask } from './model.js';
import { planWith, unpack, type Part } from './part.js';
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
  return areas
    .flatMap((tasks, area) => tasks.map((task) => ({ task, key: keyOf(task, area) })))
    .sort((a, b) => a.key - b.key)
    .map(({ task }) => task);
}

/** Inserts each absent task where it is cheapest. If the run ends first, the rest stay absent. */
export async function insertAbsent(search: Search, plan: Part): Promise<Part> {
  const { context } = search;
  plan = { ...plan, absent: await inSlices(insertionOrder(search, plan.absent)) };
  const seconds = context.options.timeLimitSeconds < Infinity ? CONSTRUCTION.sliceSeconds : Infinity;
  let untried = plan.absent.length;
  do {
    const inserted = await search.insert(plan, untried, { seconds });
    search.consider((plan = inserted.plan));
    untried -= inserted.tried;
  } while (untried > 0 && !context.signal.aborted && search.secondsLeft > 0);
  return plan;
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
  return insertAbsent(search, locked);
}
