/** VROOM ignores unknown keys, so they cannot be refused. One that resembles a missing field gets a warning. */
import { distance } from 'fastest-levenshtein';
import { printable } from '../../core/input/printable.js';
import type { VroomRequest } from './request.js';
import { SHAPES } from './schema.js';

const MOST_WARNINGS = 10;

const bare = (key: string): string => key.toLowerCase().replace(/[_-]/g, '');

/** The request has been validated. */
export function misspellingsIn(request: VroomRequest): string[] {
  const warnings = new Map<string, string>();
  function check(item: object | undefined = {}, kind: keyof typeof SHAPES, path: string): void {
    const { shape } = SHAPES[kind];
    for (const key of Object.keys(item)) {
      if (Object.hasOwn(shape, key) || warnings.has(key) || warnings.size === MOST_WARNINGS) continue;
      const meant = Object.keys(shape).find((it) => !(it in item) && distance(bare(key), bare(it)) <= 1);
      if (meant) warnings.set(key, printable(`${path}${key}: it has no effect; did you mean '${meant}'?`));
    }
  }
  check(request, 'request', '');
  request.vehicles.forEach((vehicle, at) => {
    check(vehicle, 'vehicle', `vehicles[${at}].`);
    check(vehicle.costs, 'costs', `vehicles[${at}].costs.`);
    vehicle.breaks?.forEach((it, i) => check(it, 'vehicleBreak', `vehicles[${at}].breaks[${i}].`));
  });
  request.jobs?.forEach((job, at) => check(job, 'job', `jobs[${at}].`));
  request.shipments?.forEach((shipment, at) => {
    check(shipment, 'shipment', `shipments[${at}].`);
    check(shipment.pickup, 'task', `shipments[${at}].pickup.`);
    check(shipment.delivery, 'task', `shipments[${at}].delivery.`);
  });
  for (const [name, it] of Object.entries(request.matrices ?? {})) check(it, 'profile', `matrices.${name}.`);
  return [...warnings.values()];
}
