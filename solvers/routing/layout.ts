/** The problem as the search numbers it: tasks that can be served, their stops, and types of alike vehicles. */
import type { FleetVehicle, Instance } from '../../core/routing/instance.js';
import { hopelessTasks, openTasks } from '../../core/routing/obstacles.js';

export interface SearchTask {
  /** In the instance. */
  index: number;
  /** Its stops follow one another from here. A locked pickup is not among them. */
  first: number;
  stops: number;
  /** Infinite if it is required. */
  prize: number;
}

export interface VehicleType {
  /** Any one of its vehicles. */
  like: FleetVehicle;
  /** The instance's vehicles that it stands for. */
  members: number[];
  /** No more than could be used. */
  count: number;
  locked: Int32Array;
  /** Types of one family differ only in capacity and costs. */
  family: number;
}

export class Layout {
  readonly tasks: SearchTask[] = [];
  readonly types: VehicleType[] = [];
  /** For each stop: its visit, and its task or -1 if it is locked. */
  readonly visitOf: number[] = [];
  readonly taskOf: number[] = [];
  /** For each visit and each vehicle of the instance: its stop or type, or -1 if the search leaves it out. */
  readonly stopOf: Int32Array;
  readonly typeOf: Int32Array;

  constructor(readonly instance: Instance) {
    this.stopOf = new Int32Array(instance.visits.length).fill(-1);
    this.typeOf = new Int32Array(instance.vehicles.length).fill(-1);
    const locked = new Set(instance.vehicles.flatMap((vehicle) => vehicle.locked));
    const hopeless = hopelessTasks(instance);
    for (const index of openTasks(instance)) {
      if (hopeless.has(index)) continue;
      const { visits, prize = Infinity } = instance.tasks[index];
      const first = this.size;
      for (const visit of visits) if (!locked.has(visit)) this.#addStop(visit, this.tasks.length);
      this.tasks.push({ index, first, stops: this.size - first, prize });
    }
    this.#groupVehicles();
  }

  /** The number of stops. */
  get size(): number {
    return this.visitOf.length;
  }

  locationOf(stop: number): number {
    return this.instance.visits[this.visitOf[stop]].location;
  }

  #addStop(visit: number, task: number): number {
    this.taskOf.push(task);
    return (this.stopOf[visit] = this.visitOf.push(visit) - 1);
  }

  #groupVehicles(): void {
    const carriers = new Set(this.instance.tasks.map(({ carrier }) => carrier));
    const families = new Map<string, number>();
    const types = new Map<string, number>();
    const numberIn = (known: Map<string, number>, traits: unknown): number => {
      const key = JSON.stringify(traits);
      if (!known.has(key)) known.set(key, known.size);
      return known.get(key)!;
    };
    this.instance.vehicles.forEach((vehicle, index) => {
      if (vehicle.count === 0) return;
      const { id, count, capacity, fixedCost, distanceCost, durationCost, skills, breaks, ...rest } = vehicle;
      const rests = breaks.map(({ window, duration }) => [window, duration]);
      const family = numberIn(families, [rest, [...skills].sort(), rests, carriers.has(index) ? id : null]);
      const number = numberIn(types, [family, capacity, fixedCost, distanceCost, durationCost]);
      const type = (this.types[number] ??= {
        like: vehicle,
        members: [],
        count: 0,
        locked: Int32Array.from(vehicle.locked, (visit) => this.#addStop(visit, -1)),
        family,
      });
      type.members.push(index);
      type.count = Math.min(type.count + count, Math.max(1, this.tasks.length));
      this.typeOf[index] = number;
    });
  }
}
