/** Small tools for waiting on time and on signals. */

/** How long, once a run is to end, it waits for what cannot be interrupted. */
export const GRACE_MS = 100;

/** One listener serves all who wait on a signal, since Node warns of a leak when a caller's has more than ten. */
const watchers = new WeakMap<EventTarget, Set<() => void>>();

function tellWatchers(this: EventTarget): void {
  for (const watcher of watchers.get(this)!) watcher();
}

/** Calls back on abort, at once if that has already happened. Returns a function that cancels. */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (signal?.aborted) callback();
  if (!signal || signal.aborted) return () => {};
  const own = watchers.get(signal) ?? new Set();
  const watcher = (): void => callback();
  watchers.set(signal, own.add(watcher));
  signal.addEventListener('abort', tellWatchers, { once: true }); // Adding it again changes nothing.
  return () => {
    if (own.delete(watcher) && own.size === 0) signal.removeEventListener('abort', tellWatchers);
  };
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
  const givenUp = gate<undefined>();
  const forget = onAbort(signal, () => (timer = setTimeout(() => givenUp.open(undefined), graceMs)));
  try {
    return await Promise.race([promise, givenUp.opened]);
  } finally {
    forget();
    clearTimeout(timer);
  }
}

/** A promise, with the function that fulfils it. */
export function gate<T = void>(): { opened: Promise<T>; open: (value: T) => void } {
  let open!: (value: T) => void;
  return { opened: new Promise<T>((resolve) => (open = resolve)), open };
}
