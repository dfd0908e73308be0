/** Gives each search its session, and builds a new one when presolve is to begin late or to be given up. */
import { DeviceMemoryError, Stopped } from '../../core/input/errors.js';
import { onAbort, unlessAborted } from '../../core/run/waiting.js';
import { keep, releaseKept, takeKept } from './kept.js';
import { logEnd, logSetUp } from './log.js';
import { searchForAnswer } from './search.js';
import { readIterate, type PdlpSession, type Prepared } from './session.js';
import type { Search, SearchEnd, SearchRequest } from './state.js';
import { Stepper, timingOf } from './stepper.js';
import { accuracyOf, offerPoint } from './termination.js';
import { WorkingSet } from './working-set.js';

/** A stepper that reports each batch to the run, and throws `Stopped` once the run is to end. */
function reportingStepper(search: Search): Stepper {
  const { context, session, prepared, state, workingSet, supervisor } = search;
  const timing = (): ReturnType<typeof timingOf> =>
    timingOf(workingSet.sizes, search.device !== 'cpu', (supervisor ?? context.options).threads);
  const earlier = state.graphs;
  let objective: number | undefined;
  return new Stepper(session, prepared.grain, timing, (count, { graphs, points: [point] }) => {
    state.iterations += count;
    state.work += count / workingSet.speedUp;
    state.graphs = graphs;
    for (const key of ['captures', 'replays', 'fallbacks'] as const) graphs[key] += earlier?.[key] ?? 0;
    if (point && search.goal !== 'feasible') objective = accuracyOf(point, search).primalObjective;
    context.record({ graphs });
    context.report({ iterations: state.iterations, objective });
    if (context.signal.aborted) throw new Stopped();
  });
}

function asStopped(error: unknown): 'stopped' {
  if (error instanceof Stopped) return 'stopped';
  throw error;
}

/** The adaptive rule has nothing to gain from a kept back end but its set-up, and is not the default. */
const isKept = ({ context, step }: SearchRequest): boolean =>
  context.session !== undefined && step === 'halpern';

async function prepare(request: SearchRequest, session: PdlpSession): Promise<Prepared> {
  const { context, step, graphs, device } = request;
  const onGpu = device !== 'cpu';
  const { handle } = context.resources.with({ device: onGpu ? device : context.resources.device });
  const options = { step, graphs, onGpu, threads: context.options.threads, kept: isKept(request) };
  const earlier = takeKept(context.session);
  const fits = options.kept && earlier?.device === device && earlier.graphs === graphs;
  try {
    await (fits ? earlier.session.idle() : earlier?.session.release());
    return await session.prepare(handle, options, fits ? earlier.session : undefined);
  } catch (error) {
    if (!(error instanceof DeviceMemoryError) || !(await releaseKept())) throw error;
    return await session.prepare(handle, options);
  } finally {
    earlier?.close();
  }
}

/** Searches on one device until the goal is met or a limit is reached. */
export async function drive(request: SearchRequest): Promise<SearchEnd> {
  const { context, state, goal, graphs, device, presolve } = request;
  const { problem, options, signal } = context;
  if (signal.aborted) return 'stopped';
  const onGpu = device !== 'cpu';
  let { start } = request;
  const { session, ready } = presolve.takeSession();
  const forget = onAbort(signal, () => [session, presolve].forEach((it) => it.interrupt()));
  let prepared: Prepared | undefined;
  let end: SearchEnd | undefined;
  try {
    if (presolve.after === 0) context.log?.phase('presolve');
    await ready;
    context.log?.phase('scaling');
    // Starting a GPU cannot be interrupted, so an abort leaves it to finish by itself.
    prepared = await unlessAborted(prepare(request, session), signal);
    if (!prepared || signal.aborted) return 'stopped';
    context.record({ ready: true, device });
    const search = { ...request, session, prepared, workingSet: new WorkingSet(session, prepared, onGpu) };
    logSetUp(search);
    if (presolve.isPutOff && options.threads > 1) void presolve.begin();

    const before = state.iterations;
    end = await searchForAnswer(search, reportingStepper(search)).catch(asStopped);
    forget();
    logEnd(search, end);
    if (end === 'answered' || (end === 'stopped' && state.iterations === before)) return end;
    if (end === 'numerical-trouble' && !presolve.isPutOff && !prepared.presolved) return end;

    // An unfinished search leaves its last iterate to the result, and to the next search.
    const isFinal = end === 'stopped' || end === 'stalled' || end === 'iteration-limit';
    const lastIterate = await readIterate(session, problem, 0);
    if (isFinal || (lastIterate.x.every(Number.isFinite) && lastIterate.duals.every(Number.isFinite))) {
      start = lastIterate;
      if (goal !== 'feasible') {
        context.record({ lastIterate });
        // A QP's duals have not been submitted unless they fit their point, but may give a bound.
        if ((await session.violations(0)).row <= options.tolerance)
          await (problem.quadratic ? context.prove(lastIterate) : offerPoint(search, 0));
      }
    }
    if (isFinal) return end;
  } catch (error) {
    // What is too large for the card may fit once it is presolved.
    if (prepared || !presolve.isPutOff || !(error instanceof DeviceMemoryError)) return asStopped(error);
    context.log?.line(`the problem does not fit ${device} as it is, so presolve is not put off`);
  } finally {
    forget();
    if (end === 'answered' && isKept(request))
      keep(context.session!, { session, device, graphs, presolved: prepared!.presolved });
    else session.close();
  }
  presolve.after = presolve.isPutOff ? 0 : Infinity;
  return drive({ ...request, start });
}
