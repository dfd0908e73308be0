import { gate, onAbort } from '../../core/run/waiting.js';

/** Rejects with the signal's reason as soon as it aborts, since a stream may keep a promise pending for ever. */
export async function unlessAborted<Value>(promise: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  if (!signal) return promise;
  const aborted = gate();
  const forget = onAbort(signal, aborted.open);
  await Promise.race([promise, aborted.opened]).finally(forget);
  signal.throwIfAborted();
  return promise;
}
