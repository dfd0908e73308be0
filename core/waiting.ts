/** Small tools for waiting on time and on signals. */

/** Calls back on abort, at once if that has already happened. Returns a function that cancels. */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (signal?.aborted) callback();
  else signal?.addEventListener('abort', callback, { once: true });
  return () => signal?.removeEventListener('abort', callback);
}

/** Calls back no earlier than `performance.now()` reaches the deadline. Returns a function that cancels. */
export function atDeadline(deadline: number, callback: () => void): () => void {
  const LONGEST_TIMER = 2 ** 31 - 1;
  let timer: NodeJS.Timeout | undefined;
  const check = (): void => {
    const left = deadline - performance.now();
    if (left <= 0) callback();
    else if (left < Infinity) timer = setTimeout(check, Math.min(Math.ceil(left), LONGEST_TIMER));
  };
  check();
  return () => clearTimeout(timer);
}

/** Settles as the promise does, or resolves to undefined once the signal is `graceMs` past its abort. */
export async function unlessAborted<T>(
  promise: Promise<T>,
  signal: AbortSignal,
  graceMs = 0,
): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  let forget = (): void => {};
  const givenUp = new Promise<undefined>((resolve) => {
    forget = onAbort(signal, () => (timer = setTimeout(() => resolve(undefined), graceMs)));
  });
  try {
    return await Promise.race([promise, givenUp]);
  } finally {
    forget();
    clearTimeout(timer);
  }
}

/** Lets a number of holders in at once, in order of arrival. */
export class Semaphore {
  readonly #line = new Set<() => void>();

  constructor(private free: number) {}

  get hasRoom(): boolean {
    return this.free > 0;
  }

  /** Resolves to false, with nothing to release, if the signal aborts first. */
  acquire(signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    if (this.free > 0) return Promise.resolve(this.free-- > 0);
    return new Promise((resolve) => {
      const enter = (): void => {
        forget();
        resolve(true);
      };
      const forget = onAbort(signal, () => resolve(!this.#line.delete(enter)));
      this.#line.add(enter);
    });
  }

  release(): void {
    const [next] = this.#line;
    if (this.#line.delete(next)) next();
    else this.free++;
  }
}
