/** Drives one route from its start to its end, and notes each limit that it breaks. It shares nothing with the search. */
import { printable } from '../input/printable.js';
import { excess, rideTimeOf, timeCostOf, type Course, type Drive, type Step } from './course.js';
import {
  callsOf,
  workAt,
  type FleetVehicle,
  type Instance,
  type Itinerary,
  type ReloadCall,
  type Visit,
} from './instance.js';
import { exceeds, figure, lastClose } from './limits.js';
import { loadsOf } from './loads.js';
import { atVisit, nameOfVehicle, nameOfVisit } from './names.js';
import type { Route, TimedStop } from './problem.js';
import { bestTiming } from './soft-timing.js';
import { leg, roadsOf } from './travel.js';
import type { RoutingViolation } from './violation.js';

type Details = Partial<RoutingViolation>;

export interface RouteCheck {
  route: Route;
  violations: RoutingViolation[];
}

/** The constructor checks all that does not depend on the timing. */
export class RouteChecker {
  readonly course: Course;
  readonly #violations: RoutingViolation[] = [];
  readonly #vehicle: FleetVehicle;
  readonly #calls: readonly (Visit | ReloadCall)[];
  readonly #loads: number[][];
  #distance = 0;
  /** What `distanceCost` is charged on. */
  #charged = 0;

  constructor(
    private readonly instance: Instance,
    readonly itinerary: Itinerary,
  ) {
    const vehicle = (this.#vehicle = instance.vehicles[itinerary.vehicle]);
    this.#calls = callsOf(instance, itinerary);
    this.#checkSkills();
    const { loads, peaks } = loadsOf(vehicle, this.#calls);
    this.#loads = loads;
    peaks.forEach((peak, dimension) => {
      const name = peaks.length > 1 ? `capacity[${dimension}]` : 'capacity';
      this.#limit('capacity', peak, vehicle.capacity[dimension], name, { dimension });
    });
    const overload: Course['overload'] = (rest, at) =>
      vehicle.breaks[rest].maxLoad?.reduce(
        (sum, most, dimension) => sum + excess(loads[at][dimension], most),
        0,
      ) ?? 0;
    this.course = { vehicle, ...this.#travel(), ...this.#steps(), overload, pinned: itinerary.pinned ?? [] };
  }

  #note(kind: RoutingViolation['kind'], amount: number, fault: string, details?: Details): void {
    const { copy } = this.itinerary;
    const message = printable(`${nameOfVehicle(this.#vehicle, copy)} ${fault}`);
    this.#violations.push({ kind, ...details, vehicle: this.#vehicle.id, copy, amount, message });
  }

  #noteAt(kind: RoutingViolation['kind'], amount: number, fault: string, visit: Visit): void {
    this.#note(kind, amount, `${fault} ${nameOfVisit(this.instance, visit)}`, atVisit(this.instance, visit));
  }

  #limit(
    kind: RoutingViolation['kind'],
    value: number,
    limit: number,
    name: string,
    details?: Details,
  ): void {
    if (!exceeds(value, limit)) return;
    this.#note(kind, value - limit, `exceeds its ${name} of ${limit} by ${figure(value - limit)}`, details);
  }

  #checkSkills(): void {
    let { canLoad } = this.#vehicle;
    for (const call of this.#calls) {
      canLoad ||= call.type === 'reload';
      if (call.type === 'reload') continue;
      if (!canLoad && call.loaded.some(Boolean))
        this.#noteAt('not-loaded', 1, 'has not loaded the goods for', call);
      const { skills } = this.instance.tasks[call.task];
      if (skills.length === 0) continue;
      const lacking = skills.filter((skill) => !this.#vehicle.skills.has(skill));
      if (lacking.length > 0)
        this.#noteAt('skills', lacking.length, `lacks the skill '${lacking.join("', '")}' for`, call);
    }
  }

  /** A forbidden leg makes the distance infinite but takes no time, so that the rest can still be judged. */
  #travel(): Pick<Course, 'legs' | 'arcs'> {
    const [{ instance }, vehicle, calls] = [this, this.#vehicle, this.#calls];
    const profile = instance.profiles[vehicle.profile];
    const [roads, { periods }] = [roadsOf(instance, profile), profile];
    const [legs, arcs]: [number[], NonNullable<Course['arcs']>[number][]] = [[], []];
    for (let i = 0, from = vehicle.start; i <= calls.length; i++) {
      const call = calls.at(i);
      const to = call?.location ?? vehicle.end;
      const length = leg(roads.distance, from, to);
      this.#distance += length;
      this.#charged += roads.cost === roads.distance ? length : leg(roads.cost, from, to);
      legs.push(length < Infinity ? leg(roads.duration, from, to) : 0);
      if (length === Infinity) {
        const details = call && call.type !== 'reload' ? atVisit(instance, call) : {};
        this.#note('forbidden-arc', 1, `takes the forbidden arc from location ${from} to ${to}`, details);
      } else if (periods && from !== undefined && to !== undefined) {
        arcs[i] = { periods, arc: from * instance.locationCount + to };
      }
      from = to;
    }
    return { legs, arcs: periods && arcs };
  }

  /** A release puts off the departure, or the reload, with which its trip begins. */
  #steps(): Pick<Course, 'steps' | 'departure'> {
    const [vehicle, calls] = [this.#vehicle, this.#calls];
    const steps: Step[] = [];
    const pickups = new Map<number, number>();
    let [{ departure }, reload] = [vehicle, undefined as Step | undefined];
    calls.forEach((call, at) => {
      const { windows, due, lateCost, release = -Infinity } = call;
      const { setup, service } = this.#workAt(at);
      const step: Step = (steps[at] = { windows, work: setup + service, due, lateCost });
      if (call.type === 'reload') return void (reload = step);
      const { maxRideTime } = this.instance.tasks[call.task];
      if (call.type === 'pickup' && maxRideTime < Infinity) pickups.set(call.task, at);
      else if (pickups.has(call.task)) step.ride = { from: pickups.get(call.task)!, most: maxRideTime };
      if (reload) reload.windows = [[Math.max(release, reload.windows[0][0]), Infinity]];
      else if (exceeds(release, departure[1]))
        this.#noteAt(
          'release',
          release - departure[1],
          `leaves ${figure(release - departure[1])} before the release of`,
          call,
        );
      else if (release > departure[0]) departure = [Math.min(release, departure[1]), departure[1]];
    });
    return { steps, departure };
  }

  #workAt(at: number): ReturnType<typeof workAt> {
    return workAt(
      this.#calls[at],
      this.#vehicle,
      at > 0 ? this.#calls[at - 1].location : this.#vehicle.start,
    );
  }

  #checkTimes(drive: Drive): void {
    const [{ course }, vehicle] = [this, this.#vehicle];
    const checkRests = (at: number): void => {
      for (const { index, leg: where, start } of drive.rests) {
        if (where !== at) continue;
        const { id, windows, maxLoad } = vehicle.breaks[index];
        const late = excess(start, lastClose(windows));
        if (late > 0) this.#note('break', late, `is ${figure(late)} late for break '${id}'`, { break: id });
        maxLoad?.forEach((most, dimension) => {
          const over = excess(this.#loads[at][dimension], most);
          const fault = `has ${figure(over)} too much on board for break '${id}'`;
          if (over > 0) this.#note('break', over, fault, { break: id, dimension });
        });
      }
    };
    this.#calls.forEach((call, at) => {
      checkRests(at);
      if (call.type === 'reload') return;
      const [start, { ride }] = [drive.starts[at], course.steps[at]];
      const late = excess(start, lastClose(call.windows));
      if (late > 0) this.#noteAt('time-window', late, `is ${figure(late)} late for`, call);
      const over = ride ? excess(rideTimeOf(course, drive.starts, at) + start, ride.most + start) : 0;
      if (over > 0)
        this.#noteAt(
          'max-ride-time',
          over,
          `exceeds the ride time of ${ride!.most} by ${figure(over)} at`,
          call,
        );
    });
    checkRests(this.#calls.length);
    vehicle.breaks.forEach(({ id, windows }, index) => {
      const worked = Math.min(excess(drive.end, windows[0][0]), excess(lastClose(windows), drive.departure));
      if (worked > 0 && !drive.rests.some((rest) => rest.index === index))
        this.#note('break', worked, `works through break '${id}'`, { break: id });
    });
    const over = excess(drive.end, vehicle.deadline);
    if (over > 0) this.#note('shift', over, `ends ${figure(over)} after its shift`);
  }

  #stops(drive: Drive): TimedStop[] {
    const [{ instance }, vehicle, calls, loads] = [this, this.#vehicle, this.#calls, this.#loads];
    const stops: TimedStop[] = [];
    const add = (stop: TimedStop, meta?: unknown): void => {
      stop.arrival += instance.timeOrigin;
      stop.start += instance.timeOrigin;
      if (meta !== undefined) stop.meta = meta;
      stops.push(stop);
    };
    const { departure, end } = drive;
    let here = vehicle.start ?? calls[0].location;
    if (vehicle.start !== undefined)
      add({ type: 'start', location: here, arrival: departure, start: departure, load: loads[0] });
    for (let at = 0; at <= calls.length; at++) {
      const call = calls.at(at);
      const next = call?.location ?? vehicle.end ?? here;
      for (const { index, leg: where, along, arrival, start } of drive.rests) {
        if (where !== at) continue;
        const { id, meta } = vehicle.breaks[index];
        const place = { location: along === 1 ? next : here, ...(along > 0 && along < 1 && { along }) };
        add({ type: 'break', id, ...place, arrival, start, load: loads[at].slice() }, meta);
      }
      if (!call) break;
      const [arrival, start, load, location] = [
        drive.arrivals[at],
        drive.starts[at],
        loads[at + 1],
        (here = next),
      ];
      if (call.type === 'reload') {
        add({ type: 'reload', location, arrival, start, load });
        continue;
      }
      const stop: TimedStop = {
        type: call.type,
        id: instance.tasks[call.task].id,
        location,
        arrival,
        start,
        load,
      };
      const { setup } = this.#workAt(at);
      if (setup > 0) stop.setup = setup;
      if (exceeds(start, call.due)) stop.late = start - call.due;
      add(stop, call.meta);
    }
    if (vehicle.end !== undefined)
      add({
        type: 'end',
        location: vehicle.end,
        arrival: end,
        start: end,
        load: loads[calls.length].slice(),
      });
    return stops;
  }

  /** Completes the check. Only once. */
  finish(drive = bestTiming(this.instance, this.course)): RouteCheck {
    const [vehicle, calls, distance] = [this.#vehicle, this.#calls, this.#distance];
    const duration = drive.end - drive.departure;
    const reloads = calls.reduce((count, { type }) => count + Number(type === 'reload'), 0);
    this.#checkTimes(drive);
    if (distance < Infinity) this.#limit('max-distance', distance, vehicle.maxDistance, 'limit on distance');
    this.#limit('max-duration', duration, vehicle.maxDuration, 'limit on duration');
    const travelTime = this.course.arcs
      ? drive.travelTime
      : this.course.legs.reduce((sum, time) => sum + time, 0);
    this.#limit('max-travel-time', travelTime, vehicle.maxTravelTime, 'limit on travel time');
    this.#limit('max-stops', calls.length - reloads, vehicle.maxStops, 'limit on stops');
    this.#limit('max-trips', reloads + 1, vehicle.maxTrips, 'limit on trips');
    const work = this.course.steps.reduce(
      (sum, step, at) => sum + (calls[at].type === 'reload' ? 0 : step.work),
      0,
    );
    const others = vehicle.fixedCost + vehicle.distanceCost * this.#charged + vehicle.serviceCost * work;
    const cost = distance < Infinity ? others + drive.cost : Infinity;
    const route: Route = {
      vehicle: vehicle.id,
      copy: this.itinerary.copy,
      cost,
      distance,
      duration,
      stops: this.#stops(drive),
    };
    if (vehicle.meta !== undefined) route.meta = vehicle.meta;
    return { route, violations: this.#violations };
  }
}

/** The itinerary has a visit, or its vehicle is under way. Whether its visits may be together at all is for checkPlan to say. */
export function checkRoute(instance: Instance, itinerary: Itinerary): RouteCheck {
  return new RouteChecker(instance, itinerary).finish();
}

/** Without service and lateness. */
export function costOf(vehicle: FleetVehicle, distance: number, duration: number): number {
  return vehicle.fixedCost + vehicle.distanceCost * distance + timeCostOf(vehicle, duration);
}
