/**
 * A repair finds room for unserved required tasks, by leaving out others that have been absent less (Christiaens and
 * Vanden Berghe 2020). The fleet is minimized by emptying routes and repairing the plan.
 */
import { roomOf } from '../../core/routing/reasons.js';
import { typicalArcCost } from './anneal.js';
import { runBatch, type Replica } from './batch.js';
import { insertAbsent } from './construct.js';
import type { SearchModel } from './model.js';
import { compare, planWith, servesMore, type Part } from './part.js';
import type { Search } from './search.js';
import { REPAIR } from './tuning.js';

/**
 * Resolves to the best plan met, once that has no more than `goal` tasks unserved. It gives up at `until`, or when
 * it has come no nearer for `stallShare` of the budget, divided by the number still too many.
 */
async function repair(
  search: Search,
  plan: Part,
  goal: number,
  until: number,
  stallShare: number,
): Promise<Part> {
  const params = { temperature: REPAIR.temperature * typicalArcCost(search), repair: true };
  let replicas: readonly Replica[] = [{ plan }];
  let best = plan;
  let lastGain = search.clock.progress;
  while (best.unserved > goal) {
    const wait = stallShare / Math.min(REPAIR.stall.farOff, best.unserved - goal);
    if (!search.isBefore(Math.min(until, lastGain + wait))) break;
    const stepped = await runBatch(search, replicas, until, params);
    const [leader] = stepped.map((it) => it.best).sort(compare);
    if (servesMore(leader, best)) lastGain = search.clock.progress;
    if (compare(leader, best) < 0) best = leader;
    search.consider(best);
    // A repair opens no vehicle, so a replica that has lost one has a harder task than it was set.
    replicas = stepped.map((it) => (it.plan.vehicles < best.vehicles ? { ...it, plan: best } : it));
  }
  return best;
}

export async function serveRequired(search: Search, until: number): Promise<void> {
  if (search.best.unserved === 0) return;
  search.context.log?.phase('repair');
  await insertAbsent(search, await repair(search, search.best, 0, until, REPAIR.stall.serving));
}

/** No fewer vehicles have room for what the required tasks load at the start. */
function fewestByLoad({ instance, tasks, types, calls }: SearchModel): number {
  const required = tasks.filter(({ prize }) => prize === Infinity);
  let fewest = Math.ceil(required.length / Math.max(...types.map(({ spec }) => spec.maxStops)));
  for (let at = 0; at < instance.dimensions; at++) {
    const load = required.reduce((sum, { first }) => sum + calls[first].loaded[at], 0);
    const largest = Math.max(...types.map(({ spec }) => roomOf(spec, at)));
    if (load > 0) fewest = Math.max(fewest, Math.ceil(load / largest - 1e-6));
  }
  return Math.max(fewest, Math.min(1, required.length));
}

/** The plan without its `count` shortest tours that have no lock, or undefined if all have one. */
function dissolved({ model, random }: Search, plan: Part, count: number): Part | undefined {
  const unlocked = plan.tours
    .filter(({ type }) => model.types[type].locked.length === 0)
    .map((tour) => ({ tour, size: tour.stops.length * (1 + random.fraction() * REPAIR.sizeNoise) }))
    .sort((a, b) => a.size - b.size);
  const gone = new Set(unlocked.slice(0, count).map(({ tour }) => tour));
  const kept = plan.tours.filter((tour) => !gone.has(tour));
  return gone.size > 0 ? planWith(model, kept) : undefined;
}

export async function minimizeFleet(search: Search, until: number): Promise<void> {
  const fewest = search.best.unserved === 0 ? fewestByLoad(search.model) : 1;
  // Far from the fewest, a large fleet loses several vehicles at a time.
  let stride = Math.ceil((search.best.vehicles - fewest) / REPAIR.routesPerStride);
  while (search.best.vehicles > fewest && search.isBefore(until)) {
    search.context.log?.phase('fleet minimization');
    const { best } = search;
    const smaller = dissolved(search, best, Math.min(stride, best.vehicles - fewest));
    if (!smaller) return;
    const stallShare = REPAIR.stall.saving / stride ** 2;
    search.consider(await repair(search, smaller, best.unserved, until, stallShare));
    if (search.best.vehicles < best.vehicles) continue;
    if (stride === 1) return;
    stride >>= 1;
  }
}
