/** Groups a fleet, so that one test can show a task to be out of reach for many vehicles. */
import { append } from '../input/lists.js';
import { eachOf, type Steps } from '../run/slices.js';
import { SingleTaskCheck } from './single-task.js';
import { plainFieldsOf, VEHICLE_FIELDS } from './fields.js';
import type { FleetVehicle, Instance, Task } from './instance.js';
import { obeysTriangle } from './shortest-paths.js';
import { roadsOf, type Roads } from './travel.js';

/** Fewer vehicles than this are tried one by one, which finds the obstacle of the very one that comes nearest. */
const LEAST_GROUP = 16;

const LIMITS = plainFieldsOf(VEHICLE_FIELDS).filter((field) => field.default === Infinity);

interface Group {
  /** Whatever stops it stops every member. */
  envelope?: SingleTaskCheck;
  members: SingleTaskCheck[];
}

/** A vehicle that can do whatever any of these can on a route of its own, if they share their roads and ends. */
function envelopeOf(vehicles: readonly FleetVehicle[]): FleetVehicle {
  const most = (valueOf: (vehicle: FleetVehicle) => number): number =>
    vehicles.reduce((largest, vehicle) => Math.max(largest, valueOf(vehicle)), -Infinity);
  const [first] = vehicles;
  return {
    ...first,
    capacity: first.capacity.map((_, at) => most(({ capacity }) => capacity[at])),
    departure: [-most(({ departure }) => -departure[0]), most(({ departure }) => departure[1])],
    deadline: most(({ deadline }) => deadline),
    skills: new Set(vehicles.flatMap(({ skills }) => [...skills])),
    ...Object.fromEntries(LIMITS.map(({ name }) => [name, most((vehicle) => vehicle[name])])),
    breaks: [],
    locked: [],
    carried: first.carried.map(() => 0),
    canLoad: vehicles.some(({ canLoad }) => canLoad),
    reloads: vehicles.find(({ reloads }) => reloads.length > 0)?.reloads ?? [],
  };
}

/** One place that stands for these, and how far the furthest is from it. Nowhere, if any of them is. */
function hubOf(places: (number | undefined)[], { distance }: Roads): { place?: number; radius: number } {
  const [place] = places;
  if (places.includes(undefined)) return { radius: 0 };
  return {
    place,
    radius: places.reduce<number>((most, other) => Math.max(most, distance(place!, other!)), 0),
  };
}

/**
 * Envelopes of the whole fleet. One is everywhere at once. On straight lines a second starts and ends where the first
 * vehicle does, with limits that make up for the others being elsewhere.
 */
function fleetEnvelopesOf(instance: Instance, fleet: readonly FleetVehicle[]): SingleTaskCheck[] {
  const envelope = { ...envelopeOf(fleet), profile: 0 };
  const point = { coordinates: new Float64Array(2 * instance.locationCount), spherical: false };
  const everywhere = new SingleTaskCheck({ ...instance, ...point, profiles: [{}] }, envelope);
  if (!instance.profiles.every((profile) => obeysTriangle(instance, profile))) return [everywhere];
  const roads = roadsOf(instance, instance.profiles[0]);
  const placesAt = (side: 'start' | 'end'): (number | undefined)[] => fleet.map((it) => it[side]);
  const [out, home] = [hubOf(placesAt('start'), roads), hubOf(placesAt('end'), roads)];
  const [early, late] = [out.radius / instance.speed, home.radius / instance.speed];
  const fromHub = new SingleTaskCheck(instance, {
    ...envelope,
    start: out.place,
    end: home.place,
    departure: [envelope.departure[0] - early, envelope.departure[1]],
    deadline: envelope.deadline + late,
    maxDistance: envelope.maxDistance + out.radius + home.radius,
    maxTravelTime: envelope.maxTravelTime + early + late,
    maxDuration: envelope.maxDuration + early + late,
  });
  return [everywhere, fromHub];
}

interface FleetGroups {
  fleetEnvelopes: SingleTaskCheck[];
  candidatesFor: (task: Task) => readonly Group[];
}

export function* groupFleet(instance: Instance): Steps<FleetGroups> {
  const all: SingleTaskCheck[] = [];
  yield* eachOf(instance.vehicles, (vehicle, index) =>
    all.push(new SingleTaskCheck(instance, vehicle, index)),
  );
  const fleet = all.filter(({ vehicle }) => vehicle.count > 0);
  const byEnds = new Map<string, SingleTaskCheck[]>();
  for (const check of fleet) {
    const { profile, start, end, locked } = check.vehicle;
    const key = `${profile} ${start} ${end} ${locked.at(0)}`;
    append(byEnds, key, check);
  }
  yield;
  const vehiclesOf = (members: SingleTaskCheck[]): FleetVehicle[] => members.map(({ vehicle }) => vehicle);
  const groups = [...byEnds.values()].map((members): Group => ({
    envelope:
      members.length >= LEAST_GROUP
        ? new SingleTaskCheck(instance, envelopeOf(vehiclesOf(members)))
        : undefined,
    members,
  }));
  return {
    fleetEnvelopes: fleet.length >= LEAST_GROUP ? fleetEnvelopesOf(instance, vehiclesOf(fleet)) : [],
    candidatesFor: ({ carrier }) => (carrier === undefined ? groups : [{ members: [all[carrier]] }]),
  };
}
