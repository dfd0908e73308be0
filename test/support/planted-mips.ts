/** Seeded MIPs that are too large to enumerate, and known to be feasible. */
import type { LinearProblem } from '../../index.js';
import { dense, random, type Row } from './problems.js';

/** Rows through a hidden point, over binaries, general integers and, if asked, continuous variables. One column is in every row. */
export function plantedMip(rows: number, columns: number, continuous = true): LinearProblem {
  const next = random(rows * 7919);
  const whole = (size: number) => Math.floor(next() * size);
  const upper = Array.from({ length: columns }, (_, column) => (column % 4 === 0 ? 9 : 1));
  const integer = upper.map((_, column) => +!(continuous && column % 8 === 0));
  const hidden = upper.map((most) => whole(most + 1));
  const constraints = Array.from({ length: rows }, (_, row): Row => {
    const terms = upper.map((_, column) => +(column === 1));
    for (let entry = 0; entry < 5; entry++) terms[whole(columns)] = (1 + whole(5)) * (whole(3) ? 1 : -1);
    const activity = terms.reduce((sum, term, column) => sum + term * hidden[column], 0);
    return row % 10 === 0 ? [activity, terms, activity] : [-Infinity, terms, activity + whole(4)];
  });
  return dense(
    upper.map(() => whole(20) - 5),
    constraints,
    { sense: 'maximize', offset: 100, upper, integer },
  );
}

/** Each pigeon in a hole of its own: infeasible if there are more pigeons. */
export function pigeons(count: number, holes: number): LinearProblem {
  const cells = Array.from({ length: count * holes }, (_, cell) => cell);
  const rows: Row[] = [
    ...cells
      .slice(0, count)
      .map((bird): Row => [1, cells.map((cell) => +(Math.floor(cell / holes) === bird)), 1]),
    ...cells
      .slice(0, holes)
      .map((hole): Row => [-Infinity, cells.map((cell) => +(cell % holes === hole)), 1]),
  ];
  return dense(
    cells.map(() => 0),
    rows,
    { upper: cells.map(() => 1), integer: cells.map(() => 1) },
  );
}
