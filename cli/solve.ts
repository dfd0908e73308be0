import { stat } from 'node:fs/promises';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { solveOptionsOf } from '../bench/configuration.js';
import { DeviceError } from '../core/errors.js';
import type { Problem } from '../core/problem.js';
import type { Result } from '../core/result.js';
import { hasFormat } from '../datasets/file-names.js';
import { readLinear } from '../bench/read-linear.js';
import { explain, type Explanation } from '../solvers/explain/index.js';
import { readStartFile } from '../datasets/solution-file.js';
import { solve } from '../solvers/solve.js';
import { describeExplanation } from './explanation.js';
import { configurationFlags, configurationOf, textFlag } from './flags.js';
import { interruption } from './interrupt.js';
import { printJson } from './json.js';
import { checkOutput, saveOutput } from './output.js';
import { describeProgress, ProgressLine } from './progress-line.js';
import { describeIncumbent, describeResult } from './report.js';

export const solveFlags = {
  ...configurationFlags,
  explain: { type: 'boolean', describe: 'If it is infeasible, name rows and bounds that conflict' },
  start: textFlag('File to start from: .sol, or JSON with a result, {x} or {values}'),
  output: textFlag('File to write the solution to: .sol or .json'),
  json: { type: 'boolean', describe: 'Print the whole result as one JSON object' },
} as const;

type Arguments = InferredOptionTypes<typeof solveFlags> & { file: string };

/** Above this much text, the memory of all the names is too high a price for showing twenty. */
const LARGEST_NAMED_BYTES = 64e6;
const TYPICAL_GZIP_RATIO = 8;

const ABORTED_WHILE_READING: Result = {
  status: 'no-solution',
  stopReason: 'aborted',
  solver: 'none',
  device: 'cpu',
  warnings: [],
  stats: {
    setupSeconds: 0,
    solveSeconds: 0,
    iterations: 0,
    graphs: { captures: 0, replays: 0, fallbacks: 0 },
  },
};

async function needsNames({ file, json, explain, output }: Arguments, start: unknown): Promise<boolean> {
  if (explain) return true;
  if (typeof start === 'object' && start !== null && 'values' in start) return true;
  if (output !== undefined && hasFormat(output, 'sol')) return true;
  if (json) return false;
  const { size } = await stat(file).catch(() => ({ size: 0 })); // The reader says what is wrong with it.
  return size * (/\.gz$/i.test(file) ? TYPICAL_GZIP_RATIO : 1) <= LARGEST_NAMED_BYTES;
}

async function handler(args: Arguments): Promise<void> {
  const signal = interruption();
  const options = solveOptionsOf(configurationOf(args));
  const start = args.start === undefined ? undefined : await readStartFile(args.start);
  if (args.output !== undefined) await checkOutput(args.output, args.file);
  const line = new ProgressLine(process.stderr);
  let names: string[] | undefined;
  let solved: Problem | undefined;
  let readSeconds = 0;
  let explanation: Explanation | undefined;

  const readAndSolve = async (): Promise<Result> => {
    line.begin(`reading ${args.file}`);
    const began = performance.now();
    const problem = await readLinear(args.file, { names: await needsNames(args, start), signal }).catch(
      (error: unknown) => {
        if (!signal.aborted) throw error;
      },
    );
    readSeconds = (performance.now() - began) / 1000;
    if (!problem) return ABORTED_WHILE_READING;
    names = problem.variableNames;
    solved = problem;
    line.begin('solving');
    const result = await solve(problem, { ...options, start, signal, borrow: true }).on(
      'progress',
      (progress) => {
        line.text = describeProgress(progress);
      },
    );
    if (args.explain && (result.status === 'infeasible' || result.status === 'infeasible-or-unbounded')) {
      line.begin('explaining');
      explanation = await explain(problem, { timeLimitSeconds: options.timeLimitSeconds, signal });
    }
    return result;
  };

  try {
    const result = await readAndSolve().finally(() => line.close());
    const failure = await saveOutput(args, solved, result);
    if (args.json) await printJson({ ...result, explanation });
    else console.log(describeResult(result, readSeconds, names));
    if (explanation && !args.json) console.log(`\n${describeExplanation(explanation)}`);
    if (failure) throw failure;
  } catch (error) {
    if (error instanceof DeviceError && error.best && 'x' in error.best) {
      const failure = await saveOutput(args, solved, error.best);
      if (failure) console.error(failure.message);
      if (args.json) await printJson({ status: 'feasible', error: error.message, ...error.best });
      else console.log(describeIncumbent(error.best, names));
    }
    throw error;
  }
}

export const solveCommand: CommandModule<object, Arguments> = {
  command: 'solve <file>',
  describe: 'Solve the problem in a file',
  builder: (yargs) =>
    yargs
      .positional('file', {
        type: 'string',
        demandOption: true,
        describe: 'An .mps, .lp or .json file, or its .gz',
      })
      .options(solveFlags),
  handler,
};
