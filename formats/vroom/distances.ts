/** The distances of a request's profiles, for its response. Those that were fetched are kept beside the request. */
import type { Reading } from './read.js';
import { ownMatricesOf, type Input } from './schema.js';

export type Distances = (from: number, to: number) => number;

const fetched = new WeakMap<object, Map<string, Distances>>();

const lookUpIn =
  (matrix: Float64Array, side: number): Distances =>
  (from, to) =>
    matrix[from * side + to];

export function rememberDistances(request: object, { tables, places }: Reading, profiles: string[]): void {
  const known = new Map<string, Distances>();
  for (const profile of profiles) {
    const { distances } = tables.get(profile)!;
    if (distances) known.set(profile, lookUpIn(distances, places.size));
  }
  fetched.set(request, known);
}

export function distancesOf(request: object, input: Input): Map<string, Distances> {
  const known = new Map(fetched.get(request));
  for (const [profile, { distances }] of ownMatricesOf(input))
    if (distances) known.set(profile, (from, to) => (distances as number[][])[from][to]);
  return known;
}
