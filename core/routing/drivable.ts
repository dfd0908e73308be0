/** Reads a plan that vehicles are following. */
import { InputError } from '../input/errors.js';
import { checkPlan, type PlanCheck } from './check.js';
import type { Instance, Itinerary } from './instance.js';
import { readPlan } from './plan.js';

/** A plan that is late can be driven, but not one that has a parcel or a vehicle in two places: that is an `InputError`. */
export function readDrivable(
  instance: Instance,
  plan: unknown,
): { itineraries: Itinerary[]; check: PlanCheck } {
  const { itineraries } = readPlan(instance, plan);
  const check = checkPlan(instance, itineraries);
  const fault = check.violations.find(({ kind }) =>
    ['vehicle', 'repeated', 'precedence', 'locked'].includes(kind),
  );
  if (fault) throw new InputError(fault.message, { path: 'plan' });
  return { itineraries, check };
}
