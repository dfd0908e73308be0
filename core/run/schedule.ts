/** Decides when each solver of a portfolio starts, and with how many threads. */
import { isBuiltIn, type Solver } from './solver.js';

export interface Entry {
  solver: Solver;
}

export function needsThread({ solver }: Entry): boolean {
  return (solver.threads ?? 'none') !== 'none';
}

/**
 * Runs the entries side by side, and resolves when all have ended or the signal has kept them from starting.
 * Where there are fewer threads than solvers that need one, they take their turns in order.
 * `run` must not reject. It is told when users' solvers hold every thread, and others wait.
 */
export async function runSideBySide<Own extends Entry>(
  entries: readonly Own[],
  threads: number,
  signal: AbortSignal,
  run: (entry: Own, threads: number, isBlockingOthers: boolean) => Promise<void>,
): Promise<void> {
  const waiting = new Set(entries);
  const running = new Map<Own, { threads: number; ended: Promise<unknown> }>();

  while (running.size > 0 || (waiting.size > 0 && !signal.aborted)) {
    const due = signal.aborted ? [] : [...waiting];
    let spare = [...running.values()].reduce((left, runner) => left - runner.threads, threads);
    const admitted = due.filter(needsThread).slice(0, spare);
    const holders = [...running.keys(), ...admitted].filter(needsThread);
    const isBlocked =
      due.filter(needsThread).length > spare && !holders.some(({ solver }) => isBuiltIn(solver));
    let sharers = admitted.filter(({ solver }) => solver.threads === 'many').length;
    spare -= admitted.length;
    for (const entry of due.filter((entry) => !needsThread(entry) || admitted.includes(entry))) {
      const extra = entry.solver.threads === 'many' ? Math.ceil(spare / sharers--) : 0;
      spare -= extra;
      const ended = run(entry, 1 + extra, isBlocked && needsThread(entry)).then(() => running.delete(entry));
      running.set(entry, { threads: needsThread(entry) ? 1 + extra : 0, ended });
      waiting.delete(entry);
    }

    await Promise.race([...running.values()].map((runner) => runner.ended));
  }
}
