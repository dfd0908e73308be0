/** Compiles the relations between tasks, and refuses those that contradict each other. */
import { append } from '../input/lists.js';
import { InputError } from '../input/errors.js';
import { suggest } from '../input/schema.js';
import type { Instance, Lag, TaskRelation } from './instance.js';
import { exceeds } from './limits.js';
import type { Relation } from './problem.js';
import type { CompiledTasks } from './tasks.js';

/** A timed relation has a lag for each pair of its tasks, since any between them may be left out. */
const MOST_TIMED_IDS = 200;

export const isTimed = ({ type }: Pick<Relation, 'type'>): boolean =>
  type === 'before' || type === 'together';

function tasksOf(relation: Relation, { taskById }: CompiledTasks, path: string): number[] {
  const { type, ids, gap } = relation;
  if (gap !== undefined && !isTimed(relation))
    throw new InputError(`only 'before' and 'together' have a gap, and this is '${type}'`, {
      path: `${path}.gap`,
    });
  if (isTimed(relation) && ids.length > MOST_TIMED_IDS)
    throw new InputError(`expected at most ${MOST_TIMED_IDS} ids, received ${ids.length}`, {
      path: `${path}.ids`,
    });
  const tasks = new Set<number>();
  ids.map(String).forEach((id, at) => {
    const task = taskById.get(id);
    const refusal = (cause: string): InputError => new InputError(cause, { path: `${path}.ids[${at}]` });
    if (task === undefined)
      throw refusal(`no job or shipment has the id '${id}'; ${suggest(id, [...taskById.keys()])}`);
    if (tasks.has(task)) throw refusal(`'${id}' is listed twice`);
    tasks.add(task);
  });
  return [...tasks];
}

/** A shipment begins with its first visit, and ends with its last. */
function lagsOf({ type, gap = 0 }: Relation, own: readonly (readonly number[])[], relation: number): Lag[] {
  return own.flatMap((earlier, at) =>
    own.slice(at + 1).flatMap(([to]): Lag[] =>
      type === 'before'
        ? [{ from: earlier.at(-1)!, to, least: gap, fromEnd: true, relation }]
        : [
            { from: earlier[0], to, least: 0 - gap, fromEnd: false, relation },
            { from: to, to: earlier[0], least: 0 - gap, fromEnd: false, relation },
          ],
    ),
  );
}

/** For each task that must share its vehicle: one task that stands for all that it shares it with. */
export function vehicleGroupsOf(relations: readonly TaskRelation[]): Map<number, number> {
  const parent = new Map<number, number>();
  const rootOf = (task: number): number => {
    while ((parent.get(task) ?? task) !== task) {
      const above = parent.get(parent.get(task)!)!;
      parent.set(task, above);
      task = above;
    }
    return task;
  };
  for (const { type, tasks } of relations) {
    if (type !== 'same-vehicle') continue;
    const root = rootOf(tasks[0]);
    for (const task of tasks) parent.set(rootOf(task), root);
  }
  return new Map([...parent.keys()].map((task) => [task, rootOf(task)]));
}

function requireSeparable(
  relations: readonly TaskRelation[],
  given: readonly Relation[],
  { tasks, visits }: CompiledTasks,
): void {
  const groups = vehicleGroupsOf(relations);
  relations.forEach((relation, at) => {
    const seen = new Map<number, number>();
    for (const task of relation.type === 'different-vehicles' || relation.type === 'together'
      ? relation.tasks
      : []) {
      const other = seen.get(groups.get(task) ?? task);
      seen.set(groups.get(task) ?? task, task);
      if (other === undefined) continue;
      const shorter = Math.min(...[task, other].map((it) => visits[tasks[it].visits[0]].service));
      if (relation.type === 'together' && !exceeds(shorter, given[at].gap ?? 0)) continue;
      const fault =
        relation.type === 'together' ? 'which cannot serve both within the gap' : 'and this one forbids it';
      const cause = `other relations put '${tasks[other].id}' and '${tasks[task].id}' on the same vehicle, ${fault}`;
      throw new InputError(cause, { path: `relations[${at}]` });
    }
  });
}

/** Refuses a circle of lags whose length is above 0, by Bellman and Ford's method. */
function requireNoCircle(
  lags: readonly Lag[],
  { tasks, visits }: CompiledTasks,
  lengthOf: (lag: Lag) => number,
): void {
  const lagged = [...new Set(lags.flatMap(({ from, to }) => [from, to]))];
  const rides = lagged.flatMap((from): Lag[] =>
    visits[from].type === 'pickup' ? [{ from, to: from + 1, least: 0, fromEnd: true, relation: -1 }] : [],
  );
  const outgoing = new Map<number, Lag[]>();
  for (const lag of [...lags, ...rides]) append(outgoing, lag.from, lag);
  const reached = new Map<number, { time: number; by: Lag }>();
  const waiting = new Set(lagged);
  for (const from of waiting) {
    waiting.delete(from);
    const begin = reached.get(from)?.time ?? 0;
    for (const by of outgoing.get(from) ?? []) {
      const time = begin + lengthOf(by);
      if (!exceeds(time, reached.get(by.to)?.time ?? 0)) continue;
      const circle = [by];
      for (let last; (last = circle.at(-1)!.from) !== by.to && reached.has(last);)
        circle.push(reached.get(last)!.by);
      if (circle.at(-1)!.from === by.to) {
        const ids = [...new Set(circle.reverse().map((lag) => `'${tasks[visits[lag.from].task].id}'`))];
        const cause = `the relations among ${ids.slice(0, 8).join(', ')}${ids.length > 8 ? ' and others' : ''} contradict each other, since each would have to wait for the one before`;
        throw new InputError(cause, {
          path: `relations[${circle.reduce((last, it) => Math.max(last, it.relation), 0)}]`,
        });
      }
      reached.set(by.to, { time, by });
      waiting.add(by.to);
    }
  }
}

export function compileRelations(
  given: readonly Relation[],
  work: CompiledTasks,
): Pick<Instance, 'relations' | 'lags'> {
  const relations = given.map((relation, at) => ({
    type: relation.type,
    tasks: tasksOf(relation, work, `relations[${at}]`),
  }));
  const lags = given.flatMap((relation, at) =>
    isTimed(relation)
      ? lagsOf(
          relation,
          relations[at].tasks
            .map((task) => work.tasks[task])
            .map(({ visits, handover }) => (handover ? visits.slice(-1) : visits)),
          at,
        )
      : [],
  );
  requireSeparable(relations, given, work);
  // No order may go round in a circle, even among stops that take no time.
  requireNoCircle(
    lags.filter(({ fromEnd }) => fromEnd),
    work,
    () => 1,
  );
  requireNoCircle(
    lags,
    work,
    ({ from, least, fromEnd }) => least + (fromEnd ? work.visits[from].service : 0),
  );
  return { relations, lags };
}
