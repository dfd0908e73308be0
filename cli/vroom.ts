/** `incumbent vroom`, which stands in for VROOM's own command. */
import { InputError, messageOf } from '../core/input/errors.js';
import { show } from '../core/input/schema.js';
import { checkWritable, writeChunks } from '../core/platform/files/write.js';
import { stopCountOf } from '../core/routing/plan-parts.js';
import type { RoutingProblem } from '../core/routing/problem.js';
import { parseOptions, type SolveOptions } from '../core/run/options.js';
import { solveVroom } from '../drop-in/vroom.js';
import { withInput } from '../formats/files/chunks.js';
import { fileInput } from '../formats/files/input.js';
import { batches } from '../formats/files/pieces.js';
import { inputOf } from '../formats/files/source.js';
import { parseJson, textOf } from '../formats/files/text-file.js';
import { jsonLine } from '../formats/json/pieces.js';
import { failureOf } from '../formats/vroom/failure.js';
import type { VroomRequest } from '../formats/vroom/request.js';
import type { VroomResponse } from '../formats/vroom/response.js';
import { defineCommand } from './command.js';
import { FAILED } from './failure.js';
import { configurationFlags, listFlag, messageWithFlag, numberOf, textFlag } from './flags.js';
import { interruption } from './interrupt.js';
import { printError, printJson } from './print.js';
import { matrixSourceOf, type ServerFlags } from './vroom-servers.js';

const DEEPEST_EXPLORATION = 5;

const flags = {
  input: { ...textFlag('File with the request (default: standard input)'), alias: 'i' },
  output: { ...textFlag('File for the response (default: standard output)'), alias: 'o' },
  limit: { ...textFlag('Seconds for the solve (default: by size)'), alias: 'l' },
  explore: { ...textFlag('0 to 5: less or more time, by size and within --limit'), alias: 'x' },
  threads: { ...configurationFlags.threads, alias: 't' },
  host: { ...listFlag("A profile's OSRM server, as [PROFILE:]HOST[/PATH]"), alias: 'a' },
  port: { ...listFlag('Its port, as [PROFILE:]PORT; default 5000, and 443 uses https'), alias: 'p' },
  router: { ...textFlag('Only osrm'), alias: 'r' },
  'max-table-size': textFlag("The servers' own limit of that name (default 100)"),
  device: configurationFlags.device,
  seed: configurationFlags.seed,
  geometry: { type: 'boolean', hidden: true, alias: 'g' },
  'choose-eta': { type: 'boolean', hidden: true, alias: 'c' },
} as const;

type Given = ServerFlags &
  Partial<Record<'request' | 'input' | 'limit' | 'explore' | 'threads' | 'device' | 'seed', string>> &
  Partial<Record<'geometry' | 'choose-eta', boolean>>;

function refuseWhatIsNotOffered(given: Given): void {
  if (given.geometry)
    throw new InputError("geometry is not offered; ask your router for each route's", { path: 'geometry' });
  if (given['choose-eta'])
    throw new InputError('plan mode is not offered; incumbent evaluate checks a plan', {
      path: 'choose-eta',
    });
}

function optionsOf(given: Given): SolveOptions & { explore?: number } {
  const [limit, explore] = [numberOf(given, 'limit'), numberOf(given, 'explore')];
  for (const [path, value = 0] of Object.entries({ limit, explore }))
    if (value < 0) throw new InputError(`expected a number from 0 up, received ${show(value)}`, { path });
  const options = {
    timeLimitSeconds: limit,
    threads: numberOf(given, 'threads'),
    seed: numberOf(given, 'seed'),
    device: given.device as SolveOptions['device'],
  };
  parseOptions(options);
  return { ...options, explore };
}

/** A second to get going, and at the deepest level 10 ms a task, as a solve takes by default. */
function secondsToExplore(level: number, request: unknown): number {
  const share = (Math.min(level, DEEPEST_EXPLORATION) + 1) / (DEEPEST_EXPLORATION + 1);
  return 1 + share * Math.min(60, 0.01 * stopCountOf((request ?? {}) as RoutingProblem) || 0);
}

async function requestOf({ input: file, request }: Given): Promise<unknown> {
  if (file === undefined && request !== undefined) return parseJson(request);
  if (file === undefined && process.stdin.isTTY)
    throw new InputError('nothing is piped in; name the request with -i FILE');
  const input = file === undefined ? inputOf(process.stdin, '') : fileInput(file);
  return withInput(input, undefined, async () => parseJson(await textOf(input)));
}

async function responseTo(given: Given): Promise<VroomResponse> {
  refuseWhatIsNotOffered(given);
  const { explore, ...options } = optionsOf(given);
  const matrices = matrixSourceOf(given);
  const request = await requestOf(given);
  if (explore !== undefined)
    options.timeLimitSeconds = Math.min(
      options.timeLimitSeconds ?? Infinity,
      secondsToExplore(explore, request),
    );
  return solveVroom(request as VroomRequest, {
    ...options,
    matrices,
    signal: interruption(),
    onWarning: printError,
  });
}

function refusalOf(error: unknown): VroomResponse {
  return {
    ...failureOf(error),
    ...(error instanceof InputError && { error: messageWithFlag(error, flags) }),
  };
}

export const vroomCommand = defineCommand({
  usage: 'vroom [request]',
  describe: 'Answer a VROOM request, as its own command does',
  positionals: { request: 'The JSON itself, in place of -i or standard input' },
  flags,
  async handler(args) {
    let file: string | undefined;
    const response = await (async () => {
      if (args.output !== undefined) await checkWritable(args.output);
      file = args.output;
      return responseTo(args);
    })().catch(refusalOf);
    if (response.code !== 0) printError(`[Error] ${response.error}`);
    process.exitCode ??= response.code;
    if (file === undefined) return printJson(response);
    await writeChunks(file, batches(jsonLine(response)), { gzip: false }).catch((error: unknown) => {
      printError(`${messageOf(error)}; the answer is on standard output`);
      process.exitCode = FAILED;
      return printJson(response);
    });
  },
});
