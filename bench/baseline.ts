/** Other solvers' stored figures. */
import { z } from 'zod';
import { readEntries } from './json-file.js';

const figures = z.object({ solved: z.boolean(), solveSeconds: z.number().min(0) });

export type PeerFigures = z.output<typeof figures>;

/** By peer, then by instance. */
export type Baseline = Map<string, Map<string, PeerFigures>>;

/** Every further field that holds an object is a peer; the rest are notes on the instance. */
const entry = z
  .object({ name: z.string(), tolerance: z.number() })
  .catchall(
    z.preprocess((value) => (typeof value === 'object' && value ? value : undefined), figures.optional()),
  );

export async function readBaseline(file: string, wantedTolerance: number): Promise<Baseline> {
  const baseline: Baseline = new Map();
  for (const { name, tolerance, ...peers } of await readEntries(file, entry)) {
    if (tolerance !== wantedTolerance) continue;
    for (const [peer, found] of Object.entries(peers)) {
      if (found) baseline.set(peer, (baseline.get(peer) ?? new Map<string, PeerFigures>()).set(name, found));
    }
  }
  return baseline;
}
