/** What the search must do with the rules for fleets, at a size where no proof helps, on any device. */
import { describe, expect, it } from 'vitest';
import {
  evaluate,
  solve,
  type DeviceName,
  type Job,
  type Relation,
  type RoutingProblem,
  type SolveOptions,
  type Vehicle,
} from '../../../index.js';
import { fleetProblem } from '../../support/fleets.js';
import { caseWithRules, judge, optimumUnderRules } from '../../support/routing-rules.js';

type Rule = (problem: RoutingProblem) => Partial<RoutingProblem>;

const eachJob =
  (change: (at: number) => Partial<Job>): Rule =>
  ({ jobs }) => ({ jobs: jobs!.map((job, at) => ({ ...job, ...change(at) })) });
const eachVehicle =
  (change: Partial<Vehicle>): Rule =>
  ({ vehicles }) => ({ vehicles: vehicles.map((vehicle) => ({ ...vehicle, ...change })) });
const relate =
  (type: Relation['type'], first: number, gap?: number): Rule =>
  ({ jobs, relations = [] }) => ({
    relations: [
      ...relations,
      ...[0, 10].map((at) => ({ type, ids: [jobs![first + at].id, jobs![first + at + 1].id], gap })),
    ],
  });
const lunch = { id: 'lunch', window: [150, 250], duration: 30 };

const RULES: Record<string, Rule> = {
  reloads: eachVehicle({
    count: 2,
    capacity: [30, 2],
    reloads: [{ location: 0, service: 5 }, { location: 1 }],
  }),
  releases: eachJob((at) => ({ release: 40 * (at % 4) })),
  setups: eachJob((at) => ({ location: 2 + (at % 25), setup: 10 })),
  'types and service costs': (problem) => ({
    ...eachJob((at) => ({ byVehicleType: { van: { service: at % 9 } }, service: 4 }))(problem),
    vehicles: problem.vehicles.map((vehicle) => ({ ...vehicle, type: vehicle.id, serviceCost: 0.5 })),
  }),
  lateness: eachJob((at) => ({ due: 60 + 7 * at, lateCost: 0.5 })),
  overtime: eachVehicle({ overtime: { after: 150, cost: 1 } }),
  rides: ({ shipments }) => ({
    shipments: shipments!.map((shipment) => ({ ...shipment, maxRideTime: 150 })),
  }),
  'a break only if working': eachVehicle({ breaks: [{ ...lunch, onlyIfWorking: true }], durationCost: 0.1 }),
  'a break with a light load': eachVehicle({
    breaks: [{ ...lunch, laterWindows: [[400, 2000]], maxLoad: [20, 2] }],
  }),
  'same vehicle': relate('same-vehicle', 0),
  'different vehicles': relate('different-vehicles', 2),
  'an order on one vehicle': (problem) =>
    relate('before', 4, 20)({ ...problem, ...relate('same-vehicle', 4)(problem) }),
  balance: () => ({ balanceCost: 3 }),
  'rush hour': ({ locations, vehicles }) => {
    const points = locations as { x: number; y: number }[];
    const matrix = (factor: number) =>
      points.map((a) => points.map((b) => factor * Math.hypot(a.x - b.x, a.y - b.y)));
    const durations = [0, 100, 200].map((from) => ({ from, duration: matrix(from === 100 ? 1.4 : 1) }));
    return {
      matrices: { default: { distance: matrix(1), durations } },
      vehicles: vehicles.map((it) => ({ ...it, shift: [0, 3000] })),
    };
  },
};

const ACROSS_VEHICLES: Record<string, Rule> = {
  before: relate('before', 6, 30),
  together: relate('together', 8),
};

/** Scattered jobs, in `count` relations of `size` each. */
function relatedJobs(
  type: Relation['type'],
  count: number,
  size: number,
  van: Partial<Vehicle>,
): RoutingProblem {
  const ids = Array.from({ length: count * size }, (_, at) => `job ${at}`);
  return {
    kind: 'routing',
    locations: [{ x: 50, y: 50 }, ...ids.map((_, at) => ({ x: (at * 37) % 101, y: (at * at * 53) % 97 }))],
    vehicles: [{ id: 'van', start: 0, end: 0, capacity: [ids.length], ...van }],
    jobs: ids.map((id, at) => ({ id, location: at + 1, delivery: [1], service: 5 })),
    relations: Array.from({ length: count }, (_, at) => ({
      type,
      ids: ids.slice(at * size, (at + 1) * size),
    })),
  };
}

export function describeFleetRulesOn(device: DeviceName, options: SolveOptions, trials: number) {
  const base = fleetProblem(60, ['capacity', 'shipments']);
  const rules = { ...RULES, ...(device === 'cpu' && ACROSS_VEHICLES) };
  const applied = (names: string[]) =>
    names.reduce((problem, name) => ({ ...problem, ...rules[name](problem) }), base);

  describe(`the rules for fleets on ${device}`, () => {
    it.each([
      ...Object.keys(rules).map((name) => [name, [name]] as const),
      ['all of them', Object.keys(rules)] as const,
    ])('serves everything, and improves on its first plan, with %s', async (_, names) => {
      const problem = applied([...names]);
      const first = await solve(problem, { ...options, iterationLimit: 0 });
      const result = await solve(problem, { ...options, iterationLimit: trials });
      expect(result).toMatchObject({ status: 'feasible', device, warnings: [] });
      expect(await evaluate(problem, result)).toMatchObject({
        violations: [],
        objective: expect.closeTo(result.objective, 6),
      });
      if (first.status === 'feasible') expect(result.objective).toBeLessThan(first.objective);
    });

    it.runIf(device !== 'cpu')('makes valid plans for small problems with any mix of them', async () => {
      for (let seed = 0; seed < 40; seed++) {
        const given = caseWithRules(seed, ['before', 'together']);
        const run = solve(given.problem, { ...given.options, ...options, iterationLimit: trials });
        const result = await run.catch((error) => expect(error.path).toMatch(/^relations\[|\.locked$/));
        if (result)
          expect((await judge(given, result, optimumUnderRules(given))).faults, `seed ${seed}`).toEqual([]);
      }
    });

    it('gives a fleet that is too small the highest priorities, from a start that has the lowest', async () => {
      const jobs = fleetProblem(60, []).jobs!.map((job, at) => ({ ...job, delivery: [1], priority: at }));
      const problem = {
        ...fleetProblem(60, []),
        jobs,
        vehicles: [{ id: 'van', count: 2, start: 0, end: 0, capacity: [10] }],
      };
      const start = {
        routes: [0, 10].map((from) => ({ vehicle: 'van', stops: jobs.slice(from, from + 10) })),
      };
      const { unassigned } = await solve(problem, { ...options, start, iterationLimit: trials });
      expect(unassigned.map(({ id }) => id)).toEqual(jobs.slice(0, 40).map(({ id }) => id));
    });

    it.each([
      [10, 2, 3],
      [6, 20, 30],
      [5, 40, 41],
    ])('gives each of %i groups of %i a van, when one holds only %i', async (count, size, room) => {
      const problem = relatedJobs('same-vehicle', count, size, { count, capacity: [room] });
      const result = await solve(problem, { ...options, iterationLimit: 100 });
      expect(result).toMatchObject({ status: 'feasible', unassigned: [] });
      expect(result.routes).toHaveLength(count);
    });

    it.runIf(device === 'cpu').each([
      ['before', 3, 50, { count: 30, shift: [0, 800] }],
      ['together', 100, 2, { count: 30, shift: [0, 800] }],
    ] as const)('serves all jobs that %s ties in %i sets of %i', async (type, count, size, van) => {
      const problem = relatedJobs(type, count, size, { ...van, shift: [...van.shift] });
      const result = await solve(problem, { ...options, iterationLimit: 0 });
      expect(result).toMatchObject({ status: 'feasible', unassigned: [] });
    });

    it('moves fewer stops as a change costs more', async () => {
      const problem = fleetProblem(60, ['capacity']);
      const start = {
        routes: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11].map((k) => ({
          vehicle: 'truck',
          stops: problem.jobs!.slice(5 * k, 5 * k + 5),
        })),
      };
      const moved = async (changeCost: number) =>
        (await solve(problem, { ...options, start, changeCost, iterationLimit: trials })).changes!.stops;
      const [free, dear, barred] = [await moved(0), await moved(50), await moved(1000)];
      expect(free).toBeGreaterThan(dear);
      expect(dear).toBeGreaterThan(0);
      expect(barred).toBe(0);
    });
  });
}
