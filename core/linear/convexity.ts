/** Refuses a quadratic objective that curves the wrong way. native/lp/convexity/test.h states the test. */
import { DeviceError, InputError, Stopped } from '../input/errors.js';
import { native, type NativeResources, type NativeSession } from '../platform/compute.js';
import { resolveDevice } from '../platform/devices.js';
import type { Resources } from '../run/resources.js';
import { onAbort, unlessAborted } from '../run/waiting.js';
import { describeNonconvexity } from './describe.js';
import { isDerived } from './pack.js';
import type { PackedLinearProblem } from './problem.js';

/** Each resolves to the variables of a direction that curves the wrong way, or to none. */
interface ConvexitySession extends NativeSession {
  /** Resolves to undefined if it would take long. */
  tryCheaply(resources: NativeResources): Promise<number[] | undefined>;
  /** `speed` is how many times as many iterations it may take as on a CPU. */
  finish(resources: NativeResources, onGpu: boolean, speed: number): Promise<number[]>;
}

/** A larger Q is tested on a GPU if there is one, and beside the solvers, since that may take as long as they do. */
const MANY_TERMS = 100_000;
const GPU_SPEED = 20;

/** By their values, the matrices that have passed. The stages of a solve share theirs, and nothing changes it. */
const passed = new WeakSet<Float64Array>();

export const isSlowToTest = ({ quadratic }: PackedLinearProblem): boolean =>
  quadratic!.values.length > MANY_TERMS;

export function nonconvexError(problem: PackedLinearProblem, columns: number[]): InputError {
  return new InputError(describeNonconvexity(problem, columns), { path: 'quadratic' });
}

async function finishOnGpu(session: ConvexitySession, resources: Resources): Promise<number[] | undefined> {
  try {
    const device = await resolveDevice(resources.device);
    return device === 'cpu'
      ? undefined
      : await session.finish(resources.with({ device }).handle, true, GPU_SPEED);
  } catch (error) {
    // It is for a solver to say that the card has failed.
    if (error instanceof DeviceError) return undefined;
    throw error;
  }
}

async function variablesAtFault(
  session: ConvexitySession,
  resources: Resources,
  mayUseGpu: boolean,
): Promise<number[]> {
  return (
    (await session.tryCheaply(resources.handle)) ??
    (mayUseGpu ? await finishOnGpu(session, resources) : undefined) ??
    session.finish(resources.handle, false, 1)
  );
}

/** The problem must be valid otherwise. Resolves to false if the signal cuts a slow test short. */
export async function requireConvex(
  problem: PackedLinearProblem,
  resources: Resources,
  threads: number,
  signal: AbortSignal,
): Promise<boolean> {
  const { values } = problem.quadratic!;
  if (isDerived(problem) && passed.has(values)) return true;
  const session = new (native<new (...given: unknown[]) => ConvexitySession>('ConvexitySession'))(
    problem,
    threads,
  );
  const isSlow = isSlowToTest(problem);
  const forget = onAbort(isSlow ? signal : undefined, () => session.interrupt());
  try {
    const found = variablesAtFault(session, resources, isSlow);
    const columns = await (isSlow ? unlessAborted(found, signal) : found);
    if (columns?.length) throw nonconvexError(problem, columns);
    if (columns) passed.add(values);
    return columns !== undefined;
  } catch (error) {
    if (error instanceof Stopped) return false;
    throw error;
  } finally {
    forget();
    session.close();
  }
}
