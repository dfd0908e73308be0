/** Who did what in a simulated day, held against the orders as they were given. It shares no code with the product. */
import { expect } from 'vitest';
import type { Job, Relation, RoutingProblem, TimedStop } from '../../index.js';

interface Driver {
  name: string;
  isDisturbed: boolean;
}

interface Entry {
  van: string;
  start: number;
  end: number;
}

export class Logbook {
  readonly broken = new Set<string>();
  readonly #jobs = new Map<string, Job>();
  readonly #rideTimes = new Map<string, number>();
  readonly #relations: Relation[] = [];
  readonly #pickedUp = new Map<string, number>();
  readonly #done = new Map<string, Entry>();

  add({ jobs = [], shipments = [], relations = [] }: Partial<RoutingProblem>): void {
    for (const job of jobs) this.#jobs.set(job.id, job);
    for (const { id, maxRideTime = Infinity } of shipments) this.#rideTimes.set(id, maxRideTime);
    this.#relations.push(...relations);
  }

  /** The job that a stop serves, even as the delivery of a broken van's cargo. */
  jobOf({ id, type }: TimedStop): Job | undefined {
    return type === 'pickup' ? undefined : this.#jobs.get(id!);
  }

  note(van: Driver, stop: TimedStop, end: number): void {
    const { id = '', type, start, meta } = stop;
    if (this.#jobs.has(id)) expect(meta).toBe(this.#jobs.get(id)!.meta);
    if (type === 'pickup') return void this.#pickedUp.set(id, this.#pickedUp.get(id) ?? end);
    this.#done.set(id, { van: van.name, start, end });
    if (this.#rideTimes.has(id) && !van.isDisturbed)
      expect(start - this.#pickedUp.get(id)!, `the ride of ${id}`).toBeLessThanOrEqual(
        this.#rideTimes.get(id)! + 1e-6,
      );
  }

  expectRelationsKept(): void {
    for (const { type, ids, gap = 0 } of this.#relations) {
      const entries = ids.flatMap((id) => this.#done.get(id) ?? []);
      const holds = (first: Entry, second: Entry): boolean =>
        ({
          before: first.end + gap <= second.start + 1e-6,
          together: Math.abs(first.start - second.start) <= gap + 1e-6,
          'same-vehicle': first.van === second.van || [first, second].some(({ van }) => this.broken.has(van)),
          'different-vehicles': first.van !== second.van,
        })[type];
      const isKept = entries.every((first, at) =>
        entries.slice(at + 1).every((second) => holds(first, second)),
      );
      expect(isKept, `${type}: ${JSON.stringify(entries)}`).toBe(true);
    }
  }
}
