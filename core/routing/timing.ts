/**
 * Picks when a vehicle leaves and where it takes its breaks, for the least duration.
 *
 * Once a window has been picked for each stop so far and a place for each break, a vehicle that leaves at `t` is
 * done with them at `max(t + busy, ready)`, for any `t` up to `latest`. `busy` is the time without waiting, and is
 * the same however they were picked. So it is exact to carry forward each pair of `ready` and `latest` that no other
 * beats in both.
 */
import type { FleetVehicle, Visit } from './instance.js';
import { exceeds, lastClose } from './limits.js';
import type { Window } from './problem.js';

export interface Timing {
  departure: number;
  /** For each break, how many visits come before it. */
  gaps: readonly number[];
}

interface Option {
  ready: number;
  latest: number;
  /** The sum of all lateness. Options that are late survive only where all are, so that there is a schedule to show. */
  late: number;
  gaps: readonly number[];
}

/** Each way to go on from `options` to a stop `travel` away, which is reached after `busy` without waiting. */
function extend(
  options: readonly Option[],
  travel: number,
  busy: number,
  windows: readonly Window[],
  service: number,
): Option[] {
  const next: Option[] = [];
  for (const { ready, latest, late, gaps } of options) {
    const arrival = ready + travel;
    if (exceeds(arrival, lastClose(windows))) {
      const total = late + arrival - lastClose(windows);
      next.push({ ready: arrival + service, latest: Math.min(latest, arrival - busy), late: total, gaps });
      continue;
    }
    for (const [open, close] of windows) {
      if (exceeds(arrival, close)) continue;
      const until = Math.min(latest, Math.max(close, arrival) - busy);
      next.push({ ready: Math.max(arrival, open) + service, latest: until, late, gaps });
      if (until === latest) break;
    }
  }
  return next;
}

function unbeaten(options: Option[]): Option[] {
  if (options.length < 2) return options;
  options.sort((a, b) => a.late - b.late || a.ready - b.ready || b.latest - a.latest);
  const kept = [options[0]];
  for (const option of options) {
    if (option.late === kept[0].late && option.latest > kept[kept.length - 1].latest) kept.push(option);
  }
  return kept;
}

function shortest(options: readonly Option[], busy: number, earliest: number): Timing {
  let best = { departure: earliest, gaps: options[0].gaps };
  let least = Infinity;
  // They come in order of `ready`, and so of departure: the first of equals leaves earliest.
  for (const { ready, latest, gaps } of options) {
    const noise = 1e-13 * Math.abs(ready);
    const unhurried = Math.min(latest, ready - busy);
    const departure = unhurried - earliest > noise ? unhurried : earliest;
    if (ready - departure >= least - noise) continue;
    least = ready - departure;
    best = { departure, gaps };
  }
  return best;
}

/**
 * `legs` has the travel time to each visit, and then to the end. `pinned` fixes the gap of some breaks, in rising
 * order. If no schedule is on time, this gives one that is late by little.
 */
export function bestTiming(
  vehicle: FleetVehicle,
  visits: readonly Visit[],
  legs: readonly number[],
  pinned: readonly (number | undefined)[] = [],
): Timing {
  const { breaks, departure } = vehicle;
  // Both by the number of breaks taken.
  const options: Option[][] = [[{ ready: departure[0], latest: departure[1], late: 0, gaps: [] }]];
  const rested = [0];
  for (const { duration } of breaks) {
    options.push([]);
    rested.push(rested[rested.length - 1] + duration);
  }

  let busy = 0;
  for (let gap = 0; gap <= visits.length; gap++) {
    for (let taken = 0; taken < breaks.length; taken++) {
      if ((pinned[taken] ?? gap) !== gap) continue;
      const { window, duration } = breaks[taken];
      const resting = extend(options[taken], 0, busy + rested[taken], [window], duration);
      for (const option of resting) option.gaps = [...option.gaps, gap];
      options[taken + 1] = unbeaten([...options[taken + 1], ...resting]);
    }
    busy += legs[gap];
    if (gap === visits.length) break;
    const { windows, service } = visits[gap];
    for (let taken = 0; taken <= breaks.length; taken++) {
      options[taken] = unbeaten(extend(options[taken], legs[gap], busy + rested[taken], windows, service));
    }
    busy += service;
  }

  busy += rested[breaks.length];
  const ended = extend(options[breaks.length], legs[visits.length], busy, [[-Infinity, vehicle.deadline]], 0);
  return shortest(unbeaten(ended), busy, departure[0]);
}
