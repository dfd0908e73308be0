/** What VROOM refuses although it makes a problem. The drop-in refuses it too, and the reader of files does not. */
import { InputError } from '../../core/input/errors.js';
import { checkPlan } from '../../core/routing/check.js';
import type { Compiled } from '../../core/routing/compile.js';
import { readPlan } from '../../core/routing/plan.js';
import { initialPlanOf } from '../../core/routing/start.js';
import type { Reading } from './read.js';
import { requireDistinctIds } from './tasks.js';

const MOST_PRIORITY = 100;
const MOST_SPEED_FACTOR = 5;

function requireAtMost(value: number, most: number, path: string): void {
  if (value > most) throw new InputError(`expected at most ${most}, received ${value}`, { path });
}

export function requireAsVroomDoes({ input, tasks, places }: Reading): void {
  if (input.vehicles.length === 0) throw new InputError('expected at least one', { path: 'vehicles' });
  if (tasks.length === 0) throw new InputError('expected at least one job or shipment', { path: 'jobs' });
  input.vehicles.forEach((vehicle, at) => {
    const { start, end } = places.ofVehicles[at];
    if ((start ?? end) === undefined)
      throw new InputError('it needs a start or an end', { path: `vehicles[${at}]` });
    requireAtMost(vehicle.speed_factor, MOST_SPEED_FACTOR, `vehicles[${at}].speed_factor`);
  });
  for (const list of ['jobs', 'shipments'] as const)
    input[list].forEach(({ priority }, at) =>
      requireAtMost(priority, MOST_PRIORITY, `${list}[${at}].priority`),
    );
  requireDistinctIds(tasks, 'delivery');
}

export function requireFeasibleSteps({ problem, instance }: Compiled): void {
  const plan = initialPlanOf(problem);
  if (!plan) return;
  const read = readPlan(instance, plan);
  const violation = read.violations.at(0) ?? checkPlan(instance, read.itineraries).violations.at(0);
  if (!violation) return;
  const at = problem.vehicles.findIndex(({ id, initialStops }) =>
    violation.vehicle === undefined
      ? initialStops?.some((it) => it.id === violation.job)
      : id === violation.vehicle,
  );
  throw new InputError(violation.message, { path: `vehicles[${at}].steps` });
}
