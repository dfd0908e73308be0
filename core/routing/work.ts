/** The jobs and shipments that are still to be done, as `remaining` edits them. */
import type { Id, Job, RoutingProblem, Shipment, Stop, StopType } from './problem.js';

/** Closes a shift or a window that had no end. Unlike `Infinity`, it survives `JSON.stringify`. */
export const NEVER = Number.MAX_SAFE_INTEGER;

export function without<T extends object, K extends keyof T>(value: T, ...fields: K[]): Omit<T, K> {
  const rest = { ...value };
  for (const field of fields) Reflect.deleteProperty(rest, field);
  return rest;
}

/** Ids may be numbers, and `7` and `'7'` are the same. */
export class ById<Item> {
  readonly #items = new Map<string, Item>();

  get(id: Id): Item | undefined {
    return this.#items.get(String(id));
  }

  set(id: Id, item: Item): void {
    this.#items.set(String(id), item);
  }

  delete(id: Id): void {
    this.#items.delete(String(id));
  }

  values(): Item[] {
    return [...this.#items.values()];
  }
}

export class Work {
  readonly jobs = new ById<Job>();
  readonly shipments = new ById<Shipment>();

  constructor({ jobs = [], shipments = [] }: RoutingProblem) {
    for (const job of jobs) this.jobs.set(job.id, job);
    for (const shipment of shipments) this.shipments.set(shipment.id, shipment);
  }

  task(id: Id): Job | Shipment | undefined {
    return this.jobs.get(id) ?? this.shipments.get(id);
  }

  update(id: Id, fields: Partial<Pick<Job, 'skills'>>): void {
    const job = this.jobs.get(id);
    if (job) this.jobs.set(id, { ...job, ...fields });
    else this.shipments.set(id, { ...this.shipments.get(id)!, ...fields });
  }

  /** A job has only one stop, so `type` matters for a shipment alone. */
  stop(id: Id, type: StopType): Stop {
    return this.jobs.get(id) ?? this.shipments.get(id)![type === 'pickup' ? type : 'delivery'];
  }

  updateStop(id: Id, type: StopType, fields: Partial<Stop>): void {
    const stop = { ...this.stop(id, type), ...fields };
    if (this.jobs.get(id)) this.jobs.set(id, stop as Job);
    else
      this.shipments.set(id, { ...this.shipments.get(id)!, [type === 'pickup' ? type : 'delivery']: stop });
  }

  /** Keeps the part of a stop's windows within these times. If none is left, it gets one that closed before `now`. */
  narrow(id: Id, type: StopType, [earliest, latest]: readonly [number, number], now: number): void {
    if (earliest <= now && latest === Infinity) return;
    const { windows = [[Math.min(now, latest), NEVER]] } = this.stop(id, type);
    const left = windows
      .map(([open, close]) => [Math.max(open, earliest), Math.min(close, latest)])
      .filter(([open, close]) => open <= close);
    const over = Math.min(latest, now - 1);
    this.updateStop(id, type, { windows: left.length > 0 ? left : [[over, over]] });
  }

  unusedId(wanted: string): string {
    let id = wanted;
    for (let number = 2; this.task(id); number++) id = `${wanted} ${number}`;
    return id;
  }
}
