/** What ruin and recreate must do on any device. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  createResources,
  evaluate,
  ruinRecreate,
  solve,
  type DeviceName,
  type Plan,
  type RoutingProblem,
  type RoutingResult,
} from '../../../index.js';
import { FEATURES, fleetProblem, gridTour, type Feature } from '../../support/fleets.js';
import { compareScores } from '../../support/routing-oracle.js';
import { enumerate, onALine, scorePlan, tinyProblems } from '../../support/routing.js';
import { describeFleetRulesOn } from './fleet-rules.js';

/** Above zero if the result is worse than the optimum, by the oracle's own scoring. */
function shortfallOf(problem: RoutingProblem, result: RoutingResult) {
  expect(
    result.warnings.filter(
      (it) =>
        !/^(no plan serves|locked stops are made|the way home is driven|no vehicle has the profile)/.test(it),
    ),
  ).toEqual([]);
  const [score, optimum] = [scorePlan(problem, result), enumerate(problem)];
  expect(score).toMatchObject({ cost: result.objective });
  return compareScores(problem, score!, optimum);
}

/** For each job and shipment, the vehicle that serves it. */
function driversIn({ routes }: Plan) {
  return new Map(
    routes.flatMap(({ vehicle, copy, stops }) =>
      stops.flatMap(({ id }) => (id ? [[id, `${vehicle} ${copy}`]] : [])),
    ),
  );
}

const without = (...left: Feature[]) => FEATURES.filter((feature) => !left.includes(feature));

const MIXES: [string, Feature[]][] = [
  ...FEATURES.map((feature): [string, Feature[]] => [feature, ['capacity', feature]]),
  ['shipments in windows', ['capacity', 'windows', 'shipments', 'fewest vehicles']],
  ['several windows and a cost of time', ['several windows', 'costs', 'limits']],
  ['all but breaks and several windows', without('breaks', 'several windows')],
  ['everything', FEATURES],
];

/** A GPU runs thousands of trials at once, so it needs `scale` times as many for as many rounds. */
export function describeRoutingOn(device: DeviceName, scale = 1) {
  const resources = createResources({ device, threads: 2 });
  const options = { resources, timeLimitSeconds: Infinity };
  const delivering = fleetProblem(80, ['capacity', 'windows']);
  describeFleetRulesOn(device, options, 1500 * scale);

  describe(`ruin and recreate on ${device}`, () => {
    // A GPU that is asked for searches even these.
    it.runIf(device === 'cpu')(
      'proves the optimum of tiny problems with any mix of constraints',
      async () => {
        const property = fc.asyncProperty(tinyProblems, async (problem) => {
          const result = await solve(problem, {
            ...options,
            solvers: [ruinRecreate({ exact: true })],
            iterationLimit: 0,
          });
          expect(shortfallOf(problem, result)).toBe(0);
          expect(result.status).toBe(scorePlan(problem, result)!.unserved === 0 ? 'optimal' : 'infeasible');
        });
        await fc.assert(property, { seed: 11, numRuns: 500 });
      },
    );

    it('searches tiny problems through valid plans, and all but always reaches the optimum', async () => {
      const missed: RoutingProblem[] = [];
      const property = fc.asyncProperty(tinyProblems, async (problem) => {
        const run = solve(problem, {
          ...options,
          solvers: [ruinRecreate({ exact: false })],
          iterationLimit: 5000 * Math.min(2, scale),
        });
        run.on('incumbent', (plan) => expect(scorePlan(problem, plan)?.cost).toBe(plan.objective));
        const shortfall = shortfallOf(problem, await run);
        expect(shortfall).toBeGreaterThanOrEqual(0);
        if (shortfall > 0) missed.push(problem);
      });
      await fc.assert(property, { seed: 12, numRuns: 300 });
      // Without the triangle inequality two tasks may fit only together, and insertion tries one at a time.
      expect(missed.filter(({ matrices }) => !matrices)).toEqual([]);
      expect(missed.length).toBeLessThanOrEqual(3);
    });

    const mixes = MIXES.map(([name, features], i) => ({
      name,
      problem: fleetProblem(40 + ((i * 37) % 111), features, i),
    }));
    it.each(mixes)('serves every job, with $name', async ({ problem }) => {
      const objectives: number[] = [];
      const run = solve(problem, { ...options, iterationLimit: 4000 * scale });
      const result = await run.on('incumbent', ({ objective }) => objectives.push(objective));
      expect(result).toMatchObject({
        status: 'feasible',
        stopReason: 'iteration-limit',
        device,
        warnings: [],
      });
      expect(objectives.length).toBeGreaterThan(1);
      expect(await evaluate(problem, result)).toMatchObject({
        feasible: true,
        objective: objectives.at(-1),
        routes: result.routes,
      });
    });

    it.each([80, 400])('repeats exactly on %i stops, also beside other seeds', async (stops) => {
      const problem = fleetProblem(stops, ['capacity', 'windows']);
      const run = async (seed: number) =>
        (await solve(problem, { ...options, iterationLimit: 4000 * scale, seed })).routes;
      const alone = await run(1);
      const [same, other] = await Promise.all([1, 2].map(run));
      expect(same).toEqual(alone);
      expect(other).not.toEqual(alone);
    });

    it('keeps stops with their vehicles when it starts from a plan whose jobs have changed', async () => {
      const jobs = delivering.jobs!;
      const start = await solve(
        { ...delivering, jobs: jobs.slice(3) },
        { ...options, iterationLimit: 20_000 * scale },
      );
      const later = { ...delivering, jobs: jobs.slice(0, -2) };
      const before = driversIn(start);
      const moved = (plan: Plan) => [...driversIn(plan)].filter(([id, driver]) => before.get(id) !== driver);

      const mended = await solve(later, { ...options, start, iterationLimit: 0 });
      expect(mended).toMatchObject({
        status: 'feasible',
        warnings: [expect.stringContaining('the start lost 2')],
      });
      expect(
        moved(mended)
          .map(([id]) => id)
          .sort(),
      ).toEqual(['j0', 'j1', 'j2']);

      const improved = await solve(later, { ...options, start, iterationLimit: 2000 });
      expect(improved.objective).toBeLessThanOrEqual(mended.objective);
      expect(moved(improved).length).toBeLessThan(jobs.length / 2);
    });

    it('mends a start that breaks its limits', async () => {
      const start = { routes: [{ vehicle: 'van', stops: delivering.jobs! }] };
      expect(await solve(delivering, { ...options, start, iterationLimit: 500 })).toMatchObject({
        status: 'feasible',
        warnings: [expect.stringContaining('only as a hint')],
      });
    });

    it('goes on from a plan that is offered', async () => {
      const problem = fleetProblem(300, ['capacity', 'windows']);
      const good = await solve(problem, { ...options, iterationLimit: 30_000 * scale });
      // With one stop moved to a truck of its own, it is still better than what a short search makes.
      const [{ stops, ...first }, ...others] = good.routes;
      const alone = { vehicle: 'truck', stops: [stops.at(-2)!] };
      const offered = { routes: [{ ...first, stops: stops.slice(0, -2) }, ...others, alone] };
      const { objective } = await evaluate(problem, offered);
      const short = { ...options, iterationLimit: 600 };
      expect((await solve(problem, short)).objective).toBeGreaterThan(objective);

      const run = solve(problem, short);
      expect(await run.offer(offered)).toEqual({ kept: true });
      expect((await run).solver).toBe('ruin-recreate');
      expect((await run).objective).toBeLessThan(objective);
    });

    it.each(['stop', 'signal'])('ends on %s with its best plan', async (way) => {
      const controller = new AbortController();
      const run = solve(delivering, { ...options, signal: controller.signal });
      const objectives: number[] = [];
      const result = await run.on('incumbent', ({ objective }) => {
        if (objectives.push(objective) < 2) return;
        if (way === 'stop') run.stop();
        else controller.abort();
      });
      expect(result).toMatchObject({
        status: 'feasible',
        stopReason: 'aborted',
        objective: objectives.at(-1),
      });
    });

    it('offers only valid plans under a time limit, when a GPU shares the work with threads', async () => {
      const problem = fleetProblem(250, ['capacity', 'windows']);
      const result = await solve(problem, { resources, timeLimitSeconds: 0.5 });
      expect(result.warnings).toEqual([]);
      expect(await evaluate(problem, result)).toMatchObject({ violations: [], objective: result.objective });
    });

    it('ends at a time limit of its own choosing', async () => {
      const result = await solve(fleetProblem(15, ['capacity']), { resources });
      expect(result).toMatchObject({ status: 'feasible', stopReason: 'time-limit' });
    });

    it('drives further to use fewer vehicles, when asked', async () => {
      // Each large load fills a van only with a small one, and the small ones lie at the other end of the line.
      const jobs = Array.from({ length: 24 }, (_, i) => ({
        location: 1 + (i % 2),
        delivery: [i % 2 ? 3 : 7],
      }));
      const problem = onALine([0, -10, 10], jobs, { count: 24, capacity: [10] });
      const run = (minimizeVehicles: boolean) =>
        solve({ ...problem, minimizeVehicles }, { ...options, iterationLimit: 5000 * scale });
      expect(await run(false)).toMatchObject({ objective: 16 * 20, routes: { length: 16 } });
      expect(await run(true)).toMatchObject({ objective: 12 * 40, routes: { length: 12 } });
    });

    it('serves as many as a fleet that is too small can', async () => {
      const jobs = Array.from({ length: 20 }, (_, i) => ({ location: 1, delivery: [i < 5 ? 5 : 2] }));
      const result = await solve(onALine([0, 1], jobs, { count: 3, capacity: [10] }), {
        ...options,
        iterationLimit: 5000 * scale,
      });
      expect(result.status).toBe('infeasible');
      expect(result.unassigned).toMatchObject([...'abcde'].map((id) => ({ id, reason: 'no-room' })));
    });

    it.each([14, 36])('comes near the best tour of a grid of side %i', async (side) => {
      const result = await solve(gridTour(side), { ...options, iterationLimit: 20_000 * scale });
      expect(result).toMatchObject({ status: 'feasible', warnings: [] });
      expect(result.objective).toBeLessThan(1.02 * side * side);
    });
  });
}
