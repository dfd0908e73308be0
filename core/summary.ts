/** Writes a run's result from what its store knows and what its solvers have said. */
import type { Member } from './member.js';
import type { GraphStats, Result, ResultBase, StopReason } from './result.js';
import type { IncumbentStore } from './store.js';

export interface Ending {
  members: readonly Member[];
  /** Set if something outside the solvers ended the run. */
  interruption?: StopReason;
  warnings: string[];
  /** The time before the first solver started, and in all. */
  validationSeconds: number;
  seconds: number;
}

function totalGraphs(members: readonly Member[]): GraphStats {
  const total = (field: keyof GraphStats): number =>
    members.reduce((sum, { facts }) => sum + (facts.graphs?.[field] ?? 0), 0);
  return { captures: total('captures'), replays: total('replays'), fallbacks: total('fallbacks') };
}

function stopReasonOf({ members, interruption }: Ending): StopReason {
  const reasons = members.map((member) => member.stopReason);
  return (
    interruption ?? reasons.find((it) => it === 'iteration-limit') ?? reasons.find(Boolean) ?? 'finished'
  );
}

/** The fields that every result has. `author` made the answer, if there is one. */
export function summarizeRun(ending: Ending, decided: boolean, author: string | undefined): ResultBase {
  const { members } = ending;
  const furthest = members.find(({ facts }) => facts.lastIterate);
  const lead = members.find(({ solver }) => solver.name === author) ?? furthest ?? members.at(0);
  const setupSeconds = Math.min(ending.seconds, ending.validationSeconds + (lead?.setupSeconds ?? 0));
  return {
    stopReason: decided ? 'finished' : stopReasonOf(ending),
    solver: author ?? lead?.solver.name ?? 'none',
    device: members.map(({ facts }) => facts.device).find((device) => device && device !== 'cpu') ?? 'cpu',
    warnings: [...ending.warnings],
    stats: {
      setupSeconds,
      solveSeconds: ending.seconds - setupSeconds,
      iterations: lead?.iterations ?? 0,
      graphs: totalGraphs(members),
    },
  };
}

export function summarize(store: IncumbentStore, ending: Ending): Result {
  const { verdict } = store;
  const point = verdict?.status === 'optimal' ? verdict.point : store.best;
  const author = verdict && verdict.status !== 'optimal' ? verdict.solver : point?.solver;
  const lastIterate = ending.members.map(({ facts }) => facts.lastIterate).find(Boolean);
  const common = {
    ...summarizeRun(ending, verdict !== undefined, author),
    ...(!verdict && lastIterate && { lastIterate }),
  };

  if (verdict && verdict.status !== 'optimal') return { status: verdict.status, ...common };
  const bound = verdict?.bound ?? store.bound?.value;
  if (!point) return { status: 'no-solution', ...(bound !== undefined && { bound }), ...common };
  return {
    status: verdict ? 'optimal' : 'feasible',
    objective: point.objective,
    ...(bound !== undefined && store.boundBeside(point.objective, bound)),
    maxViolation: point.maxViolation,
    ...common,
    x: point.x,
    ...(verdict?.duals && { duals: verdict.duals, reducedCosts: verdict.reducedCosts }),
  };
}
