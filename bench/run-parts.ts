/** What the processes of all kinds of run share. */
import { readFileSync } from 'node:fs';
import type { PackedLinearProblem } from '../core/problem.js';
import type { Status } from '../core/result.js';
import type { RoutingEvaluation } from '../core/routing/evaluate.js';
import type { RoutingProblem } from '../core/routing/problem.js';
import { readProblem } from '../datasets/read-problem.js';
import { routesToSvg } from '../datasets/routing/svg.js';
import type { Contender } from './contender.js';
import type { Expected, Measurement } from './results.js';

export interface RunRequest {
  file: string;
  instance: Expected;
  contender: Contender;
  seed: number;
  /** Whether to draw the routes. */
  draws: boolean;
}

export interface RunReply extends Measurement {
  svg?: string;
  /** Spent after the solve, on the check and the picture. It is no part of the run's time. */
  afterSeconds: number;
}

/** For starting a process and reading a file, or for checking an answer, which the time limit does not cover. */
export const SLACK_SECONDS = 120;

/** When a solve is killed. It is the same for ours and for peers, some of which overrun their limit. */
export const allowanceFor = (timeLimitSeconds: number): number => 2 * timeLimitSeconds + 10;

export const isFeasible = (status: Status): boolean => status === 'optimal' || status === 'feasible';
export const secondsSince = (began: number): number => (performance.now() - began) / 1000;

export async function readInstance(
  { file, instance }: RunRequest,
  names = false,
): Promise<PackedLinearProblem | RoutingProblem> {
  const problem = await readProblem(file, { names, rounding: instance.rounding });
  if (problem.kind === 'routing' && instance.vehicles !== undefined) problem.minimizeVehicles = true;
  return problem;
}

export function natureOf(problem: PackedLinearProblem | RoutingProblem): Pick<Measurement, 'kind' | 'sense'> {
  if (problem.kind === 'routing') return { kind: 'routing', sense: 'minimize' };
  return { kind: problem.integer ? 'mip' : 'lp', sense: problem.sense };
}

export function planFigures(
  problem: RoutingProblem,
  plan: RoutingEvaluation,
  { draws, instance, contender }: RunRequest,
): Pick<RunReply, 'objective' | 'plan' | 'svg'> {
  return {
    ...(plan.feasible && { objective: plan.objective }),
    plan: { vehicles: plan.routes.length, unassigned: plan.unassigned.length },
    ...(draws &&
      problem.locations && {
        svg: routesToSvg(problem, plan, { title: `${instance.name}, ${contender.name}` }),
      }),
  };
}

/** On Linux a child inherits its parent's `maxRSS`, but not its `VmHWM`. */
export function peakBytes(): number {
  const status = process.platform === 'linux' ? readFileSync('/proc/self/status', 'utf8') : '';
  return 1024 * Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
}
