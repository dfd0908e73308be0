/** Lowers the cost of a plan, by cooling a population of copies of it. */
import { RUIN, runBatch, type Replica } from './batch.js';
import { graft } from './graft.js';
import { compare, type Part } from './part.js';
import type { Search } from './search.js';

const T = (n: string, v: number): number => +(process.env[n] ?? v);
/** In grains. A search that has `trialsPerStop` begins at `hot`; with fewer it could not mend so much, and begins cooler. */
const COOLING = { hot: T('hot', 1), cold: T('cold', 0.03), trialsPerStop: 10_000, power: T('pow', 0.33), hottest: T('hottest', 3) };
/** How often in one cooling the worse half of the replicas give way to the better half. */
const SELECTIONS = T('sel', 8);

/** What a cost is large or small beside. Where travel is free, other costs stand in. */
export function grainOf({ survey, layout, best }: Search): number {
  return survey.grain || best.cost / layout.size / 10 || 1;
}

function temperatureOf(search: Search, share: number, done: number): number {
  const { hot, cold, trialsPerStop, power, hottest } = COOLING;
  const effort = (share * search.clock.expectedTrials) / search.layout.size / trialsPerStop;
  const first = Math.max(cold, Math.min(hottest, hot * (effort < Infinity ? effort : 0) ** power));
  return grainOf(search) * first * (cold / first) ** done;
}

function selected(search: Search, replicas: readonly Replica[]): Replica[] {
  const ranked = replicas.map(({ plan }) => plan).sort(compare);
  const kept = Math.ceil(ranked.length / 2);
  return ranked.map((plan, rank) => ({
    plan: rank < kept ? plan : graft(search.layout, ranked[rank - kept], plan),
  }));
}

/** `heat` below 1 skips the hot part of the cooling, for a plan that is already good. */
export async function anneal(search: Search, plan: Part, until: number, heat = 1): Promise<void> {
  const from = search.clock.progress;
  let replicas: readonly Replica[] = [{ plan }];
  let selections = 0;
  while (search.isBefore(until)) {
    const done = (search.clock.progress - from) / (until - from);
    const news = await search.takeNews();
    if (news) replicas = [{ plan: news }];
    if (Math.floor(done * SELECTIONS) > selections) {
      selections++;
      replicas = selected(search, replicas);
    }
    const temperature = temperatureOf(search, (until - from) / replicas.length, 1 - heat * (1 - done));
    const stepped = await runBatch(search, replicas, until, { ...RUIN, temperature, squeeze: false });
    replicas = stepped.map(({ plan }) => ({ plan }));
    const [leader] = stepped.map(({ best }) => best).sort(compare);
    search.consider(graft(search.layout, search.best, leader));
    search.consider(leader);
    if (process.env.trace) console.log(done.toFixed(2), temperature.toFixed(2), stepped.map((s) => s.plan.cost.toFixed(0)).join(' '), leader.cost.toFixed(0), search.best.cost.toFixed(0), search.best.trips.length);
  }
}
