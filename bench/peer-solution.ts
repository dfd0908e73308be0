/** Reads what an outside program wrote: a solution file of HiGHS or SCIP, or any that `readSolution` takes. */
import { statSync } from 'node:fs';
import type { Problem } from '../core/problem.js';
import type { Status } from '../core/result.js';
import { parseSol } from '../datasets/sol-format.js';
import { openSolution } from '../datasets/solution-file.js';
import { readText } from '../datasets/text-file.js';
import type { PeerAnswer } from './peer-answer.js';

/** The first that matches counts. */
const VERDICTS: [RegExp, Status][] = [
  [/^(primal )?infeasible or unbounded/i, 'infeasible-or-unbounded'],
  [/^infeasible/i, 'infeasible'],
  [/^unbounded/i, 'unbounded'],
  [/^optimal/i, 'optimal'],
];

const STATUS = /^(?:Model status\r?\n|solution status: *)(.*)/;
const HIGHS_POINT = /^# Primal solution values\r?\nFeasible\r?\n.*\r?\n# Columns.*\r?\n([^]*?)^# Rows/m;

export async function readPeerSolution(file: string, problem: Problem): Promise<PeerAnswer> {
  const text = statSync(file, { throwIfNoEntry: false }) ? await readText(file) : '';
  const said = text.startsWith('=infeas=') ? 'infeasible' : (STATUS.exec(text)?.[1] ?? '');
  const verdict = VERDICTS.find(([words]) => words.test(said))?.[1];
  if (verdict && verdict !== 'optimal') return { status: verdict };

  const status = verdict ?? 'feasible';
  if (text.startsWith('Model status')) {
    const columns = HIGHS_POINT.exec(text)?.[1];
    return columns ? { status, solution: parseSol(columns) } : { status: 'no-solution' };
  }
  if (text.trim() === '' || /^no solution available/m.test(text)) return { status: 'no-solution' };
  return { status, solution: (await openSolution(file)).solutionFor(problem) };
}
