/** PDLP's lines of the log. */
import { dualityGap } from '../../core/linear/criteria.js';
import type { Search, SearchEnd } from './state.js';

const RULES = {
  halpern: 'reflected Halpern PDHG, with fixed steps between restarts',
  adaptive: 'PDHG with a line search and averaging',
};

const ENDS: Record<SearchEnd, string> = {
  answered: 'found an answer',
  stopped: 'was stopped',
  stalled: 'stalled',
  'iteration-limit': 'reached the iteration limit',
  'numerical-trouble': 'overflowed',
  'presolve-due': 'paused for presolve',
  'postsolve-failed': 'gave up presolve, whose answers kept failing the check,',
};

function describePresolve({ context: { problem }, prepared, presolve }: Search): string {
  if (presolve.after === Infinity) return 'is off';
  if (presolve.isPutOff)
    return `is put off for ${presolve.after} iterations, which take about as long as it does`;
  if (!prepared.presolved)
    return 'gave no reduced problem: it removed too little or everything, or met a contradiction';
  return (
    `reduced the rows from ${problem.rowLower.length} to ${prepared.rows}, ` +
    `the columns from ${problem.objective.length} to ${prepared.columns} ` +
    `and the nonzeros from ${problem.matrix.values.length} to ${prepared.nonzeros}`
  );
}

export function logSetUp(search: Search): void {
  search.context.log?.line(`presolve ${describePresolve(search)}`);
  if (search.prepared.reused) search.context.log?.line("reuses the session's scaled matrix and step sizes");
  search.context.log?.line(`the step rule is '${search.step}': ${RULES[search.step]}`);
}

export function logEnd({ context: { log }, state, prepared, workingSet }: Search, end: SearchEnd): void {
  const { iterations, restarts, accuracy } = state;
  log?.line(`${ENDS[end]} after ${iterations} iterations and ${restarts} restarts`);
  const { columns } = workingSet.sizes;
  if (columns < prepared.columns)
    log?.line(`its last steps needed ${columns} of the ${prepared.columns} columns`);
  if (!log || !accuracy) return;
  const figures = [accuracy.primalResidual, accuracy.dualResidual, dualityGap(accuracy)];
  const [primal, dual, gap] = figures.map((figure) => figure.toExponential(1));
  log.line(`the last relative residuals were ${primal} (primal) and ${dual} (dual), with a gap of ${gap}`);
}
