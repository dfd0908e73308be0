/**
 * Prices a route with more stops in constant time, from summaries of each of its beginnings and ends (Vidal, Crainic,
 * Gendreau and Prins 2013). It leaves out breaks, releases, lateness, ride times, relations and the gaps between windows,
 * and takes the least travel times. So what it refuses is infeasible, and on a route without those it is exact.
 */
import { costOf } from './check-route.js';
import { workAt, type Call, type FleetVehicle, type Instance } from './instance.js';
import { exceeds, lastClose, withTolerance } from './limits.js';
import { leg, roadsOf, type Roads } from './travel.js';

/** Begun at any `t` up to `latest`, it is over at `max(t + busy, ready)`. */
interface Segment {
  busy: number;
  ready: number;
  latest: number;
  distance: number;
  /** What `distanceCost` and `serviceCost` are charged on. */
  charged: number;
  work: number;
  travelTime: number;
}

/** From the departure to the end of a call. */
export interface Head extends Segment {
  location: number | undefined;
  /** The setup and service of that call. */
  lastWork: number;
}

/** From the end of a call to that of the route. */
interface Tail extends Segment {
  /** `latest` with the tolerance of each limit, or minus infinity if it is late whenever it begins. */
  tolerated: number;
}

export interface Priced {
  cost: number;
  duration: number;
  departure: number;
}

type AnyCall = Call & { type: string };

/** When the last call of a head begins. */
export function startOf({ busy, ready, lastWork }: Head, departure: number): number {
  return Math.max(departure + busy, ready) - lastWork;
}

export class RouteSegments {
  /** After each number of calls, for as long as they are on time. */
  readonly heads: Head[];
  readonly #tails: Tail[] = [];
  readonly #roads: Roads;

  constructor(
    instance: Instance,
    private readonly vehicle: FleetVehicle,
    private readonly calls: readonly AnyCall[],
  ) {
    this.#roads = roadsOf(instance, instance.profiles[vehicle.profile]);
    const [ready, latest] = vehicle.departure;
    this.heads = [
      {
        busy: 0,
        ready,
        latest,
        distance: 0,
        charged: 0,
        work: 0,
        travelTime: 0,
        location: vehicle.start,
        lastWork: 0,
      },
    ];
    for (const call of calls) {
      const head = this.extend(this.heads[this.heads.length - 1], call);
      if (!head) break;
      this.heads.push(head);
    }
    for (let at = calls.length - 1; at >= 0; at--)
      this.#tails.push(this.#tailFrom(calls[at].location, calls.at(at + 1), this.#tails.at(-1)));
    this.#tails.reverse();
  }

  /** By way of `call` and its tail or, without them, straight to the end. */
  #tailFrom(from: number | undefined, call?: AnyCall, next?: Tail): Tail {
    const [{ vehicle }, roads] = [this, this.#roads];
    const to = call ? call.location : vehicle.end;
    const distance = leg(roads.distance, from, to);
    const charged = roads.cost === roads.distance ? distance : leg(roads.cost, from, to);
    const time = leg(roads.duration, from, to);
    if (!call || !next) {
      const latest = vehicle.deadline - time;
      const tolerated = withTolerance(vehicle.deadline) - time;
      return {
        busy: time,
        ready: -Infinity,
        latest,
        distance,
        charged,
        work: 0,
        travelTime: time,
        tolerated,
      };
    }
    const { setup, service } = workAt(call, vehicle, from);
    const work = setup + service;
    const open = call.windows[0][0];
    const close = lastClose(call.windows);
    return {
      busy: time + work + next.busy,
      ready: Math.max(open + work + next.busy, next.ready),
      latest: Math.min(close, next.latest - work) - time,
      distance: distance + next.distance,
      charged: charged + next.charged,
      work: (call.type === 'reload' ? 0 : work) + next.work,
      travelTime: time + next.travelTime,
      tolerated:
        open + work > next.tolerated
          ? -Infinity
          : Math.min(withTolerance(close), next.tolerated - work) - time,
    };
  }

  /** Undefined if the call cannot be reached in time. */
  extend(head: Head | undefined, call: AnyCall): Head | undefined {
    if (!head) return undefined;
    const roads = this.#roads;
    const { location } = call;
    const time = leg(roads.duration, head.location, location);
    const close = lastClose(call.windows);
    if (time === Infinity || exceeds(head.ready + time, close)) return undefined;
    const distance = leg(roads.distance, head.location, location);
    const { setup, service } = workAt(call, this.vehicle, head.location);
    const work = setup + service;
    return {
      busy: head.busy + time + work,
      ready: Math.max(head.ready + time, call.windows[0][0]) + work,
      latest: Math.min(head.latest, close - head.busy - time),
      distance: head.distance + distance,
      charged:
        head.charged + (roads.cost === roads.distance ? distance : leg(roads.cost, head.location, location)),
      work: head.work + (call.type === 'reload' ? 0 : work),
      travelTime: head.travelTime + time,
      location,
      lastWork: work,
    };
  }

  /** The head, and then the route's own calls from `at` on. Undefined if that breaks a limit on time or distance. */
  complete(head: Head | undefined, at: number): Priced | undefined {
    if (!head) return undefined;
    const { vehicle } = this;
    const tail = this.#tailFrom(head.location, this.calls.at(at), this.#tails.at(at));
    if (tail.distance === Infinity || head.ready > tail.tolerated) return undefined;
    const busy = head.busy + tail.busy;
    const end = Math.max(head.ready + tail.busy, tail.ready);
    const departure = Math.max(
      vehicle.departure[0],
      Math.min(head.latest, tail.latest - head.busy, end - busy),
    );
    const duration = end - departure;
    if (
      exceeds(duration, vehicle.maxDuration) ||
      exceeds(head.distance + tail.distance, vehicle.maxDistance) ||
      exceeds(head.travelTime + tail.travelTime, vehicle.maxTravelTime)
    )
      return undefined;
    const cost =
      costOf(vehicle, head.charged + tail.charged, duration) + vehicle.serviceCost * (head.work + tail.work);
    return { cost, duration, departure };
  }
}
