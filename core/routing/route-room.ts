/** Whether a route has room for one more load, in constant time. */
import type { FleetVehicle, ReloadCall, Visit } from './instance.js';
import { exceeds } from './limits.js';
import { loadsOf } from './loads.js';

/** Legs are numbered by the calls before them. */
export class RouteRoom {
  readonly #loads: number[][];
  /** For each dimension and leg: the greatest load from its trip's start to it, and from it to its trip's end. */
  readonly #peaks: { before: number[]; after: number[] }[];
  readonly #firstLoading: number;

  constructor(
    private readonly vehicle: FleetVehicle,
    calls: readonly (Visit | ReloadCall)[],
  ) {
    const loads = (this.#loads = loadsOf(vehicle, calls).loads);
    this.#peaks = vehicle.capacity.map((_, dimension) => {
      const before = loads.map((load) => load[dimension]);
      const after = before.slice();
      for (let at = 0, back = calls.length - 1; back >= 0; at++, back--) {
        if (calls[at].type !== 'reload') before[at + 1] = Math.max(before[at + 1], before[at]);
        if (calls[back].type !== 'reload') after[back] = Math.max(after[back], after[back + 1]);
      }
      return { before, after };
    });
    this.#firstLoading = vehicle.canLoad
      ? 0
      : calls.findIndex(({ type }) => type === 'reload') + 1 || Infinity;
  }

  takesJob({ loaded, change }: Visit, leg: number): boolean {
    if (leg < this.#firstLoading && loaded.some(Boolean)) return false;
    return this.#peaks.every(({ before, after }, dimension) => {
      const peak = Math.max(before[leg], after[leg] + change[dimension]) + loaded[dimension];
      return !exceeds(peak, this.vehicle.capacity[dimension]);
    });
  }

  carries({ change }: Visit, leg: number): boolean {
    return this.#loads[leg].every((load, at) => !exceeds(load + change[at], this.vehicle.capacity[at]));
  }
}
