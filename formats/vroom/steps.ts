/** A route's stops as VROOM's steps. Its clock is cut to whole seconds, and waiting and travel follow from that. */
import { InputError } from '../../core/input/errors.js';
import { show } from '../../core/input/schema.js';
import type { Route, TimedStop } from '../../core/routing/problem.js';
import type { Distances } from './distances.js';
import { withoutAbsent } from './fields.js';
import type { VroomLabel, VroomStep } from './response.js';
import type { InputBreak, InputTask, InputVehicle } from './schema.js';
import type { Task } from './tasks.js';

/** A stop, with what the request says about it. */
export interface Call {
  stop: TimedStop;
  task?: Task;
  rest?: InputBreak;
  label: VroomLabel;
  /** It is the start or the end that an open route lacks. */
  isAdded?: true;
  setup: number;
  service: number;
}

/** VROOM counts in hundredths, so anything much nearer to a whole number is that number. */
export const whole = (value: number): number => Math.floor(value + 1e-4);

export function labelOf(given: Pick<InputTask, 'description' | 'location' | 'location_index'>): VroomLabel {
  const { description, location, location_index } = given;
  return withoutAbsent<VroomLabel>({
    description: description || undefined,
    location: location && [location[0], location[1]],
    location_index,
  });
}

export const keyOf = ({ type, id }: { type: string; id?: string }): string => `${type} ${id}`;

function callOf(stop: TimedStop, vehicle: InputVehicle, tasks: ReadonlyMap<string, Task>): Call | undefined {
  const { type, setup = 0 } = stop;
  if (type === 'start' || type === 'end') {
    const label = labelOf({ location: vehicle[type], location_index: vehicle[`${type}_index`] });
    return { stop, label, setup, service: 0 };
  }
  if (type === 'break') {
    const rest = vehicle.breaks?.find(({ id }) => String(id) === String(stop.id));
    return rest && { stop, rest, label: labelOf(rest), setup, service: rest.service };
  }
  const task = tasks.get(keyOf(stop));
  if (!task) return undefined;
  const { service, service_per_type: byType = {} } = task.given;
  const own = vehicle.type && Object.hasOwn(byType, vehicle.type) ? byType[vehicle.type] : undefined;
  return { stop, task, label: labelOf(task.given), setup, service: own ?? service };
}

/** An open route gets a start at its first task, or an end at its last. */
function closed(calls: Call[]): Call[] {
  const at = ({ stop, label }: Call, type: 'start' | 'end', time: number, load: number[]): Call => ({
    stop: { type, location: stop.location, arrival: time, start: time, load },
    label: labelOf({ ...label, description: undefined }),
    isAdded: true,
    setup: 0,
    service: 0,
  });
  const [first, last, served] = [calls[0], calls.at(-1)!, calls.filter(({ task }) => task)];
  if (served.length === 0) return calls;
  if (first.stop.type !== 'start') {
    const { pickup, delivery } = first.task ?? {};
    const load = first.stop.load.map((it, i) => it - (pickup?.[i] ?? 0) + (delivery?.[i] ?? 0));
    calls.unshift(at(served[0], 'start', first.stop.arrival, load));
  }
  if (last.stop.type !== 'end')
    calls.push(at(served.at(-1)!, 'end', last.stop.start + last.setup + last.service, last.stop.load));
  return calls;
}

export function callsOf(
  route: Route,
  vehicle: InputVehicle,
  tasks: ReadonlyMap<string, Task>,
  path: string,
): Call[] {
  const calls = route.stops.map((stop, at) => {
    const call = callOf(stop, vehicle, tasks);
    if (call) return call;
    const what = stop.id === undefined ? stop.type : `${stop.type} ${show(stop.id)}`;
    throw new InputError(`the request has no ${what}`, { path: `${path}.stops[${at}]` });
  });
  return closed(calls);
}

/** The travel time so far at each call, unrounded. */
export function travelTimesOf(calls: readonly Call[]): number[] {
  let [driven, left] = [0, calls[0].stop.arrival];
  return calls.map(({ stop, setup, service }) => {
    driven += stop.arrival - left;
    left = stop.start + setup + service;
    return driven;
  });
}

/** The distance so far at each call. A break on the road has the share of its leg that the time says. */
function distancesAlong(calls: readonly Call[], steps: readonly VroomStep[], between: Distances): number[] {
  const along = calls.map(() => 0);
  for (let from = 0, to = 1; to < calls.length; to++) {
    if (calls[to].rest) continue;
    const isAdded = [from, to].some((at) => calls[at].isAdded);
    const length = isAdded ? 0 : between(calls[from].stop.location, calls[to].stop.location);
    const time = steps[to].duration - steps[from].duration;
    for (let at = from + 1; at < to; at++)
      along[at] =
        along[from] + (time > 0 ? (length * (steps[at].duration - steps[from].duration)) / time : 0);
    along[to] = along[from] + length;
    from = to;
  }
  return along;
}

export function stepsOf(calls: readonly Call[], between?: Distances): VroomStep[] {
  let [driven, left] = [0, whole(calls[0].stop.arrival)];
  const steps = calls.map(({ stop, task, rest, label, ...times }) => {
    const [arrival, start, setup, service] = [stop.arrival, stop.start, times.setup, times.service].map(
      whole,
    );
    driven += arrival - left;
    left = start + setup + service;
    return withoutAbsent<VroomStep>({
      type: stop.type as VroomStep['type'],
      ...label,
      id: (task?.given ?? rest)?.id,
      setup,
      service,
      waiting_time: start - arrival,
      job: task?.given.id,
      load: stop.load.length > 0 ? [...stop.load] : undefined,
      arrival,
      duration: driven,
      violations: [],
    });
  });
  if (between)
    distancesAlong(calls, steps, between).forEach((it, at) => (steps[at].distance = Math.round(it)));
  return steps;
}
