/** One batch of trials on a population of plans. */
import type { Engine } from './engines.js';
import { compare, unpack, type Part } from './part.js';
import { mostRegions, regionsOf } from './regions.js';
import type { Search } from './search.js';
import type { Orders } from './session.js';

export interface Replica {
  plan: Part;
  /** For each task, how long it has been absent in a squeeze. */
  absences?: Int32Array;
}

export interface Stepped extends Replica {
  /** The best that it was during the batch. */
  best: Part;
}

export const RUIN = { removals: 10, longestString: 10, blink: 0.01, crossRate: 0.05, neighbours: 16 };

/** More trials than this for each stop of a plan, run at once, mostly collide. */
const LANES_PER_STOP = 0.7;
const MOST_GPU_REPLICAS = 32;

function shapeOn(
  { device, breadth }: Engine,
  { layout }: Search,
  plan: Part,
): { replicas: number; regions: number } {
  if (device !== 'cpu') {
    const replicas = Math.round(breadth / (LANES_PER_STOP * layout.size));
    return { replicas: Math.max(1, Math.min(MOST_GPU_REPLICAS, replicas)), regions: 1 };
  }
  const replicas = Math.ceil(breadth / mostRegions(layout, plan));
  return { replicas, regions: Math.floor(breadth / replicas) };
}

/** Copies the replicas, or keeps the best of them, until there are this many. */
function resized(replicas: readonly Replica[], count: number): readonly Replica[] {
  if (replicas.length === count) return replicas;
  const ranked = replicas.toSorted((a, b) => compare(a.plan, b.plan));
  return Array.from({ length: count }, (_, number) => ranked[number % ranked.length]);
}

/** Resolves to as many replicas as suit the engine. The best plan so far is offered while the trials run. */
export function runBatch(
  search: Search,
  given: readonly Replica[],
  until: number,
  orders: Omit<Orders, 'seed'>,
): Promise<Stepped[]> {
  const { layout, random, clock, context } = search;
  return search.engines.run(async (engine) => {
    const { replicas, regions } = shapeOn(engine, search, given[0].plan);
    const shares = resized(given, replicas).map(({ plan, absences }) =>
      regionsOf(layout, plan, regions, random).map((region) => ({
        ...region,
        absences,
        orders: { ...orders, seed: random.seed() },
      })),
    );
    const assignments = shares.flat();
    const budget = clock.batch(until, assignments.length, engine.breadth / assignments.length);
    const [{ returned, graphs }] = await Promise.all([
      engine.session.step(assignments, budget),
      search.publish(),
    ]);
    if (engine.device !== 'cpu') context.record({ device: engine.device, graphs });
    clock.trials += Math.max(
      1,
      returned.reduce((sum, { trials }) => sum + trials, 0),
    );

    return shares.map(({ length }) => {
      const own = returned.splice(0, length);
      return {
        plan: unpack(
          layout,
          own.map(({ current }) => current),
        ),
        best: unpack(
          layout,
          own.map(({ best }) => best),
        ),
        absences: own
          .map(({ absences }) => absences)
          .reduce((a, b) => a.map((count, task) => Math.max(count, b[task]))),
      };
    });
  });
}
