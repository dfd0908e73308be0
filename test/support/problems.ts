/** Small problems with known answers, and seeded larger ones. */
import type { LinearProblem } from '../../index.js';

export type Row = [lower: number, coefficients: number[], upper: number];

/** A problem from dense rows. By default it minimizes over non-negative variables. */
export function dense(objective: number[], rows: Row[], rest: Partial<LinearProblem> = {}): LinearProblem {
  const entries = rows.map(([, row]) => [...row.entries()].filter(([, value]) => value !== 0));
  const rowStart = [0];
  for (const row of entries) rowStart.push(rowStart.at(-1)! + row.length);
  return {
    kind: 'linear',
    sense: 'minimize',
    objective,
    matrix: {
      rowStart,
      columns: entries.flat().map(([column]) => column),
      values: entries.flat().map(([, value]) => value),
    },
    rowLower: rows.map((row) => row[0]),
    rowUpper: rows.map((row) => row[2]),
    lower: objective.map(() => 0),
    upper: objective.map(() => Infinity),
    ...rest,
  };
}

export function rowsOf({ objective, matrix, rowLower, rowUpper }: LinearProblem): Row[] {
  return Array.from(rowLower, (low, row): Row => {
    const terms = Array.from(objective, () => 0);
    for (let k = matrix.rowStart[row]; k < matrix.rowStart[row + 1]; k++)
      terms[matrix.columns[k]] = matrix.values[k];
    return [low, terms, rowUpper[row]];
  });
}

/** The optimum is 46 at (2, 6, 0), with duals (0, 1.5, 1) and reduced costs (0, 0, -2). */
export function workshop(): LinearProblem {
  return dense(
    [3, 5, 1],
    [
      [-Infinity, [1, 0, 0], 4],
      [-Infinity, [0, 2, 0], 12],
      [-Infinity, [3, 2, 3], 18],
    ],
    {
      sense: 'maximize',
      offset: 10,
      variableNames: ['doors', 'windows', 'gates'],
      rowNames: ['metal', 'wood', 'glass'],
    },
  );
}

/** The ray (1, -1) on its rows proves it infeasible. */
export const infeasible = (): LinearProblem =>
  dense(
    [1, 1],
    [
      [5, [1, 1], Infinity],
      [-Infinity, [2, 1], 3],
    ],
  );

/** Unbounded along (1, 1). */
export const unbounded = (): LinearProblem => dense([-1, -1], [[1, [1, -1], 2]]);

export function random(seed: number): () => number {
  let state = seed + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/**
 * A sparse LP built around a point and duals that satisfy the optimality conditions, so that its optimum is known.
 * It mixes every kind of row and bound. `lengthOf` gives each row's number of entries.
 */
export function planted(
  rows: number,
  columns: number,
  seed = 1,
  lengthOf: (row: number) => number = () => 6,
) {
  const next = random(seed * 7919);
  const around = (value: number, multiplier: number) => {
    const slack = () => (next() < 0.5 ? Infinity : 1 + 3 * next());
    if (multiplier !== 0 && next() < 0.2) return [value, value];
    return [multiplier > 0 ? value : value - slack(), multiplier < 0 ? value : value + slack()];
  };
  const multiplier = (share: number) => (next() < share ? 4 * next() - 2 : 0);
  const x = Array.from({ length: columns }, () => 10 * next() - 3);
  const objective = x.map(() => multiplier(0.6));
  const bounds = x.map((value, column) => around(value, objective[column]));
  const matrix = { rowStart: [0], columns: [] as number[], values: [] as number[] };
  const limits = Array.from({ length: rows }, (_, row) => {
    const dual = multiplier(0.3);
    const used = new Set<number>();
    while (used.size < Math.min(columns, lengthOf(row))) used.add(Math.floor(next() * columns));
    let activity = 0;
    for (const column of used) {
      const value = (next() < 0.5 ? -1 : 1) * 10 ** (next() - 0.5);
      matrix.columns.push(column);
      matrix.values.push(value);
      activity += value * x[column];
      objective[column] += value * dual;
    }
    matrix.rowStart.push(matrix.values.length);
    return around(activity, dual);
  });
  const problem: LinearProblem = {
    kind: 'linear',
    sense: 'minimize',
    objective,
    matrix,
    rowLower: limits.map((pair) => pair[0]),
    rowUpper: limits.map((pair) => pair[1]),
    lower: bounds.map((pair) => pair[0]),
    upper: bounds.map((pair) => pair[1]),
  };
  return { problem, optimum: objective.reduce((sum, cost, column) => sum + cost * x[column], 0) };
}

/** Rows of every length that the back ends treat apart: empty, short, uneven, a whole tile, and many segments. */
export function everyRowLength() {
  const lengths = [0, 1, 2, 3, 5, 31, 32, 33, 130, 700, 1024, 1025, 2048, 2049, 5000];
  return planted(1500, 6000, 3, (row) =>
    row % 50 === 0 ? lengths[(row / 50) % lengths.length] : 1 + (row % 7),
  );
}

/** A problem on which PDLP keeps working until it is stopped, given these options. */
export function endless() {
  return { problem: planted(3000, 4000).problem, options: { solvers: ['pdlp'], tolerance: 1e-30 } };
}
