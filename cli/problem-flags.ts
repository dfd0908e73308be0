/** The flags that depend on the kind of problem, and the reading of a problem under them. */
import { fstatSync, statSync, type BigIntStats } from 'node:fs';
import { isatty } from 'node:tty';
import { InputError } from '../core/input/errors.js';
import { kindOf } from '../core/kinds/index.js';
import type { GivenProblem, KindName } from '../core/kinds/types.js';
import type { Rounding } from '../core/routing/problem.js';
import { knownFormatOf, PROBLEM_FORMATS, type ProblemFormat } from '../formats/files/names.js';
import { inputOf } from '../formats/files/source.js';
import type { Input } from '../formats/files/input.js';
import { kindOfFormat } from '../formats/kinds.js';
import { problemIn, readProblem, type ReadOptions } from '../formats/read-problem.js';
import { textFlag } from './flags.js';

export const PROBLEM_FILE =
  'An .mps, .qps, .lp, .vrp, .tsp, .atsp, .txt or .json file, its .gz, or - for standard input';

const STANDARD_INPUT = '-';

export const formatFlag = textFlag(
  `The problem's format: ${PROBLEM_FORMATS.join(', ')} (default: by extension, or by content for -)`,
);

export const routingFlags = {
  rounding: textFlag("Routing distances: nearest, one-decimal, none or up (default: the format's rule)"),
  'minimize-vehicles': { type: 'boolean', describe: 'Routing: fewest vehicles first, then cost' },
} as const;

export const plotFlag = textFlag('Routing: file to draw the plan in, .svg or .geojson');

const ONLY_FOR: Record<KindName, string[]> = {
  linear: [
    'tolerance',
    'gap',
    'vertex',
    'residuals',
    'step',
    'explain',
    'absolute-gap',
    'alternatives',
    'sensitivity',
    'relax',
  ],
  routing: ['rounding', 'minimize-vehicles', 'plot', 'change-cost'],
};

interface Given {
  format?: string;
  rounding?: string;
  'minimize-vehicles'?: boolean;
  [flag: string]: unknown;
}

function requireFlagsFor(kind: KindName | undefined, given: Given): void {
  for (const [other, flags] of Object.entries(ONLY_FOR)) {
    const flag = kind && other !== kind && flags.find((name) => given[name] !== undefined);
    if (flag)
      throw new InputError(`--${flag}: it applies to ${other} problems, and this is a ${kind} problem`);
  }
}

export function nameOfProblem(file: string): string {
  return file === STANDARD_INPUT ? 'standard input' : file;
}

/** Nothing if it cannot be found: the reader says what is wrong with it. */
export function statsOfProblem(file: string): BigIntStats | undefined {
  try {
    return file === STANDARD_INPUT ? fstatSync(0, { bigint: true }) : statSync(file, { bigint: true });
  } catch {
    return undefined;
  }
}

/** The kind that `--format` or the extension tells. */
export function expectedKind(file: string, { format }: Given): KindName | undefined {
  return kindOfFormat(format ?? knownFormatOf(file, PROBLEM_FORMATS));
}

function standardInput(): Input {
  if (isatty(0)) {
    throw new InputError(
      '- reads standard input, but nothing is piped in; name a file, or add < FILE to the command',
    );
  }
  return Object.assign(inputOf(process.stdin, ''), { name: nameOfProblem(STANDARD_INPUT) });
}

export async function readWithFlags(
  file: string,
  given: Given,
  options: ReadOptions = {},
): Promise<GivenProblem> {
  // Where the kind is known, a wrong flag is refused now, not after a long read.
  requireFlagsFor(expectedKind(file, given), given);
  const settings = {
    ...options,
    format: given.format as ProblemFormat | undefined,
    rounding: given.rounding as Rounding | undefined,
  };
  const problem = await (file === STANDARD_INPUT
    ? problemIn(standardInput(), settings)
    : readProblem(file, settings));
  requireFlagsFor(kindOf(problem).name, given);
  return given['minimize-vehicles'] ? Object.assign(problem, { minimizeVehicles: true }) : problem;
}
