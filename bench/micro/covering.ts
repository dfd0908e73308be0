const ROWS_PER_COLUMN = 8;

/** The text of a seeded covering LP in MPS, so that the reader and the step are measured on the same problem. */
export function coveringMps(rows: number, columns: number, seed: number): string {
  let state = seed;
  // Park and Miller's generator, whose products stay exact in a double.
  const random = (): number => (state = (state * 48271) % 2147483647) / 2147483647;
  const coefficient = (): string => (1 + 9 * random()).toFixed(4);
  const rowNames = Array.from({ length: rows }, (_, row) => `need${row}`);

  const lines = ['NAME covering', 'ROWS', ' N cost', ...rowNames.map((name) => ` G ${name}`), 'COLUMNS'];
  for (let column = 0; column < columns; column++) {
    const covered = new Set([column % rows]); // Every row is covered, so the problem is feasible.
    while (covered.size < Math.min(rows, ROWS_PER_COLUMN)) covered.add(Math.floor(rows * random()));
    lines.push(` buy${column} cost ${coefficient()}`);
    for (const row of covered) lines.push(` buy${column} ${rowNames[row]} ${coefficient()}`);
  }
  return [...lines, 'RHS', ...rowNames.map((name) => ` rhs ${name} ${coefficient()}`), 'ENDATA', ''].join(
    '\n',
  );
}
