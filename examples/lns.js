// Large-neighbourhood search for any MIP: free a connected set of variables, fix the other integers
// at the incumbent, and solve what is left.
//   incumbent solve FILE --solver highs --solver ./lns.js --time-limit 20
import { setTimeout } from 'node:timers/promises';
import { defineSolver, solve } from 'incumbent';

/** The columns of each row, and the rows of each column. */
function graphOf({ objective, rowLower, matrix: { rowStart, columns } }) {
  const columnsOf = Array.from(rowLower, (_, row) => columns.subarray(rowStart[row], rowStart[row + 1]));
  const rowsOf = Array.from(objective, () => []);
  columnsOf.forEach((members, row) => members.forEach((column) => rowsOf[column].push(row)));
  return { columnsOf, rowsOf };
}

/** Grows a set of columns through the rows that they share. */
function neighbourhood({ columnsOf, rowsOf }, size, pick) {
  const free = new Set();
  while (free.size < size) {
    free.add(pick(rowsOf.length));
    for (const column of free) {
      if (free.size >= size) break;
      const row = rowsOf[column][pick(rowsOf[column].length)];
      for (const other of columnsOf[row] ?? []) free.add(other);
    }
  }
  return free;
}

export default defineSolver({
  name: 'lns',
  threads: 'one', // its sub-solves keep one thread busy
  accepts: (problem) => problem.kind === 'linear' && problem.integer !== undefined,
  async run({ problem, options, resources, signal, best, offer, report }) {
    const graph = graphOf(problem);
    let state = options.seed % 2 ** 32;
    const pick = (count) =>
      Math.floor(((state = (1664525 * state + 1013904223) % 2 ** 32) / 2 ** 32) * count);
    let share = 0.1;
    for (let iterations = 1; !signal.aborted && iterations <= options.iterationLimit; iterations++) {
      while (!best()) await setTimeout(10, undefined, { signal }); // another solver finds the first
      const { x } = best();
      const free = neighbourhood(graph, share * x.length, pick);
      const fix = (limit, column) => (problem.integer[column] && !free.has(column) ? x[column] : limit);
      const part = { ...problem, lower: problem.lower.map(fix), upper: problem.upper.map(fix) };
      const limits = { timeLimitSeconds: 0.5, threads: options.threads, resources, signal };
      const result = await solve(part, { solvers: ['highs'], start: { x }, ...limits });
      if (result.x) await offer(result);
      // Aim for sub-problems that are only just solved in time.
      share = Math.min(0.9, share * (result.status === 'optimal' ? 1.15 : 0.8));
      report({ iterations });
    }
  },
});
