/**
 * Every schedule of a course that could be its best. Once the departure and the leg of each break are chosen, no rule
 * is helped by being later than it must, so raising times until all rules hold gives the best schedule or shows that there is none.
 */
import type { RoutingProblem, Vehicle } from '../../index.js';
import { arc, total } from './routing-oracle.js';
import { isVisit, type Course } from './routing-rules-route.js';

type Break = NonNullable<Vehicle['breaks']>[number];

/** Longer than any day in these problems. */
const HORIZON = 400;

/** The product's tolerance on a Unix clock is half of this. */
export const SLACK = 2e-4;

/** A leg's duration from each time on. */
export type Pace = { from: number; duration: number }[];

export function pacesOf(problem: RoutingProblem, { vehicle, stops }: Course): Pace[] {
  const places = [vehicle.start, ...stops.map(({ location }) => location), vehicle.end];
  const { duration: usual, durations: periods = [] } = problem.matrices?.default ?? {};
  return places.slice(1).map((to, i) => {
    const at = places[i];
    const first = { from: -Infinity, duration: arc(problem, vehicle, at, to).duration };
    if (at === undefined || to === undefined || periods.length === 0) return [first];
    const later = periods.map(({ from, duration }) => ({ from, duration: (duration as number[][])[at][to] }));
    return [usual ? first : { ...later[0], from: -Infinity }, ...later];
  });
}

/** When it has driven `share` of the leg, leaving at `time`. */
export function arrivalAfter(pace: Pace, time: number, share: number): number {
  for (const [i, { duration }] of pace.entries()) {
    const until = pace[i + 1]?.from ?? Infinity;
    if (until <= time) continue;
    if (time + share * duration <= until) return time + share * duration;
    share -= (until - time) / duration;
    time = until;
  }
  return time;
}

/** The share of the leg that it can drive between two times, which may be above 1. */
export function shareDriven(pace: Pace, leaves: number, stops: number): number {
  return total(
    pace.map(({ from, duration }, i) => {
      const time = Math.min(stops, pace[i + 1]?.from ?? Infinity) - Math.max(leaves, from);
      return time > 0 ? time / duration : 0;
    }),
  );
}

export const windowsOf = ({ window, laterWindows = [] }: Break) => [window, ...laterWindows];
export const closeOf = (rest: Break) => Math.max(...windowsOf(rest).map(([, close]) => close));

export function breaksInOrder({ breaks = [], departure = -Infinity }: Vehicle): Break[] {
  return breaks
    .filter((rest) => closeOf(rest) >= departure)
    .sort((a, b) => a.window[0] - b.window[0] || a.window[1] - b.window[1]);
}

function wait(time: number, windows?: readonly (readonly number[])[]): number {
  if (!windows) return time;
  let first = Infinity;
  for (const [open, close] of windows)
    if (time <= close + 1e-9) first = Math.min(first, Math.max(open, time));
  return first;
}

/** The breaks on each leg, and the bounds on the route that excuse the others. */
export interface Placement {
  onLeg: Break[][];
  leavesFrom: number;
  endsBy: number;
}

export function placementsOf({ vehicle, loads }: Course): Placement[] {
  const spread = (rests: Break[], firstLeg: number): number[][] =>
    rests.length === 0
      ? [[]]
      : loads.flatMap(([load], leg) =>
          leg < firstLeg || load > (rests[0].maxLoad?.[0] ?? Infinity)
            ? []
            : spread(rests.slice(1), leg).map((legs) => [leg, ...legs]),
        );
  const breaks = breaksInOrder(vehicle);
  const placements: Placement[] = [];
  for (let first = 0; first <= breaks.length; first++) {
    for (let last = first; last <= breaks.length; last++) {
      const [past, taken, ahead] = [breaks.slice(0, first), breaks.slice(first, last), breaks.slice(last)];
      if (![...past, ...ahead].every(({ onlyIfWorking }) => onlyIfWorking)) continue;
      for (const legs of spread(taken, 0)) {
        placements.push({
          onLeg: loads.map((_, leg) => taken.filter((_, i) => legs[i] === leg)),
          leavesFrom: Math.max(...past.map(closeOf)),
          endsBy: Math.min(...ahead.map(({ window }) => window[0])),
        });
      }
    }
  }
  return placements;
}

/** Where the pace changes, a break may be better taken as a slow period begins. */
function earliestArrival(pace: Pace, rests: readonly Break[], time: number, share: number): number {
  if (rests.length === 0) return arrivalAfter(pace, time, share);
  const [rest, ...others] = rests;
  const tried = pace.length === 1 ? [time] : [time, ...pace.map(({ from }) => Math.max(time, from))];
  let best = Infinity;
  for (const start of tried.map((it) => wait(it, windowsOf(rest)))) {
    if (start === Infinity) continue;
    const left = Math.max(0, share - shareDriven(pace, time, start));
    best = Math.min(best, earliestArrival(pace, others, start + rest.duration, left));
  }
  return best;
}

/**
 * The earliest times that keep every rule and are no earlier than `floors`: the departure, the beginning of each stop,
 * and the end.
 */
export function earliestTimes(
  course: Course,
  paces: Pace[],
  placement: Placement,
  floors: readonly number[],
) {
  const { vehicle, stops, stays, releases, rides } = course;
  const { shift: [open, close] = [0, Infinity], departure, maxDuration = Infinity } = vehicle;
  const endsBy = Math.min(close, placement.endsBy, open + HORIZON);
  const end = stops.length + 1;
  const times = [...releases, -Infinity].map((release, i) => Math.max(release, floors[i] ?? -Infinity));
  times[0] = Math.max(times[0], departure ?? open, placement.leavesFrom);
  for (let round = 0; round < HORIZON; round++) {
    if (times[0] > (departure ?? Infinity)) return undefined;
    for (let leg = 0; leg < end; leg++) {
      const stop = stops[leg];
      const arrival = earliestArrival(
        paces[leg],
        placement.onLeg[leg],
        times[leg] + (stays[leg - 1] ?? 0),
        1,
      );
      times[leg + 1] = wait(
        Math.max(arrival, times[leg + 1]),
        stop && isVisit(stop) ? stop.windows : undefined,
      );
      if (times[leg + 1] > endsBy + 1e-9) return undefined;
    }
    const needs = [
      [0, times[end] - maxDuration],
      ...rides.map(({ pickup, delivery, limit }) => [
        pickup + 1,
        times[delivery + 1] - limit - stays[pickup],
      ]),
    ].filter(([at, time]) => time > times[at] + 1e-9);
    if (needs.length === 0) return times;
    for (const [at, time] of needs) times[at] = time;
  }
  return undefined;
}

export const latenessOf = ({ stops }: Course, times: readonly number[]) =>
  stops.map((stop, i) => (isVisit(stop) ? Math.max(0, times[i + 1] - (stop.due ?? Infinity)) : 0));

export interface Price {
  cost: number;
  duration: number;
}

export function priceOf(course: Course, times: readonly number[]): Price {
  const { durationCost = 0, overtime = { after: 0, cost: 0 } } = course.vehicle;
  const duration = times.at(-1)! - times[0];
  const lateness = latenessOf(course, times).map((late, i) => {
    const stop = course.stops[i];
    return isVisit(stop) ? late * (stop.lateCost ?? 1) : 0;
  });
  const wages = durationCost * duration + overtime.cost * Math.max(0, duration - overtime.after);
  return { duration, cost: course.cost + wages + total(lateness) };
}

/** The prices that no other beats in both cost and duration, the cheapest first. `pins` fix some of the times. */
export function pricesOf(
  course: Course,
  paces: Pace[],
  placements: Placement[],
  pins: number[] = [],
): Price[] {
  const prices: Price[] = [];
  const open = course.vehicle.shift?.[0] ?? 0;
  for (const placement of placements) {
    const floors = [...pins];
    // Nothing opens or changes after the first 70 units of these days.
    for (floors[0] = open; floors[0] <= open + (pins.length > 0 ? HORIZON : 70);) {
      const times = earliestTimes(course, paces, placement, floors);
      if (!times || pins.some((pin, i) => times[i] > pin + 1e-9)) break;
      prices.push(priceOf(course, times));
      floors[0] = Math.floor(times[0]) + 1;
    }
  }
  prices.sort((a, b) => a.cost - b.cost || a.duration - b.duration);
  let shortest = Infinity;
  return prices.filter(({ duration }) => duration < shortest && (shortest = duration) < Infinity);
}

/** Time `later[1]` of course `later[0]` is at least `lag` after the `earlier` one. */
export interface Tie {
  earlier: [number, number];
  later: [number, number];
  lag: number;
}

export function tiesOf({ relations = [] }: RoutingProblem, courses: readonly Course[]): Tie[] {
  const placesOf = (id: string) =>
    courses.flatMap(({ stops }, route) =>
      stops.flatMap((stop, i): [number, number][] =>
        isVisit(stop) && stop.id === id ? [[route, i + 1]] : [],
      ),
    );
  return relations.flatMap(({ type, ids, gap = 0 }) => {
    const served = ids.map(placesOf).filter(({ length }) => length > 0);
    if (type === 'together')
      return served.flatMap((a) =>
        served.filter((b) => b !== a).map((b) => ({ earlier: a[0], later: b[0], lag: -gap })),
      );
    if (type !== 'before') return [];
    return served.slice(1).map(([later], i) => {
      const earlier = served[i].at(-1)!;
      return { earlier, later, lag: courses[earlier[0]].stays[earlier[1] - 1] + gap };
    });
  });
}

/** For each course, the earliest times of its tied stops. The lists are sparse. */
export function pinsOf(courses: readonly Course[], paces: Pace[][], placements: Placement[], ties: Tie[]) {
  const floors = courses.map((): number[] => []);
  for (;;) {
    const times = courses.map((course, i) => earliestTimes(course, paces[i], placements[i], floors[i]));
    if (times.includes(undefined)) return undefined;
    const timeAt = ([route, at]: [number, number]) => times[route]![at];
    const broken = ties.filter(({ earlier, later, lag }) => timeAt(later) < timeAt(earlier) + lag - 1e-9);
    for (const { earlier, later, lag } of broken)
      floors[later[0]][later[1]] = Math.max(floors[later[0]][later[1]] ?? -Infinity, timeAt(earlier) + lag);
    if (broken.length > 0) continue;
    for (const place of ties.flatMap(({ earlier, later }) => [earlier, later]))
      floors[place[0]][place[1]] = timeAt(place);
    return floors;
  }
}
