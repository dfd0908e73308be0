/** The native side of the interior-point method. */
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import type { Iterate } from '../../core/linear/result.js';
import { native, type NativeResources, type NativeSession } from '../../core/platform/compute.js';

/** Of one factorization: its multiplications, and the entries of its factor. */
export interface Cost {
  work: number;
  entries: number;
}

/** How near a point is to passing the check, by the check's own relative measures. */
export interface Accuracy {
  primal: number;
  dual: number;
  gap: number;
  objective: number;
  /** The violation over the gain of each side of the point, taken as a ray. */
  primalRay: number;
  dualRay: number;
}

/** The most accurate point so far; or, as rays, the iterate and its last change. */
type Source = 'best' | 'iterate' | 'direction';

export interface InteriorSession extends NativeSession {
  /** Makes a scaled copy of the problem. */
  scale(): Promise<void>;
  /** Orders the pivots of that copy, and reads none of the problem's arrays. Resolves to undefined if a factorization would cost more than this. */
  analyse(most: Cost): Promise<Cost | undefined>;
  /** The first makes the starting point. */
  step(threads: number): Promise<Accuracy>;
  /** Solves for the point that is exactly on the limits that seem active, with up to this many guesses. The iterate stays. */
  polish(rounds: number, threads: number): Promise<Accuracy>;
  read(source: Source, x: Float64Array, duals: Float64Array): Promise<void>;
}

export function openSession(problem: PackedLinearProblem, resources: NativeResources): InteriorSession {
  return new (native<new (...given: unknown[]) => InteriorSession>('InteriorSession'))(problem, resources);
}

export async function read(
  session: InteriorSession,
  { objective, rowLower }: PackedLinearProblem,
  source: Source,
): Promise<Iterate> {
  const [x, duals] = [new Float64Array(objective.length), new Float64Array(rowLower.length)];
  await session.read(source, x, duals);
  return { x, duals };
}

export const errorOf = ({ primal, dual, gap }: Accuracy): number => Math.max(primal, dual, gap);
