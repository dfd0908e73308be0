/** The search's own plans and parts of plans. None is changed once it is made. */
import { COST_NOISE } from '../../core/routing/answers.js';
import { outranks, type Rank } from '../../core/run/rank.js';
import type { SearchModel } from './model.js';
import type { Subproblem, PricedPart } from './session.js';

/** The stops of one vehicle of a type, in order. */
export interface Tour {
  readonly type: number;
  readonly stops: Int32Array;
  readonly cost: number;
  readonly breakLegs?: Int32Array;
}

export interface Part {
  readonly tours: readonly Tour[];
  readonly absent: readonly number[];
  /** The weight that is left out at each level, from the highest, and how many required tasks are. */
  readonly missed: readonly number[];
  readonly unserved: number;
  /** Zero unless they are minimized. */
  readonly vehicles: number;
  readonly cost: number;
}

export function partOf(
  model: SearchModel,
  tours: readonly Tour[],
  absent: readonly number[],
  coupling = 0,
): Part {
  const missed = new Array<number>(model.levels).fill(0);
  let unserved = 0;
  let cost = tours.reduce((sum, tour) => sum + tour.cost, coupling);
  for (const task of absent) {
    const { prize, level, weight } = model.tasks[task];
    if (level > 0) missed[model.levels - level] += weight;
    if (prize === Infinity) unserved++;
    else cost += prize;
  }
  return {
    tours,
    absent,
    missed,
    unserved,
    vehicles: model.instance.minimizeVehicles ? tours.length : 0,
    cost,
  };
}

const rankOf = ({ missed, unserved, vehicles, cost }: Part): Rank => [...missed, unserved, vehicles, cost];

/** Whether it leaves less undone. */
export function servesMore(a: Part, b: Part): boolean {
  return outranks([...a.missed, a.unserved], [...b.missed, b.unserved]);
}

/** By default it must be better by more than the noise of summing in another order. */
export function beats(a: Part, b: Part, noise = COST_NOISE): boolean {
  return outranks(rankOf(a), rankOf(b), noise);
}

/** Sorts the better first. */
export function compare(a: Part, b: Part): number {
  return beats(a, b, 0) ? -1 : Number(beats(b, a, 0));
}

/** The tasks that these tours serve. */
export function tasksOn({ taskOf, tasks }: SearchModel, tours: readonly Tour[]): number[] {
  const served: number[] = [];
  for (const { stops } of tours) {
    for (const stop of stops) if (tasks[taskOf[stop]]?.first === stop) served.push(taskOf[stop]);
  }
  return served;
}

/** The whole plan that has these tours. */
export function planWith(model: SearchModel, tours: readonly Tour[]): Part {
  const served = new Uint8Array(model.tasks.length);
  for (const task of tasksOn(model, tours)) served[task] = 1;
  const absent: number[] = [];
  served.forEach((is, task) => is || absent.push(task));
  return partOf(model, tours, absent);
}

/** For each type, the vehicles that a plan leaves unused. */
export function spareOf({ types }: SearchModel, { tours }: Part): Int32Array {
  const spare = Int32Array.from(types, ({ count }) => count);
  for (const { type } of tours) spare[type]--;
  return spare;
}

export function pack({ tours, absent }: Pick<Part, 'tours' | 'absent'>, spare: Int32Array): Subproblem {
  const packed = new Int32Array(tours.reduce((sum, { stops }) => sum + 2 + stops.length, 0));
  let at = 0;
  for (const { type, stops } of tours) {
    packed[at++] = type;
    packed[at++] = stops.length;
    packed.set(stops, at);
    at += stops.length;
  }
  return { tours: packed, absent: Int32Array.from(absent), spare };
}

/** A whole plan, with all the vehicles that it leaves unused. */
export function packWhole(model: SearchModel, plan: Part): Subproblem {
  return pack(plan, spareOf(model, plan));
}

/** Joins the parts. */
export function unpack(model: SearchModel, ...parts: PricedPart[]): Part {
  const tours: Tour[] = [];
  for (const { tours: packed, costs } of parts) {
    for (let at = 0, tour = 0; at < packed.length; at += 2 + packed[at + 1]) {
      const stops = packed.subarray(at + 2, at + 2 + packed[at + 1]);
      tours.push({ type: packed[at], stops, cost: costs[tour++] });
    }
  }
  const absent = parts.flatMap((part) => Array.from(part.absent));
  return partOf(model, tours, absent, parts[0].coupling);
}
