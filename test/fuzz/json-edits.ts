/** Most changes to JSON's bytes only break its syntax, so its values are changed too. */
import { createHash } from 'node:crypto';

type Holder = Record<string, unknown>;

const ODD_VALUES: unknown[] = [
  ...[null, true, 0, -1, 1, 0.5, 2 ** 31, 2 ** 53, 1e308, 5e-324],
  ...['', 'Infinity', '-Infinity', '__proto__', 'constructor', 'length'],
  ...[[], [[]], [null], {}, { length: 1e9 }, { toString: 0 }],
];

function placesIn(holder: unknown): [Holder, string][] {
  if (!(holder instanceof Object)) return [];
  return Object.entries(holder).flatMap(([key, value]) => [[holder as Holder, key], ...placesIn(value)]);
}

function edit(root: Holder, [where, how, what]: Uint8Array): void {
  const places = placesIn(root);
  const [holder, key] = places[where % places.length];
  const [source, sourceKey] = places[what % places.length];
  const put = (name: string, value: unknown): void =>
    void Reflect.defineProperty(holder, name, {
      value: structuredClone(value),
      enumerable: true,
      writable: true,
      configurable: true,
    });
  if (how % 4 === 0) put(key, ODD_VALUES[what % ODD_VALUES.length]);
  else if (how % 4 === 1) put(key, source[sourceKey]);
  else if (how % 4 === 2) put(Array.isArray(holder) ? String(holder.length) : sourceKey, source[sourceKey]);
  else if (Array.isArray(holder)) holder.splice(Number(key), 1);
  else if (holder !== root) delete holder[key];
}

/** The text and, if it is JSON, a few versions with one to three edits each. The text decides which. */
export function versionsOf(text: string): string[] {
  const root: Holder = {};
  try {
    root.data = JSON.parse(text);
  } catch {
    return [text];
  }
  const digest = createHash('sha256').update(text).digest();
  const edited = [1, 2, 3].map((edits) => {
    const copy = structuredClone(root);
    for (let at = 0; at < edits; at++) edit(copy, digest.subarray(9 * (edits - 1) + 3 * at));
    return JSON.stringify(copy.data);
  });
  return [text, ...edited];
}
