/** The R of a dense matrix's QR factors, by modified Gram–Schmidt. */

/** A column with less than this share of its length left is orthogonalized again, and with less than rounding is dependent. */
const [AGAIN, ROUNDING] = [1e-4, 4e-15];

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export const normOf = (column: Float64Array): number => Math.sqrt(dot(column, column));

/** It overwrites the columns. R has a row for each that is independent of those before it, and its first nonzero there. */
export function triangleOf(columns: Float64Array[]): { pivot: number; values: Float64Array }[] {
  const rows: ReturnType<typeof triangleOf> = [];
  columns.forEach((column, own) => {
    const project = (): number => {
      for (const { pivot, values } of rows) {
        const unit = columns[pivot];
        const overlap = dot(unit, column);
        for (let at = 0; at < column.length; at++) column[at] -= overlap * unit[at];
        values[own] += overlap;
      }
      return normOf(column);
    };
    const whole = normOf(column);
    let left = project();
    if (left < AGAIN * whole) left = project();
    if (!(left > ROUNDING * whole)) return;
    for (let at = 0; at < column.length; at++) column[at] /= left;
    rows.push({ pivot: own, values: new Float64Array(columns.length).fill(left, own, own + 1) });
  });
  return rows;
}
