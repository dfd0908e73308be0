/** Finds the places for a task in one route. */
import type { Steps } from '../run/slices.js';
import { HostCheck, type Baseline, type Outcome } from './insertion-check.js';
import type { Addition, Host, Slot } from './insertion-slots.js';
import { callsOf, type FleetVehicle, type Instance, type ReloadCall, type Visit } from './instance.js';
import { RouteRoom } from './route-room.js';
import { RouteSegments, startOf, type Head } from './route-segments.js';

/** New reloads, each as its place in the vehicle's list: just before the task's first visit, and just after its last. */
interface Reloads {
  before?: number;
  after?: number;
}

export interface Placement extends Outcome, Reloads {
  /** One for each missing visit. */
  slots: readonly Slot[];
}

/** Whether the route's segments heed all that a call asks for. */
function isPlain({ tasks }: Instance, call: Visit | ReloadCall): boolean {
  if (call.type === 'reload') return true;
  const { windows, due, release, task } = call;
  return (
    windows.length === 1 && due === Infinity && release === undefined && tasks[task].maxRideTime === Infinity
  );
}

export class RouteInserter {
  readonly #vehicle: FleetVehicle;
  readonly #calls: (Visit | ReloadCall)[];
  readonly #visits: Visit[];
  readonly #check: HostCheck;
  readonly #segments: RouteSegments;
  /** Absent if the task's goods are on board, since to deliver them only makes room. */
  readonly #room?: RouteRoom;
  /** Whether the segments and the room are all that there is to check. */
  readonly #isOrdinary: boolean;
  readonly #spareTrips: number;
  readonly #spareStops: number;
  readonly #firstFree: number;

  constructor(
    private readonly baseline: Baseline,
    private readonly host: Host,
  ) {
    const { instance, missing, faulty } = baseline;
    const { itinerary } = host;
    const vehicle = (this.#vehicle = instance.vehicles[itinerary.vehicle]);
    const calls = (this.#calls = callsOf(instance, itinerary));
    this.#visits = missing.map((visit) => instance.visits[visit]);
    const task = instance.tasks[this.#visits[0].task];
    this.#check = new HostCheck(baseline, host);
    this.#segments = new RouteSegments(instance, vehicle, calls);
    if (task.carrier === undefined) this.#room = new RouteRoom(vehicle, calls);
    this.#isOrdinary =
      this.#room !== undefined &&
      !this.#check.isTied &&
      !faulty.has(`${itinerary.copy}:${vehicle.id}`) &&
      vehicle.breaks.length === 0 &&
      !instance.profiles[vehicle.profile].periods &&
      [...calls, ...this.#visits].every((call) => isPlain(instance, call));
    const reloads = calls.filter(({ type }) => type === 'reload').length;
    this.#spareTrips = vehicle.reloads.length > 0 ? vehicle.maxTrips - reloads - 1 : 0;
    this.#spareStops = vehicle.maxStops - (calls.length - reloads);
    this.#firstFree = vehicle.locked.length;
  }

  #checked(slots: readonly Slot[], { before, after }: Reloads): Placement | undefined {
    const additions = this.baseline.missing.map((visit, at): Addition => {
      const opening = at === 0 && before !== undefined ? [~before] : [];
      const closing = at === slots.length - 1 && after !== undefined ? [~after] : [];
      return { slot: slots[at], visits: [...opening, visit, ...closing] };
    });
    const outcome = this.#check.outcomeOf(additions);
    return outcome && { ...outcome, slots, before, after };
  }

  /** `heads` end with each of the new visits. */
  #plain(slots: readonly Slot[], heads: readonly Head[]): Placement | undefined {
    const priced = this.#segments.complete(heads.at(-1), slots.at(-1)!.at);
    if (!priced) return undefined;
    if (!this.#isOrdinary) return this.#checked(slots, {});
    const { timeOrigin } = this.baseline.instance;
    const starts = heads.map((head) => startOf(head, priced.departure) + timeOrigin);
    return { extraCost: this.#check.extraCost(priced.cost, priced.duration), starts, slots };
  }

  #hasTimeFor(slots: readonly Slot[], { before, after }: Reloads): boolean {
    const [segments, { reloads }] = [this.#segments, this.#vehicle];
    const [first, last] = [slots[0].at, slots.at(-1)!.at];
    const calls = [
      ...(before === undefined ? [] : [reloads[before]]),
      this.#visits[0],
      ...this.#calls.slice(first, last),
      ...this.#visits.slice(1),
      ...(after === undefined ? [] : [reloads[after]]),
    ];
    const head = calls.reduce<Head | undefined>(
      (it, call) => segments.extend(it, call),
      segments.heads[first],
    );
    return segments.complete(head, last) !== undefined;
  }

  /** The cheapest with one new reload or, failing that, two. None goes beside another, or ends the route. */
  #withReloads(slots: readonly Slot[]): Placement | undefined {
    if (this.#spareTrips < 1) return undefined;
    const all = [...this.#vehicle.reloads.keys()];
    const befores = this.#calls[slots[0].at - 1]?.type === 'reload' ? [] : all;
    const afters = (this.#calls.at(slots.at(-1)!.at)?.type ?? 'reload') === 'reload' ? [] : all;
    const cheapest = (choices: Reloads[]): Placement | undefined =>
      choices
        .flatMap((choice) => (this.#hasTimeFor(slots, choice) ? (this.#checked(slots, choice) ?? []) : []))
        .sort((a, b) => a.extraCost - b.extraCost)
        .at(0);
    const single = cheapest([
      ...befores.map((before) => ({ before })),
      ...afters.map((after) => ({ after })),
    ]);
    if (single || this.#spareTrips < 2) return single;
    return cheapest(befores.flatMap((before) => afters.map((after) => ({ before, after }))));
  }

  /** The places of a shipment whose pickup is in the slot `first`, where it ends the head `picked`. */
  *#deliveries(first: number, picked: Head | undefined, found: Placement[]): Steps {
    const [{ slots }, segments, [pickup, delivery]] = [this.host, this.#segments, this.#visits];
    let [head, { at }] = [picked, slots[first]];
    for (let last = first; last < slots.length && (head || this.#spareTrips > 0); last++) {
      if (slots[last].at > at) head = segments.extend(head, this.#calls[at++]);
      if (this.#room?.carries(pickup, at) === false) head = undefined;
      const [pair, delivered] = [[slots[first], slots[last]], segments.extend(head, delivery)];
      const placement = (delivered && this.#plain(pair, [picked!, delivered])) ?? this.#withReloads(pair);
      if (placement) found.push(placement);
      if (!this.#isOrdinary || this.#spareTrips > 0) yield;
    }
  }

  *placing(): Steps<Placement[]> {
    const [found, segments, [visit]]: [Placement[], RouteSegments, Visit[]] = [
      [],
      this.#segments,
      this.#visits,
    ];
    if (this.#spareStops < this.#visits.length) return found;
    for (const [index, slot] of this.host.slots.entries()) {
      if (slot.at < this.#firstFree || slot.at >= segments.heads.length) continue;
      const head = segments.extend(segments.heads[slot.at], visit);
      if (this.#visits.length > 1) yield* this.#deliveries(index, head, found);
      else {
        const fits = head && this.#room?.takesJob(visit, slot.at) !== false;
        const placement = (fits ? this.#plain([slot], [head]) : undefined) ?? this.#withReloads([slot]);
        if (placement) found.push(placement);
      }
      if (!this.#isOrdinary || this.#spareTrips > 0 || this.#visits.length > 1) yield;
    }
    return found;
  }
}
