/** `insertions` against trying every place with `evaluate`. INCUMBENT_TEST_RUNS gives more problems. */
import { expect, it } from 'vitest';
import {
  evaluate,
  insertions,
  solve,
  type Insertion,
  type Plan,
  type RoutingProblem,
} from '../../../index.js';
import { briefly, problemWithRules, SEEDS } from '../../support/routing-rule-mixes.js';
import { onALine, planWith } from '../../support/routing.js';

type Stops = Plan['routes'][number]['stops'];
type Place = Pick<Insertion, 'vehicle' | 'copy' | 'position' | 'reloadBefore' | 'reloadAfter'> & {
  last: number;
};

const isCall = ({ type }: Stops[number]) => type !== 'start' && type !== 'end' && type !== 'break';
const isTask = (stop: Stops[number]) => isCall(stop) && stop.type !== 'reload';
const reloadAt = (location?: number): Stops => (location === undefined ? [] : [{ type: 'reload', location }]);
const keyOf = ({ vehicle, copy, position, delivery }: Insertion) =>
  `${vehicle} ${copy} ${position} ${delivery?.position}`;

/** The plan with the task in that place, if `evaluate` finds nothing wrong with it. */
async function tryPlace(problem: RoutingProblem, plan: Plan, id: string, place: Place, isPair: boolean) {
  const { vehicle, copy, position, last, reloadBefore, reloadAfter } = place;
  const isOwn = (route: Plan['routes'][number]) => route.vehicle === vehicle && route.copy === copy;
  const old = plan.routes.find(isOwn)?.stops ?? [];
  const stops = [
    ...old.slice(0, position),
    ...reloadAt(reloadBefore),
    { id },
    ...(isPair ? [...old.slice(position, last), { id }] : []),
    ...reloadAt(reloadAfter),
    ...old.slice(last),
  ];
  const { violations, objective, routes } = await evaluate(problem, {
    routes: [...plan.routes.filter((route) => !isOwn(route)), { vehicle, copy, stops }],
  });
  if (violations.some(({ kind, allowed }) => kind !== 'unserved' && !allowed)) return [];
  const made = routes.find(isOwn)!.stops.filter(isTask);
  const [first, second] = made.flatMap((stop, at) =>
    stop.id === id ? { after: made[at - 1]?.id, start: stop.start } : [],
  );
  const delivery = isPair ? { ...second, position: last } : undefined;
  return [{ vehicle, copy, position, ...first, delivery, extraCost: objective }];
}

async function everyPlace(problem: RoutingProblem, plan: Plan, id: string): Promise<Insertion[]> {
  const isPair =
    Boolean(problem.shipments?.some((it) => it.id === id)) &&
    !problem.vehicles.some(({ onboard }) => onboard?.includes(id));
  const { objective } = await evaluate(problem, plan);
  const found: Insertion[] = [];
  for (const { id: vehicle, count = 1, reloads = [] } of problem.vehicles) {
    const used = plan.routes.filter((route) => route.vehicle === vehicle);
    const spare = [...Array(count).keys()].find((copy) => !used.some((route) => route.copy === copy));
    for (const { copy = 0, stops } of [
      ...used,
      ...(spare === undefined ? [] : [{ copy: spare, stops: [] as Stops }]),
    ]) {
      const [from, to] = [
        Number(stops.at(0)?.type === 'start'),
        stops.length - Number(stops.at(-1)?.type === 'end'),
      ];
      for (let position = from; position <= to; position++) {
        for (let last = position; last <= (isPair ? to : position); last++) {
          const places = reloads.map(({ location }) => location);
          const befores = stops.slice(0, position).findLast(isCall)?.type === 'reload' ? [] : places;
          const afters = (stops.slice(last).find(isCall)?.type ?? 'reload') === 'reload' ? [] : places;
          for (const choices of [
            [{}],
            [
              ...befores.map((reloadBefore) => ({ reloadBefore })),
              ...afters.map((reloadAfter) => ({ reloadAfter })),
            ],
            befores.flatMap((reloadBefore) => afters.map((reloadAfter) => ({ reloadBefore, reloadAfter }))),
          ]) {
            const tries = choices.map(async (choice) =>
              (await tryPlace(problem, plan, id, { vehicle, copy, position, last, ...choice }, isPair)).map(
                (it) => ({ ...it, ...choice }),
              ),
            );
            const best = (await Promise.all(tries))
              .flat()
              .sort((a, b) => a.extraCost - b.extraCost)
              .at(0);
            if (!best) continue;
            found.push({ ...best, extraCost: best.extraCost - objective });
            break;
          }
        }
      }
    }
  }
  return found;
}

const roughly = (value: unknown): unknown =>
  JSON.parse(JSON.stringify(value), (_, it: unknown) =>
    typeof it === 'number' ? expect.closeTo(it, 6) : it,
  );

it.each(SEEDS)('agrees with evaluate on every place in problem %i', async (seed) => {
  const problem = problemWithRules(12, seed);
  const { routes } = await solve(problem, briefly);
  const locked = problem.vehicles.flatMap((vehicle) => vehicle.locked?.map(({ id }) => id) ?? []);
  const ids = [...problem.jobs!, ...(problem.shipments ?? [])]
    .map(({ id }) => id)
    .filter((id) => !locked.includes(id));
  for (const id of [problem.relations?.[0]?.ids[1] ?? ids[seed % ids.length], ids.at(-1 - (seed % 6))!]) {
    const less = routes.map((route) => ({ ...route, stops: route.stops.filter((stop) => stop.id !== id) }));
    const plan = { routes: less.filter(({ vehicle, stops }) => vehicle === 'out' || stops.some(isTask)) };
    // Taking a stop out may spoil its route, as when that opens a forbidden arc.
    if (
      (await evaluate(problem, plan)).violations.some(({ kind, allowed }) => kind !== 'unserved' && !allowed)
    )
      continue;
    const found = await insertions(problem, plan, id);
    expect(found).toEqual(found.toSorted((a, b) => a.extraCost - b.extraCost));
    const expected = await everyPlace(problem, plan, id);
    expect(found.map(keyOf).sort()).toEqual(expected.map(keyOf).sort());
    for (const place of found) {
      const other = expected.find((it) => keyOf(it) === keyOf(place))!;
      // Reloads of equal cost may be told apart by rounding alone.
      if (place.reloadBefore === other.reloadBefore && place.reloadAfter === other.reloadAfter)
        expect(place).toEqual(roughly(other));
      else expect(place.extraCost).toBeCloseTo(other.extraCost, 6);
    }
  }
});

it('places a new job, in a route or on an unused copy, and counts no prize for it', async () => {
  const problem = onALine([0, 10, 20], [{ location: 1, windows: [[0, 10]] }], { count: 2 });
  expect(
    await insertions(problem, planWith({ van: 'a' }), { id: 'new', location: 2, prize: 7 }),
  ).toStrictEqual([
    { vehicle: 'van', copy: 0, after: 'a', position: 1, start: 20, extraCost: 20 },
    { vehicle: 'van', copy: 1, position: 0, start: 20, extraCost: 40 },
  ]);
});

it('places a new shipment, and gives numeric ids back as numbers', async () => {
  const problem = {
    ...onALine([0, 10, 20], []),
    vehicles: [{ id: 1, start: 0 }],
    jobs: [{ id: 2, location: 1 }],
  };
  const shipment = { id: 3, amount: [1], pickup: { location: 0 }, delivery: { location: 2 } };
  const [best] = await insertions(problem, { routes: [{ vehicle: '1', stops: [{ id: '2' }] }] }, shipment);
  expect(best).toEqual({
    vehicle: 1,
    copy: 0,
    position: 0,
    start: 0,
    extraCost: 10,
    delivery: { after: 2, position: 1, start: 20 },
  });
});

it('says when a job needs a reload', async () => {
  const problem = onALine([0, 10], [{ location: 1, delivery: [1] }], {
    capacity: [1],
    reloads: [{ location: 0 }],
  });
  expect(
    await insertions(problem, planWith({ van: 'a' }), { id: 'new', location: 1, delivery: [1] }),
  ).toMatchObject([
    { position: 0, reloadAfter: 0, extraCost: 20 },
    { position: 1, reloadBefore: 0, extraCost: 20 },
  ]);
});

it('delivers a shipment only after its locked pickup', async () => {
  const problem: RoutingProblem = {
    ...onALine([0, 10, 20], [], { locked: [{ id: 's' }] }),
    shipments: [{ id: 's', amount: [1], pickup: { location: 1 }, delivery: { location: 2 } }],
  };
  expect(await insertions(problem, planWith({ van: 's' }), 's')).toMatchObject([{ after: 's', position: 1 }]);
});

it('offers nothing in a route that is late as it is', async () => {
  const problem = onALine([0, 10], [{ location: 1, windows: [[0, 5]] }], { count: 2 });
  expect(await insertions(problem, planWith({ van: 'a' }), { id: 'new', location: 1 })).toMatchObject([
    { copy: 1 },
  ]);
});

it.each([
  ['a', 'job', 'already serves'],
  ['z', 'job', 'no job or shipment has the id'],
  [null, 'job', 'expected a job, a shipment or an id'],
  [{ id: 'a', location: 1 }, 'job.id', 'already that of jobs[0]'],
  [{ id: 'new', location: 9 }, 'job.location', 'out of range'],
  [
    { id: 'new', amount: [1], pickup: { location: 1 }, delivery: { location: 9 } },
    'job.delivery.location',
    'out of range',
  ],
])('refuses the job %j', async (job, path, message) => {
  await expect(
    insertions(onALine([0, 10], [{ location: 1 }]), planWith({ van: 'a' }), job as string),
  ).rejects.toMatchObject({
    name: 'InputError',
    path,
    message: expect.stringContaining(message) as string,
  });
});
