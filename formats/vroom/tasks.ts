/** A request's jobs, pickups and deliveries as one list, and the ids that they and the vehicles have in the problem. */
import { InputError } from '../../core/input/errors.js';
import type { Input, InputJob, InputTask } from './schema.js';

export interface Task {
  type: 'job' | 'pickup' | 'delivery';
  /** Of its job or shipment in the problem. */
  id: string;
  path: string;
  given: InputTask;
  delivery?: number[];
  pickup?: number[];
  skills?: number[];
  priority: number;
}

/** The old name of a delivery counts only where neither new one is given. */
function deliveryOf({ delivery, pickup, amount }: InputJob): number[] | undefined {
  return delivery ?? (pickup ? undefined : amount);
}

/** The jobs, and then each shipment's pickup and delivery. */
export function tasksOf({ jobs, shipments }: Input): Task[] {
  const tasks = jobs.map((job, at): Task => {
    const { id, pickup, skills, priority } = job;
    const path = `jobs[${at}]`;
    return {
      type: 'job',
      id: String(id),
      path,
      given: job,
      delivery: deliveryOf(job),
      pickup,
      skills,
      priority,
    };
  });
  // VROOM numbers jobs and pickups apart, while our ids are unique among both.
  const jobIds = new Set(jobs.map(({ id }) => id));
  shipments.forEach((shipment, at) => {
    const { pickup, amount, skills, priority } = shipment;
    const id = jobIds.has(pickup.id) ? `shipment-${pickup.id}` : String(pickup.id);
    for (const type of ['pickup', 'delivery'] as const) {
      const path = `shipments[${at}].${type}`;
      tasks.push({ type, id, path, given: shipment[type], [type]: amount, skills, priority });
    }
  });
  return tasks;
}

export function requireDistinctIds(tasks: readonly Task[], type: Task['type']): void {
  const paths = new Map<number, string>();
  for (const { given, path } of tasks.filter((task) => task.type === type)) {
    const earlier = paths.get(given.id);
    if (earlier)
      throw new InputError(`the id ${given.id} is already that of ${earlier}`, { path: `${path}.id` });
    paths.set(given.id, path);
  }
}

/** VROOM lets vehicles share an id. */
export function vehicleIdsOf({ vehicles }: Input): string[] {
  const seen = new Set<number>();
  return vehicles.map(({ id }, at) => {
    if (seen.has(id)) return `${id} (vehicles[${at}])`;
    seen.add(id);
    return String(id);
  });
}

/** The one length of all loads. */
export function dimensionsOf({ vehicles, jobs, shipments }: Input): number {
  let first: { length: number; path: string } | undefined;
  function note(load: number[] | undefined, path: string): void {
    if (!load) return;
    first ??= { length: load.length, path };
    if (load.length === first.length) return;
    const reason = `expected ${first.length} dimension(s) of load, as ${first.path} has, received ${load.length}`;
    throw new InputError(reason, { path });
  }
  vehicles.forEach(({ capacity, breaks }, at) => {
    note(capacity, `vehicles[${at}].capacity`);
    breaks?.forEach((it, i) => note(it.max_load, `vehicles[${at}].breaks[${i}].max_load`));
  });
  jobs.forEach((job, at) => {
    note(deliveryOf(job), `jobs[${at}].${job.delivery ? 'delivery' : 'amount'}`);
    note(job.pickup, `jobs[${at}].pickup`);
  });
  shipments.forEach(({ amount }, at) => note(amount, `shipments[${at}].amount`));
  return first?.length ?? 0;
}
