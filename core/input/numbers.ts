/** Copies the caller's arrays into the typed arrays that native code reads, and refuses what would not survive. */
import { z } from 'zod';
import { copyNow } from '../platform/copy.js';
import { InputError } from './errors.js';
import type { Numbers } from './number-arrays.js';
import { show } from './schema.js';

/** Whether it is a typed array of this name, from any realm. */
function isTyped<Typed extends Numbers>(value: unknown, name: string): value is Typed {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === name;
}

export function isNumbers(value: unknown): value is Numbers {
  if (!ArrayBuffer.isView(value)) return Array.isArray(value);
  return !['BigInt64Array', 'BigUint64Array', 'DataView'].some((name) => isTyped(value, name));
}

export const numbers = z.custom<Numbers>(isNumbers, 'expected an array or a typed array of numbers');

export function requireLength(array: ArrayLike<unknown>, length: number, each: string, path: string): void {
  if (array.length === length) return;
  throw new InputError(`expected ${length} entries (${each}), received ${array.length}`, { path });
}

function convert<Target extends Float64Array | Int32Array | Uint8Array>(
  source: Numbers,
  target: Target,
  expected: string,
  path: string,
): Target {
  for (let i = 0; i < source.length; i++) {
    const value = source[i];
    if (typeof value === 'number') target[i] = value;
    if (target[i] !== value && !Object.is(target[i], value)) {
      throw new InputError(`expected ${expected}, received ${show(value)}`, { path: `${path}[${i}]` });
    }
  }
  return target;
}

/**
 * A borrowed array gets a view of its own. Copies in workers are found by an array's identity and may outlive a run, after
 * which the caller is free to change it.
 */
export function toDoubles(source: Numbers, path: string, borrow = false): Float64Array {
  if (isTyped<Float64Array>(source, 'Float64Array'))
    return borrow ? source.subarray() : copyNow(source, new Float64Array(source.length));
  if (ArrayBuffer.isView(source)) return new Float64Array(source);
  return convert(source, new Float64Array(source.length), 'a number', path);
}

export function toIndices(source: Numbers, path: string, borrow: boolean): Int32Array {
  if (isTyped<Int32Array>(source, 'Int32Array'))
    return borrow ? source.subarray() : copyNow(source, new Int32Array(source.length));
  return convert(source, new Int32Array(source.length), 'a whole number below 2^31', path);
}

export function toFlags(source: Numbers, path: string): Uint8Array {
  if (isTyped<Uint8Array>(source, 'Uint8Array')) return new Uint8Array(source);
  return convert(source, new Uint8Array(source.length), '0 or 1', path);
}
