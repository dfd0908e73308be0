/** JSON in pieces: as one string, a large result would take more memory than solving it did. */
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const SLICE = 2048;

function spellInfinities(_key: string, value: unknown): unknown {
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
}

function* vectorPieces(vector: Float64Array): Generator<string> {
  yield '[';
  for (let start = 0; start < vector.length; start += SLICE) {
    const slice = Array.from(vector.subarray(start, start + SLICE));
    // A replacer is called for every element, so it is left out where it has nothing to do.
    const text = JSON.stringify(slice, slice.every(Number.isFinite) ? undefined : spellInfinities);
    yield (start > 0 ? ',' : '') + text.slice(1, -1);
  }
  yield ']';
}

export function* jsonPieces(value: unknown): Generator<string> {
  if (value instanceof Float64Array) {
    yield* vectorPieces(value);
  } else if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    yield JSON.stringify(value, spellInfinities);
  } else {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    yield '{';
    for (const [position, [key, field]] of fields.entries()) {
      yield `${position > 0 ? ',' : ''}${JSON.stringify(key)}:`;
      yield* jsonPieces(field);
    }
    yield '}';
  }
}

export async function printJson(value: object): Promise<void> {
  await pipeline(Readable.from(jsonPieces(value)), process.stdout, { end: false });
  process.stdout.write('\n');
}
