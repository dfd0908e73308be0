/** A table of counts. */
export class Tally {
  readonly counts: Record<string, Record<string, number>> = {};

  add(row: string, column: string): void {
    const cells = (this.counts[row] ??= {});
    cells[column] = (cells[column] ?? 0) + 1;
  }

  shareOf(row: string, columns: string[]): number {
    const cells = this.counts[row];
    const total = (names: string[]) => names.reduce((sum, name) => sum + (cells[name] ?? 0), 0);
    return total(columns) / total(Object.keys(cells));
  }
}
