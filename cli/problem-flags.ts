/** The flags that depend on the kind of problem, and the reading of a problem under them. */
import { InputError } from '../core/errors.js';
import type { PackedLinearProblem, Problem } from '../core/problem.js';
import type { Rounding, RoutingProblem } from '../core/routing/problem.js';
import { hasFormat, ROUTING_TEXT_FORMATS } from '../datasets/file-names.js';
import { readProblem, type ReadOptions } from '../datasets/read-problem.js';
import { textFlag } from './flags.js';

export const problemFile = {
  type: 'string',
  demandOption: true,
  describe: 'An .mps, .lp, .vrp, .tsp, .atsp, .txt or .json file, or its .gz',
} as const;

export const routingFlags = {
  rounding: textFlag("Routing distances: nearest, one-decimal, none or up (default: the format's rule)"),
  'minimize-vehicles': { type: 'boolean', describe: 'Routing: fewest vehicles first, then cost' },
} as const;

export const plotFlag = textFlag('Routing: file to draw the plan in, .svg or .geojson');

const ONLY_FOR = {
  linear: ['tolerance', 'gap', 'residuals', 'step', 'explain'],
  routing: ['rounding', 'minimize-vehicles', 'plot'],
};

interface Given {
  rounding?: string;
  'minimize-vehicles'?: boolean;
  [flag: string]: unknown;
}

function requireFlagsFor(kind: Problem['kind'], given: Given): void {
  const other = kind === 'linear' ? 'routing' : 'linear';
  const flag = ONLY_FOR[other].find((name) => given[name] !== undefined);
  if (flag) throw new InputError(`--${flag}: it applies to ${other} problems, and this is a ${kind} problem`);
}

export async function readWithFlags(
  file: string,
  given: Given,
  options: ReadOptions = {},
): Promise<PackedLinearProblem | RoutingProblem> {
  // Where the extension tells the kind, a wrong flag is refused now, not after a long read.
  if (hasFormat(file, 'mps') || hasFormat(file, 'lp')) requireFlagsFor('linear', given);
  if (ROUTING_TEXT_FORMATS.some((format) => hasFormat(file, format))) requireFlagsFor('routing', given);
  const problem = await readProblem(file, { ...options, rounding: given.rounding as Rounding | undefined });
  requireFlagsFor(problem.kind, given);
  if (problem.kind === 'routing' && given['minimize-vehicles']) problem.minimizeVehicles = true;
  return problem;
}
