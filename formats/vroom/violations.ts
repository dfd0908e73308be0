/** The limits of the request that a route breaks, by VROOM's causes. A solve breaks none, but an evaluated plan may. */
import { exceeds } from '../../core/routing/limits.js';
import type { VroomStep, VroomViolation } from './response.js';
import type { InputVehicle } from './schema.js';
import { keyOf, travelTimesOf, whole, type Call } from './steps.js';

const isOver = (load: readonly number[], most?: readonly number[]): boolean =>
  most?.some((limit, dimension) => exceeds(load[dimension], limit)) ?? false;

export function addViolations(steps: VroomStep[], calls: readonly Call[], vehicle: InputVehicle): void {
  const positions = new Map(calls.map(({ stop }, at) => [keyOf(stop), at]));
  const inOrder = (id: string): boolean =>
    (positions.get(keyOf({ type: 'pickup', id })) ?? Infinity) <
    (positions.get(keyOf({ type: 'delivery', id })) ?? -1);
  const driven = travelTimesOf(calls);
  let served = 0;
  calls.forEach(({ stop, task, rest }, at) => {
    const { arrival, waiting_time: waiting, distance = 0, violations } = steps[at];
    const shift = stop.type === 'end' && vehicle.time_window ? [vehicle.time_window] : undefined;
    const windows = (task?.given ?? rest)?.time_windows ?? shift;
    const delay = arrival + waiting - (windows?.reduce((last, it) => Math.max(last, it[1]), 0) ?? Infinity);
    if (delay > 0) violations.push({ cause: 'delay', duration: Math.ceil(delay) });
    const broken = {
      load: isOver(stop.load, vehicle.capacity),
      max_tasks: task && ++served > (vehicle.max_tasks ?? Infinity),
      skills: task?.skills?.some((skill) => !vehicle.skills?.includes(skill)),
      precedence: task && task.type !== 'job' && !inOrder(task.id),
      max_travel_time: whole(driven[at]) > (vehicle.max_travel_time ?? Infinity),
      max_distance: distance > Math.round(vehicle.max_distance ?? Infinity),
      max_load: isOver(stop.load, rest?.max_load),
    };
    for (const [cause, is] of Object.entries(broken)) if (is) violations.push({ cause } as VroomViolation);
  });
}

/** Each cause once, with the sum of the delays. */
export function mergedViolations(parts: readonly { violations: VroomViolation[] }[]): VroomViolation[] {
  const merged = new Map<string, VroomViolation>();
  for (const violation of parts.flatMap(({ violations }) => violations)) {
    const earlier = merged.get(violation.cause);
    if (!earlier) merged.set(violation.cause, { ...violation });
    else if (earlier.duration) earlier.duration += violation.duration!;
  }
  return [...merged.values()];
}
