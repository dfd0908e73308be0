/**
 * A MIP with a quadratic objective, or with indicators that the tree branches on. It is not presolved, so its bounds are
 * safe and need no second opinion.
 */
import { describeWidestRow } from '../../core/linear/describe.js';
import type { Outcome, SolverContext } from '../../core/run/solver.js';
import { wholeBox } from './boxes.js';
import { Conditioning, conditioningOf } from './conditioning.js';
import type { Engine, EngineEvent } from './engine.js';
import { solveScaled } from './scaling.js';
import { settingsWithin } from './settings.js';

/** The tree tells no values apart that are within this share of each other. */
const ROUNDING = 1e-11;

export async function solveUnpresolved(context: SolverContext, engine: Engine): Promise<Outcome | void> {
  const { options, signal, resources } = context;
  const problem = { ...context.problem, ...wholeBox(context.problem, options.tolerance) };
  if (problem.lower.some((limit, column) => limit > problem.upper[column])) return { status: 'infeasible' };
  const isSafe = conditioningOf(problem) < Conditioning.Extreme;
  const offers: Promise<unknown>[] = [];
  const onEvent = (event: EngineEvent): void => {
    if (event.type === 'solution') offers.push(context.offer({ x: event.x }));
    else if (event.type === 'started') context.record({ ready: true });
    else {
      context.record({ nodes: event.iterations });
      context.report({
        iterations: event.iterations,
        ...(isSafe && Number.isFinite(event.bound) && { bound: event.bound }),
      });
    }
  };
  // The tree knows nothing of an origin that the gap is measured from, so it may have to go on with none.
  for (const gap of new Set([options.gap, 0])) {
    const result = await solveScaled(engine, {
      problem,
      settings: {
        ...settingsWithin({ ...options, gap }, options.tolerance, context.problem),
        presolve: false,
        nodeLimit: options.iterationLimit,
      },
      start: context.best()?.x,
      onIncumbent: (listener) => context.onIncumbent(({ x }) => listener(x)),
      onEvent,
      log: context.log && ((line) => context.log!.line(line)),
      signal,
      resources,
      threads: () => options.threads,
    });
    await Promise.all(offers.splice(0));
    if (!result) return undefined;
    if (result.status === 'iteration-limit') return { stopReason: result.status };
    if (!isSafe) break;
    if (result.status === 'infeasible' && !context.best()) return { status: 'infeasible' };
    const { objective = NaN } = context.best() ?? {};
    const isRounding =
      result.status === 'optimal' && Math.abs(objective - result.bound!) <= ROUNDING * Math.abs(objective);
    if (Number.isFinite(result.bound)) await context.prove({ bound: isRounding ? objective : result.bound });
    if (signal.aborted || result.status !== 'optimal') break;
  }
  if (signal.aborted) return undefined;
  const inconclusive = ['it reached no conclusion', describeWidestRow(problem)].filter(Boolean).join('; ');
  context.record({ inconclusive });
  return { stopReason: 'numerical-trouble' };
}
