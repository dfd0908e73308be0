/** Classes with the methods of the addon's, whose objects live in a worker that runs WebAssembly. */
import { Stopped } from '../../input/errors.js';
import { Connection } from './connection.js';
import { mapObjects, type Packed, type Reference, type Request } from './protocol.js';

type Arrays = [id: number, array: Packed][];

/** Cleans up after an object that was dropped. */
const dropped = new FinalizationRegistry<() => unknown>((release) => void release());

/** The arguments as a worker takes them. `idOf` numbers each array, and says whether it must be sent. */
function encode(
  given: unknown[],
  connection: Connection,
  idOf: (array: Packed) => [id: number, isNew: boolean],
): { args: unknown[]; arrays: Arrays } {
  const arrays: Arrays = [];
  const replace = (object: object): Reference | [] | undefined => {
    if (object instanceof RemoteResources) return { $ref: object.idIn(connection) };
    if (object instanceof RemoteSession) return { $ref: object.id };
    // A problem's names are of no use there.
    if (Array.isArray(object) && typeof object[0] === 'string') return [];
    if (!ArrayBuffer.isView(object)) return undefined;
    const [id, isNew] = idOf(object as Packed);
    // The slice of a Buffer would be a view.
    const Type = (object as Packed).BYTES_PER_ELEMENT === 1 ? Uint8Array : undefined;
    if (isNew) arrays.push([id, Type ? new Type(object as Packed) : (object as Packed).slice()]);
    return { $ref: id };
  };
  return { args: given.map((argument) => mapObjects(argument, replace)), arrays };
}

/** Each worker has its own pool of threads, so a handle is made in each when it is first needed there. */
class RemoteResources {
  readonly #ids = new Map<Connection, number>();
  readonly #calls: { method: string; args: unknown[] }[] = [];

  constructor(private readonly source: RemoteResources | number) {
    const ids = this.#ids;
    dropped.register(this, releaserOf(ids));
  }

  readonly setDevice = this.#method('setDevice');
  readonly setThreads = this.#method('setThreads');
  readonly newClient = this.#method('newClient');
  readonly bypassQueue = this.#method('bypassQueue');
  readonly addExternalThreads = this.#method('addExternalThreads');

  idIn(connection: Connection): number {
    const known = this.#ids.get(connection);
    if (known) return known;
    for (const other of this.#ids.keys()) if (other.hasEnded) this.#ids.delete(other);
    const { source } = this;
    const args = [typeof source === 'number' ? source : { $ref: source.idIn(connection) }];
    const id = connection.newId();
    this.#ids.set(connection, id);
    connection.send({ type: 'construct', id, name: 'Resources', args, arrays: [] });
    for (const call of this.#calls) connection.send({ type: 'call', id, ...call, arrays: [] });
    return id;
  }

  #method(method: string): (...args: unknown[]) => void {
    return (...args) => {
      this.#calls.push({ method, args });
      for (const [connection, id] of this.#ids)
        connection.send({ type: 'call', id, method, args, arrays: [] });
    };
  }
}

/** It stands apart, so that its closure does not hold the handle. */
function releaserOf(ids: Map<Connection, number>): () => void {
  return () => ids.forEach((id, connection) => connection.send({ type: 'release', ids: [id] }));
}

/** A session's hold on the worker's memory, which lasts until it is closed, and its calls and its siblings have ended. */
class Lease {
  readonly id: number;
  readonly #arrays: Packed[] = [];
  #users = 1;
  #isClosed = false;

  constructor(
    readonly connection: Connection,
    name: string,
    given: unknown[],
    private readonly sibling?: Lease,
  ) {
    const { retained } = connection;
    const encoded = encode(given, connection, (array) => {
      const kept = retained.get(array) ?? { id: connection.newId(), sessions: 0 };
      retained.set(array, kept);
      this.#arrays.push(array);
      return [kept.id, kept.sessions++ === 0];
    });
    this.id = connection.newId();
    connection.send({ type: 'construct', id: this.id, name, ...encoded });
    connection.countSessions(1);
    if (sibling) sibling.#users++;
  }

  call(method: string, given: unknown[]): Promise<unknown> | undefined {
    const isAnswered = !['interrupt', 'close'].includes(method);
    if (this.#isClosed) return isAnswered ? Promise.reject(new Stopped()) : undefined;
    const { connection, id } = this;
    const originals = new Map<number, Packed>();
    const encoded = encode(given, connection, (array) => {
      const number = connection.newId();
      originals.set(number, array);
      return [number, true];
    });
    const request: Request = { type: 'call', id, method, ...encoded };
    if (isAnswered) {
      this.#users++;
      return connection.ask(request, originals).finally(() => this.#leave());
    }
    connection.send(request);
    this.#isClosed = method === 'close';
    if (this.#isClosed) this.#leave();
    return undefined;
  }

  #leave(): void {
    if (--this.#users > 0) return;
    const { connection, sibling } = this;
    const ids = [this.id];
    for (const array of this.#arrays.splice(0)) {
      const kept = connection.retained.get(array)!;
      if (--kept.sessions > 0) continue;
      connection.retained.delete(array);
      ids.push(kept.id);
    }
    connection.send({ type: 'release', ids });
    connection.countSessions(-1);
    if (sibling) sibling.#leave();
  }
}

/** Any property that it lacks is a method of the session in the worker. */
class RemoteSession {
  readonly lease: Lease;
  readonly id: number;

  constructor(name: string, args: unknown[]) {
    const sibling = args.find((given) => given instanceof RemoteSession)?.lease;
    const connection = sibling?.connection ?? Connection.to(name === 'RoutingSession' ? 'routing' : 'linear');
    const lease = (this.lease = new Lease(connection, name, args, sibling));
    this.id = lease.id;
    const session = new Proxy(this, METHODS);
    dropped.register(session, lease.call.bind(lease, 'close', []));
    return session;
  }
}

const METHODS: ProxyHandler<RemoteSession> = {
  get: (session, key) =>
    key in session || typeof key !== 'string' || key === 'then'
      ? (Reflect.get(session, key) as unknown)
      : (...args: unknown[]) => session.lease.call(key, args),
};

const classes = new Map<string, unknown>([['Resources', RemoteResources]]);

export function remoteClass(name: string): unknown {
  if (!classes.has(name)) {
    classes.set(
      name,
      class extends RemoteSession {
        constructor(...args: unknown[]) {
          super(name, args);
        }
      },
    );
  }
  return classes.get(name);
}
