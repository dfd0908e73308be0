/** Ties locked stops and goods on board to their vehicles, and widens the limits that these break. */
import { InputError } from '../input/errors.js';
import { eachOf, type Steps } from '../run/slices.js';
import { checkPlan } from './check.js';
import { lockedItineraries } from './plan.js';
import { checkRoute, type RouteCheck } from './check-route.js';
import type { Instance, Task } from './instance.js';
import { exceeds, figure, lastClose } from './limits.js';
import type { Vehicle, Window } from './problem.js';
import type { CompiledTasks } from './tasks.js';
import { roadsOf } from './travel.js';

/** Each copy that is under way has a route in every plan. */
const MOST_UNDER_WAY = 10_000;

/** One vehicle's commitments, as they are written into an instance that is still being built. */
class Commitments {
  constructor(
    private readonly instance: Instance,
    private readonly work: CompiledTasks,
    private readonly index: number,
  ) {}

  /** What has been picked up must be delivered, so a task loses its prize. */
  #claim(id: string, path: string): Task {
    const { instance, work, index } = this;
    const task = work.tasks[work.taskById.get(String(id)) ?? -1] as Task | undefined;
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
    task.prize = undefined;
    return task;
  }

  /** Goods on board take up room whether or not the plan delivers them. */
  load(ids: readonly string[], field: 'onboard' | 'loaded', list: string): void {
    const vehicle = this.instance.vehicles[this.index];
    ids.forEach((id, i) => {
      const path = `${list}.${field}[${i}]`;
      const task = this.#claim(id, path);
      const visit = this.work.visits[task.visits[0]];
      if ((visit.type === 'job') !== (field === 'loaded')) {
        const fault =
          field === 'onboard'
            ? 'a job, and only a shipment can be on board; list it in loaded'
            : 'a shipment, and only a job can be loaded; list it in onboard';
        throw new InputError(`'${id}' is ${fault}`, { path });
      }
      if (task.onBoard) throw new InputError(`'${id}' is listed twice`, { path });
      task.onBoard = true;
      const { loaded, change } = visit;
      vehicle.carried = vehicle.carried.map(
        (amount, at) => amount + (field === 'loaded' ? loaded[at] : -change[at]),
      );
      visit.loaded = loaded.map(() => 0);
      visit.release = undefined;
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
        const cause = `the delivery of '${id}' needs its pickup locked before it, or '${id}' in onboard`;
        throw new InputError(cause, { path });
      }
      locked.add(named);
    });
    this.instance.vehicles[this.index].locked = [...locked];
  }

  /** A break that the vehicle would work through is one that it must take, since no wider window excuses that. */
  #checkLocked(): RouteCheck {
    const { breaks, locked } = this.instance.vehicles[this.index];
    const check = checkRoute(this.instance, { vehicle: this.index, copy: 0, visits: locked });
    const missed = breaks.find(
      ({ id }) =>
        check.violations.some((it) => it.break === id) &&
        !check.route.stops.some((it) => it.type === 'break' && it.id === id),
    );
    if (!missed?.onlyIfWorking) return check;
    missed.onlyIfWorking = false;
    return this.#checkLocked();
  }

  /** Widens each limit that the locked visits alone break, by just that much. */
  widenLimits(path: string, given: Vehicle): void {
    const { instance, work, index } = this;
    const vehicle = instance.vehicles[index];
    const over = vehicle.carried.findIndex((amount, dimension) =>
      exceeds(amount, vehicle.capacity[dimension]),
    );
    if (over >= 0) {
      const cause = `the load on board, ${figure(vehicle.carried[over])}, is above the capacity of ${vehicle.capacity[over]}`;
      const field = given.onboard?.length ? 'onboard' : given.loaded?.length ? 'loaded' : 'collected';
      throw new InputError(cause, { path: `${path}.${field}` });
    }
    // With its way home forbidden it can only get there by way of stops, like any other vehicle.
    vehicle.underWay &&=
      roadsOf(instance, instance.profiles[vehicle.profile]).distance(vehicle.start!, vehicle.end!) < Infinity;
    if (vehicle.locked.length === 0 && !vehicle.underWay) return;

    const { route, violations } = this.#checkLocked();
    const widened = (windows: readonly Window[], by: number): Window[] =>
      windows.with(-1, [windows.at(-1)![0], lastClose(windows) + by]);
    for (const { kind, amount, message, job, stop, break: rest, dimension } of violations) {
      const task = work.tasks[work.taskById.get(String(job)) ?? -1] as Task | undefined;
      const visit = task?.visits.map((it) => work.visits[it]).find(({ type }) => type === stop);
      if (kind === 'time-window') visit!.windows = widened(visit!.windows, amount);
      else if (kind === 'release') visit!.release = undefined;
      else if (kind === 'max-ride-time') task!.maxRideTime += amount;
      else if (kind === 'break') {
        const own = vehicle.breaks.find(({ id }) => id === rest)!;
        if (dimension === undefined) own.windows = widened(own.windows, amount);
        else own.maxLoad = own.maxLoad!.with(dimension, own.maxLoad![dimension] + amount);
      } else if (kind === 'shift') vehicle.deadline += amount;
      else if (kind === 'max-duration') vehicle.maxDuration = route.duration;
      else if (kind === 'max-distance') vehicle.maxDistance = route.distance;
      else if (kind === 'max-travel-time') vehicle.maxTravelTime += amount;
      else if (kind === 'max-stops') vehicle.maxStops = vehicle.locked.length;
      else throw new InputError(`with its locked stops alone, ${message}`, { path: `${path}.locked` });
    }
    const cause = vehicle.locked.length > 0 ? 'locked stops are made' : 'the way home is driven';
    for (const violation of violations) {
      instance.allowedViolations.push({
        ...violation,
        message: `${cause} all the same: ${violation.message}`,
        allowed: true,
      });
    }
  }
}

/** Completes the instance, whose tasks and visits are those of `work`. */
export function* applyLocks(instance: Instance, work: CompiledTasks, given: readonly Vehicle[]): Steps {
  const commitments = given.map((vehicle, index) => {
    const { count = 1, onboard = [], loaded = [] } = vehicle;
    const path = `vehicles[${index}]`;
    const field = (['locked', 'onboard', 'loaded'] as const).find((name) => vehicle[name]?.length);
    if (field && count !== 1)
      throw new InputError(`this needs a single vehicle, and its count is ${count}`, {
        path: `${path}.${field}`,
      });
    if (instance.vehicles[index].underWay && count > MOST_UNDER_WAY) {
      const cause = 'with a departure and a start other than its end, each copy is under way and has a route';
      throw new InputError(`${cause}, so expected at most ${MOST_UNDER_WAY}`, { path: `${path}.count` });
    }
    const own = new Commitments(instance, work, index);
    own.load(onboard, 'onboard', path);
    own.load(loaded, 'loaded', path);
    return own;
  });
  yield* eachOf(given, (vehicle, index) => {
    commitments[index].lock(vehicle.locked ?? [], `vehicles[${index}].locked`);
    commitments[index].widenLimits(`vehicles[${index}]`, vehicle);
  });
  if (instance.relations.length === 0) return;
  const broken = checkPlan(instance, lockedItineraries(instance)).violations.find(
    ({ kind }) => kind === 'relation',
  );
  if (broken)
    throw new InputError(`with the locked stops alone, ${broken.message}`, {
      path: `relations[${broken.relation}]`,
    });
}
