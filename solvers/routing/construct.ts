/** The first plan. */
import { lockedItineraries } from '../../core/routing/plan.js';
import { inSlices } from '../../core/run/slices.js';
import { insertionOrder, scheduleOrder } from './insertion-order.js';
import { beats, planWith, unpack, type Part } from './part.js';
import { toursOf } from './itineraries.js';
import type { Search } from './search.js';
import { CONSTRUCTION } from './tuning.js';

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
