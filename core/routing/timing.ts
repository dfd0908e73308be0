/**
 * Picks when a vehicle leaves and where it takes its breaks, for the least duration.
 *
 * Once a window has been picked for each stop so far and a place for each break, a vehicle that leaves at `t` is
 * done with them at `max(t + busy, ready)`, for any `t` up to `latest`. `busy` is the time without waiting, and is
 * the same however they were picked. So it is exact to carry forward each pair of `ready` and `latest` that no other
 * beats in both.
 *
 * A break may interrupt a leg. The vehicle drives whenever it is not resting, so it arrives when it has had the time
 * for both, or when its last break ends if that is later.
 */
import { AFTER, BEFORE, type Course, type Timing } from './course.js';
import { exceeds, lastClose } from './limits.js';
import type { Window } from './problem.js';

interface Label {
  ready: number;
  latest: number;
  /** The sum of all lateness. Labels that are late survive only where all are, so that there is a schedule to show. */
  late: number;
  breakLegs: readonly number[];
}

/** Each way to go on from `labels` to a stop, which is reached after `busy` without waiting. */
function extend(
  labels: readonly Label[],
  busy: number,
  windows: readonly Window[],
  service: number,
): Label[] {
  const next: Label[] = [];
  for (const { ready: arrival, latest, late, breakLegs } of labels) {
    if (exceeds(arrival, lastClose(windows))) {
      const total = late + arrival - lastClose(windows);
      next.push({
        ready: arrival + service,
        latest: Math.min(latest, arrival - busy),
        late: total,
        breakLegs,
      });
      continue;
    }
    for (const [open, close] of windows) {
      if (exceeds(arrival, close)) continue;
      const until = Math.min(latest, Math.max(close, arrival) - busy);
      next.push({ ready: Math.max(arrival, open) + service, latest: until, late, breakLegs });
      if (until === latest) break;
    }
  }
  return next;
}

function nonDominated(labels: Label[]): Label[] {
  if (labels.length < 2) return labels;
  labels.sort((a, b) => a.late - b.late || a.ready - b.ready || b.latest - a.latest);
  const kept = [labels[0]];
  for (const label of labels) {
    if (label.late === kept[0].late && label.latest > kept[kept.length - 1].latest) kept.push(label);
  }
  return kept;
}

function shortest(labels: readonly Label[], busy: number, earliest: number): Timing {
  let best = { departure: earliest, breakLegs: labels[0].breakLegs };
  let least = Infinity;
  // They come in order of `ready`, and so of departure: the first of equals leaves earliest.
  for (const { ready, latest, breakLegs } of labels) {
    const noise = 1e-13 * Math.abs(ready);
    const withoutWaiting = Math.min(latest, ready - busy);
    const departure = withoutWaiting - earliest > noise ? withoutWaiting : earliest;
    if (ready - departure >= least - noise) continue;
    least = ready - departure;
    best = { departure, breakLegs };
  }
  return best;
}

/** The timings of a vehicle that leaves once the first `skipped` breaks are over: one for each number that it may then take. */
function timingsAfter(course: Course, skipped: number): Timing[] {
  const { vehicle, steps, legs, pinned } = course;
  const { breaks } = vehicle;
  const earliest = Math.max(
    course.departure[0],
    ...breaks.slice(0, skipped).map(({ windows }) => lastClose(windows)),
  );
  if (earliest > course.departure[1]) return [];
  const rested = [0];
  breaks.forEach(({ duration }, at) => rested.push(rested[at] + (at < skipped ? 0 : duration)));
  const first = {
    ready: earliest,
    latest: course.departure[1],
    late: 0,
    breakLegs: Array<number>(skipped).fill(BEFORE),
  };
  // By the number of breaks that are behind it.
  let labels: Label[][] = rested.map((_, taken) => (taken === skipped ? [first] : []));
  let busy = 0;

  /** The labels on arriving at the end of a leg, with any number of further breaks on the way. */
  function cross(legIndex: number): Label[][] {
    const arrived: Label[][] = labels.map(() => []);
    labels.forEach((list, from) => {
      for (const label of list) {
        let resting = [label];
        for (let taken = from; ; taken++) {
          const driven = label.ready + legs[legIndex] + (rested[taken] - rested[from]);
          for (const it of resting) arrived[taken].push({ ...it, ready: Math.max(driven, it.ready) });
          if (taken === breaks.length || (pinned[taken] ?? legIndex) !== legIndex) break;
          const { windows, duration } = breaks[taken];
          resting = extend(resting, busy + rested[taken], windows, duration);
          for (const it of resting) {
            it.breakLegs = [...it.breakLegs, legIndex];
            it.late += course.overload(taken, legIndex);
          }
        }
      }
    });
    busy += legs[legIndex];
    return arrived;
  }

  steps.forEach(({ windows, work }, legIndex) => {
    labels = cross(legIndex).map((list, taken) =>
      nonDominated(extend(list, busy + rested[taken], windows, work)),
    );
    busy += work;
  });
  return cross(steps.length).flatMap((home, taken) => {
    const rest = breaks.slice(taken);
    if (home.length === 0 || !rest.every((_, at) => mayLeaveOut(course, taken + at))) return [];
    const deadline = Math.min(vehicle.deadline, rest.at(0)?.windows[0][0] ?? Infinity);
    const ended = nonDominated(extend(home, busy + rested[taken], [[-Infinity, deadline]], 0));
    const { departure, breakLegs } = shortest(ended, busy + rested[taken], earliest);
    return [{ departure, breakLegs: [...breakLegs, ...rest.map(() => AFTER)] }];
  });
}

export function mayLeaveOut({ vehicle, pinned }: Course, index: number): boolean {
  return vehicle.breaks[index].onlyIfWorking && pinned[index] === undefined;
}

/**
 * The shortest timing for each choice of breaks to leave out, those that leave earlier and take fewer first. It heeds
 * neither lateness, ride times nor the time of day. Where no schedule is on time, it gives one that is late by little.
 */
export function shortestTimings(course: Course): Timing[] {
  const timings = timingsAfter(course, 0);
  for (let at = 0; at < course.vehicle.breaks.length && mayLeaveOut(course, at); at++)
    timings.push(...timingsAfter(course, at + 1));
  return timings;
}
