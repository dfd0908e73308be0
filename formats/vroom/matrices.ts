/**
 * VROOM charges for travel time alone, whereas our `durationCost` covers service and waiting too. So whatever a
 * vehicle pays for on the road becomes the `cost` matrix of its profile, unless that is the distance itself.
 */
import { InputError } from '../../core/input/errors.js';
import { show } from '../../core/input/schema.js';
import type { Matrices } from '../../core/routing/geography.js';
import type { Vehicle } from '../../core/routing/problem.js';
import { MOST_MATRIX_NODES, MOST_PROFILES } from '../files/limits.js';
import { SECONDS_PER_HOUR, type InputVehicle } from './schema.js';
import type { Tables } from './tables.js';

const METRES_PER_KM = 1000;

/** This limits the arcs of all profiles together, since each may have matrices of its own. */
const MOST_ENTRIES = MOST_MATRIX_NODES ** 2;

function areEqual(a: Float64Array, b: Float64Array): boolean {
  return a === b || a.every((entry, arc) => entry === b[arc]);
}

/** The vehicle's time for 100 seconds of its matrix, which VROOM rounds. */
function paceOf({ speed_factor: speed }: InputVehicle): number {
  return Math.max(1, Math.round((1 / speed) * 100));
}

/** What it pays for a second of its own travel time. The rounding of its pace does not change what an arc costs. */
export function perSecondOf(vehicle: InputVehicle): number {
  const rounding = 100 / (vehicle.speed_factor * paceOf(vehicle));
  return (vehicle.costs.per_hour / SECONDS_PER_HOUR) * rounding;
}

/** The field for which it needs distances, if any. A matrix of costs overrides `per_km`. */
export function distanceFieldOf(
  { costs, max_distance: most }: InputVehicle,
  hasCosts: boolean,
): string | undefined {
  if (costs.per_km > 0 && !hasCosts) return 'costs.per_km';
  return most === undefined ? undefined : 'max_distance';
}

export class VroomMatrices {
  /** How to make our profiles: one for each that some vehicle has needed so far. */
  readonly #builders = new Map<string, () => Matrices[string]>();

  constructor(private readonly tables: ReadonlyMap<string, Tables>) {}

  /** The fields of our vehicle that say how it travels, and at what price. */
  travelOf(vehicle: InputVehicle, path: string): Pick<Vehicle, 'profile' | 'distanceCost'> {
    const { speed_factor: speed, costs } = vehicle;
    const refusal = (field: string, reason: string): InputError =>
      new InputError(reason, { path: `${path}.${field}` });
    const { durations, distances, costs: prices } = this.tables.get(vehicle.profile)!;
    if (!durations) throw refusal('profile', `there are no durations for ${show(vehicle.profile)}`);
    if (prices && costs.per_hour !== SECONDS_PER_HOUR) {
      throw refusal('costs.per_hour', 'it cannot be combined with a matrix of costs');
    }
    const needsDistances = distanceFieldOf(vehicle, prices !== undefined);
    if (needsDistances && !distances) throw refusal(needsDistances, 'it needs a matrix of distances');

    const [pace, perSecond] = [paceOf(vehicle), perSecondOf(vehicle)];
    const perMetre = prices ? 0 : costs.per_km / METRES_PER_KM;
    const byTime = !prices && perMetre === 0;
    const byDistance = perMetre > 0 && perSecond === 0;
    const profile = [
      vehicle.profile,
      speed !== 1 && `speed_factor ${speed}`,
      perMetre > 0 && (byDistance ? 'by distance' : `per_hour ${costs.per_hour}, per_km ${costs.per_km}`),
    ]
      .filter(Boolean)
      .join(', ');
    this.#builders.set(profile, () => {
      const duration = pace === 100 ? durations : durations.map((seconds) => (seconds * pace) / 100);
      const distance = distances ?? duration;
      let cost = prices ?? (byTime ? duration : distance);
      if (perMetre > 0 && !byDistance) {
        cost = distance.map((metres, arc) => perMetre * metres + perSecond * duration[arc]);
      }
      return areEqual(cost, distance) ? { distance, duration } : { distance, duration, cost };
    });
    if (this.#builders.size > MOST_PROFILES || this.#builders.size * durations.length > MOST_ENTRIES) {
      const reason = `each speed_factor and each pair of rates needs matrices of its own, for at most ${MOST_PROFILES} profiles and ${MOST_ENTRIES} arcs in all`;
      throw new InputError(reason, { path });
    }
    return { profile, distanceCost: byTime ? perSecond : byDistance ? perMetre : 1 };
  }

  /** Those that `travelOf` has named. */
  profiles(): Matrices {
    return Object.fromEntries([...this.#builders].map(([name, make]) => [name, make()]));
  }
}
