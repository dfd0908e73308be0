/** What is known of warnings is kept beside problems and results, so that those stay plain data. */

/** What a reader had to say about a problem. */
const warningsByProblem = new WeakMap<object, readonly string[]>();

/** Adds warnings that every later solve of this very object repeats. A copy of it has none. */
export function attachWarnings(problem: object, warnings: readonly string[]): void {
  warningsByProblem.set(problem, [...warningsOf(problem), ...warnings]);
}

export function warningsOf(problem: object): readonly string[] {
  return warningsByProblem.get(problem) ?? [];
}

/** By a result's list of warnings, those in it which say only that no conclusion was reached. */
const inconclusive = new WeakMap<readonly string[], readonly string[]>();

export function markInconclusive(warnings: string[], some: readonly string[]): string[] {
  if (some.length > 0) inconclusive.set(warnings, some);
  return warnings;
}

export function inconclusiveIn(warnings: readonly string[]): readonly string[] {
  return inconclusive.get(warnings) ?? [];
}
