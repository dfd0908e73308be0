/** How good the plans of a routing suite are. */
import { ACCURACY } from './metrics.js';
import type { BenchRun } from './results.js';

export function isRoutingRun(run: BenchRun): boolean {
  return run.status !== 'failed' && run.plan !== undefined;
}

/** The excess over `best`, with its sign. Only a feasible plan has one. */
export function percentGap(run: BenchRun): number | undefined {
  const { best } = run.expected;
  if (run.status === 'failed' || run.objective === undefined || !best) return undefined;
  return (100 * (run.objective - best)) / best;
}

export const percentText = (gap: number): string => `${gap.toFixed(2).replace(/^-(?=0\.00$)/, '')}%`;

/** How many more vehicles a feasible plan has than the record; 0 where the record does not rank by them. */
function extraVehicles(run: BenchRun): number {
  if (run.status === 'failed' || !run.plan || run.objective === undefined) return Infinity;
  return run.plan.vehicles - (run.expected.vehicles ?? run.plan.vehicles);
}

export interface PlanSummary {
  feasible: number;
  /** The runs whose record ranks fewest vehicles first, and those of them that have no more. */
  withFleet: number;
  reachedFleet: number;
  /** Without the plans that miss the fleet, since more vehicles can drive less. The worst is first. */
  gaps: { name: string; gap: number }[];
  belowBest: string[];
}

export function summarizePlans(runs: BenchRun[]): PlanSummary {
  const ranked = runs.filter(({ expected }) => expected.vehicles !== undefined);
  const gaps = runs.flatMap((run) => {
    const gap = percentGap(run);
    return gap === undefined || extraVehicles(run) > 0 ? [] : { name: run.name, gap };
  });
  return {
    feasible: runs.filter((run) => extraVehicles(run) < Infinity).length,
    withFleet: ranked.length,
    reachedFleet: ranked.filter((run) => extraVehicles(run) <= 0).length,
    gaps: gaps.toSorted((a, b) => b.gap - a.gap),
    belowBest: gaps.filter(({ gap }) => gap < -100 * ACCURACY).map(({ name }) => name),
  };
}
