/** The problem as the search numbers it: tasks that can be served, their stops, and types of alike vehicles. */
import { plainCompiler, STOP_FIELDS } from '../../core/routing/fields.js';
import type { Call, FleetVehicle, Instance, VehicleCopy } from '../../core/routing/instance.js';
import { screeningOf, openTasks } from '../../core/routing/screening.js';
import { lockedVisits } from '../../core/routing/plan.js';
import { levelsOf } from '../../core/routing/priorities.js';
import { eachOf, type Steps } from '../../core/run/slices.js';

const withStopFields = plainCompiler(STOP_FIELDS);

export interface SearchTask {
  /** In the instance. */
  index: number;
  /** Its stops follow one another from here. A locked pickup is not among them. */
  first: number;
  stops: number;
  /** Infinite if it is required. */
  prize: number;
  /** Any weight that is left out at one level outranks all at lower ones. The highest is of goods on board, and 0 has none. */
  level: number;
  weight: number;
  /** Its place in the order of importance, from 0. */
  urgency: number;
}

export interface VehicleType {
  /** Any one of its vehicles. */
  spec: FleetVehicle;
  /** The instance's vehicles that it stands for. */
  members: number[];
  /** A copy that is under way, or that stops are to keep, is a type of its own, and this is its number. */
  copy?: number;
  /** No more than could be used. */
  count: number;
  locked: Int32Array;
  /** Whether its first locked stop is an anchor. */
  isAnchored: boolean;
  /** Types of one family differ only in capacity and costs. */
  family: number;
  /** The stop of its first reload. The others follow it. */
  firstReload: number;
}

export const keyOfCopy = ({ vehicle, copy }: VehicleCopy): string => `${vehicle}:${copy}`;

export class SearchModel {
  readonly tasks: SearchTask[] = [];
  readonly types: VehicleType[] = [];
  /** For each stop: its visit or -1 if it is an anchor, and its task or -1 if it is locked. */
  readonly visitOf: number[] = [];
  readonly taskOf: number[] = [];
  /** What the search does at each stop, and then at each reload. */
  readonly calls: (Call & { collects?: readonly number[] })[] = [];
  /** For each visit of the instance: its stop, or -1 if the search leaves it out. */
  readonly stopOf: Int32Array;
  /** The types of single copies, by `keyOfCopy`. */
  readonly ownTypes = new Map<string, number>();
  /** The highest that any task has. */
  levels = 0;
  readonly #sharedTypeOf: Int32Array;

  private constructor(readonly instance: Instance) {
    this.stopOf = new Int32Array(instance.visits.length).fill(-1);
    this.#sharedTypeOf = new Int32Array(instance.vehicles.length).fill(-1);
  }

  static *of(instance: Instance): Steps<SearchModel> {
    const model = new SearchModel(instance);
    yield* model.#listTasks();
    yield* model.#groupVehicles();
    model.#listReloads();
    return model;
  }

  *#listTasks(): Steps {
    const { instance } = this;
    const locked = lockedVisits(instance);
    const { impossible } = screeningOf(instance);
    const { count, levelOf, weightOf } = levelsOf(instance);
    const priorities = [...new Set([0, ...instance.tasks.map(({ priority }) => priority)])].sort(
      (a, b) => a - b,
    );
    const urgencies = new Map(priorities.map((priority, at) => [priority, at]));
    yield* eachOf(openTasks(instance), (index) => {
      if (impossible.has(index)) return;
      const { visits, prize = Infinity, onBoard, priority } = instance.tasks[index];
      const first = this.size;
      for (const visit of visits) if (!locked.has(visit)) this.#addStop(visit, this.tasks.length);
      const level = onBoard ? count + 1 : levelOf[index] < 0 ? 0 : count - levelOf[index];
      const [weight, urgency] = onBoard
        ? [1, priorities.length]
        : [weightOf[index], urgencies.get(priority)!];
      this.levels = Math.max(this.levels, level);
      this.tasks.push({ index, first, stops: this.size - first, prize, level, weight, urgency });
    });
  }

  /** The number of stops, without the reloads. */
  get size(): number {
    return this.visitOf.length;
  }

  /** Whether a plan has a cost or a rule that its parts cannot be judged by alone. */
  get isWhole(): boolean {
    const { balanceCost, relations } = this.instance;
    return balanceCost > 0 || relations.some(({ type }) => type !== 'different-vehicles');
  }

  locationOf(stop: number): number {
    return this.calls[stop].location;
  }

  typeOf(given: VehicleCopy): number {
    return this.ownTypes.get(keyOfCopy(given)) ?? this.#sharedTypeOf[given.vehicle];
  }

  #addStop(visit: number, task: number): number {
    this.taskOf.push(task);
    this.calls.push(this.instance.visits[visit]);
    return (this.stopOf[visit] = this.visitOf.push(visit) - 1);
  }

  /**
   * The search charges only routes that have a stop. So a vehicle under way that has none locked gets an anchor: a locked
   * stop where it stands, in place of its start.
   */
  #addAnchor(vehicle: FleetVehicle): Pick<VehicleType, 'spec' | 'locked'> {
    const none = vehicle.carried.map(() => 0);
    this.taskOf.push(-1);
    this.calls.push(
      withStopFields(
        {},
        { location: vehicle.start!, windows: [vehicle.departure], loaded: none, change: none },
      ),
    );
    const spec = { ...vehicle, start: undefined, maxStops: vehicle.maxStops + 1 };
    return { spec, locked: Int32Array.of(this.visitOf.push(-1) - 1) };
  }

  /** For each vehicle, the copies that stops pay for leaving. */
  #homes(): Map<number, Set<number>> {
    const homes = new Map<number, Set<number>>();
    const { change } = this.instance;
    for (const { vehicle, copy } of change?.cost ? change.homes.values() : [])
      homes.set(vehicle, (homes.get(vehicle) ?? new Set<number>()).add(copy));
    return homes;
  }

  *#groupVehicles(): Steps {
    const carriers = new Set(this.instance.tasks.map(({ carrier }) => carrier));
    const homes = this.#homes();
    const families = new Map<string, number>();
    const types = new Map<string, number>();
    const familyOf = (traits: unknown): number => {
      const key = JSON.stringify(traits, (name, value: unknown) =>
        name === 'meta' || name === 'id' ? undefined : value,
      );
      if (!families.has(key)) families.set(key, families.size);
      return families.get(key)!;
    };
    yield* eachOf(this.instance.vehicles, (vehicle, index) => {
      const { count, capacity, fixedCost, distanceCost, durationCost, skills, ...rest } = vehicle;
      const isAnchored = vehicle.underWay && vehicle.locked.length === 0;
      const add = (own: Pick<VehicleType, 'members' | 'copy' | 'count' | 'family'>): number => {
        const route = isAnchored
          ? this.#addAnchor(vehicle)
          : { spec: vehicle, locked: Int32Array.from(vehicle.locked, (visit) => this.#addStop(visit, -1)) };
        return this.types.push({ ...own, ...route, isAnchored, firstReload: 0 }) - 1;
      };
      const singles = isAnchored ? [...Array(count).keys()] : [...(homes.get(index) ?? [])];
      for (const copy of singles) {
        const type = add({ members: [index], copy, count: 1, family: familyOf([index, copy]) });
        this.ownTypes.set(keyOfCopy({ vehicle: index, copy }), type);
      }
      if (count === singles.length) return;
      const family = familyOf([rest, [...skills].sort(), carriers.has(index) ? index : null]);
      const key = JSON.stringify([family, capacity, fixedCost, distanceCost, durationCost]);
      if (!types.has(key)) types.set(key, add({ members: [], count: 0, family }));
      const type = this.types[(this.#sharedTypeOf[index] = types.get(key)!)];
      type.members.push(index);
      type.count = Math.min(type.count + count - singles.length, Math.max(1, this.tasks.length));
    });
  }

  /** Types with the same reloads share their stops, so that they can exchange the tails of routes. */
  #listReloads(): void {
    const firsts = new Map<string, number>();
    for (const type of this.types) {
      const { reloads } = type.spec;
      if (reloads.length === 0) continue;
      const key = reloads.map(({ location, service }) => `${location}:${service}`).join();
      if (!firsts.has(key)) firsts.set(key, this.calls.push(...reloads) - reloads.length);
      type.firstReload = firsts.get(key)!;
    }
  }
}
