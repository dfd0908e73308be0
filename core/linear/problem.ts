import type { Numbers } from '../input/number-arrays.js';
import type { Logic, NextObjective } from '../logic/types.js';

/**
 * Optimize `½ xᵀQx + objective · x + offset` subject to `rowLower ≤ matrix · x ≤ rowUpper` and `lower ≤ x ≤ upper`.
 * Without `quadratic`, Q is zero.
 */
export interface LinearProblem {
  kind: 'linear';
  sense: 'minimize' | 'maximize';
  objective: Numbers;
  offset?: number;
  /** The lower triangle of the symmetric Q, with a compressed row for each variable. The objective must be convex to minimize, and concave to maximize. */
  quadratic?: { rowStart: Numbers; columns: Numbers; values: Numbers };
  /** Compressed rows: row `i` has the entries from `rowStart[i]` up to `rowStart[i + 1]`, in any order. */
  matrix: { rowStart: Numbers; columns: Numbers; values: Numbers };
  /** Limits may be infinite, and a size of 1e20 or more means infinite. */
  rowLower: Numbers;
  rowUpper: Numbers;
  lower: Numbers;
  upper: Numbers;
  /** 1 for each variable that must be a whole number, 0 for the others. */
  integer?: Numbers;
  variableNames?: readonly string[];
  rowNames?: readonly string[];
  logic?: readonly Logic[];
  /** They are optimized in order, after `objective`, each without worsening those before it by more than their slack. */
  nextObjectives?: readonly NextObjective[];
  /** The share of its best value that `objective` may give up for them. Default 0. */
  slack?: number;
}

export interface PackedMatrix {
  rowStart: Int32Array;
  columns: Int32Array;
  values: Float64Array;
}

/** A linear problem in the arrays that native code reads. Readers return it, and solvers are given it. */
export interface PackedLinearProblem extends LinearProblem {
  objective: Float64Array;
  offset: number;
  /** Absent if the objective is linear. */
  quadratic?: PackedMatrix;
  matrix: PackedMatrix;
  rowLower: Float64Array;
  rowUpper: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  /** Absent if every variable is continuous. */
  integer?: Uint8Array;
  variableNames?: string[];
  rowNames?: string[];
  /** Absent if there is none. No solver is given either: they are lowered first. */
  logic?: Logic[];
  nextObjectives?: (NextObjective & { objective: Float64Array; offset: number })[];
  /** @internal Pairs of `2 * binary + (1 - value)` and a slack column, which is 0 if the binary has that value. */
  switches?: Int32Array;
}

/** A point, by position or by variable name. `others` is the value of every variable that is not named. */
export type LinearSolution =
  { x: Numbers; duals?: Numbers } | { values: Record<string, number>; others?: number };

/** What a solver must declare to be given a problem that has it. */
export type LinearFeature = 'integers' | 'switches' | 'quadratic';

export function linearFeaturesOf(problem: PackedLinearProblem): LinearFeature[] {
  const features: LinearFeature[] = [];
  if (problem.integer) features.push('integers');
  if (problem.switches) features.push('switches');
  if (problem.quadratic) features.push('quadratic');
  return features;
}

/** Whether it has more than one objective over rows and bounds, and so is solved in stages. */
export function isExtended({ logic, nextObjectives }: LinearProblem): boolean {
  return logic !== undefined || nextObjectives !== undefined;
}

/** Whether version 1 of the stored formats has no place for some part of it. */
export function needsVersion2(problem: LinearProblem): boolean {
  return isExtended(problem) || problem.quadratic !== undefined;
}

/** Those of its matrix, and of the lower triangle of Q. */
export function nonzerosOf({ matrix, quadratic }: LinearProblem): number {
  return matrix.values.length + (quadratic?.values.length ?? 0);
}

export function variableName(problem: LinearProblem, column: number): string {
  return problem.variableNames?.[column] ?? `x${column}`;
}

export function rowName(problem: LinearProblem, row: number): string {
  return problem.rowNames?.[row] ?? `r${row}`;
}
