/** Convex QPs that are built round an optimum, a Farkas ray or a flat direction. Their data are whole numbers until they are scaled. */
import type { LinearProblem } from '../../index.js';
import type { Draws } from './draws.js';

type Line = Map<number, number>;

export interface PlantedQp {
  kind: string;
  problem: LinearProblem;
  truth: 'optimal' | 'infeasible' | 'unbounded';
  optimum?: number;
  /** What the objective has been multiplied by. */
  scale: number;
}

const dot = (line: Line, x: number[]) => [...line].reduce((sum, [at, value]) => sum + value * x[at], 0);
const add = (line: Line, at: number, value: number) => line.set(at, (line.get(at) ?? 0) + value);

export function compressed(
  lines: Line[],
  valueOf: (value: number, row: number, column: number) => number = (value) => value,
) {
  const entries = lines.map((line) => [...line].filter(([, value]) => value !== 0));
  const rowStart = [0];
  for (const line of entries) rowStart.push(rowStart.at(-1)! + line.length);
  return {
    rowStart,
    columns: entries.flat().map(([column]) => column),
    values: entries.flatMap((line, row) => line.map(([column, value]) => valueOf(value, row, column))),
  };
}

/** The lower triangle of FᵀF. */
export function gramOf(factor: Line[], size: number): Line[] {
  const lower = Array.from({ length: size }, (): Line => new Map());
  for (const line of factor) {
    for (const [i, a] of line) for (const [j, b] of line) if (j <= i) add(lower[i], j, a * b);
  }
  return lower;
}

const nonzero = (draws: Draws, most: number) => draws.between(1, most) * (draws.chance(0.5) ? 1 : -1);

export function sparseLine(draws: Draws, size: number, length: number): Line {
  return new Map(Array.from({ length }, () => [draws.between(0, size - 1), nonzero(draws, 5)]));
}

const times = <T>(count: number, make: (at: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at));

/** The rows of F. */
const CURVATURES: Record<string, (draws: Draws, size: number) => Line[]> = {
  diagonal: (draws, size) => times(size, (at) => new Map([[at, nonzero(draws, 30)]])),
  'mostly linear': (draws, size) => times(Math.ceil(size / 10), () => sparseLine(draws, size, 2)),
  'low rank': (draws, size) => times(draws.between(1, 5), () => sparseLine(draws, size, Math.min(size, 150))),
  sparse: (draws, size) => times(draws.between(1, 2 * size), () => sparseLine(draws, size, 3)),
  smooth: (_, size) =>
    times(Math.max(1, size - 2), (at) => new Map([1, -2, 1].map((value, k) => [(at + k) % size, value]))),
};

/** Limits round a value, and a multiplier that suits them. A third of those that bind do so with no multiplier. */
function limitsAround(draws: Draws, value: number, equalities: number): [number, number, number] {
  const room = () => (draws.chance(0.4) ? Infinity : draws.chance(0.03) ? 1e9 : draws.between(1, 20));
  const price = draws.chance(0.3) ? 0 : draws.between(1, 20);
  if (draws.chance(equalities)) return [value, value, price * (draws.chance(0.5) ? 1 : -1)];
  if (draws.chance(0.5)) return [value - room(), value + room(), 0];
  return draws.chance(0.5) ? [value, value + room(), price] : [value - room(), value, -price];
}

export function plantedQpOf(draws: Draws, seed: number, mostVariables: number): PlantedQp {
  const curvature = Object.keys(CURVATURES)[seed % 5];
  const truth = seed % 7 === 3 ? 'infeasible' : seed % 7 === 5 ? 'unbounded' : 'optimal';
  const size = Math.round(3 * (mostVariables / 3) ** draws.fraction());
  const x = times(size, () => draws.between(-10, 10));
  const factor = CURVATURES[curvature](draws, size);
  const rowCount = draws.chance(0.1) ? 0 : draws.between(1, Math.ceil(1.2 * size));
  const rows = times(rowCount, () => sparseLine(draws, size, draws.between(1, 6)));
  if (rowCount > 0 && draws.chance(0.3)) rows.push(new Map(rows[0]));

  const bounds = x.map((value) => limitsAround(draws, value, 0.03));
  if (truth === 'unbounded') {
    // The first variable is made to cancel what the next two do, in F and in every row.
    for (const line of [...factor, ...rows]) line.set(0, -(line.get(1) ?? 0) - 2 * (line.get(2) ?? 0));
    for (const at of [0, 1, 2]) bounds[at] = [bounds[at][0], Infinity, 0];
  }
  const limits = rows.map((row) => limitsAround(draws, dot(row, x), 0.25));
  const cost = bounds.map(([, , price]) => price);
  rows.forEach((row, i) => row.forEach((value, at) => (cost[at] += value * limits[i][2])));
  const images = factor.map((line) => dot(line, x));
  factor.forEach((line, i) => line.forEach((value, at) => (cost[at] -= value * images[i])));
  if (truth === 'unbounded') cost[0] -= draws.between(1, 5);
  if (truth === 'infeasible') {
    const parts = times(draws.between(1, 8), () => sparseLine(draws, size, 3));
    const total: Line = new Map();
    for (const part of parts) part.forEach((value, at) => add(total, at, value));
    rows.push(...parts, total);
    limits.push(...parts.map((part): [number, number, number] => [dot(part, x), Infinity, 0]), [
      -Infinity,
      dot(total, x) - 1,
      0,
    ]);
  }
  // With this constant the objective is that of a fit, whose terms cancel.
  const squares = images.reduce((sum, image) => sum + image ** 2 / 2, 0);
  const offset = draws.chance(0.5) ? squares : 0;
  const optimum = offset + squares + cost.reduce((sum, it, at) => sum + it * x[at], 0);

  const spread = draws.chance(0.5) ? 0 : draws.between(1, 10);
  const unit = () => 2 ** draws.between(-spread, spread);
  const [ofColumn, ofRow] = [times(size, unit), times(rows.length, () => Math.max(1 / 8, unit()))];
  const scale = draws.chance(0.6) ? 1 : 2 ** draws.between(-27, 20);
  const signed = draws.chance(0.25) ? -scale : scale;
  const problem: LinearProblem = {
    kind: 'linear',
    sense: signed > 0 ? 'minimize' : 'maximize',
    objective: cost.map((value, at) => signed * value * ofColumn[at]),
    offset: signed * offset,
    quadratic: compressed(gramOf(factor, size), (value, i, j) => signed * value * ofColumn[i] * ofColumn[j]),
    matrix: compressed(rows, (value, i, j) => value * ofRow[i] * ofColumn[j]),
    rowLower: limits.map(([low], i) => low * ofRow[i]),
    rowUpper: limits.map(([, high], i) => high * ofRow[i]),
    lower: bounds.map(([low], at) => low / ofColumn[at]),
    upper: bounds.map(([, high], at) => high / ofColumn[at]),
  };
  return {
    kind: curvature,
    problem,
    truth,
    scale,
    ...(truth === 'optimal' && { optimum: signed * optimum }),
  };
}

/** A small MIQP, with each value of its integers listed. Half of them tie continuous variables to binaries. */
export function smallMiqpOf(draws: Draws, seed: number): { problem: LinearProblem; choices: number[][] } {
  const integers = draws.between(2, 6);
  const isTied = seed % 2 === 0;
  const size = integers + (isTied ? integers : draws.between(0, 4));
  const lower = times(size, (at) =>
    at >= integers ? -draws.between(0, 1) * 8 : isTied ? 0 : -draws.between(0, 1),
  );
  const upper = times(size, (at) => (at >= integers ? (draws.chance(0.3) ? Infinity : 8) : 1));
  const factor = times(draws.between(1, size), () => sparseLine(draws, size, draws.between(1, size)));
  factor.push(...times(size, (at) => new Map([[at, draws.between(at < integers ? 0 : 1, 4)]])));
  const rows: [number, Line, number][] = times(draws.between(0, 3), () => {
    const limit = draws.between(-3, 6);
    return [draws.chance(0.2) ? limit : -Infinity, sparseLine(draws, size, 4), limit];
  });
  for (let at = 0; isTied && at < integers; at++) {
    const [most, least, isOffAtOne] = [draws.between(2, 9), draws.between(-9, 1), draws.chance(0.25)];
    const tie = (level: number): Line =>
      new Map([
        [integers + at, 1],
        [at, isOffAtOne ? level : -level],
      ]);
    rows.push([-Infinity, tie(most), isOffAtOne ? most : 0]);
    if (draws.chance(0.7)) rows.push([isOffAtOne ? least : 0, tie(least), Infinity]);
  }
  if (isTied) rows.push([-Infinity, new Map(times(integers, (at) => [at, 1])), draws.between(1, integers)]);
  const signed = (draws.chance(0.25) ? -1 : 1) * (draws.chance(0.7) ? 1 : 2 ** draws.between(-25, 15));
  const problem: LinearProblem = {
    kind: 'linear',
    sense: signed > 0 ? 'minimize' : 'maximize',
    objective: times(size, () => signed * draws.between(-40, 25)),
    quadratic: compressed(gramOf(factor, size), (value) => signed * value),
    matrix: compressed(rows.map(([, line]) => line)),
    rowLower: rows.map(([low]) => low),
    rowUpper: rows.map(([, , high]) => high),
    lower,
    upper,
    integer: times(size, (at) => Number(at < integers)),
  };
  const choices = lower
    .slice(0, integers)
    .reduce<number[][]>(
      (all, low) => all.flatMap((choice) => times(2 - low, (step) => [...choice, low + step])),
      [[]],
    );
  return { problem, choices };
}
