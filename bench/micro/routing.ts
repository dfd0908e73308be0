/** The native calls of ruin and recreate. Every sample starts from the same plan. */
import { compile } from '../../core/routing/compile.js';
import type { Break } from '../../core/routing/problem.js';
import { atOnce } from '../../core/run/slices.js';
import { generateProblem, type RoutingFamilyName } from '../../datasets/index.js';
import { SearchModel } from '../../solvers/routing/model.js';
import { packWhole, planWith, unpack, type Part } from '../../solvers/routing/part.js';
import { openSession, type RoutingSession } from '../../solvers/routing/session.js';
import { tablesOf } from '../../solvers/routing/tables.js';
import { TRIAL } from '../../solvers/routing/tuning.js';
import { counting, type Case, type Own, type Setting, type Work } from './case.js';
import type { Place } from './places.js';

const STOPS = 1000;
/** The search is compiled once for each of these variants. */
const VARIANTS = { plain: 'cvrp', timed: 'vrptw', rich: 'pdptw' } as const;
const LUNCH = { id: 'lunch', window: [3 * 3600, 5 * 3600], duration: 1800 };
/** For each CPU thread, and for each warp of a GPU. */
const TRIALS = { cpu: 500, gpu: 64 };
const MOST_COPIES = 32;
const KICKS = 2000;

interface Fixture {
  session: RoutingSession;
  model: SearchModel;
  arcCost: number;
  concurrency: number;
}

async function fixtureOf(
  own: Own,
  { handle, backend }: Place,
  family: RoutingFamilyName,
  { size = STOPS, breaks }: { size?: number; breaks?: Break[] } = {},
): Promise<Fixture> {
  const problem = await generateProblem(family, { size });
  const vehicles = problem.vehicles.map((vehicle) => ({ ...vehicle, breaks }));
  const model = atOnce(SearchModel.of(compile({ ...problem, vehicles }).instance));
  const session = own(openSession(atOnce(tablesOf(model))));
  const { arcCost } = await session.analyze(handle, backend.threads);
  const concurrency = await session.prepare(handle, backend);
  return { session, model, arcCost, concurrency };
}

/** The first plan. A call may try fewer tasks than it is allowed. */
async function insertAll({ session, model }: Fixture): Promise<Part> {
  let plan = planWith(model, []);
  for (let untried = plan.absent.length; untried > 0;) {
    const budget = { trials: untried, seconds: Infinity };
    const { current, trials } = await session.insertAbsent(packWhole(model, plan), budget);
    plan = unpack(model, current);
    untried -= trials;
  }
  if (plan.absent.length > 0) throw new Error('the first plan leaves tasks out');
  return plan;
}

/** Each CPU thread has a copy of the plan, and a GPU one for each thousand warps or so. */
async function trials(fixture: Fixture, onGpu: boolean): Promise<Work> {
  const { session, model, arcCost, concurrency } = fixture;
  const plan = await insertAll(fixture);
  const length = onGpu ? Math.min(MOST_COPIES, Math.ceil(concurrency / STOPS)) : concurrency;
  const subproblems = Array.from({ length }, (_, copy) => ({
    ...packWhole(model, plan),
    params: { ...TRIAL, concurrency: 1024, temperature: arcCost, repair: false, seed: copy + 1 },
  }));
  const each = onGpu ? Math.ceil((TRIALS.gpu * concurrency) / length) : TRIALS.cpu;
  const budget = { trials: each, seconds: Infinity };
  return {
    run: async () =>
      (await session.step(subproblems, budget)).results.reduce((sum, it) => sum + it.trials, 0),
  };
}

async function pathSearch({ session, model }: Fixture): Promise<Work> {
  const [{ type, stops }] = unpack(model, await session.savings(1)).tours;
  const tour = { type, stops: Int32Array.from([-1, ...stops, -1]) };
  const budget = { trials: KICKS, seconds: Infinity };
  const { paths } = await session.shorten([tour], budget, 1, false);
  return { run: async () => (await session.shorten(paths, budget, 2, true)).kicks };
}

export function routingCases({ places }: Setting): Case[] {
  const [single] = places;
  const ofVariants = Object.entries(VARIANTS).flatMap(([variant, family]): Case[] => [
    ...places.map((place): Case => ({
      name: `${variant} trials, ${place.title}`,
      unit: 'trial',
      open: async (own) => trials(await fixtureOf(own, place, family), place.backend.onGpu),
    })),
    ...places.map((place): Case => ({
      name: `${variant} trials with a break, ${place.title}`,
      unit: 'trial',
      open: async (own) =>
        trials(await fixtureOf(own, place, family, { breaks: [LUNCH] }), place.backend.onGpu),
    })),
    {
      name: `${variant} insertion`,
      unit: 'task',
      async open(own) {
        const fixture = await fixtureOf(own, single, family);
        return counting(() => insertAll(fixture), fixture.model.tasks.length);
      },
    },
  ]);
  return [
    ...ofVariants,
    {
      name: 'neighbour analysis',
      unit: 'stop',
      async open(own) {
        const tables = atOnce(tablesOf((await fixtureOf(own, single, 'cvrp')).model));
        return counting(() => {
          const session = openSession(tables);
          return session.analyze(single.handle, 1).finally(() => session.close());
        }, STOPS);
      },
    },
    {
      name: 'savings',
      unit: 'stop',
      async open(own) {
        const { session, model } = await fixtureOf(own, single, 'cvrp');
        return counting(() => session.savings(model.types[0].count), STOPS);
      },
    },
    {
      name: 'path search',
      unit: 'kick',
      open: async (own) => pathSearch(await fixtureOf(own, single, 'tsp')),
    },
    {
      name: 'exhaustive search of 7 stops',
      unit: 'call',
      async open(own) {
        const { session, model } = await fixtureOf(own, single, 'cvrp', { size: 7 });
        return counting(() =>
          session.solveExactly(packWhole(model, planWith(model, [])), { trials: 1e9, seconds: Infinity }),
        );
      },
    },
  ];
}
