/** A town with a depot, a fleet, and orders that keep coming. */
import type { Job, Relation, RoutingProblem, Shipment, Vehicle } from '../../index.js';

export const DEPOT = 0;

/** In a town with rules, vans go at half speed between these times. */
const RUSH_HOUR = [100, 180];

export class Town {
  /** Streets in a grid, some of them slower one way. */
  readonly minutes: number[][];
  #state: number;
  #orders = 0;

  constructor(
    seed: number,
    readonly places: number,
    /** Whether its orders and vans use the rules for fleets. */
    readonly hasRules = false,
  ) {
    this.#state = 1 + seed * 7919;
    const corners = Array.from({ length: places }, (_, at) =>
      at === DEPOT ? [15, 15] : [this.below(31), this.below(31)],
    );
    this.minutes = corners.map(([x, y], from) =>
      corners.map(([u, v], to) => (from === to ? 0 : 1 + Math.abs(x - u) + Math.abs(y - v) + this.below(6))),
    );
  }

  /** A whole number from 0, by the Park-Miller generator. */
  below(limit: number): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state % limit;
  }

  /** How many minutes of free road a van could have covered by then. */
  roadClock(time: number): number {
    const [from, to] = RUSH_HOUR;
    return this.hasRules ? time - Math.max(0, Math.min(time, to) - from) / 2 : time;
  }

  #jobRules(id: string, now: number): Partial<Job> {
    const setup = now === 0 ? this.below(6) : 0;
    const rules = [
      { release: now + this.below(150) },
      { due: now + this.below(200), lateCost: 0.5 },
      { priority: 1 + this.below(2) },
      { byVehicleType: { slow: { service: 8 } } },
    ];
    return { setup, meta: id, ...rules.at(this.below(6)) };
  }

  #stop(now: number) {
    const open = now + this.below(Math.max(1, 400 - now));
    const windows = this.below(2) === 0 && { windows: [[open, open + 60 + this.below(120)]] };
    return { location: 1 + this.below(this.places - 1), service: this.below(9), ...windows };
  }

  /** Deliveries, returns, exchanges and shipments. */
  orders(count: number, now: number): { jobs: Job[]; shipments: Shipment[] } {
    const [jobs, shipments]: [Job[], Shipment[]] = [[], []];
    for (let i = 0; i < count; i++) {
      const [id, kind] = [`order ${this.#orders++}`, this.below(6)];
      const load = () => [1 + this.below(4)];
      if (kind === 5) {
        const { location, service } = this.#stop(now);
        const ride = this.hasRules && { maxRideTime: 60 + this.below(60) };
        shipments.push({
          id,
          amount: load(),
          pickup: this.#stop(now),
          delivery: { location, service },
          ...ride,
        });
      } else
        jobs.push({
          id,
          ...this.#stop(now),
          ...(kind < 4 && { delivery: load() }),
          ...(kind >= 3 && { pickup: load() }),
          ...(this.hasRules && this.#jobRules(id, now)),
        });
    }
    return { jobs, shipments };
  }

  morning(orders: number, vans: number): RoutingProblem {
    const van = { start: DEPOT, end: DEPOT, capacity: [24], shift: [0, 600] };
    const lunch = { id: 'lunch', window: [200, 230], duration: 30 };
    const tea = { id: 'tea', window: [350, 355], duration: 15 };
    const vehicles: Vehicle[] = [
      { ...van, id: 'van', count: vans - 2, fixedCost: 20, breaks: [lunch] },
      { ...van, id: 'ada', breaks: [lunch, tea], durationCost: 0.5, maxStops: 14 },
      { ...van, id: 'bob', shift: [60, 600], maxTravelTime: 250 },
    ];
    const problem: RoutingProblem = {
      kind: 'routing',
      matrices: { default: { distance: this.minutes } },
      vehicles,
      ...this.orders(orders, 0),
    };
    return this.hasRules ? this.#withRules(problem) : problem;
  }

  #withRules(problem: RoutingProblem): RoutingProblem {
    const ids = problem.jobs!.map(({ id }) => id);
    const relations: Relation[] = [
      { type: 'before', ids: ids.splice(0, 3), gap: 20 },
      { type: 'together', ids: ids.splice(0, 2), gap: 40 },
      { type: 'same-vehicle', ids: ids.splice(0, 3) },
      { type: 'different-vehicles', ids: ids.splice(0, 3) },
    ];
    const supper = {
      id: 'supper',
      window: [420, 425],
      laterWindows: [[450, 460]],
      duration: 10,
      onlyIfWorking: true,
    };
    const vehicles = problem.vehicles.map((van, at): Vehicle => ({
      ...van,
      capacity: [9],
      reloads: [{ location: DEPOT, service: 4 * at }],
      maxTrips: 4 - at,
      overtime: { after: 200, cost: 0.25 },
      ...(van.id === 'bob' && { type: 'slow', breaks: [supper] }),
    }));
    const [distance, slow] = [this.minutes, this.minutes.map((row) => row.map((minutes) => 2 * minutes))];
    const durations = RUSH_HOUR.map((from, at) => ({ from, duration: at === 0 ? slow : distance }));
    return {
      ...problem,
      vehicles,
      relations,
      balanceCost: 0.1,
      matrices: { default: { distance, duration: distance, durations } },
    };
  }
}
