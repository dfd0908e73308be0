/** Where one more job could go in a plan, and at what cost. */
import { checkArguments } from '../input/arguments.js';
import { InputError } from '../input/errors.js';
import { show, suggest } from '../input/schema.js';
import { inSlices, type Steps } from '../run/slices.js';
import { compiling } from './compile.js';
import { readDrivable } from './drivable.js';
import { Baseline } from './insertion-check.js';
import { RouteInserter, type Placement } from './insertion-route.js';
import { hostsOf } from './insertion-slots.js';
import type { Instance, Itinerary, Task } from './instance.js';
import { indicesOf } from './plan.js';
import type { Id, Job, Plan, RoutingProblem, Shipment } from './problem.js';

export interface InsertionPlace<I extends Id = string> {
  /** The id of the last job or shipment before it. Absent at the head of a route. */
  after?: I;
  /** The index at which it goes into the route's `stops`, as the plan lists them. */
  position: number;
  /** When its service would begin. */
  start: number;
}

/** The place of a job, or of a shipment's pickup. */
export interface Insertion<I extends Id = string> extends InsertionPlace<I> {
  vehicle: I;
  copy: number;
  /** By how much the plan's objective would grow. */
  extraCost: number;
  /** The place of a shipment's delivery. Insert it first, since both positions count the same stops. */
  delivery?: InsertionPlace<I>;
  /** The location of a new reload that it needs: just before its first stop, or just after its last. */
  reloadBefore?: number;
  reloadAfter?: number;
}

const isId = (job: unknown): job is Id => typeof job === 'string' || typeof job === 'number';

/** The problem with the job, if that is new. Its own faults have the path `job`. */
function* instanceWith(problem: unknown, job: unknown): Steps<Instance> {
  if (isId(job)) return (yield* compiling(problem, true)).instance;
  if (typeof job !== 'object' || job === null || Array.isArray(job))
    throw new InputError(`expected a job, a shipment or an id, received ${show(job)}`, { path: 'job' });
  const list = 'location' in job || !('amount' in job || 'pickup' in job) ? 'jobs' : 'shipments';
  const others = (problem as Partial<Record<typeof list, unknown>> | undefined)?.[list] ?? [];
  // Such a problem is refused as it is.
  if (typeof problem !== 'object' || !problem || !Array.isArray(others))
    return (yield* compiling(problem, true)).instance;
  try {
    return (yield* compiling({ ...problem, [list]: [...(others as unknown[]), job] }, true)).instance;
  } catch (error) {
    const own = `${list}[${others.length}]`;
    if (!(error instanceof InputError) || !error.path?.startsWith(own)) throw error;
    throw new InputError(error.reason, { path: `job${error.path.slice(own.length)}` });
  }
}

function taskNamed(instance: Instance, id: Id): Task {
  const task = indicesOf(instance).tasks.get(id);
  if (task !== undefined) return instance.tasks[task];
  const known = instance.tasks.map((it) => String(it.id));
  throw new InputError(`no job or shipment has the id '${id}'; ${suggest(String(id), known)}`, {
    path: 'job',
  });
}

function insertionOf(instance: Instance, itinerary: Itinerary, task: Task, placement: Placement): Insertion {
  const { id, reloads } = instance.vehicles[itinerary.vehicle];
  const { slots, starts, extraCost, before, after } = placement;
  const [first, last] = [slots[0], slots.at(1)];
  const insertion: Insertion = {
    vehicle: id,
    copy: itinerary.copy,
    position: first.position,
    start: starts[0],
    extraCost,
  };
  if (first.after !== undefined) insertion.after = first.after;
  if (last) {
    const isNext = last.visits === first.visits;
    insertion.delivery = { after: isNext ? task.id : last.after, position: last.position, start: starts[1] };
  }
  if (before !== undefined) insertion.reloadBefore = reloads[before].location;
  if (after !== undefined) insertion.reloadAfter = reloads[after].location;
  return insertion;
}

function* inserting(problem: unknown, plan: unknown, job: unknown): Steps<Insertion[]> {
  const instance = yield* instanceWith(problem, job);
  const task = taskNamed(instance, isId(job) ? job : (job as Job).id);
  const { itineraries, check } = readDrivable(instance, plan);
  const missing = task.visits.filter((visit) => !itineraries.some(({ visits }) => visits.includes(visit)));
  if (missing.length === 0) throw new InputError(`the plan already serves '${task.id}'`, { path: 'job' });
  const baseline = new Baseline(instance, itineraries, check, missing);
  const prize = isId(job) ? (task.prize ?? 0) : 0;
  const found: Insertion[] = [];
  for (const host of hostsOf(instance, plan, itineraries)) {
    const { vehicle } = host.itinerary;
    const isSkilled = task.skills.every((skill) => instance.vehicles[vehicle].skills.has(skill));
    if (!isSkilled || (task.carrier ?? vehicle) !== vehicle || !baseline.admits(host.route)) continue;
    yield;
    for (const placement of yield* new RouteInserter(baseline, host).placing()) {
      placement.extraCost -= prize;
      found.push(insertionOf(instance, host.itinerary, task, placement));
    }
  }
  return found.sort((a, b) => a.extraCost - b.extraCost || 0);
}

/**
 * Every feasible place for a new job or shipment, or for the id of one that the plan leaves out, cheapest first. The
 * plan's other stops keep their vehicles and their order. Bad input rejects with an `InputError`.
 */
export function insertions(
  problem: RoutingProblem,
  plan: Plan,
  job: Job | Shipment | string,
): Promise<Insertion[]>;
export function insertions(
  problem: RoutingProblem<Id>,
  plan: Plan<Id>,
  job: Job<Id> | Shipment<Id> | Id,
): Promise<Insertion<Id>[]>;
export async function insertions(problem: unknown, plan: unknown, job: unknown): Promise<Insertion<Id>[]> {
  checkArguments('insertions', arguments, 3);
  return inSlices(inserting(problem, plan, job));
}
