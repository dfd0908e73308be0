/** What a vehicle has on board along its route. */
import type { FleetVehicle, ReloadCall, Visit } from './instance.js';

/** The load as it leaves its start and then each call, and the greatest in each dimension. Shipments stay on board at a reload. */
export function loadsOf(
  vehicle: FleetVehicle,
  calls: readonly (Visit | ReloadCall)[],
): { loads: number[][]; peaks: number[] } {
  const loads = [vehicle.carried.slice(), ...calls.map(() => vehicle.carried.slice())];
  const peaks = vehicle.carried.map((carried, dimension) => {
    const loadedFrom = (first: number): number => {
      let sum = 0;
      for (let at = first; at < calls.length && calls[at].type !== 'reload'; at++)
        sum += calls[at].loaded[dimension];
      return sum;
    };
    let [load, collected] = [carried + loadedFrom(0), vehicle.collected[dimension]];
    let peak = (loads[0][dimension] = load);
    calls.forEach((call, at) => {
      if (call.type === 'reload') [load, collected] = [load - collected + loadedFrom(at + 1), 0];
      else [load, collected] = [load + call.change[dimension], collected + (call.collects?.[dimension] ?? 0)];
      peak = Math.max(peak, load);
      // Fractions that cancel leave dust, which should not show as a load.
      loads[at + 1][dimension] = Math.abs(load) < 1e-13 * peak ? 0 : load;
    });
    return peak;
  });
  return { loads, peaks };
}
