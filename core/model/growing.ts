/** Room in a typed array that is filled a little at a time. */

/** The array itself if it has `length` entries, else a copy with much to spare: untouched pages cost no memory. */
export function withRoom<T extends Float64Array | Int32Array | Uint8Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.max(length, 4 * array.length, 16));
  longer.set(array);
  return longer;
}
