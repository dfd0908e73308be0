/** Times far from zero, such as Unix seconds, are counted from an origin near them, so that they stay exact. */
import type { FleetVehicle, Instance } from './instance.js';
import type { Window } from './problem.js';

/**
 * The times that matter begin at least this far after the origin, and this share of its size. Tolerances grow with a limit's size, and at this size they
 * still cover the rounding of the user's own numbers.
 */
const LEAD = { least: 1e5, share: 4e-6 };

/** Only a closing time can be missed, so the earliest decides, unless it lies past every opening and so stands for never. */
function originOf({ visits, vehicles }: Instance): number {
  let [firstClose, lastOpen] = [Infinity, -Infinity];
  const see = ([open, close]: Window): void => {
    firstClose = Math.min(firstClose, close);
    lastOpen = Math.max(lastOpen, open);
  };
  for (const { windows, due } of visits) {
    windows.forEach(see);
    firstClose = Math.min(firstClose, due);
  }
  for (const { departure, breaks } of vehicles)
    [departure, ...breaks.flatMap(({ windows }) => windows)].forEach(see);
  const first = Math.min(firstClose, lastOpen);
  const lead = Math.max(LEAD.least, LEAD.share * Math.abs(first));
  return Number.isFinite(first) && Math.abs(first) >= 2 * lead ? Math.floor(first - lead) : 0;
}

/** Moves the times of an instance that is still being built. */
export function countFromOrigin(instance: Instance): void {
  const origin = (instance.timeOrigin = originOf(instance));
  if (origin === 0) return;
  const moved = ([open, close]: Window): Window => [open - origin, close - origin];
  for (const call of [...instance.visits, ...instance.vehicles.flatMap(({ reloads }) => reloads)]) {
    call.windows = call.windows.map(moved);
    call.due -= origin;
    if (call.release !== undefined) call.release -= origin;
  }
  for (const profile of instance.profiles)
    profile.periods &&= profile.periods.map((period) => ({ ...period, from: period.from - origin }));
  for (const vehicle of instance.vehicles as FleetVehicle[]) {
    vehicle.departure = moved(vehicle.departure);
    vehicle.deadline -= origin;
    vehicle.breaks = vehicle.breaks.map((rest) => ({ ...rest, windows: rest.windows.map(moved) }));
  }
}
