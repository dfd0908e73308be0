/** The relations and ride times, as the search numbers its stops and tasks. */
import { append } from '../../core/input/lists.js';
import { vehicleGroupsOf } from '../../core/routing/relations.js';
import { lockedVisits } from '../../core/routing/plan.js';
import type { SearchModel } from './model.js';

/** As in native/routing/model.h. */
export interface SearchLag {
  from: number;
  to: number;
  fromEnd: boolean;
  toEnd: boolean;
  least: number;
}

export interface SearchRelations {
  /** These are by stop. Each lag is listed at both of its ends. */
  lags: Map<number, SearchLag[]>;
  related: Set<number>;
  linked: Set<number>;
  aparts: Map<number, number[]>;
  /** These are by task: those that share its vehicle, and the vehicles that have locked one of them. */
  groups: Map<number, number[]>;
  carriers: Map<number, number[]>;
}

export function relationsOf({ instance, stopOf, tasks }: SearchModel): SearchRelations {
  const found: SearchRelations = {
    lags: new Map(),
    related: new Set(),
    linked: new Set(),
    aparts: new Map(),
    groups: new Map(),
    carriers: new Map(),
  };
  const groups = vehicleGroupsOf(instance.relations);
  const groupOf = (task: number): number => groups.get(task) ?? task;
  const addLag = (lag: SearchLag): boolean => {
    const [from, to] = [stopOf[lag.from], stopOf[lag.to]];
    if (from < 0 || to < 0) return false;
    for (const stop of [from, to]) append(found.lags, stop, { ...lag, from, to });
    return true;
  };
  for (const { from, to, least, fromEnd } of instance.lags) {
    if (!addLag({ from, to, least, fromEnd, toEnd: false })) continue;
    found.related.add(stopOf[from]).add(stopOf[to]);
    if (groupOf(instance.visits[from].task) !== groupOf(instance.visits[to].task))
      found.linked.add(stopOf[from]).add(stopOf[to]);
  }
  for (const { visits, maxRideTime } of instance.tasks) {
    if (maxRideTime < Infinity && visits.length === 2)
      addLag({ from: visits[1], to: visits[0], least: -maxRideTime, fromEnd: false, toEnd: true });
  }
  instance.relations.forEach(({ type, tasks: own }, relation) => {
    if (type === 'different-vehicles')
      for (const task of own) append(found.aparts, stopOf[instance.tasks[task].visits[0]], relation);
  });

  const [members, carriers] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for (const [task, group] of groups) {
    const { visits, carrier } = instance.tasks[task];
    if (lockedVisits(instance).has(visits[0])) append(carriers, group, carrier!);
  }
  tasks.forEach(({ index }, task) => groups.has(index) && append(members, groupOf(index), task));
  for (const [group, own] of members) {
    for (const task of own) {
      if (own.length > 1) found.groups.set(task, own);
      found.carriers.set(task, carriers.get(group) ?? []);
    }
  }
  return found;
}
