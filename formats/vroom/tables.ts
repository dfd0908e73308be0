/** Validates and packs the matrices that a request has for its vehicles' profiles. */
import { InputError } from '../../core/input/errors.js';
import { isNumbers, requireLength } from '../../core/input/numbers.js';
import { show } from '../../core/input/schema.js';
import { ownMatricesOf, type Input } from './schema.js';

export type Tables = Partial<Record<'durations' | 'distances' | 'costs', Float64Array>>;

const NAMES = ['durations', 'distances', 'costs'] as const;

function checkedRows(given: unknown[], path: string): ArrayLike<number>[] {
  return Array.from(given, (row, from) => {
    const place = `${path}[${from}]`;
    if (!isNumbers(row))
      throw new InputError(`expected a row of numbers, received ${show(row)}`, { path: place });
    requireLength(row, given.length, 'one for each location', place);
    const to = (row as unknown[]).findIndex((entry) => typeof entry !== 'number' || !(entry >= 0));
    if (to < 0) return row;
    throw new InputError(`expected a number from 0 up, received ${show(row[to])}`, {
      path: `${place}[${to}]`,
    });
  });
}

function packed(given: unknown[], side: number, path: string): Float64Array {
  const rows = checkedRows(given, path).slice(0, side);
  const matrix = new Float64Array(side * side);
  rows.forEach((row, from) =>
    matrix.set(row.length > side ? Array.from(row).slice(0, side) : row, from * side),
  );
  return matrix;
}

/**
 * Matrices may differ in size, and are cut to the smallest. `side` is absent if the request has none, and infinite
 * if it has only those of profiles that no vehicle uses.
 */
export function tablesOf(input: Input): { tables: Map<string, Tables>; side?: number } {
  const own = ownMatricesOf(input);
  const profiles = new Set(input.vehicles.map(({ profile }) => profile));
  const used = [...own].filter(([profile]) => profiles.has(profile));
  const sides = used.flatMap(([, given]) => NAMES.flatMap((name) => given[name]?.length ?? []));
  const side = Math.min(...sides);
  const tables = new Map([...profiles].map((profile): [string, Tables] => [profile, {}]));
  for (const [profile, given] of used) {
    const pathOf = (name: string): string => (input.matrices ? `matrices.${profile}.${name}` : 'matrix');
    if (given.distances && !given.durations)
      throw new InputError('it is needed beside the distances', { path: pathOf('durations') });
    for (const name of NAMES)
      tables.get(profile)![name] = given[name] && packed(given[name], side, pathOf(name));
  }
  return { tables, side: own.size > 0 ? side : undefined };
}
