/**
 * Optional tasks may pay for a detour together though none does alone, and a group that is served may not pay though
 * each of its members is cheap beside the others. A trial moves too few tasks to see either.
 */
import { leg, roadsOf } from '../../core/routing/travel.js';
import { beats, planWith, spareOf, type Part, type Tour } from './part.js';
import type { Search } from './search.js';
import { CLUSTERS } from './tuning.js';

/** Unused types to send for a group. The cheapest for one task may be too small for all: so the largest, and two more. */
function typesToTry({ model, random }: Search, plan: Part): Set<number> {
  const { types } = model;
  const spare = spareOf(model, plan);
  const unused = [...types.keys()].filter((type) => spare[type] > 0);
  if (unused.length === 0) return new Set();
  const roomOf = (type: number): number => types[type].spec.capacity.reduce((sum, limit) => sum + limit, 0);
  const largest = unused.reduce((a, b) => (roomOf(b) > roomOf(a) ? b : a));
  return new Set([largest, random.pick(unused), random.pick(unused)]);
}

/** The best plan found with a skipped task, and with those near it that then pay. */
async function withGroup(search: Search, plan: Part, seed: number): Promise<Part> {
  const { model } = search;
  const { cost } = roadsOf(model.instance, model.instance.profiles[0]);
  const placeOf = (task: number): number => model.locationOf(model.tasks[task].first);
  const absent = plan.absent
    .map((task) => ({ task, away: task === seed ? -1 : cost(placeOf(seed), placeOf(task)) }))
    .sort((a, b) => a.away - b.away || 0)
    .map(({ task }) => task);
  let { plan: best } = await search.insert({ ...plan, absent }, CLUSTERS.largest, { forced: 1 });
  const { first, stops } = model.tasks[seed];
  for (const type of typesToTry(search, plan)) {
    const own = { type, stops: Int32Array.from({ length: stops }, (_, at) => first + at), cost: 0 };
    const opened = { ...plan, tours: [...plan.tours, own], absent: absent.slice(1) };
    const { plan: grown } = await search.insert(opened, CLUSTERS.largest);
    if (beats(grown, best)) best = grown;
  }
  return best;
}

/** The stretch of optional jobs whose way there and back costs most beyond their prizes, and the tour without it. */
function worstStretchOf({ model }: Search, tour: Tour): { loss: number; rest: Tour } {
  const { spec } = model.types[tour.type];
  const { cost } = roadsOf(model.instance, model.instance.profiles[spec.profile]);
  const places = [spec.start, ...Array.from(tour.stops, (stop) => model.locationOf(stop)), spec.end];
  const legOf = (from: number, to: number): number => spec.distanceCost * leg(cost, places[from], places[to]);
  const prizeAt = (at: number): number => {
    const task = model.tasks[model.taskOf[tour.stops[at - 1]]];
    return task?.stops === 1 ? task.prize : Infinity;
  };
  const { length } = tour.stops;
  const legs = places.slice(1).map((_, at) => legOf(at, at + 1));
  const ends = [...legs.keys()].sort((a, b) => legs[b] - legs[a]).slice(0, CLUSTERS.longestLegs);
  const lossTo = [0];
  const requiredTo = [0];
  for (let at = 1; at <= length; at++) {
    const prize = prizeAt(at);
    lossTo.push(lossTo[at - 1] + legs[at - 1] - (prize < Infinity ? prize : 0));
    requiredTo.push(requiredTo[at - 1] + Number(prize === Infinity));
  }
  const beyondLegs = tour.cost - legs.reduce((sum, it) => sum + it, 0);
  let worst = { loss: 0, from: 0, to: 0 };
  for (const from of [0, ...ends]) {
    for (const to of [length, ...ends]) {
      if (to <= from || requiredTo[to] > requiredTo[from]) continue;
      const along = lossTo[to] - lossTo[from] + legs[to];
      const loss = to - from === length ? along + beyondLegs : along - legOf(from, to + 1);
      if (loss > worst.loss) worst = { loss, from, to };
    }
  }
  const stops = tour.stops.filter((_, at) => at < worst.from || at >= worst.to);
  return { loss: worst.loss, rest: { ...tour, stops } };
}

/** Tries adding and dropping whole groups of optional tasks. Resolves to whether the best plan has changed. */
export async function tryClusters(search: Search): Promise<boolean> {
  const { model, random, clock } = search;
  if (model.tasks.every(({ prize }) => prize === Infinity)) return false;
  const [first, until] = [search.best, clock.progress + CLUSTERS.share];

  const unprofitable = first.tours
    .map((tour) => ({ tour, ...worstStretchOf(search, tour) }))
    .filter(({ loss }) => loss > 0);
  if (unprofitable.length > 0) {
    const lighter = new Map(unprofitable.map(({ tour, rest }) => [tour, rest]));
    const tours = first.tours
      .map((tour) => lighter.get(tour) ?? tour)
      .filter(({ stops }) => stops.length > 0);
    search.consider((await search.insert(planWith(model, tours), 0)).plan);
  }

  const tried = new Set<number>();
  for (let turn = 0; turn < CLUSTERS.tries && (turn === 0 || search.isBefore(until)); turn++) {
    const plan = search.best;
    const skipped = plan.absent.filter((task) => model.tasks[task].prize < Infinity && !tried.has(task));
    if (skipped.length === 0) break;
    const grown = await withGroup(search, plan, random.pick(skipped));
    const left = new Set(grown.absent);
    if (!beats(grown, plan)) for (const task of skipped) if (!left.has(task)) tried.add(task);
    search.consider(grown);
  }
  return search.best !== first;
}
