/** Shows a problem's Q as short strings. */
import type { PackedLinearProblem } from '../../index.js';

/** Each entry of the lower triangle as `row column value`, in sorted order. */
export function entriesOf({ quadratic, variableNames = [] }: PackedLinearProblem): string[] {
  if (!quadratic) return [];
  const { rowStart, columns, values } = quadratic;
  const entries = [];
  for (const [row, name] of variableNames.entries()) {
    for (let k = rowStart[row]; k < rowStart[row + 1]; k++)
      entries.push(`${name} ${variableNames[columns[k]]} ${values[k]}`);
  }
  return entries.sort();
}
