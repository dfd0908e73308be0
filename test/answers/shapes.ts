/** Seeded problems in small numbers, with every kind of row and bound, and some rows and columns empty. */
import type { LinearProblem } from '../../index.js';
import { dense, type Row } from '../support/problems.js';
import type { Draws } from './draws.js';

export interface Shape {
  rows: number;
  columns: number;
  /** How many of the variables, at most, are integers. */
  integers: number;
}

type Limits = [low: number, high: number];

const dot = (a: number[], b: number[]) => a.reduce((sum, value, at) => sum + value * b[at], 0);

/** Fixed, one-sided, a range or free. Most finite limits are at the value itself. */
function around(draws: Draws, value: number): Limits {
  const room = () => draws.pick([0, 0, 0, 1, 3, Infinity, Infinity, Infinity]);
  return [value - room(), value + room()];
}

function vectors(draws: Draws, count: number, length: number): number[][] {
  const density = Math.min(draws.pick([0.4, 0.7, 1]), 6 / length);
  return Array.from({ length: count }, () =>
    Array.from({ length }, () => (draws.chance(density) ? draws.between(-5, 5) : 0)),
  );
}

function assemble(draws: Draws, shape: Shape, costs: number[], rows: Row[], bounds: Limits[]): LinearProblem {
  const sign = draws.pick([1, -1]);
  return dense(
    costs.map((cost) => sign * cost),
    rows,
    {
      sense: sign > 0 ? 'minimize' : 'maximize',
      offset: draws.pick([0, 0, 7, -250.5]),
      lower: bounds.map(([low]) => low),
      upper: bounds.map(([, high]) => high),
      ...(shape.integers > 0 && { integer: costs.map((_, at) => +(at < shape.integers)) }),
    },
  );
}

/** Rows and bounds that meet in one point, which is whole for an LP and often not for a MIP. */
function throughPoint(draws: Draws, shape: Shape) {
  const [costs, ...matrix] = vectors(draws, 1 + shape.rows, shape.columns);
  const parts = shape.integers > 0 ? draws.pick([1, 2]) : 1;
  const point = costs.map(() => draws.between(-3, 4) / parts);
  const rows = matrix.map((terms): Row => {
    const [low, high] = around(draws, dot(terms, point));
    return [low, terms, high];
  });
  const bounds = point.map((value): Limits => {
    const [low, high] = around(draws, value);
    return [Math.floor(low), Math.ceil(high)];
  });
  return { costs, rows, bounds };
}

/** A random sum of the rows' finite sides: `terms · x ≥ limit` follows from them. */
function implied(draws: Draws, rows: Row[], columns: number): { terms: number[]; limit: number } {
  let [terms, limit] = [Array<number>(columns).fill(0), 0];
  for (const [low, row, high] of rows) {
    const weight = draws.between(-2, 2);
    if (!Number.isFinite(weight * (weight > 0 ? low : high))) continue;
    terms = terms.map((term, at) => term + weight * row[at]);
    limit += weight * (weight > 0 ? low : high);
  }
  return { terms, limit };
}

/** With limits that have nothing to do with each other, and so any status. */
export function haphazard(draws: Draws, shape: Shape): LinearProblem {
  const [costs, ...matrix] = vectors(draws, 1 + shape.rows, shape.columns);
  const limits = () => around(draws, draws.between(-4, 4));
  const rows = matrix.map((terms): Row => {
    const [low, high] = limits();
    return [low - draws.between(0, 6), terms, high];
  });
  return assemble(draws, shape, costs, rows, costs.map(limits));
}

/** Degenerate. Half have costs parallel to a face, and so many optima. */
export function aroundPoint(draws: Draws, shape: Shape): LinearProblem {
  const { costs, rows, bounds } = throughPoint(draws, shape);
  return assemble(
    draws,
    shape,
    draws.chance(0.5) ? costs : implied(draws, rows, shape.columns).terms,
    rows,
    bounds,
  );
}

/** Infeasible by a last row that contradicts a sum of the others, sometimes barely. */
export function contradicted(draws: Draws, shape: Shape): LinearProblem {
  const { costs, rows, bounds } = throughPoint(draws, shape);
  const { terms, limit } = implied(draws, rows, shape.columns);
  const last: Row = [-Infinity, terms, limit - draws.pick([4, 1, 2 ** -4, 2 ** -10])];
  return assemble(draws, shape, costs, [...rows, last], bounds);
}

/** With every limit dropped that would end one improving direction. */
export function withRay(draws: Draws, shape: Shape): LinearProblem {
  const { costs, rows, bounds } = throughPoint(draws, shape);
  const ray = costs.map((_, at) =>
    at === costs.length - 1 ? 1 : draws.between(-2, 2) * draws.between(0, 1),
  );
  const open = ([low, high]: Limits, way: number): Limits => [
    way < 0 ? -Infinity : low,
    way > 0 ? Infinity : high,
  ];
  const along = (terms: number[], rate: number) => terms.with(-1, terms.at(-1)! - dot(terms, ray) + rate);
  const opened = rows.map(([low, given, high]): Row => {
    const terms = draws.chance(0.3) ? along(given, 0) : given;
    const [from, to] = open([low, high], dot(terms, ray));
    return [from, terms, to];
  });
  return assemble(
    draws,
    shape,
    along(costs, -1),
    opened,
    bounds.map((limits, at) => open(limits, ray[at])),
  );
}
