/** What `solve` is asked to find out about its result. */
import type { InferredOptionTypes } from 'yargs';
import { InputError, messageOf } from '../core/input/errors.js';
import type { AnyResult, Problem } from '../core/kinds/types.js';
import type { LinearProblem } from '../core/linear/problem.js';
import type { Result } from '../core/linear/result.js';
import { explain, type Explanation } from '../solvers/explain/index.js';
import { relax, type Relaxation } from '../solvers/relax/index.js';
import { requireOneLinearObjective, sensitivity, type Sensitivity } from '../solvers/sensitivity/index.js';
import { describeExplanation } from './explanation.js';
import { describeSensitivity } from './ranges.js';
import { describeRelaxation } from './relaxation.js';

export const analysisFlags = {
  explain: { type: 'boolean', describe: 'If it is infeasible, name rows and bounds that conflict' },
  relax: { type: 'boolean', describe: 'If it is infeasible, find the least change of limits that helps' },
  sensitivity: { type: 'boolean', describe: 'If it is optimal, give the ranges of its limits and costs' },
} as const;

type Asked = InferredOptionTypes<typeof analysisFlags>;

export interface Analysis {
  explanation?: Explanation;
  relaxation?: Relaxation;
  sensitivity?: Sensitivity;
}

/** What cannot be answered is refused now, not after a long solve. */
export function checkAnalysis(asked: Asked, problem: Problem): void {
  if (asked.sensitivity) requireOneLinearObjective(problem as LinearProblem, 'sensitivity');
}

/** Ranges that cannot be given become a warning of the result. */
export async function analyse(
  asked: Asked,
  problem: Problem,
  result: AnyResult,
  limits: { timeLimitSeconds?: number; signal: AbortSignal },
  onPhase: (phase: string) => void,
): Promise<Analysis> {
  const analysis: Analysis = {};
  const isInfeasible = result.status === 'infeasible' || result.status === 'infeasible-or-unbounded';
  if (asked.explain && isInfeasible) {
    onPhase('explaining');
    analysis.explanation = await explain(problem, limits);
  }
  if (asked.relax && isInfeasible) {
    onPhase('relaxing');
    analysis.relaxation = await relax(problem, limits);
  }
  if (asked.sensitivity) {
    onPhase('ranging');
    try {
      analysis.sensitivity = await sensitivity(problem, result as Result, { signal: limits.signal });
    } catch (error) {
      const cause = limits.signal.aborted
        ? 'aborted'
        : error instanceof InputError
          ? error.reason
          : messageOf(error);
      result.warnings.push(`--sensitivity gives no ranges: ${cause}`);
    }
  }
  return analysis;
}

export function describeAnalysis({ explanation, relaxation, sensitivity }: Analysis): string[] {
  return [
    explanation && describeExplanation(explanation),
    relaxation && describeRelaxation(relaxation),
    sensitivity && describeSensitivity(sensitivity),
  ].filter((text) => text !== undefined);
}
