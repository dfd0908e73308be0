/** Ties locked stops and shipments on board to their vehicles, and makes room for what is already decided. */
import { InputError } from '../errors.js';
import { checkRoute } from './check-route.js';
import type { Instance, Task } from './instance.js';
import { exceeds, figure } from './limits.js';
import type { Vehicle, Window } from './problem.js';
import type { Work } from './tasks.js';

/** One vehicle's commitments, as they are written into an instance that is still being built. */
class Commitments {
  constructor(
    private readonly instance: Instance,
    private readonly work: Work,
    private readonly index: number,
  ) {}

  /** What has been picked up must be delivered, so a task loses its prize. */
  #claim(id: string, path: string): Task {
    const { instance, work, index } = this;
    const task = work.tasks[work.taskById.get(id) ?? -1] as Task | undefined;
    if (!task) throw new InputError(`no job or shipment has the id '${id}'`, { path });
    if ((task.carrier ?? index) !== index) {
      throw new InputError(`'${id}' is already with vehicle '${instance.vehicles[task.carrier!].id}'`, {
        path,
      });
    }
    const { id: name, skills } = instance.vehicles[index];
    const lacking = task.skills.find((skill) => !skills.has(skill));
    if (lacking !== undefined) {
      throw new InputError(`'${id}' needs the skill '${lacking}', which vehicle '${name}' lacks`, { path });
    }
    task.carrier = index;
    delete task.prize;
    return task;
  }

  load(onboard: readonly string[], list: string): void {
    const vehicle = this.instance.vehicles[this.index];
    onboard.forEach((id, i) => {
      const path = `${list}[${i}]`;
      const { type, change } = this.work.visits[this.#claim(id, path).visits[0]];
      if (type === 'job')
        throw new InputError(`'${id}' is a job, and only a shipment can be on board`, { path });
      if (onboard.indexOf(id) < i) throw new InputError(`'${id}' is listed twice`, { path });
      vehicle.carried = vehicle.carried.map((amount, dimension) => amount - change[dimension]);
    });
  }

  lock(stops: NonNullable<Vehicle['locked']>, list: string): void {
    const { visits } = this.work;
    const locked = new Set<number>();
    stops.forEach(({ id, type }, i) => {
      const path = `${list}[${i}]`;
      const own = this.#claim(id, `${path}.id`).visits;
      const next = own.find((visit) => !locked.has(visit));
      const named = type === undefined ? next : own.find((visit) => visits[visit].type === type);
      if (type !== undefined && named === undefined) {
        const what = { job: 'a job', pickup: 'a shipment', delivery: 'already on board' }[
          visits[own[0]].type
        ];
        throw new InputError(`'${id}' is ${what}, so it has no stop of type '${type}'`, {
          path: `${path}.type`,
        });
      }
      if (named === undefined || locked.has(named)) throw new InputError(`'${id}' is locked twice`, { path });
      if (named !== next) {
        throw new InputError(
          `the delivery of '${id}' needs its pickup locked before it, or '${id}' in onboard`,
          {
            path,
          },
        );
      }
      locked.add(named);
    });
    this.instance.vehicles[this.index].locked = [...locked];
  }

  /** Widens each limit that the locked visits alone break, by just that much. Returns the warnings. */
  makeRoom(path: string): string[] {
    const { instance, work, index } = this;
    const vehicle = instance.vehicles[index];
    const over = vehicle.carried.findIndex((amount, dimension) =>
      exceeds(amount, vehicle.capacity[dimension]),
    );
    if (over >= 0) {
      const cause = `the load on board, ${figure(vehicle.carried[over])}, is above the capacity of ${vehicle.capacity[over]}`;
      throw new InputError(cause, { path: `${path}.onboard` });
    }
    if (vehicle.locked.length === 0) return [];

    const { route, violations } = checkRoute(instance, { vehicle: index, copy: 0, visits: vehicle.locked });
    const widened = (window: Window, by: number): Window => [window[0], window[1] + by];
    for (const { kind, amount, message, job, stop, break: rest } of violations) {
      if (kind === 'time-window') {
        const own = work.tasks[work.taskById.get(job!)!].visits.map((visit) => work.visits[visit]);
        const visit = own.find(({ type }) => type === stop)!;
        visit.windows = visit.windows.with(-1, widened(visit.windows.at(-1)!, amount));
      } else if (kind === 'break') {
        vehicle.breaks = vehicle.breaks.map((it) =>
          it.id === rest ? { ...it, window: widened(it.window, amount) } : it,
        );
      } else if (kind === 'shift') vehicle.deadline += amount;
      else if (kind === 'max-duration') vehicle.maxDuration = route.duration;
      else if (kind === 'max-distance') vehicle.maxDistance = route.distance;
      else if (kind === 'max-stops') vehicle.maxStops = vehicle.locked.length;
      else throw new InputError(`with its locked stops alone, ${message}`, { path: `${path}.locked` });
    }
    return violations.map(({ message }) => `locked stops are made all the same: ${message}`);
  }
}

/** Completes the instance, whose tasks and visits are those of `work`. Returns the warnings. */
export function applyLocks(instance: Instance, work: Work, given: readonly Vehicle[]): string[] {
  const committed = given.flatMap(({ count = 1, onboard = [], locked = [] }, index) => {
    if (onboard.length + locked.length === 0) return [];
    const path = `vehicles[${index}]`;
    if (count !== 1) {
      throw new InputError(`this needs a single vehicle, and its count is ${count}`, {
        path: `${path}.${locked.length > 0 ? 'locked' : 'onboard'}`,
      });
    }
    const commitments = new Commitments(instance, work, index);
    commitments.load(onboard, `${path}.onboard`);
    return [{ commitments, locked, path }];
  });
  return committed.flatMap(({ commitments, locked, path }) => {
    commitments.lock(locked, `${path}.locked`);
    return commitments.makeRoom(path);
  });
}
