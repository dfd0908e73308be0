/** Recombines two plans. */
import type { SearchModel } from './model.js';
import { beats, partOf, planWith, spareOf, tasksOn, type Part, type Tour } from './part.js';

/** The smallest groups of tours, from either plan, such that no stop is in two groups. */
function groupsOf(model: SearchModel, base: Part, donor: Part): [Tour[], Tour[]][] {
  const tours = [...base.tours, ...donor.tours];
  const parent = Int32Array.from(tours.keys());
  const rootOf = (tour: number): number => {
    while (parent[tour] !== tour) tour = parent[tour] = parent[parent[tour]];
    return tour;
  };
  const firstSeenIn = new Int32Array(model.size).fill(-1);
  tours.forEach(({ stops }, tour) => {
    for (let i = 0; i < stops.length; i++) {
      if (stops[i] >= model.size) continue;
      if (firstSeenIn[stops[i]] < 0) firstSeenIn[stops[i]] = tour;
      else parent[rootOf(firstSeenIn[stops[i]])] = rootOf(tour);
    }
  });
  const groups = new Map<number, [Tour[], Tour[]]>();
  tours.forEach((tour, number) => {
    const root = rootOf(number);
    if (!groups.has(root)) groups.set(root, [[], []]);
    groups.get(root)![number < base.tours.length ? 0 : 1].push(tour);
  });
  return [...groups.values()];
}

/** Takes the donor's tours wherever they serve the same stops better than the base's, and the fleet allows. */
export function recombine(model: SearchModel, base: Part, donor: Part): Part {
  if (model.isWhole) return base;
  const [baseLacks, donorLacks] = [base, donor].map(({ absent }) => new Set(absent));
  const missed = (lacks: Set<number>, others: Tour[]): number[] =>
    lacks.size > 0 ? tasksOn(model, others).filter((task) => lacks.has(task)) : [];
  let spare = spareOf(model, base);
  let changed = false;
  const tours = groupsOf(model, base, donor).flatMap(([own, other]) => {
    const offered = partOf(model, other, missed(donorLacks, own));
    if (!beats(offered, partOf(model, own, missed(baseLacks, other)))) return own;
    const left = spare.slice();
    for (const { type } of own) left[type]++;
    if (other.some(({ type }) => --left[type] < 0)) return own;
    spare = left;
    changed = true;
    // A copy, or each tour that is taken would keep the whole of its batch's array alive.
    return other.map((tour) => ({ ...tour, stops: tour.stops.slice() }));
  });
  return changed ? planWith(model, tours) : base;
}
