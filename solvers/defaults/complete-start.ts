/** Completes a partial start of a MIP: its values are fixed, or failing that its integers, and the rest is solved for. */
import { defineLinearSolver } from '../../core/linear/solver.js';
import type { Solver, SolverContext } from '../../core/run/solver.js';
import { nativeEngine } from '../branch-and-cut/engine.js';
import { solveScaled } from '../exact/scaling.js';
import { settingsWithin } from '../exact/settings.js';
import { COMPLETION } from './tuning.js';

async function complete(context: SolverContext): Promise<void> {
  const { problem, options, signal, resources } = context;
  const { x, lacking } = options.start!;
  const isLacking = new Set(lacking);
  const offers: Promise<{ kept: boolean }>[] = [];

  /** Resolves to whether there is a point with the start's values for these columns. */
  async function solveWithFixed(isFixed: (column: number) => boolean): Promise<boolean> {
    const [lower, upper] = [problem.lower.slice(), problem.upper.slice()];
    x.forEach((value, column) => {
      if (isLacking.has(column) || !isFixed(column)) return;
      const nearest = problem.integer![column] ? Math.round(value) : value;
      if (nearest >= lower[column] && nearest <= upper[column]) lower[column] = upper[column] = nearest;
    });
    const timeLimitSeconds = Math.min(
      COMPLETION.timeShare * options.timeLimitSeconds,
      options.iterationLimit < Infinity ? Infinity : COMPLETION.seconds,
    );
    const result = await solveScaled(nativeEngine, {
      problem: { ...problem, lower, upper },
      settings: {
        ...settingsWithin(options, options.tolerance),
        nodeLimit: COMPLETION.nodes,
        timeLimitSeconds,
        emphasis: 'points',
      },
      onEvent: (event) => void (event.type === 'solution' && offers.push(context.offer({ x: event.x }))),
      signal,
      resources,
    });
    return result?.x !== undefined;
  }

  const givesContinuous = problem.integer!.some((isInteger, column) => !isInteger && !isLacking.has(column));
  const isFound =
    (await solveWithFixed(() => true)) ||
    (givesContinuous && (await solveWithFixed((column) => problem.integer![column] === 1)));
  await Promise.all(offers);
  if (!isFound && !context.best() && !signal.aborted)
    context.warn('no way to complete it was found, so it serves only as a hint');
}

export function startCompletion(): Solver {
  return defineLinearSolver({ name: 'start', features: ['integers', 'quadratic'], run: complete });
}
