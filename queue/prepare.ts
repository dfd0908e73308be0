/** Makes a job from a call's arguments. They are copied at once, and validated later as `solve` would validate them. */
import { createHash, randomUUID } from 'node:crypto';
import { InputError } from '../core/input/errors.js';
import { requireKind } from '../core/kinds/index.js';
import type { Model } from '../core/model/model.js';
import { parseOptions, timeLimitOf, type SolveOptions } from '../core/run/options.js';
import type { Problem, AnyResult } from '../core/kinds/types.js';
import type { Resources } from '../core/run/resources.js';
import { parse } from '../core/input/schema.js';
import { markBuiltIn } from '../core/run/solver.js';
import type { RunState } from '../core/run/state.js';
import { printable } from '../core/input/printable.js';
import { isPlainObject, snapshotOf } from '../core/input/snapshot.js';
import { attachWarnings, warningsOf } from '../core/input/warnings.js';
import { requireJsonMeta } from '../core/stored/meta.js';
import { preparationOf } from '../solvers/solve.js';
import { encode, encodeParts, EXTENDED_VERSION, FORMAT_VERSION } from './codec.js';
import { jobOptions, type JobOptions } from './options.js';
import type { EncodedJob } from './record.js';
import { describeSolver, type Spec } from './spec.js';

export interface PreparedJob {
  /** Validates the problem. Resolves to the initial result, which is that of a job that no worker has touched. */
  check(): Promise<AnyResult>;
  encode(): Promise<EncodedJob>;
}

const idle = markBuiltIn({ name: 'none', run() {} });

/** These take the place of the job's own settings while the client checks it. */
const CHECKING = { device: 'auto', solvers: [idle], timeLimitSeconds: Infinity } satisfies SolveOptions;

const NEVER = new AbortController().signal;

/** A job with more values is prepared at once, since copying it twice would cost more than deferring it saves. */
const MOST_COPIED_VALUES = 2000;

const finite = (limit: number): number | undefined => (limit < Infinity ? limit : undefined);

/** Does what `solve` does before its first solver starts. */
async function initialResultOf(state: RunState, resources: Resources): Promise<AnyResult> {
  const began = performance.now();
  const seconds = (): number => (performance.now() - began) / 1000;
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(message);
  try {
    await state.open({ seconds, warn, improved() {}, decided() {}, faulted() {} }, resources, NEVER);
    const spent = seconds();
    const notes = [...warnings].map(printable);
    return state.summarize({ runners: [], warnings: notes, validationSeconds: spent, seconds: spent });
  } finally {
    state.close?.();
  }
}

export function prepareJob(problem: Problem | Model, options: JobOptions = {}): PreparedJob {
  const { priority, replicas, attempts, keepSeconds, ...rest } = parse(jobOptions, options, 'options');
  delete rest.id;
  const given = rest as SolveOptions;
  const settings = parseOptions(given);
  const { device, tolerance, gap, absoluteGap, alternatives, vertex, seed, iterationLimit } = settings;
  const { changeCost } = settings;
  const solvers = given.solvers?.map(describeSolver);

  const { kind, state } = preparationOf(problem)({ ...settings, ...CHECKING });
  if (replicas > 1 && kind.isContinuous(state.problem))
    throw new InputError('only a MIP or a routing problem gains from replicas', { path: 'replicas' });
  if (alternatives)
    requireKind('linear', problem, 'it applies only to a linear problem', { path: 'alternatives' });

  const spec: Omit<Spec, 'digest' | 'formatVersion'> = {
    ...(absoluteGap > 0 && { absoluteGap }),
    ...(alternatives && { alternatives }),
    ...(changeCost !== undefined && { changeCost }),
    nonce: randomUUID(),
    ...{
      priority,
      replicas,
      attempts,
      keepSeconds,
      solvers,
      tolerance,
      gap,
      vertex,
      seed,
      threads: given.threads,
    },
    device: device === 'auto' || device === 'cpu' ? device : 'cuda',
    timeLimitSeconds: finite(timeLimitOf(given, state.defaultSeconds)),
    iterationLimit: finite(iterationLimit),
  };
  let checked: Promise<AnyResult> | undefined;
  const check = (): Promise<AnyResult> =>
    (checked ??= initialResultOf(state, settings.resources).then(
      (result) => (requireJsonMeta(state.problem), result),
    ));
  return {
    check,
    async encode() {
      const [initialResult, start] = await Promise.all([
        encode(await check()),
        encode({ start: state.start }),
      ]);
      const hash = createHash('sha256');
      const parts = await encodeParts(state.problem, (piece) => hash.update(piece));
      const hasNewOptions = absoluteGap || alternatives || changeCost !== undefined;
      const formatVersion =
        hasNewOptions || kind.isExtended(state.problem) ? EXTENDED_VERSION : FORMAT_VERSION;
      return {
        spec: { formatVersion, ...spec, digest: hash.digest('hex') },
        problem: parts,
        initialResult,
        start,
      };
    },
  };
}

/** Copies a small job of plain data. Returns undefined for any other, which has to be prepared at once. */
function smallCopyOf(
  problem: Problem | Model,
  options: JobOptions,
): Parameters<typeof prepareJob> | undefined {
  if (!isPlainObject(problem) || !isPlainObject(options)) return undefined;
  const { signal, solvers, start } = options;
  if (signal !== undefined && !(signal instanceof AbortSignal)) return undefined;
  if (solvers !== undefined && !Array.isArray(solvers)) return undefined;
  const copy = snapshotOf({ problem, start }, MOST_COPIED_VALUES);
  if (!copy) return undefined;
  if (warningsOf(problem).length > 0) attachWarnings(copy.problem, warningsOf(problem));
  return [copy.problem, { ...options, start: copy.start, solvers: solvers?.slice() }];
}

/** Copies the job at once. A small one is prepared only by the function that this returns, which does not retain the result. */
export function prepareLater(problem: Problem | Model, options: JobOptions = {}): () => PreparedJob {
  const copy = smallCopyOf(problem, options);
  if (copy) return () => prepareJob(...copy);
  const prepared = prepareJob(problem, options);
  return () => prepared;
}
