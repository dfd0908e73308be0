/** A simulated van, which follows its route by the clock and refuses what cannot be done. It shares no code with the product. */
import { expect } from 'vitest';
import type { RoutingProblem, Stop, TimedStop, Vehicle } from '../../index.js';
import type { Logbook } from './routing-logbook.js';
import { callsOf } from './routing-oracle.js';
import type { Parcels } from './routing-parcels.js';
import { DEPOT, type Town } from './routing-town.js';

const isCall = ({ type }: TimedStop) => type === 'job' || type === 'pickup' || type === 'delivery';

/** Speeds that change in mid-leg give fractions. */
const NOISE = 1e-6;

const isWithin = (windows: readonly (readonly number[])[], time: number) =>
  windows.some(([open, close]) => open <= time + NOISE && time - NOISE <= close);

export class Van {
  /** The last place that it reached. */
  at = DEPOT;
  /** How many jobs, pickups, deliveries and reloads of its present route it has made. */
  completed = 0;
  hasLeft = false;
  /** When it ends the last leg that it was taken along ahead of the clock. */
  legEnd = 0;
  /** Once it has been held up or sent astray, it may be late, miss a break or overrun a limit. */
  isDisturbed = false;
  readonly breaksTaken: string[] = [];
  #problem!: RoutingProblem;
  #ahead: TimedStop[] = [];
  /** When its last service or break ends. */
  #busyUntil = 0;
  /** When it left `at`, plus the breaks since, on the town's road clock. */
  #drivingSince = 0;
  #outSince?: number;
  #travelTime = 0;
  #stops = 0;
  #trips = 0;
  /** Where it needs no setup. */
  #setUpAt = DEPOT;

  constructor(
    readonly name: string,
    private readonly terms: Vehicle,
    private readonly town: Town,
    private readonly parcels: Parcels,
    private readonly logbook: Logbook,
  ) {
    this.#freeAt(terms.shift![0]);
  }

  #freeAt(time: number): void {
    [this.#busyUntil, this.#drivingSince] = [time, this.town.roadClock(time)];
  }

  #canReach(location: number, time: number): boolean {
    const driven = this.town.roadClock(time) - this.#drivingSince;
    return time + NOISE >= this.#busyUntil && driven + NOISE >= this.town.minutes[this.at][location];
  }

  get isOut(): boolean {
    return this.#outSince !== undefined;
  }

  follow(problem: RoutingProblem, stops: readonly TimedStop[], now: number): void {
    [this.#problem, this.#ahead, this.completed, this.hasLeft] = [problem, [...stops], 0, false];
    this.#freeAt(Math.max(now, this.#busyUntil));
    if (stops.length > 0)
      expect(stops[0], `${this.name} sets off`).toMatchObject({ type: 'start', location: this.at });
    else expect(this.at, `${this.name} has no way home`).toBe(DEPOT);
    // It had come to reload, and now stays.
    const stay = { location: DEPOT, arrival: this.#busyUntil, start: this.#busyUntil, load: [] };
    if (stops.length === 0 && this.isOut)
      this.#ahead = [
        { type: 'start', ...stay },
        { type: 'end', ...stay },
      ];
  }

  #reach(location: number, time: number): void {
    expect(this.#canReach(location, time), `${this.name} reaches ${location} by ${time}`).toBe(true);
    this.#travelTime += this.town.minutes[this.at][location];
    this.at = location;
    this.#freeAt(time);
    if (location === DEPOT && this.hasLeft && !this.#ahead.some(isCall)) this.#comeHome(time);
  }

  #comeHome(time: number): void {
    this.parcels.unload(this.name, this.#problem);
    const outSince = this.#outSince ?? time;
    [this.#outSince, this.#setUpAt] = [undefined, DEPOT];
    if (this.isDisturbed) return;
    const { shift, breaks = [], maxStops = Infinity, maxTravelTime = Infinity } = this.terms;
    expect(time, `${this.name} is home`).toBeLessThanOrEqual(shift![1]);
    expect(this.#stops, `${this.name}'s stops`).toBeLessThanOrEqual(maxStops);
    expect(this.#travelTime, `${this.name}'s travel time`).toBeLessThanOrEqual(maxTravelTime);
    for (const { id, window, laterWindows = [], onlyIfWorking } of breaks) {
      const [, close] = laterWindows.at(-1) ?? window;
      if ((onlyIfWorking ? outSince < close : outSince <= close) && close < time)
        expect(this.breaksTaken, `${this.name}'s breaks`).toContain(id);
    }
  }

  #rest({ id, start }: TimedStop): void {
    const { window, laterWindows = [], duration } = this.terms.breaks!.find((it) => it.id === id)!;
    expect(this.breaksTaken, `${this.name}'s breaks`).not.toContain(id);
    expect(start + NOISE, `${this.name}'s ${id}`).toBeGreaterThanOrEqual(
      Math.max(window[0], this.#busyUntil),
    );
    if (!this.isDisturbed)
      expect(isWithin([window, ...laterWindows], start), `${this.name}'s ${id}`).toBe(true);
    this.breaksTaken.push(id!);
    this.#busyUntil = start + duration;
    this.#drivingSince += this.town.roadClock(start + duration) - this.town.roadClock(start);
  }

  #serve(stop: TimedStop): void {
    const {
      location,
      windows = [[0, Infinity]],
      ...times
    } = callsOf(this.#problem).find(({ id, type }) => id === stop.id && type === stop.type)!;
    expect(location).toBe(this.at);
    expect(
      isWithin(windows, stop.start) || (this.isDisturbed && this.#isLocked(stop)),
      `${stop.id} is on time`,
    ).toBe(true);
    this.parcels.serve(this.name, stop);
    const end = stop.start + ((stop.setup ?? 0) + this.#serviceAt(times));
    const order = this.logbook.jobOf(stop);
    if (order && !this.isDisturbed) {
      const setup = this.#setUpAt === location ? 0 : (order.setup ?? 0);
      expect(end + NOISE, `${stop.id} has its time`).toBeGreaterThan(
        stop.start + setup + this.#serviceAt(order),
      );
    }
    this.logbook.note(this, stop, end);
    this.#finish(end);
    this.#stops++;
  }

  #isLocked({ id }: TimedStop): boolean {
    return this.#problem.vehicles.some(({ locked }) => locked?.some((stop) => stop.id === id));
  }

  #serviceAt({ service = 0, byVehicleType }: Pick<Stop, 'service' | 'byVehicleType'>): number {
    return byVehicleType?.[this.terms.type ?? '']?.service ?? service;
  }

  #finish(time: number): void {
    this.#freeAt(time);
    this.#setUpAt = this.at;
    this.completed++;
  }

  #beginTrip(): void {
    this.#trips++;
    if (!this.isDisturbed)
      expect(this.#trips, `${this.name}'s trips`).toBeLessThanOrEqual(this.terms.maxTrips ?? Infinity);
  }

  #reload({ start }: TimedStop): void {
    this.#beginTrip();
    this.parcels.unloadReturns(this.name);
    this.parcels.load(this.name, this.#ahead);
    this.#finish(start + this.terms.reloads![0].service!);
  }

  #makeNextStop(): void {
    const [stop] = this.#ahead;
    if (stop.type !== 'break' || stop.location !== this.at)
      this.#reach(stop.location, stop.type === 'break' ? stop.arrival : stop.start);
    if (stop.type === 'start') {
      this.hasLeft = true;
      if (!this.isOut) this.#beginTrip();
      this.#outSince ??= stop.start;
      if (this.at === DEPOT) this.parcels.load(this.name, this.#ahead);
    } else if (stop.type === 'break') this.#rest(stop);
    else if (stop.type === 'reload') this.#reload(stop);
    else if (isCall(stop)) this.#serve(stop);
    this.#ahead.shift();
    expect(this.parcels.weightOn(this.name), `${this.name}'s load`).toBeLessThanOrEqual(
      this.terms.capacity![0],
    );
  }

  /** Makes each stop that begins by `now`. A van that is to leave at that very moment is still there. */
  driveUntil(now: number): void {
    if (!this.hasLeft && this.#ahead.at(0)?.start === now) return;
    while (this.#ahead.length > 0 && this.#ahead[0].start <= now) this.#makeNextStop();
  }

  /** Drives the leg that it is on at `now` to its end. */
  finishLeg(now: number): void {
    const isRestingOnRoad = this.#drivingSince + NOISE < this.town.roadClock(this.#busyUntil);
    if (!this.hasLeft || this.#ahead.length === 0 || (now <= this.#busyUntil && !isRestingOnRoad)) return;
    while (this.#ahead[0].along !== undefined) this.#makeNextStop();
    const [{ location, arrival }] = this.#ahead;
    if (location === this.at) return;
    this.#reach(location, arrival);
    this.legEnd = arrival;
  }

  /** Stays at the last place that it reached, and takes the breaks that fall due there. */
  standUntil(now: number): void {
    this.isDisturbed = true;
    while (this.#ahead.at(0)?.type === 'break' && this.#ahead[0].start <= now)
      this.#rest(this.#ahead.shift()!);
  }

  /** Turns up at `location`, if it could have got there by now. */
  strayTo(location: number, now: number): void {
    this.isDisturbed = true;
    if (this.#canReach(location, now)) this.#reach(location, now);
  }
}
