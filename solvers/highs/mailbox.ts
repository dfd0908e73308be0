/** Hands points to a worker that is too busy to read messages. Only the latest is kept, and nobody waits. */
export interface Mailbox {
  /** Odd while a point is being written. */
  version: Int32Array;
  x: Float64Array;
}

export function createMailbox(columns: number): Mailbox {
  return {
    version: new Int32Array(new SharedArrayBuffer(4)),
    x: new Float64Array(new SharedArrayBuffer(8 * columns)),
  };
}

export function deliver(mailbox: Mailbox, x: Float64Array): void {
  Atomics.add(mailbox.version, 0, 1);
  mailbox.x.set(x);
  Atomics.add(mailbox.version, 0, 1);
}

/** A function that gives each new point once. One that changes while it is read is left for the next call. */
export function collector(mailbox: Mailbox): () => Float64Array | undefined {
  let seen = 0;
  return () => {
    const version = Atomics.load(mailbox.version, 0);
    if (version === seen || version % 2 !== 0) return undefined;
    const x = mailbox.x.slice();
    if (Atomics.load(mailbox.version, 0) !== version) return undefined;
    seen = version;
    return x;
  };
}
