/** What relations still ask once some of their members are finished. Those become windows and skills of the others. */
import { InputError } from '../input/errors.js';
import { compile } from './compile.js';
import type { Instance } from './instance.js';
import { indicesOf } from './plan.js';
import type { Relation, RoutingProblem, Skill, StopType, Vehicle } from './problem.js';
import type { MadeStop } from './progress.js';
import { isTimed, vehicleGroupsOf } from './relations.js';
import { ById, type Work } from './work.js';

/** What has been done of a job or a shipment, and by which vehicle. `begin` is absent for the pickup of a handover. */
interface Deed {
  vehicle: string;
  begin?: number;
  end?: number;
}

const skillOf = (vehicle: string): string => `vehicle ${vehicle}`;
const skillOfOthers = (vehicle: string): string => `not vehicle ${vehicle}`;

const withSkills = (skills: readonly Skill[] = [], ...more: Skill[]): Skill[] => [
  ...new Set([...skills, ...more]),
];

export class RelationsLeft {
  readonly #deeds = new ById<Deed>();
  readonly #broken = new Set<string>();
  /** For each id that is fetched from a broken vehicle: the job that its own pickup has become, if any. */
  readonly #released = new ById<{ id: string; pickup?: string }>();

  constructor(
    private readonly instance: Instance,
    private readonly work: Work,
    private readonly now: number,
  ) {}

  /** The stop with which a task begins, as the given problem's relations see it. */
  #firstStop(id: string): StopType {
    const { tasks, visits } = this.instance;
    const task = tasks[indicesOf(this.instance).tasks.get(id)!];
    return task.handover ? 'delivery' : visits[task.visits[0]].type;
  }

  noteStops(vehicle: string, made: readonly MadeStop[]): void {
    for (const { id, type, start, end } of made) {
      if (id === undefined) continue;
      const begin = type === this.#firstStop(id) ? start : this.#deeds.get(id)?.begin;
      this.#deeds.set(id, { vehicle, begin, ...(type !== 'pickup' && { end }) });
    }
  }

  noteBreakdown(vehicle: string, released: readonly { id: string; pickup?: string }[]): void {
    this.#broken.add(vehicle);
    for (const it of released) this.#released.set(it.id, it);
  }

  #isOpen = (id: string): boolean => this.work.task(id) !== undefined;

  /** The id, and that of the job which has been split from it. */
  #parts = (id: string): string[] => [id, ...[this.#released.get(id)?.pickup ?? []].flat()];

  #narrow(id: string, type: StopType, window: readonly [number, number]): void {
    for (const part of this.#parts(id).filter(this.#isOpen)) this.work.narrow(part, type, window, this.now);
  }

  /** Returns the ids that it still ties to each other. */
  #before({ ids, gap = 0 }: Relation): string[] {
    const deeds = ids.map((id) => this.#deeds.get(id));
    ids.forEach((id, at) => {
      if (!this.#isOpen(id)) return;
      const ended = Math.max(...deeds.slice(0, at).map((deed) => deed?.end ?? -Infinity));
      const begun = Math.min(...deeds.slice(at + 1).map((deed) => deed?.begin ?? Infinity));
      const { service = 0 } = this.work.stop(id, 'delivery');
      if (deeds[at]?.begin === undefined) this.#narrow(id, this.#firstStop(id), [ended + gap, Infinity]);
      this.#narrow(id, 'delivery', [-Infinity, begun - gap - service]);
    });
    const lastBegun = deeds.findLastIndex((deed) => deed?.begin !== undefined);
    return ids.slice(Math.max(0, lastBegun)).filter(this.#isOpen);
  }

  #together({ ids, gap = 0 }: Relation): string[] {
    const begins = ids.flatMap((id) => this.#deeds.get(id)?.begin ?? []);
    const left = ids.filter((id) => this.#deeds.get(id)?.begin === undefined);
    for (const id of left)
      this.#narrow(id, this.#firstStop(id), [Math.max(...begins) - gap, Math.min(...begins) + gap]);
    return left;
  }

  /** The vehicles that have served any of these, and drive on. */
  #servers(ids: readonly string[]): string[] {
    return ids.flatMap((id) => this.#deeds.get(id)?.vehicle ?? []).filter((it) => !this.#broken.has(it));
  }

  /** Keeps tasks to some vehicles by a skill. What another already has on board, against the relation, stays free. */
  #reserve(
    ids: readonly string[],
    skill: string,
    vehicles: Vehicle[],
    isAllowed: (id: string) => boolean,
  ): void {
    const held = new Set<string>();
    const open = ids.filter(this.#isOpen).flatMap(this.#parts);
    if (open.length === 0) return;
    for (const vehicle of vehicles) {
      const { id, loaded = [], onboard = [], locked = [] } = vehicle;
      if (isAllowed(id)) vehicle.skills = withSkills(vehicle.skills, skill);
      else for (const it of [...loaded, ...onboard, ...locked.map((stop) => stop.id)]) held.add(String(it));
    }
    for (const id of open.filter((it) => !held.has(String(it))))
      this.work.update(id, { skills: withSkills(this.work.task(id)!.skills, skill) });
  }

  /** One relation for each group, since a finished member may have been all that joined two. */
  #sameVehicle(vehicles: Vehicle[]): Relation[] {
    const groups = new Map<number, string[]>();
    for (const [task, root] of vehicleGroupsOf(this.instance.relations)) {
      if (!groups.has(root)) groups.set(root, []);
      groups.get(root)!.push(this.instance.tasks[task].id);
    }
    return [...groups.values()].map((ids) => {
      const server = this.#servers(ids).at(0);
      if (server !== undefined) this.#reserve(ids, skillOf(server), vehicles, (id) => id === server);
      return { type: 'same-vehicle', ids: ids.filter(this.#isOpen).flatMap(this.#parts) };
    });
  }

  #differentVehicles({ ids }: Relation, vehicles: Vehicle[]): string[] {
    const finished = ids.filter((id) => !this.#isOpen(id));
    for (const server of this.#servers(finished))
      this.#reserve(ids, skillOfOthers(server), vehicles, (id) => id !== server);
    return ids.filter(this.#isOpen);
  }

  /** Work that was kept to a vehicle goes to any other once that is broken. */
  #liftReservations(): void {
    const lapsed = new Set<Skill>([...this.#broken].map(skillOf));
    for (const { id, skills } of [...this.work.jobs.values(), ...this.work.shipments.values()]) {
      if (skills?.some((skill) => lapsed.has(skill)))
        this.work.update(id, { skills: skills.filter((skill) => !lapsed.has(skill)) });
    }
  }

  /** The relation for what is fetched from a broken vehicle, and again for the pickups that are split from that. */
  #withReleased(relation: Relation): Relation[] {
    const released = relation.ids.flatMap((id) => this.#released.get(id) ?? []);
    for (const { id } of isTimed(relation) ? released : [])
      this.work.shipments.set(id, { ...this.work.shipments.get(id)!, handover: true });
    const split = released.filter(({ pickup }) => pickup !== undefined);
    if (split.length === 0 || relation.ids.length < 2) return [relation];
    return [
      relation,
      { ...relation, ids: relation.ids.map((id) => this.#parts(id).at(-1)!) },
      ...split.map(({ id }): Relation => ({ type: 'same-vehicle', ids: this.#parts(id) })),
    ];
  }

  /** Edits the work and the vehicles, and returns the relations that are left. */
  apply(relations: readonly Relation[], vehicles: Vehicle[]): Relation[] {
    this.#liftReservations();
    const others = relations.flatMap((relation) => {
      const { type } = relation;
      if (type === 'same-vehicle') return [];
      if (type === 'different-vehicles')
        return this.#withReleased({ type, ids: this.#differentVehicles(relation, vehicles) });
      return this.#withReleased({
        ...relation,
        ids: type === 'before' ? this.#before(relation) : this.#together(relation),
      });
    });
    return [...others, ...this.#sameVehicle(vehicles)].filter(({ ids }) => ids.length > 1);
  }
}

/** Locked stops are made even if late, so a relation that they can no longer meet stops tying them to each other. */
export function relationsBesideLocks(problem: RoutingProblem): readonly Relation[] {
  const locked = new Set(
    problem.vehicles.flatMap((vehicle) => vehicle.locked?.map(({ id }) => String(id)) ?? []),
  );
  const isLocked = (id: string): boolean => locked.has(String(id));
  let { relations = [] } = problem;
  while (locked.size > 0 && relations.length > 0) {
    try {
      compile({ ...problem, relations }, true);
      break;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const at = Number(/^relations\[(\d+)\]$/.exec(error.path ?? '')?.[1] ?? -1);
      if (at < 0) break;
      const relation = relations[at];
      const fixed = relation.ids.filter(isLocked);
      const apart = fixed.map((kept) => ({
        ...relation,
        ids: relation.ids.filter((id) => id === kept || !isLocked(id)),
      }));
      relations = relations.toSpliced(
        at,
        1,
        ...apart.filter(({ ids }) => ids.length > 1 && fixed.length > 1),
      );
    }
  }
  return relations;
}
