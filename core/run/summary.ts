/** The part of a result that every kind has, from what the solvers have said. */
import { markInconclusive } from '../input/warnings.js';
import type { GraphStats, ResultBase, StopReason } from './result.js';
import type { Outcome, SolverFacts } from './solver.js';

/** What one solver has said of itself. */
export interface SolverRecord {
  readonly solver: { name: string };
  readonly facts: SolverFacts;
  iterations: number;
  setupSeconds?: number;
  stopReason?: Outcome['stopReason'];
  /** Its warnings that it reached no conclusion. */
  inconclusive?: string[];
}

export interface RunEnd {
  runners: readonly SolverRecord[];
  /** Set if something outside the solvers ended the run. */
  interruption?: StopReason;
  warnings: string[];
  /** The time before the first solver started, and in all. */
  validationSeconds: number;
  seconds: number;
}

function totalGraphs(runners: readonly SolverRecord[]): GraphStats {
  const total = (field: keyof GraphStats): number =>
    runners.reduce((sum, { facts }) => sum + (facts.graphs?.[field] ?? 0), 0);
  return { captures: total('captures'), replays: total('replays'), fallbacks: total('fallbacks') };
}

export function totalNodes(runners: readonly SolverRecord[]): { nodes?: number } {
  const counts = runners.flatMap(({ facts }) => facts.nodes ?? []);
  return counts.length > 0 ? { nodes: counts.reduce((sum, count) => sum + count) } : {};
}

function stopReasonOf({ runners, interruption }: RunEnd): StopReason {
  const reasons = runners.map((runner) => runner.stopReason);
  return (
    interruption ?? reasons.find((it) => it === 'iteration-limit') ?? reasons.find(Boolean) ?? 'finished'
  );
}

/** The fields that every result has. `author` made the answer, if there is one. */
export function summarizeRun(end: RunEnd, decided: boolean, author: string | undefined): ResultBase {
  const { runners } = end;
  const furthest = runners.find(({ facts }) => facts.lastIterate);
  const lead = runners.findLast(({ solver }) => solver.name === author) ?? furthest ?? runners.at(0);
  const setupSeconds = Math.min(end.seconds, end.validationSeconds + (lead?.setupSeconds ?? 0));
  const inconclusive = runners.flatMap((runner) => runner.inconclusive ?? []);
  return {
    stopReason: decided ? 'finished' : stopReasonOf(end),
    solver: author ?? lead?.solver.name ?? 'none',
    device: runners.map(({ facts }) => facts.device).find((device) => device && device !== 'cpu') ?? 'cpu',
    warnings: markInconclusive([...end.warnings], inconclusive),
    stats: {
      setupSeconds,
      solveSeconds: end.seconds - setupSeconds,
      iterations: lead?.iterations ?? 0,
      ...totalNodes(runners),
      graphs: totalGraphs(runners),
    },
  };
}
