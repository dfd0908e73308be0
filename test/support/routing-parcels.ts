/** Where each parcel of a simulated day really is. It shares no code with the product. */
import { expect } from 'vitest';
import type { RoutingProblem, TimedStop } from '../../index.js';
import { total } from './routing-oracle.js';
import { DEPOT } from './routing-town.js';

interface Parcel {
  /** The id of the job or shipment that moves it. */
  task: string;
  amount: number;
  /** A location, or the name of a van. */
  at: number | string;
  to: number;
  release?: number;
}

const weightOf = (parcels: readonly Parcel[]) => total(parcels.map(({ amount }) => amount));
const isReturn = ({ to }: Parcel) => to === DEPOT;

export class Parcels {
  delivered = 0;
  #open: Parcel[] = [];

  add({ jobs = [], shipments = [] }: Pick<RoutingProblem, 'jobs' | 'shipments'>): void {
    for (const { id: task, location, delivery, pickup, release } of jobs) {
      if (delivery) this.#open.push({ task, amount: delivery[0], at: DEPOT, to: location, release });
      if (pickup) this.#open.push({ task, amount: pickup[0], at: location, to: DEPOT });
    }
    for (const { id: task, amount, pickup, delivery } of shipments)
      this.#open.push({ task, amount: amount[0], at: pickup.location, to: delivery.location });
  }

  #on = (van: string) => this.#open.filter(({ at }) => at === van);

  weightOn = (van: string) => weightOf(this.#on(van));

  #deliver(parcel: Parcel): void {
    this.#open.splice(this.#open.indexOf(parcel), 1);
    this.delivered++;
  }

  /** A van that begins a trip at the depot takes what waits there for that trip's jobs. */
  load(van: string, [{ start }, ...stops]: readonly TimedStop[]): void {
    const end = stops.findIndex(({ type }) => type === 'reload');
    const trip = stops.slice(0, end < 0 ? undefined : end);
    const jobs = new Set(trip.filter(({ type }) => type === 'job').map(({ id }) => id));
    for (const parcel of this.#open.filter(
      ({ at, to, task }) => at === DEPOT && to !== DEPOT && jobs.has(task),
    )) {
      expect(start + 1e-6, `${van} loads ${parcel.task}`).toBeGreaterThan(parcel.release ?? 0);
      parcel.at = van;
    }
  }

  unloadReturns(van: string): void {
    for (const parcel of this.#on(van).filter(isReturn)) this.#deliver(parcel);
  }

  /** A van that is home is emptied, unless it has still to deliver something that did not come from the depot. */
  unload(van: string, { shipments = [] }: RoutingProblem): void {
    const cargo = this.#on(van);
    if (cargo.some(({ task }) => shipments.some(({ id }) => id === task))) return;
    for (const parcel of cargo) {
      if (isReturn(parcel)) this.#deliver(parcel);
      else parcel.at = DEPOT;
    }
  }

  serve(van: string, { id, type, location }: TimedStop): void {
    const parcels = this.#open.filter(({ task }) => task === id);
    expect(parcels, `${van} serves ${id}, which is finished`).not.toEqual([]);
    for (const parcel of parcels) {
      const isTakenOn = type === 'pickup' || isReturn(parcel);
      expect(parcel, `${van} at the ${type} of ${id}`).toMatchObject(
        isTakenOn ? { at: location } : { at: van, to: location },
      );
      if (isTakenOn) parcel.at = van;
      else this.#deliver(parcel);
    }
  }

  /** Sets a broken van's cargo down, under the ids that the dispatcher will know it by. */
  strand(van: string, location: number): void {
    const cargo = this.#on(van);
    for (const parcel of this.#open.filter(isReturn)) {
      if (parcel.at === van) parcel.task = `${van} load`;
      else if (cargo.some(({ task }) => task === parcel.task)) parcel.task += ' pickup';
    }
    for (const parcel of cargo) parcel.at = location;
  }

  /** The problem must have each parcel just once, where it really is. */
  expectListedIn({ vehicles, jobs = [], shipments = [] }: RoutingProblem): void {
    const holders = (id: string, otherwise: number) => {
      const vans = vehicles.filter(({ loaded = [], onboard = [] }) => [...loaded, ...onboard].includes(id));
      return vans.length > 0 ? vans.map((van) => van.id).join(' and ') : otherwise;
    };
    const listed: Parcel[] = [
      ...jobs.flatMap(({ id: task, location, delivery, pickup }) => [
        ...(delivery ?? []).map((amount) => ({ task, amount, at: holders(task, DEPOT), to: location })),
        ...(pickup ?? []).map((amount) => ({ task, amount, at: location, to: DEPOT })),
      ]),
      ...shipments.map(({ id: task, amount: [amount], pickup, delivery }) => ({
        task,
        amount,
        at: holders(task, pickup.location),
        to: delivery.location,
      })),
      ...vehicles.flatMap(({ id, collected = [] }) =>
        collected.map((amount) => ({ task: '', amount, at: id, to: DEPOT })),
      ),
    ];
    const stock = (parcels: Parcel[]) => {
      const amounts: Record<string, number> = {};
      for (const parcel of parcels) {
        const { task, amount, at, to } = parcel;
        const key = `${isReturn(parcel) && typeof at === 'string' ? 'returns' : task} from ${at} to ${to}`;
        amounts[key] = (amounts[key] ?? 0) + amount;
      }
      return amounts;
    };
    expect(stock(listed)).toEqual(stock(this.#open));
  }
}
