/** One batch of trials on a population of plans. */
import { awaitBatch } from '../on-device.js';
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

export const RUIN = {
  removals: 10,
  longestString: 10,
  mostRemovals: 64,
  blink: 0.01,
  crossRate: 0.05,
  neighbours: 16,
};

/** More trials at once than this, for each stop or for each route of a plan, mostly collide. */
const LANES = { perStop: 0.7, perRoute: 10, least: 32 };
const MOST_GPU_REPLICAS = 32;
/** A round lasts as long as its longest trial, so a GPU's ruins are cut short. */
const MOST_GPU_REMOVALS = 20;
/** Of the trials that collide on a GPU the best wins, which acts as a lower temperature. */
const GPU_HEAT = 1.3;
/** From this size on, a GPU's rounds are too few to settle a plan, and CPU threads cool replicas beside it. */
const LEAST_SHARED_STOPS = 200;

/** How an engine's lanes are shared out. */
interface Shape {
  engine: Engine;
  replicas: number;
  regions: number;
  /** Trials at once, for each region. */
  breadth: number;
}

function shapeOn(engine: Engine, { layout }: Search, plan: Part): Shape {
  if (engine.device === 'cpu') {
    const replicas = Math.ceil(engine.breadth / mostRegions(layout, plan));
    return { engine, replicas, regions: Math.floor(engine.breadth / replicas), breadth: 1 };
  }
  const useful = Math.min(LANES.perStop * layout.size, LANES.perRoute * plan.trips.length);
  // In steps, so that a route more or less does not lay the GPU's memory out again.
  const lanes = LANES.least * Math.max(1, Math.round(useful / LANES.least));
  const most = Math.min(MOST_GPU_REPLICAS, Math.ceil(layout.size / 4));
  const replicas = Math.max(1, Math.min(most, Math.round(engine.breadth / lanes)));
  return { engine, replicas, regions: 1, breadth: Math.min(lanes, Math.ceil(engine.breadth / replicas)) };
}

/** A run with an iteration limit has to repeat, which two engines at their own pace would not. */
function enginesBeside(engine: Engine, { engines: { cpu }, layout, context }: Search): Engine[] {
  const isShared =
    engine !== cpu &&
    cpu.breadth > 1 &&
    layout.size >= LEAST_SHARED_STOPS &&
    context.options.iterationLimit === Infinity;
  return isShared ? [{ ...cpu, breadth: cpu.breadth - 1 }, engine] : [engine];
}

/** Copies the replicas, or keeps the best of them, until there are this many. */
function resized(replicas: readonly Replica[], count: number): readonly Replica[] {
  if (replicas.length === count) return replicas;
  const ranked = replicas.toSorted((a, b) => compare(a.plan, b.plan));
  return Array.from({ length: count }, (_, number) => ranked[number % ranked.length]);
}

type BatchOrders = Omit<Orders, 'seed' | 'breadth'>;

async function runOn(
  { engine, regions, breadth }: Shape,
  { layout, random, clock, context }: Search,
  replicas: readonly Replica[],
  until: number,
  orders: BatchOrders,
): Promise<Stepped[]> {
  const onGpu = engine.device !== 'cpu';
  const onCard = { mostRemovals: MOST_GPU_REMOVALS, temperature: GPU_HEAT * orders.temperature };
  const own = { ...orders, breadth, ...(onGpu && onCard) };
  const shares = replicas.map(({ plan, absences }) =>
    regionsOf(layout, plan, regions, random).map((region) => ({
      ...region,
      absences,
      orders: { ...own, seed: random.seed() },
    })),
  );
  const assignments = shares.flat();
  const budget = clock.batch(until, assignments.length, breadth);
  const batch = engine.session.step(assignments, budget);
  const { returned, graphs } = await (onGpu ? awaitBatch(batch, context.signal) : batch);
  if (onGpu) context.record({ device: engine.device, graphs });
  clock.trials += Math.max(
    1,
    returned.reduce((sum, { trials }) => sum + trials, 0),
  );

  return shares.map(({ length }) => {
    const parts = returned.splice(0, length);
    return {
      plan: unpack(
        layout,
        parts.map(({ current }) => current),
      ),
      best: unpack(
        layout,
        parts.map(({ best }) => best),
      ),
      absences: parts
        .map(({ absences }) => absences)
        .reduce((a, b) => a.map((count, task) => Math.max(count, b[task]))),
    };
  });
}

/** Resolves to as many replicas as suit the engines. The best plan so far is offered while the trials run. */
export function runBatch(
  search: Search,
  given: readonly Replica[],
  until: number,
  orders: BatchOrders,
): Promise<Stepped[]> {
  return search.engines.run(async (first) => {
    const shapes = enginesBeside(first, search).map((engine) => shapeOn(engine, search, given[0].plan));
    const count = shapes.reduce((sum, { replicas }) => sum + replicas, 0);
    const left = [...resized(given, count)];
    const running = shapes.map((shape) =>
      runOn(shape, search, left.splice(0, shape.replicas), until, orders),
    );
    const [stepped] = await Promise.all([Promise.all(running), search.publish()]);
    return stepped.flat();
  });
}
