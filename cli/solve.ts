import type { InferredOptionTypes } from 'yargs';
import { defineCommand } from './command.js';
import { kindOf, kinds } from '../core/kinds/index.js';
import type { AnyIncumbent, AnyResult, GivenProblem, Problem, Solution } from '../core/kinds/types.js';
import type { ResultBase } from '../core/run/result.js';
import { isFault } from '../core/input/errors.js';
import { attachWarnings } from '../core/input/warnings.js';
import { hasFormat, isGzipped } from '../formats/files/names.js';
import { openSolution, type OpenSolution } from '../formats/solution-file.js';
import { solve } from '../solvers/solve.js';
import { warmUpFor } from '../solvers/warm-up.js';
import { analyse, analysisFlags, checkAnalysis, describeAnalysis, type Analysis } from './analysis.js';
import { checkedOptionsOf, configurationFlags, numberOf, textFlag } from './flags.js';
import { interruption } from './interrupt.js';
import { checkOutput, checkOutputFor, saveOutput } from './output.js';
import { checkPlot, savePlot } from './plot.js';
import {
  expectedKind,
  formatFlag,
  nameOfProblem,
  plotFlag,
  PROBLEM_FILE,
  readWithFlags,
  routingFlags,
  statsOfProblem,
} from './problem-flags.js';
import { printError, printJson } from './print.js';
import { describeProgress, ProgressLine } from './progress-line.js';
import { jobFlags, queueFor } from './queued.js';
import { describeIncumbent, describeResult } from './report.js';
import { OutputFiles } from './output-files.js';

const solveFlags = {
  ...configurationFlags,
  ...routingFlags,
  ...jobFlags,
  format: formatFlag,
  'absolute-gap': textFlag("Gap that counts as optimal, in the objective's units"),
  alternatives: textFlag('Find up to this many best solutions that differ in their integers'),
  ...analysisFlags,
  start: textFlag('File to start from: .sol, .mst, or JSON with a result, {x}, {values} or {routes}'),
  'change-cost': textFlag('Routing: cost of each stop that has another vehicle than in --start'),
  output: textFlag('File to write the solution to: .sol or .json'),
  plot: plotFlag,
  verbose: { type: 'boolean', describe: 'Write the log of the solve to standard error' },
  json: { type: 'boolean', describe: 'Print the whole result as one JSON object' },
} as const;

type Arguments = InferredOptionTypes<typeof solveFlags> & { file: string };

/** Above this much text, the memory of all the names is too high a price for showing twenty. */
const LARGEST_NAMED_BYTES = 64e6;
const TYPICAL_GZIP_RATIO = 8;

const ABORTED_WHILE_READING: ResultBase = {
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

function needsNames(args: Arguments, start?: OpenSolution): boolean {
  const { file, json, output } = args;
  if (args.explain || args.relax || args.sensitivity || start?.byName) return true;
  if (output !== undefined && hasFormat(output, 'sol')) return true;
  if (json) return false;
  const size = Number(statsOfProblem(file)?.size ?? 0);
  return size * (isGzipped(file) ? TYPICAL_GZIP_RATIO : 1) <= LARGEST_NAMED_BYTES;
}

/** What the start has that the problem lacks becomes one warning of the result. */
function startFor(stored: OpenSolution, problem: Problem): Solution {
  const stale: string[] = [];
  const start = stored.startFor(problem, (message) => stale.push(message));
  if (stale.length > 0) {
    attachWarnings(problem, [`${stale[0]}; ${stale.length} such part(s) of the start are left out`]);
  }
  return start;
}

async function saveFiles(
  args: Arguments,
  problem: Problem | undefined,
  found: AnyResult | AnyIncumbent,
  files: OutputFiles,
): Promise<void> {
  // The picture comes first: a solution that cannot be written is printed, and a closed pipe ends the process.
  if (problem) await savePlot(args, problem, found, files);
  await saveOutput(args, problem, found, files);
}

async function handler(args: Arguments): Promise<void> {
  const signal = interruption();
  const options = await checkedOptionsOf(args, {
    absoluteGap: numberOf(args, 'absolute-gap'),
    alternatives: numberOf(args, 'alternatives'),
    changeCost: numberOf(args, 'change-cost'),
  });
  const stored = args.start === undefined ? undefined : await openSolution(args.start);
  const files = new OutputFiles();
  await checkOutput(args, files);
  const queued = await queueFor(args);
  const line = new ProgressLine(process.stderr);
  files.beforeMessage = () => line.clear();
  const log = args.verbose && ((text: string): void => (line.clear(), printError(text)));
  let solved: GivenProblem | undefined;
  let readSeconds = 0;
  let analysis: Analysis = {};

  const readAndSolve = async (): Promise<AnyResult> => {
    line.begin(`reading ${nameOfProblem(args.file)}`);
    const began = performance.now();
    if (!queued) void warmUpFor(args.file, options);
    const problem = await readWithFlags(args.file, args, {
      names: needsNames(args, stored),
      signal,
    }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    readSeconds = (performance.now() - began) / 1000;
    if (!problem) return kinds[expectedKind(args.file, args) ?? 'linear'].emptyResult(ABORTED_WHILE_READING);
    checkAnalysis(args, problem);
    await checkOutputFor(args, problem, files);
    await checkPlot(args, problem, files);
    const start = stored && startFor(stored, problem);
    solved = problem;
    line.begin('solving');
    const run = (queued?.solve ?? solve)(problem, { ...options, start, signal, log });
    const result = await run.on('progress', (progress) => void (line.text = describeProgress(progress)));
    const limits = { timeLimitSeconds: options.timeLimitSeconds, signal };
    analysis = await analyse(args, problem, result, limits, (phase) => line.begin(phase));
    return result;
  };

  try {
    const result = await readAndSolve().finally(() => (line.close(), queued?.close()));
    await saveFiles(args, solved, result, files);
    if (args.json) await printJson({ ...result, ...analysis });
    else
      console.log([describeResult(result, readSeconds, solved), ...describeAnalysis(analysis)].join('\n\n'));
  } catch (error) {
    if (isFault(error) && error.best) {
      const status = !solved || kindOf(solved).isComplete(solved, error.best) ? 'feasible' : 'no-solution';
      await saveFiles(args, solved, error.best, files);
      if (args.json) await printJson({ status, error: error.message, ...error.best });
      else console.log(describeIncumbent(error.best, status, solved));
    }
    throw error;
  }
}

export const solveCommand = defineCommand({
  usage: 'solve <file>',
  describe: 'Solve the problem in a file',
  positionals: { file: PROBLEM_FILE },
  flags: solveFlags,
  handler,
});
