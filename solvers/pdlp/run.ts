import { nonzerosOf } from '../../core/linear/problem.js';
import { defineLinearSolver } from '../../core/linear/solver.js';
import type { DeviceName } from '../../core/run/result.js';
import type { Outcome, Solver, SolverContext } from '../../core/run/solver.js';
import { logDevice, onDevice } from '../on-device.js';
import { solveWithoutMatrix, withoutObjective } from '../without-matrix.js';
import { whyCpuIsFaster } from './device-choice.js';
import { DivergenceWatch } from './divergence.js';
import { drive } from './driver.js';
import type { Kept } from './kept.js';
import type { Settings } from './options.js';
import { Presolve } from './presolve.js';
import type { SearchEnd, SearchRequest, SolveState, Supervisor } from './state.js';
import { GPU_FROM, PRESOLVE } from './tuning.js';

/** Why `auto` is to stay on the CPU without a look at the GPUs, which takes time. */
function whyNoGpuPays(nonzeros: number, gpuFrom: number): string | undefined {
  if (nonzeros >= gpuFrom) return undefined;
  return `${nonzeros} nonzeros are too few for a GPU to pay (gpuFrom is ${gpuFrom})`;
}

/** Chooses the device, and with it when to presolve. */
async function searchOnBestDevice(
  settings: Settings,
  request: Pick<SearchRequest, 'context' | 'state' | 'goal' | 'supervisor'>,
): Promise<SearchEnd | undefined> {
  const { context, state, goal } = request;
  const { problem, options } = context;
  const nonzeros = nonzerosOf(problem);
  const isLarge = nonzeros >= PRESOLVE.late.nonzeros;
  // What the session has kept fits only a problem that is presolved, or not, as the last one was.
  const wasPresolved = (context.session?.keptByPdlp as Kept | undefined)?.presolved;
  const own = goal === 'feasible' ? withoutObjective(problem) : problem;
  const presolve = new Presolve(own);
  const presolves = settings.presolve && !own.quadratic;
  const searchOn = (device: DeviceName): Promise<SearchEnd> => {
    // Work already done means that a GPU has failed, and its iterate is lost.
    const start = (state.iterations > 0 && context.best()) || options.start;
    const isPutOff = !(wasPresolved ?? (device === 'cpu' || !isLarge));
    presolve.after = !presolves ? Infinity : isPutOff ? PRESOLVE.late.iterations : 0;
    return drive({ ...settings, ...request, device, start, presolve });
  };
  try {
    if (presolves && (wasPresolved ?? !isLarge)) void presolve.begin();
    const why = options.device === 'auto' && whyNoGpuPays(nonzeros, settings.gpuFrom ?? GPU_FROM);
    if (!why)
      return await onDevice(
        context,
        searchOn,
        settings.gpuFrom === undefined ? (gpu) => whyCpuIsFaster(gpu, problem, options.threads) : undefined,
      );
    await logDevice(context, 'cpu', why);
    return await searchOn('cpu');
  } finally {
    presolve.giveUp();
  }
}

function lpSolverLike(settings: Settings): Solver {
  const own = { ...settings, residuals: 'per-row' as const };
  return defineLinearSolver({
    name: 'pdlp',
    threads: 'many',
    features: [],
    run: (context) => run(context, own),
  });
}

export async function run(
  context: SolverContext,
  settings: Settings,
  supervisor?: Supervisor,
): Promise<Outcome | void> {
  const immediate = solveWithoutMatrix(context);
  if (immediate) return immediate;
  const { x, duals } = context.options.start ?? {};
  // Presolve would turn a start that is still optimal into one that is only near.
  if (duals && (await context.prove({ status: 'optimal', x, duals, residuals: settings.residuals })).kept)
    return undefined;
  const state: SolveState = { iterations: 0, work: 0, restarts: 0 };
  const watch =
    context.problem.quadratic && new DivergenceWatch(context, state, lpSolverLike(settings), supervisor);
  const goal = settings.residuals;
  const end = await searchOnBestDevice(settings, { context, state, goal, supervisor: watch ?? supervisor });
  const { ray } = state;
  if (end === 'stalled' && !watch?.hasVerdict) return { stopReason: 'numerical-trouble' };
  if (!ray) return end === 'iteration-limit' || end === 'numerical-trouble' ? { stopReason: end } : undefined;

  // The ray leaves open whether there is any feasible point, so look for one, or for a proof that there is none.
  context.log?.line('the answer is a ray, which shows the problem unbounded if it has a feasible point');
  if (!context.best()) await searchOnBestDevice(settings, { context, state, goal: 'feasible', supervisor });
  return { status: 'unbounded', ray };
}
