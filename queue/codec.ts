/**
 * Plain data as compressed binary, made and read a piece at a time so that the event loop stays free. After `INCB` and the
 * format version come frames, each a length and that much gzip. The first is JSON, in which each long array is a placeholder;
 * their contents follow in the same order. Numbers are little-endian.
 */
import { promisify } from 'node:util';
import { gunzip, gzip, gzipSync } from 'node:zlib';
import { InputError, messageOf, QueueError } from '../core/input/errors.js';
import { bytesOf, type Packed } from '../core/platform/copy.js';

export const FORMAT_VERSION = 1;
/** That of a job with a quadratic objective, logic, ranked objectives, alternatives, an absolute gap, rules for fleets or a cost of change, which an earlier worker must refuse. */
export const EXTENDED_VERSION = 2;
/** Redis holds no longer string. */
const MOST_PACKED_BYTES = 500e6;
const MOST_UNPACKED_BYTES = 4e9;

const MAGIC = 'INCB';
const PIECE = { bytes: 2 ** 20, items: 10_000 };
/** Leaves one of libuv's four threads to the application. */
const PIECES_AT_ONCE = 3;
/** A smaller piece is compressed synchronously. That takes less time than a trip to the thread pool, and frees zlib's memory straight away. */
const SMALL_BYTES = 2 ** 13;
/** The key that marks a value which JSON cannot hold. */
const TAG = '\0';
const TYPES = { Float64Array, Int32Array, Uint8Array };

type LongArray = Packed | unknown[];
type Placeholder = [type: string, length?: number];

const isPacked = (value: unknown): value is Packed =>
  Object.values(TYPES).some((Type) => value instanceof Type);

const isTagged = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && TAG in value;

function* piecesOf(value: unknown): Generator<Uint8Array> {
  const deferred: LongArray[] = [];
  const replace = (_: string, it: unknown): unknown => {
    if (typeof it === 'number') return Number.isFinite(it) ? it : { [TAG]: [String(it)] };
    if (isTagged(it)) {
      // The caller's own object has the key, as `meta` may.
      const { [TAG]: own, ...rest } = it;
      return { [TAG]: ['Object'], own, rest };
    }
    if (ArrayBuffer.isView(it) && !isPacked(it)) it = Float64Array.from(it as Float32Array);
    if (!isPacked(it) && !(Array.isArray(it) && it.length > PIECE.items)) return it;
    deferred.push(it);
    return { [TAG]: [isPacked(it) ? it[Symbol.toStringTag] : 'Array', it.length] };
  };
  yield Buffer.from(JSON.stringify(value, replace));
  for (const long of deferred) {
    if (isPacked(long)) {
      for (let at = 0; at < long.byteLength; at += PIECE.bytes)
        yield bytesOf(long).subarray(at, at + PIECE.bytes);
    } else {
      for (let at = 0; at < long.length; at += PIECE.items)
        yield Buffer.from(JSON.stringify(long.slice(at, at + PIECE.items), replace));
    }
  }
}

/** Like `map`, with a few calls running ahead. */
async function* mapAhead<Item, Made>(
  items: Iterable<Item>,
  make: (item: Item) => Promise<Made>,
): AsyncGenerator<Made> {
  const running: Promise<Made>[] = [];
  for (const item of items) {
    running.push(make(item));
    running.at(-1)!.catch(() => {}); // It is thrown when it is yielded.
    if (running.length === PIECES_AT_ONCE) yield running.shift()!;
  }
  yield* running;
}

function wordOf(value: number): Buffer {
  const word = Buffer.alloc(4);
  word.writeUInt32LE(value);
  return word;
}

/** The parts of the binary, in order. `onPiece` sees what is compressed. */
export async function encodeParts(value: unknown, onPiece?: (piece: Uint8Array) => void): Promise<Buffer[]> {
  const parts = [Buffer.from(MAGIC), wordOf(FORMAT_VERSION)];
  let [packed, unpacked] = [0, 0];
  const compress = (piece: Uint8Array): Promise<Buffer> => {
    onPiece?.(piece);
    unpacked += piece.length;
    const options = { level: 1, chunkSize: Math.max(1024, piece.length >> 2) };
    if (piece.length >= SMALL_BYTES) return promisify(gzip)(piece, options);
    return Promise.resolve(gzipSync(piece, { ...options, windowBits: 11, memLevel: 4 }));
  };
  for await (const frame of mapAhead(piecesOf(value), compress)) {
    parts.push(wordOf(frame.length), frame);
    if ((packed += frame.length) <= MOST_PACKED_BYTES && unpacked <= MOST_UNPACKED_BYTES) continue;
    const limits = `${MOST_PACKED_BYTES / 1e6} MB compressed and ${MOST_UNPACKED_BYTES / 1e9} GB in all`;
    throw new InputError(`it is too large for the queue, which takes up to ${limits}`, { path: 'problem' });
  }
  return parts;
}

export async function encode(value: unknown): Promise<Buffer> {
  return Buffer.concat(await encodeParts(value));
}

export function requireFormat(version: unknown, what: string): void {
  if (version === FORMAT_VERSION || version === EXTENDED_VERSION) return;
  throw new QueueError(
    `${what} has format version ${String(version)}, and this release reads up to ${EXTENDED_VERSION}`,
  );
}

function* framesOf(binary: Buffer): Generator<Buffer> {
  for (let at = 8; at < binary.length;) {
    const begin = at + 4;
    yield binary.subarray(begin, (at = begin + binary.readUInt32LE(at)));
  }
}

async function assemble(pieces: AsyncGenerator<Buffer>): Promise<unknown> {
  const deferred: [LongArray, number][] = [];
  let [claimed, unpacked] = [0, 0];
  const revive = (_: string, it: unknown): unknown => {
    if (!isTagged(it)) return it;
    const [type, length] = it[TAG] as Placeholder;
    if (type === 'Object') return { ...(it.rest as object), ...('own' in it && { [TAG]: it.own }) };
    if (length === undefined) return Number(type);
    if (type !== 'Array' && !Object.hasOwn(TYPES, type)) throw new Error('it has an unknown kind of array');
    const Type = type === 'Array' ? undefined : TYPES[type as keyof typeof TYPES];
    if (!((claimed += length * (Type?.BYTES_PER_ELEMENT ?? 1)) <= MOST_UNPACKED_BYTES))
      throw new Error('it is too large');
    deferred.push([Type ? new Type(length) : [], length]);
    return deferred.at(-1)![0];
  };
  const next = async (): Promise<Buffer> => {
    const piece = await pieces.next();
    if (piece.done) throw new Error('it ends early');
    if ((unpacked += piece.value.length) > MOST_UNPACKED_BYTES) throw new Error('it is too large');
    return piece.value;
  };
  const value: unknown = JSON.parse((await next()).toString(), revive);
  for (const [long, length] of deferred) {
    if (isPacked(long)) {
      for (let at = 0; at < long.byteLength;) {
        const piece = await next();
        bytesOf(long).set(piece, at);
        at += piece.length;
      }
    } else {
      while (long.length < length) long.push(...(JSON.parse((await next()).toString(), revive) as unknown[]));
    }
  }
  return value;
}

/** `what` names it in an error, such as `the job's problem`. */
export async function decode<Value>(binary: Buffer | null, what: string): Promise<Value> {
  if (!binary) throw new QueueError(`${what} is missing from Redis`);
  if (binary.length < 8 || binary.toString('latin1', 0, 4) !== MAGIC)
    throw new QueueError(`${what} is corrupt: it does not begin as it should`);
  requireFormat(binary.readUInt32LE(4), what);
  const expand = (frame: Buffer): Promise<Buffer> =>
    promisify(gunzip)(frame, {
      maxOutputLength: MOST_PACKED_BYTES,
      chunkSize: Math.min(PIECE.bytes, 64 + 8 * frame.length),
    });
  try {
    return (await assemble(mapAhead(framesOf(binary), expand))) as Value;
  } catch (cause) {
    throw new QueueError(`${what} is corrupt: ${messageOf(cause)}`);
  }
}
