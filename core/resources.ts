import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { native } from './addon.js';
import { deviceChoice, ordinalOf, type DeviceChoice } from './devices.js';
import { closedObject, parse } from './schema.js';
import { Semaphore } from './waiting.js';

export interface ResourceOptions {
  /** Default `auto`. */
  device?: DeviceChoice;
  /** A pool of this many threads, for all solves that share these resources. Default: the process's pool. */
  threads?: number;
}

export const threadCount = z.int().min(1).max(4096);

const resourceOptions = closedObject('option', {
  device: deviceChoice.optional(),
  threads: threadCount.optional(),
});

/** @internal A copyable native handle; see native/runtime/resources.h. */
export interface NativeResources {
  setDevice(ordinal: number): void;
  setThreads(threads: number): void;
  addOutsiders(count: number): void;
}

/** A copy of a handle or, given the size that it should have, a handle to the process's thread pool. */
function makeHandle(source: NativeResources | number): NativeResources {
  return new (native<new (source: NativeResources | number) => NativeResources>('Resources'))(source);
}

/** A device's memory pool and a thread pool, made on first use and shared by every solve that is given them. */
export class Resources {
  /** @internal */
  readonly handle: NativeResources;
  readonly device: DeviceChoice;
  readonly threads: number;

  readonly #seats: Semaphore;

  /** @internal */
  constructor(handle: NativeResources, device: DeviceChoice, threads: number, seats: Semaphore) {
    this.handle = handle;
    this.device = device;
    this.threads = threads;
    this.#seats = seats;
  }

  /**
   * @internal Runs work that keeps a thread outside the pool busy. Such work cannot be shared out batch by batch, so
   * it waits for a seat only where the caller has set `threads`; elsewhere a long solve would starve a short one.
   */
  async occupy<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
    if (!(await this.#seats.acquire(signal))) return undefined;
    this.handle.addOutsiders(1);
    try {
      return await work();
    } finally {
      this.handle.addOutsiders(-1);
      this.#seats.release();
    }
  }

  /** @internal Whether `occupy` would begin at once. */
  get hasSeat(): boolean {
    return this.#seats.hasRoom;
  }

  /** A copy that shares whatever the options leave unchanged. */
  with(options: ResourceOptions): Resources {
    const { device = this.device, threads } = parse(resourceOptions, options, 'options');
    const handle = makeHandle(this.handle);
    if (ordinalOf(device) !== ordinalOf(this.device)) handle.setDevice(ordinalOf(device));
    if (threads === undefined) return new Resources(handle, device, this.threads, this.#seats);
    handle.setThreads(threads);
    return new Resources(handle, device, threads, new Semaphore(threads));
  }
}

export function createResources(options: ResourceOptions = {}): Resources {
  const threads = availableParallelism();
  return new Resources(makeHandle(threads), 'auto', threads, new Semaphore(Infinity)).with(options);
}

let shared: Resources | undefined;

/** What solves use unless they are given resources. */
export function defaultResources(): Resources {
  return (shared ??= createResources());
}
