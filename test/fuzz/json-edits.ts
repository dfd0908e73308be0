/** Most changes to JSON's bytes only break its syntax, so an input may also say how to change its values. */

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
    void Reflect.defineProperty(holder, name, { value: structuredClone(value), enumerable: true, configurable: true });
  if (how % 4 === 0) put(key, ODD_VALUES[what % ODD_VALUES.length]);
  else if (how % 4 === 1) put(key, source[sourceKey]);
  else if (how % 4 === 2) put(Array.isArray(holder) ? String(holder.length) : sourceKey, source[sourceKey]);
  else if (Array.isArray(holder)) holder.splice(Number(key), 1);
  else if (holder !== root) delete holder[key];
}

/** The text before the first NUL byte, with the edits that follow it: up to five, of three bytes each. */
export function editedJson(input: Buffer): string {
  const end = input.indexOf(0);
  if (end < 0) return input.toString();
  const text = input.toString('utf8', 0, end);
  const root: Holder = {};
  try {
    root.data = JSON.parse(text);
  } catch {
    return text;
  }
  for (let at = end + 1; at + 3 <= Math.min(input.length, end + 16); at += 3) edit(root, input.subarray(at));
  return JSON.stringify(root.data);
}
