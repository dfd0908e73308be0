import { z } from 'zod';
import { checkArguments } from '../core/input/arguments.js';
import { InputError } from '../core/input/errors.js';
import { printable } from '../core/input/printable.js';
import { attachWarnings } from '../core/input/warnings.js';
import type { PackedLinearProblem } from '../core/linear/problem.js';
import type { Rounding, RoutingProblem } from '../core/routing/problem.js';
import { routingProblem } from '../core/routing/schema.js';
import { closedObject, show } from '../core/input/schema.js';
import { detectFormat } from './detect-format.js';
import { headOf, withInput } from './files/chunks.js';
import { formatByName, type Input } from './files/input.js';
import {
  knownFormatOf,
  PROBLEM_FORMATS,
  type ProblemFormat,
  type ROUTING_TEXT_FORMATS,
} from './files/names.js';
import { fileOptions, optionsFor } from './files/options.js';
import { inputOf, textInput, type Source } from './files/source.js';
import { textOf } from './files/text-file.js';
import { problemFieldsIn } from './json/problem.js';
import type { KindFormats, Read, ReadSettings } from './kind-formats.js';
import { formatsByKind, formatsOf, kindOfFormat } from './kinds.js';

export interface ReadOptions {
  /** By default, what the extension of a path or a `File` says, or else the first lines. */
  format?: ProblemFormat;
  /** `false` leaves out `variableNames` and `rowNames`, which saves time and memory on huge files. */
  names?: boolean;
  /** Replaces a routing format's own rule for distances. */
  rounding?: Rounding;
  /** Makes the read reject with the signal's reason. */
  signal?: AbortSignal;
  /** Gets each warning, as `FILE:LINE: text` or `line LINE: text`, before the read resolves. */
  onWarning?: (message: string) => void;
}

const optionsSchema = closedObject('option', {
  format: z.enum(PROBLEM_FORMATS).optional(),
  names: z.boolean().optional(),
  rounding: routingProblem.shape.rounding,
  ...fileOptions,
}) satisfies z.ZodType<ReadOptions>;

type Named<Format extends string> = `${string}.${Format}${'' | '.gz'}`;
type LinearFormat = 'mps' | 'qps' | 'lp';
type RoutingFormat = (typeof ROUTING_TEXT_FORMATS)[number];

/**
 * Reads a linear problem from MPS, QPS or LP, a routing problem from `vrp`, `tsp`, `atsp` or `txt`, or either from JSON;
 * plain or gzipped. A string is a path. Input that is malformed, or holds more than can be honoured, rejects
 * with an `InputError`. Warnings come back in the result of `solve`.
 */
export function readProblem(
  source: Source,
  options: ReadOptions & { format: LinearFormat },
): Promise<PackedLinearProblem>;
export function readProblem(
  source: Source,
  options: ReadOptions & { format: RoutingFormat },
): Promise<RoutingProblem>;
export function readProblem(
  source: Source,
  options: ReadOptions & { format: ProblemFormat },
): Promise<PackedLinearProblem | RoutingProblem>;
export function readProblem(path: Named<LinearFormat>, options?: ReadOptions): Promise<PackedLinearProblem>;
export function readProblem(path: Named<RoutingFormat>, options?: ReadOptions): Promise<RoutingProblem>;
export function readProblem(
  source: Source,
  options?: ReadOptions,
): Promise<PackedLinearProblem | RoutingProblem>;
export async function readProblem(source: Source, options: ReadOptions = {}): Promise<Read['problem']> {
  checkArguments('readProblem', arguments, 2);
  return problemIn(inputOf(source, 'pass it to parseProblem'), options);
}

/** Reads a problem from its text, as `readProblem` does from a file. */
export function parseProblem(
  text: string,
  options: ReadOptions & { format: LinearFormat },
): Promise<PackedLinearProblem>;
export function parseProblem(
  text: string,
  options: ReadOptions & { format: RoutingFormat },
): Promise<RoutingProblem>;
export function parseProblem(
  text: string,
  options?: ReadOptions,
): Promise<PackedLinearProblem | RoutingProblem>;
export async function parseProblem(text: string, options: ReadOptions = {}): Promise<Read['problem']> {
  checkArguments('parseProblem', arguments, 2);
  if (typeof text !== 'string' || (!/[\r\n;]/.test(text) && knownFormatOf(text, PROBLEM_FORMATS))) {
    const reason = `expected a problem's text, received ${show(text)}; readProblem takes paths, bytes and streams`;
    throw new InputError(reason, { path: 'text' });
  }
  return problemIn(textInput(text), options);
}

/** @internal Closes the input. */
export async function problemIn(input: Input, options: ReadOptions): Promise<Read['problem']> {
  const { onWarning, format: given, ...settings } = optionsFor(input, optionsSchema, options);
  const { signal, rounding } = settings;
  const { format, ...read } = await withInput(input, signal, async () => {
    const format = given ?? formatByName(input, PROBLEM_FORMATS) ?? detectFormat(await headOf(input, signal));
    return { format, ...(await readAs(format, input, { ...settings, names: settings.names ?? true })) };
  });

  if (rounding) {
    const formats = formatsOf(read.problem);
    if (!formats.setRounding) {
      const cause = `it applies to routing problems, and this is a ${read.problem.kind} problem`;
      throw new InputError(cause, { path: 'rounding' });
    }
    if (format === 'json') formats.setRounding(read.problem, rounding);
  }

  const place = input.name ? `${input.name}:` : 'line ';
  const warnings = read.warnings.map(({ line, text }) => printable(`${place}${line}: ${text}`));
  attachWarnings(read.problem, warnings);
  for (const warning of warnings) onWarning?.(warning);
  return read.problem;
}

/** A file that lacks a known `kind` gets the errors of the kind that it resembles. */
function formatsOfJson(fields: Record<string, unknown>): KindFormats {
  const isKnown = typeof fields.kind === 'string' && Object.hasOwn(formatsByKind, fields.kind);
  const resembled = isKnown ? undefined : Object.values(formatsByKind).find((it) => it.resembles?.(fields));
  return resembled ?? formatsOf(fields);
}

async function readAs(format: string, input: Input, settings: ReadSettings): Promise<Read> {
  const kind = kindOfFormat(format);
  if (kind) return formatsByKind[kind].readProblem(format, input, settings);
  const fields = problemFieldsIn(await textOf(input, { signal: settings.signal }));
  return { problem: await formatsOfJson(fields).problemFromJson(fields, settings), warnings: [] };
}
