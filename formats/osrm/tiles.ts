/** Cuts a table into queries that each name no more locations than a server allows. */

export interface Tile {
  /** The locations of its rows and of its columns. On the diagonal they are one list. */
  sources: number[];
  destinations: number[];
}

export function* tilesOf(count: number, mostLocations: number): Generator<Tile> {
  const side = count <= mostLocations ? count : Math.floor(mostLocations / 2);
  const blocks: number[][] = [];
  for (let first = 0; first < count; first += side)
    blocks.push(Array.from({ length: Math.min(side, count - first) }, (_, at) => first + at));
  for (const sources of blocks) {
    // The service wants two locations, and the way from one to itself is known.
    for (const destinations of blocks)
      if (sources !== destinations || sources.length > 1) yield { sources, destinations };
  }
}
