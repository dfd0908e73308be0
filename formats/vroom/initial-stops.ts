/** The vehicles' `steps`, as routes for the search to begin from. Only the order of their tasks counts. */
import { InputError } from '../../core/input/errors.js';
import type { Vehicle } from '../../core/routing/problem.js';
import type { Input } from './schema.js';
import type { Task } from './tasks.js';

export function initialStopsOf({ vehicles }: Input, tasks: readonly Task[]): Vehicle['initialStops'][] {
  if (!vehicles.some(({ steps }) => steps?.length)) return [];
  const known = new Map(tasks.map((task) => [`${task.type} ${task.given.id}`, task]));
  const planned = new Map<Task, string>();
  return vehicles.map(({ steps = [], breaks = [] }, at) => {
    const stops = steps.flatMap(({ type, id }, position) => {
      const path = `vehicles[${at}].steps[${position}]`;
      if (type === 'start' || type === 'end') {
        if (position === (type === 'start' ? 0 : steps.length - 1)) return [];
        throw new InputError(`the ${type} must come ${type === 'start' ? 'first' : 'last'}`, { path });
      }
      const refusal = (reason: string): InputError => new InputError(reason, { path: `${path}.id` });
      if (id === undefined) throw refusal('it is missing');
      if (type === 'break' && breaks.some((it) => it.id === id)) return [];
      const task = known.get(`${type} ${id}`);
      if (!task) throw refusal(`no ${type}${type === 'break' ? ' of this vehicle' : ''} has the id ${id}`);
      if (planned.has(task)) throw refusal(`${type} ${id} is already at ${planned.get(task)}`);
      planned.set(task, path);
      return [{ id: task.id, type }];
    });
    return stops.length > 0 ? stops : undefined;
  });
}
