/** Other solvers' stored figures. */
import { z } from 'zod';
import { readEntries } from './json-file.js';

const figures = z.object({ solved: z.boolean(), solveSeconds: z.number().min(0) });

export type PeerFigures = z.output<typeof figures>;

/** By instance. Null stands for no solution. */
export type Objectives = Map<string, number | null>;

/** By peer, then by instance. A file holds one kind or the other. */
export interface Baseline {
  times: Map<string, Map<string, PeerFigures>>;
  objectives: Map<string, Objectives>;
}

export const NO_BASELINE: Baseline = { times: new Map(), objectives: new Map() };

/** Every further field that holds an object is a peer; the rest are notes on the instance. */
const timesEntry = z
  .object({ name: z.string(), tolerance: z.number() })
  .catchall(
    z.preprocess((value) => (typeof value === 'object' && value ? value : undefined), figures.optional()),
  );

/** Every further field is a peer, unless it holds text. */
const objectivesEntry = z
  .object({ name: z.string(), best: z.number().nullish() })
  .catchall(z.preprocess((value) => (typeof value === 'string' ? undefined : value), z.number().nullish()));

function add<Value>(
  byPeer: Map<string, Map<string, Value>>,
  name: string,
  peers: Record<string, Value | undefined>,
): void {
  for (const [peer, value] of Object.entries(peers)) {
    if (value !== undefined)
      byPeer.set(peer, (byPeer.get(peer) ?? new Map<string, Value>()).set(name, value));
  }
}

export async function readBaseline(file: string, wantedTolerance: number): Promise<Baseline> {
  const baseline: Baseline = { times: new Map(), objectives: new Map() };
  if ((await readEntries(file, z.looseObject({}))).some((entry) => 'tolerance' in entry)) {
    for (const { name, tolerance, ...peers } of await readEntries(file, timesEntry)) {
      if (tolerance === wantedTolerance) add(baseline.times, name, peers);
    }
  } else {
    for (const { name, ...peers } of await readEntries(file, objectivesEntry)) {
      add<number | null>(baseline.objectives, name, { ...peers, best: undefined });
    }
  }
  return baseline;
}
