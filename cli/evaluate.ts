import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../core/errors.js';
import { evaluate, type Evaluation } from '../core/evaluate.js';
import { parseOptions } from '../core/options.js';
import { readLinear } from '../bench/read-linear.js';
import { readSolution } from '../datasets/solution-file.js';
import { configurationFlags, numberOf } from './flags.js';
import { printJson } from './json.js';

export const evaluateFlags = {
  tolerance: configurationFlags.tolerance,
  json: { type: 'boolean', describe: 'Print one JSON object, with every violation' },
} as const;

type Arguments = InferredOptionTypes<typeof evaluateFlags> & { file: string; solution: string };

const VIOLATIONS_SHOWN = 20;

function describeEvaluation({ feasible, objective, violations }: Evaluation): string {
  const largest = violations.toSorted((a, b) => b.amount - a.amount).slice(0, VIOLATIONS_SHOWN);
  const hidden = violations.length - largest.length;
  return [
    `Feasible    ${feasible ? 'yes' : 'no'}`,
    `Objective   ${Number(objective.toPrecision(10))}`,
    `Violations  ${violations.length}`,
    ...largest.map(({ message }) => `  ${message}`),
    ...(hidden > 0 ? [`  ... and ${hidden} more; --json gives them all`] : []),
  ].join('\n');
}

async function handler(args: Arguments): Promise<void> {
  const { tolerance } = parseOptions({ tolerance: numberOf(args, 'tolerance') });
  const solution = await readSolution(args.solution);
  const problem = await readLinear(args.file);
  const evaluation = await evaluate(problem, solution, { tolerance }).catch((cause: unknown) => {
    // The reader and the flag have passed their checks, which leaves the solution.
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(cause.message, { file: args.solution }, { cause });
  });
  if (args.json) await printJson(evaluation);
  else console.log(describeEvaluation(evaluation));
}

export const evaluateCommand: CommandModule<object, Arguments> = {
  command: 'evaluate <file> <solution>',
  describe: 'Check a solution against the problem in a file',
  builder: (yargs) =>
    yargs
      .positional('file', { type: 'string', demandOption: true, describe: 'The problem' })
      .positional('solution', {
        type: 'string',
        demandOption: true,
        describe: 'A file such as --start takes',
      })
      .options(evaluateFlags),
  handler,
};
