/** What leaving a task out counts for, beyond the count of all that are left out. */
import { perInstance, type Instance } from './instance.js';

export interface Levels {
  /** Any weight at one level outranks all at later ones. */
  count: number;
  /** For each task. One without a priority has the level -1. */
  levelOf: readonly number[];
  weightOf: readonly number[];
}

export const levelsOf = perInstance(({ tasks, priorityRule }): Levels => {
  const priorities = tasks.map(({ priority }) => priority);
  const distinct = [...new Set(priorities)].filter((it) => it > 0).sort((a, b) => b - a);
  if (priorityRule === 'sum')
    return {
      count: Math.min(1, distinct.length),
      levelOf: priorities.map((it) => (it > 0 ? 0 : -1)),
      weightOf: priorities,
    };
  const levels = new Map(distinct.map((priority, level) => [priority, level]));
  return {
    count: levels.size,
    levelOf: priorities.map((it) => levels.get(it) ?? -1),
    weightOf: priorities.map(() => 1),
  };
});

/** The weight of these tasks at each level. */
export function missedBy(instance: Instance, tasks: readonly number[]): number[] {
  const { count, levelOf, weightOf } = levelsOf(instance);
  const missed = new Array<number>(count).fill(0);
  if (count > 0) for (const task of tasks) if (levelOf[task] >= 0) missed[levelOf[task]] += weightOf[task];
  return missed;
}
