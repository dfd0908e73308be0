/**
 * npm run bench:warm -- FILE... FAMILY-SIZE... [--pdlp]
 *
 * The iterations and the time that an LP takes after 1% of its costs, or of its row limits, have moved by 1%.
 */
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { generateProblem, type LinearFamilyName } from '../../datasets/index.js';
import {
  createSession,
  readProblem,
  solve,
  type PackedLinearProblem,
  type SolveOptions,
} from '../../index.js';
import { geometricMean } from '../metrics/means.js';
import { Random } from '../../solvers/random.js';

function moved(
  problem: PackedLinearProblem,
  fields: ('objective' | 'rowLower' | 'rowUpper')[],
): PackedLinearProblem {
  const copy = { ...problem };
  for (const field of fields) copy[field] = problem[field].slice();
  const movable = [...problem[fields[0]].keys()].filter((at) =>
    fields.some((field) => Math.abs(problem[field][at]) % Infinity > 0),
  );
  const random = new Random(1);
  for (let left = Math.ceil(movable.length / 100); left > 0; left--) {
    const drawn = Math.floor(random.fraction() * movable.length);
    const at = movable[drawn];
    movable[drawn] = movable.at(-1)!;
    movable.pop();
    const factor = random.fraction() < 0.5 ? 0.99 : 1.01;
    for (const field of fields) copy[field][at] *= factor;
  }
  return copy;
}

async function problemOf(word: string): Promise<PackedLinearProblem> {
  if (existsSync(word)) return (await readProblem(word)) as PackedLinearProblem;
  const [family, size] = word.split('-');
  return generateProblem(family as LinearFamilyName, { size: Number(size) });
}

/** Iterations, which are NaN without an optimum, and the whole call's milliseconds. */
async function measure(problem: PackedLinearProblem, options: SolveOptions): Promise<[number, number]> {
  const began = performance.now();
  const { status, stats } = await solve(problem, { ...common, ...options });
  return [status === 'optimal' ? stats.iterations : NaN, Number((performance.now() - began).toPrecision(3))];
}

const solvers = process.argv.includes('--pdlp') ? ['pdlp'] : undefined;
const common: SolveOptions = { solvers, timeLimitSeconds: 10 };
const table: Record<string, Record<string, number>> = {};
for (const word of process.argv.slice(2).filter((it) => !it.startsWith('--'))) {
  const problem = await problemOf(word);
  for (const fields of [['objective'], ['rowLower', 'rowUpper']] as Parameters<typeof moved>[1][]) {
    const [changed, session] = [moved(problem, fields), createSession()];
    const start = await solve(problem, { ...common, session });
    const row: Record<string, number> = {};
    for (const [name, options] of Object.entries({ cold: {}, start: { start }, session: { session } }))
      [row[name], row[`${name}, ms`]] = await measure(changed, options);
    session.close();
    console.error(`${basename(word)}: ${JSON.stringify(row)}`);
    if (row.cold >= 0) table[`${basename(word)}, ${fields[0] === 'objective' ? 'costs' : 'limits'}`] = row;
  }
}
console.table(table);
const rows = Object.values(table);
for (const name of ['start', 'session']) {
  const within = rows.filter((row) => row[name] <= row.cold / 10).length;
  const share = geometricMean(rows.map((row) => row[`${name}, ms`] / row['cold, ms']));
  console.log(
    `${name}: ${within} of ${rows.length} within a tenth of the iterations; ${share?.toFixed(2)} of the time`,
  );
}
