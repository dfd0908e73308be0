/** Bytes and text from outside, which may belong to another realm, as arrays of our own. */
import { InputError } from '../../core/input/errors.js';
import { show } from '../../core/input/schema.js';
import { nextTurn } from '../../core/platform/event-loop.js';
import { MIB } from './limits.js';

/** Enough to tell a file's format, syntax and encoding. */
export const HEAD_BYTES = 65_536;
/** MPS is parsed by a team of threads, which should have milliseconds of work. */
export const BLOCK_BYTES = 4 * MIB;

function hasTag(value: unknown, ...tags: string[]): boolean {
  return tags.includes(Object.prototype.toString.call(value).slice('[object '.length, -1));
}

export function hasMethod(value: unknown, name: PropertyKey): boolean {
  return typeof (Object(value) as Record<PropertyKey, unknown>)[name] === 'function';
}

/** A view of any buffer or view, and nothing for other values. */
export function bytesIn(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return hasTag(value, 'ArrayBuffer', 'SharedArrayBuffer') ? new Uint8Array(value as ArrayBuffer) : undefined;
}

export function concatenated(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0];
  const whole = new Uint8Array(chunks.reduce((bytes, chunk) => bytes + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

/** The first bytes, with any byte-order mark. What is not UTF-8 is replaced. */
export function textOfHead(head: Uint8Array): string {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(head.subarray(0, HEAD_BYTES));
}

type Chunks = AsyncIterable<unknown> | Iterable<unknown>;

async function* encoded(chunks: Chunks, onText?: () => void): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  // A cut may fall between the two halves of a surrogate pair.
  let half = '';
  for await (const chunk of chunks) {
    if (typeof chunk === 'string') {
      onText?.();
      for (let at = 0; at < chunk.length; at += MIB) {
        const text = half + chunk.slice(at, at + MIB);
        half = /[\uD800-\uDBFF]/.test(text.slice(-1)) ? text.slice(-1) : '';
        yield encoder.encode(half ? text.slice(0, -1) : text);
      }
      continue;
    }
    const bytes = bytesIn(chunk);
    if (!bytes) throw new InputError(`expected a stream of bytes or strings, but it gave ${show(chunk)}`);
    yield bytes;
  }
  if (half) yield encoder.encode(half);
}

/** Copies chunks of any size into blocks that grow to `BLOCK_BYTES`, so a producer may reuse its buffer. */
export async function* blocksOf(chunks: Chunks, onText?: () => void): AsyncGenerator<Uint8Array> {
  let block = new Uint8Array(HEAD_BYTES);
  let filled = 0;
  for await (const bytes of encoded(chunks, onText)) {
    for (let at = 0; at < bytes.length;) {
      const part = bytes.subarray(at, at + block.length - filled);
      block.set(part, filled);
      at += part.length;
      filled += part.length;
      if (filled < block.length) continue;
      // Chunks that are already in memory would give the event loop no turn.
      yield await nextTurn(block);
      block = new Uint8Array(Math.min(4 * block.length, BLOCK_BYTES));
      filled = 0;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}
