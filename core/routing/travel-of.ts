import { checkArguments } from '../input/arguments.js';
import { InputError } from '../input/errors.js';
import { show } from '../input/schema.js';
import { packGeography, profileNamed, requireLocation } from './geography.js';
import type { Profile } from './instance.js';
import type { Id, RoutingProblem } from './problem.js';
import { parseProblem } from './schema.js';
import { driveArc } from './time-of-day.js';
import { roadsOf, type Roads } from './travel.js';

/** Both are `Infinity` on a forbidden arc. The profile defaults to `default`. */
export interface Travel {
  distance: (from: number, to: number, profile?: string) => number;
  /** Where it depends on the time of day: for a vehicle that `leaves` then or, without that, the least. */
  duration: (from: number, to: number, profile?: string, leaves?: number) => number;
}

/** The distances and durations that plans are checked with. `Float64Array` matrices are read in place. */
export function travelOf(problem: RoutingProblem<Id>): Travel {
  checkArguments('travelOf', arguments, 1);
  const geography = packGeography(parseProblem(problem), true);
  const byProfile = new Map<string, Roads & Pick<Profile, 'periods'>>();
  function check(location: number, path: string): void {
    if (!Number.isInteger(location) || location < 0) {
      throw new InputError(`expected the index of a location, received ${show(location)}`, { path });
    }
    requireLocation(geography, location, path);
  }
  function roads(from: number, to: number, profile = 'default'): Roads & Pick<Profile, 'periods'> {
    check(from, 'from');
    check(to, 'to');
    if (!byProfile.has(profile)) {
      const found = profileNamed(geography, profile, 'profile');
      byProfile.set(profile, { ...roadsOf(geography, found), periods: found.periods });
    }
    return byProfile.get(profile)!;
  }
  return {
    distance: (from, to, profile) => roads(from, to, profile).distance(from, to),
    duration(from, to, profile, leaves) {
      const { duration, periods } = roads(from, to, profile);
      if (leaves !== undefined && !Number.isFinite(leaves))
        throw new InputError(`expected a time, received ${show(leaves)}`, { path: 'leaves' });
      if (!periods || leaves === undefined || duration(from, to) === Infinity) return duration(from, to);
      return driveArc({ periods, arc: from * geography.locationCount + to }, leaves).time - leaves;
    },
  };
}
