/** Lowers the cost of a plan, by cooling a population of copies of it. */
import { runBatch, type Replica } from './batch.js';
import { tryClusters } from './clusters.js';
import { recombine } from './recombine.js';
import { compare, type Part } from './part.js';
import type { Search } from './search.js';
import { ANNEALING, GPU } from './tuning.js';

/** The unit of temperatures. Where travel is free, other costs stand in. */
export function typicalArcCost({ analysis, model, best }: Search): number {
  return analysis.arcCost || best.cost / model.size / ANNEALING.arcsPerStop || 1;
}

function temperatureOf(search: Search, share: number, done: number): number {
  const { hot, cold, usualTrials, effortPower, mostEffort } = ANNEALING;
  const effort = (share * search.clock.expectedTrials) / search.model.size / usualTrials;
  const scale = Math.min(mostEffort, effort < Infinity ? effort : 0) ** effortPower;
  const last = cold / Math.max(1, scale);
  const usual = search.analysis.orderIsFree ? hot.freeOrder : hot.constrainedOrder;
  const first = Math.max(last, scale * usual * (search.backends.hasGpu ? GPU.firstTemperature : 1));
  return typicalArcCost(search) * first * (last / first) ** done;
}

function selected(search: Search, replicas: readonly Replica[]): Replica[] {
  const ranked = replicas.map(({ plan }) => plan).sort(compare);
  const kept = Math.ceil(ranked.length / 2);
  return ranked.map((plan, rank) => ({
    plan: rank < kept ? plan : recombine(search.model, ranked[rank - kept], plan),
  }));
}

/** A `cooling` below 1 runs only that last part of the schedule, for a plan that is already good. */
export async function anneal(search: Search, plan: Part, until: number, cooling = 1): Promise<void> {
  search.context.log?.phase('annealing');
  const from = search.clock.progress;
  let replicas: readonly Replica[] = [{ plan }];
  let selections = 0;
  while (search.isBefore(until)) {
    const done = (search.clock.progress - from) / (until - from);
    const external = await search.adoptExternal();
    if (external) replicas = [{ plan: external }];
    if (Math.floor(done * ANNEALING.selections) > selections) {
      selections++;
      replicas = selected(search, replicas);
      if (await tryClusters(search)) replicas = [{ plan: search.best }];
    }
    const left = Math.min(cooling, 1 - search.inherited * ANNEALING.warmStartSkip) * (1 - done);
    const temperature = temperatureOf(search, (until - from) / replicas.length, 1 - left);
    const stepped = await runBatch(search, replicas, until, { temperature, repair: false });
    replicas = stepped.map(({ plan }) => ({ plan }));
    const [leader] = stepped.map(({ best }) => best).sort(compare);
    search.consider(recombine(search.model, search.best, leader));
    search.consider(leader);
  }
}
