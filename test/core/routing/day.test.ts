/** Whole days, driven by the clock and planned again many times. INCUMBENT_TEST_RUNS gives more days, and one of 400 orders. */
import { expect, it } from 'vitest';
import {
  createResources,
  remaining,
  solve,
  type RoutingProblem,
  type RoutingResult,
} from '../../../index.js';
import { Logbook } from '../../support/routing-logbook.js';
import { Parcels } from '../../support/routing-parcels.js';
import { Town } from '../../support/routing-town.js';
import { Van } from '../../support/routing-van.js';

const LONG_RUN = process.env.INCUMBENT_TEST_RUNS;
const DAYS = Array.from({ length: Number(LONG_RUN ?? 6) }, (_, seed) => seed);
const options = {
  resources: createResources({ device: 'cpu', threads: 1 }),
  timeLimitSeconds: Infinity,
  iterationLimit: 300,
};

/** Longer than any setup and service, so that a van which is held up has finished its last stop. */
const DELAY = 14;

interface Report {
  positions: Record<string, number>;
  completed: Record<string, number>;
  broken: string[];
}

class Day {
  readonly parcels = new Parcels();
  readonly #logbook = new Logbook();
  readonly #town: Town;
  #vans: Van[];
  #problem: RoutingProblem;
  #plan!: RoutingResult;
  #now = 0;
  #breakdownsLeft = 2;

  constructor(seed: number, orders: number, vans: number, hasRules = false) {
    this.#town = new Town(seed, orders, hasRules);
    this.#problem = this.#town.morning(orders, vans);
    this.parcels.add(this.#problem);
    this.#logbook.add(this.#problem);
    this.#vans = this.#problem.vehicles.flatMap((terms) =>
      Array.from(
        { length: terms.count ?? 1 },
        (_, copy) =>
          new Van(
            terms.count ? `${terms.id}#${copy}` : terms.id,
            terms,
            this.#town,
            this.parcels,
            this.#logbook,
          ),
      ),
    );
  }

  async #dispatch(): Promise<void> {
    const steady = this.#town.hasRules && this.#now > 0 && { changeCost: 5, iterationLimit: 20 };
    this.#plan = await solve(this.#problem, { ...options, ...steady, start: this.#plan });
    const names = this.#plan.routes.map(({ vehicle, copy }) => (vehicle === 'van' ? `van#${copy}` : vehicle));
    expect(this.#vans.filter(({ name }) => names.includes(name))).toHaveLength(names.length);
    for (const van of this.#vans)
      van.follow(this.#problem, this.#plan.routes[names.indexOf(van.name)]?.stops ?? [], this.#now);
  }

  /** Brings a van to `now` with a mishap, and reports it. */
  #disturb(van: Van, now: number, report: Report): void {
    const town = this.#town;
    const mishap = town.below(this.#breakdownsLeft > 0 ? 3 : 2);
    if (mishap === 0) {
      van.driveUntil(Math.max(this.#now, now - DELAY - town.below(20)));
      if (van.completed > 0 && van.isOut && now - this.#now >= DELAY) {
        van.standUntil(now);
        report.completed[van.name] = van.completed;
        if (town.below(2) === 0) report.positions[van.name] = van.at;
        return;
      }
    }
    van.driveUntil(now);
    if (mishap === 2) {
      this.#breakdownsLeft--;
      this.#vans = this.#vans.filter((other) => other !== van);
      this.parcels.strand(van.name, van.at);
      this.#logbook.broken.add(van.name);
      report.broken.push(van.name);
    } else if (van.hasLeft && van.isOut) van.strayTo(1 + town.below(town.places - 1), now);
    if (van.isOut) report.positions[van.name] = van.at;
  }

  async #planAgain(now: number, isEventful: boolean, newOrders: number): Promise<void> {
    const report: Report = { positions: {}, completed: {}, broken: [] };
    const drawn = isEventful ? this.#vans.at(this.#town.below(2 * this.#vans.length)) : undefined;
    // One that is still on the leg of an earlier round has no position to report.
    const unlucky = drawn && drawn.legEnd <= now ? drawn : undefined;
    for (const van of this.#vans.filter((it) => it !== unlucky)) {
      van.driveUntil(now);
      van.finishLeg(now);
    }
    if (unlucky) this.#disturb(unlucky, now, report);

    const earlier = this.#plan;
    const problem = remaining(this.#problem, earlier, { now, ...report });
    const added = this.#town.orders(isEventful ? this.#town.below(newOrders + 1) : 0, now);
    problem.jobs.push(...added.jobs);
    problem.shipments.push(...added.shipments);
    this.parcels.add(added);
    this.#logbook.add(added);
    this.parcels.expectListedIn(problem);
    [this.#problem, this.#now] = [problem, now];
    await this.#dispatch();

    const { warnings, unassigned } = this.#plan;
    const aboutStart = warnings.filter((it) => it.startsWith('the start'));
    if (report.broken.length === 0)
      expect(aboutStart.filter((it) => !it.includes('only as a hint'))).toEqual([]);
    else expect(aboutStart.filter((it) => it.includes('stop(s) that the problem lacks'))).toEqual([]);
    if (unlucky) return;
    expect(aboutStart).toEqual([]);
    expect(unassigned.length).toBeLessThanOrEqual(
      earlier.unassigned.length + added.jobs.length + added.shipments.length,
    );
  }

  /** Resolves to what is left undone in the evening. */
  async drive(isEventful: boolean, newOrders = 2): Promise<{ morning: number; evening: number }> {
    await this.#dispatch();
    const morning = this.#plan.unassigned.length;
    for (let now = this.#town.below(20); now < 620; now += 1 + this.#town.below(40)) {
      try {
        await this.#planAgain(now, isEventful && now < 500 && this.#town.below(4) > 0, newOrders);
      } catch (error) {
        (error as Error).message += ` (at minute ${now})`;
        throw error;
      }
    }
    for (const van of this.#vans) van.driveUntil(Infinity);
    const left = remaining(this.#problem, this.#plan, { now: 10_000 });
    this.parcels.expectListedIn(left);
    this.#logbook.expectRelationsKept();
    return { morning, evening: left.jobs.length + left.shipments.length };
  }
}

it.each(DAYS)('finishes all that was planned on quiet day %i', async (seed) => {
  const { morning, evening } = await new Day(seed, 30, 5).drive(false);
  expect(evening).toBeLessThanOrEqual(morning);
});

it.each(DAYS)(
  'keeps track of parcels and vans through new orders, delays and breakdowns on day %i',
  async (seed) => {
    const day = new Day(seed, 30, 5);
    await day.drive(true);
    expect(day.parcels.delivered).toBeGreaterThan(20);
  },
);

it.each(
  DAYS.slice(0, LONG_RUN ? undefined : 3).flatMap((seed) => [[seed, false] as const, [seed, true] as const]),
)('keeps to the rules for fleets on day %i, with mishaps: %s', async (seed, isEventful) => {
  const day = new Day(seed, 30, 5, true);
  const { morning, evening } = await day.drive(isEventful);
  expect(day.parcels.delivered).toBeGreaterThan(15);
  if (!isEventful) expect(evening).toBeLessThanOrEqual(morning);
});

it.runIf(LONG_RUN).each([false, true])(
  'drives a day of 400 orders, with mishaps: %s',
  { timeout: 600_000 },
  async (isEventful) => {
    const day = new Day(0, 400, 40);
    const { morning, evening } = await day.drive(isEventful, 6);
    console.log({ isEventful, morning, evening, parcels: day.parcels.delivered });
    if (!isEventful) expect(evening).toBeLessThanOrEqual(morning);
  },
);
