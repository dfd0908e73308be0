import { defineCommand } from './command.js';
import { kindOf } from '../core/kinds/index.js';
import type { AnyEvaluation, Problem } from '../core/kinds/types.js';
import { InputError } from '../core/input/errors.js';
import { aligned, rounded } from '../core/input/fields.js';
import { evaluate } from '../core/kinds/evaluate.js';
import { ruleLines } from '../core/routing/report.js';
import { parseOptions } from '../core/run/options.js';
import { fileOf } from '../core/platform/files.js';
import { formatOf } from '../formats/files/names.js';
import { openSolution, READABLE_SOLUTION_FORMATS } from '../formats/solution-file.js';
import { configurationFlags, numberOf } from './flags.js';
import { checkPlot, savePlot } from './plot.js';
import { firstLines, printJson, textOf } from './print.js';
import { formatFlag, plotFlag, PROBLEM_FILE, readWithFlags, routingFlags } from './problem-flags.js';
import { OutputFiles } from './output-files.js';

const VIOLATIONS_SHOWN = 20;

type Violation = AnyEvaluation['violations'][number];

const isAllowed = (violation: Violation): boolean => 'allowed' in violation && violation.allowed === true;

function describeEvaluation(problem: Problem, evaluation: AnyEvaluation): string {
  const { feasible, objective, violations } = evaluation;
  const allowed = violations.filter(isAllowed).length;
  // Allowed ones come last, so that they never hide what makes a plan infeasible.
  const messages = violations
    .toSorted((a, b) => Number(isAllowed(a)) - Number(isAllowed(b)) || b.amount - a.amount)
    .map((it) => `${isAllowed(it) ? 'allowed: ' : ''}${it.message}`);
  return textOf([
    ...aligned([
      ['Feasible', feasible ? 'yes' : 'no'],
      ['Objective', rounded(objective)],
      ['Violations', `${violations.length}${allowed > 0 ? ` (${allowed} allowed)` : ''}`],
    ]),
    ...firstLines(messages, VIOLATIONS_SHOWN),
    ...kindOf(problem).describeEvaluation(evaluation),
    ...(problem.kind === 'routing' && 'routes' in evaluation ? ruleLines(problem, evaluation.routes) : []),
  ]);
}

export const evaluateCommand = defineCommand({
  usage: 'evaluate <file> <solution>',
  describe: 'Check a solution against the problem in a file',
  positionals: { file: PROBLEM_FILE, solution: 'A file such as --start takes' },
  flags: {
    format: formatFlag,
    tolerance: configurationFlags.tolerance,
    rounding: routingFlags.rounding,
    plot: plotFlag,
    json: { type: 'boolean', describe: 'Print one JSON object, with every violation' },
  },
  async handler(args) {
    const { tolerance } = parseOptions({ tolerance: numberOf(args, 'tolerance') });
    formatOf(fileOf(args.solution), READABLE_SOLUTION_FORMATS);
    const stored = await openSolution(args.solution);
    const problem = await readWithFlags(args.file, args);
    const solution = stored.solutionFor(problem);
    const files = new OutputFiles();
    await checkPlot(args, problem, files);
    const evaluation = await evaluate(problem, solution, { tolerance }).catch((cause: unknown) => {
      // The reader and the flag have passed their checks, which leaves the solution.
      if (!(cause instanceof InputError)) throw cause;
      throw new InputError(cause.message, { file: args.solution }, { cause });
    });
    await savePlot(args, problem, evaluation, files);
    if (args.json) await printJson(evaluation);
    else console.log(describeEvaluation(problem, evaluation));
  },
});
