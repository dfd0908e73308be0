import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { z } from 'zod';
import { checkArguments } from '../core/input/arguments.js';
import { QueueError } from '../core/input/errors.js';
import { Model } from '../core/model/model.js';
import { readersOf, type ModelRun } from '../core/model/readers.js';
import type { LinearProblem } from '../core/linear/problem.js';
import type { Problem, AnyIncumbent, AnyResult } from '../core/kinds/types.js';
import type { WorkerInfo } from '../core/run/result.js';
import type { Id, RoutingProblem } from '../core/routing/problem.js';
import { Run } from '../core/run/run.js';
import type { AnyRun, RoutingRun } from '../core/kinds/runs.js';
import { closedObject, parse } from '../core/input/schema.js';
import { prepareLater } from './prepare.js';
import { JobDriver } from './job-driver.js';
import { Subqueues } from './subqueues.js';
import { Link } from './link.js';
import { withLog } from './log.js';
import { connectionShape, jobId, parseConnection, type ConnectOptions, type JobOptions } from './options.js';
import { Poller } from './poller.js';
import { liveWorkers } from './registry.js';
import { existingJob, NewJob, type ClientContext, type JobRef } from './job-ref.js';

/** A run with the id of its job. */
export type Queued<Base> = Base & { readonly id: string };

export interface QueueClient {
  /** As `solve`, on a worker. Bad input rejects the run before anything is queued. */
  solve(model: Model, options?: JobOptions): Queued<ModelRun>;
  solve(problem: RoutingProblem, options?: JobOptions): Queued<RoutingRun>;
  solve(problem: RoutingProblem<number>, options?: JobOptions): Queued<RoutingRun<number>>;
  solve(problem: RoutingProblem<Id>, options?: JobOptions): Queued<RoutingRun<Id>>;
  solve(problem: LinearProblem | Model, options?: JobOptions): Queued<Run>;
  solve(problem: Problem | Model, options?: JobOptions): Queued<AnyRun>;
  /** The run of a job that is waiting, running or kept, from its best so far. */
  attach(id: string, options?: { signal?: AbortSignal }): Queued<AnyRun>;
  /** Lists the workers that are alive. */
  workers(): Promise<WorkerInfo[]>;
  /** Lets the process exit. Runs that have not ended reject, and their jobs go on. */
  close(): Promise<void>;
}

const connectOptions = closedObject('option', connectionShape);
const attachOptions = closedObject('option', { signal: z.instanceof(AbortSignal).optional() });

/** How long `close` waits for the entries of stopped jobs to be removed. */
const FLUSH_MS = 2000;
const JOBS_AT_ONCE = 16;
const STOPS_AT_ONCE = 128;

/**
 * Gives a client at once. Awaiting it is optional, and resolves once Redis has answered. After a failure to connect, the next call
 * tries again.
 */
export function connect(options: ConnectOptions): QueueClient & Promise<QueueClient> {
  checkArguments('connect', arguments, 1);
  let opened: Promise<ClientContext> | undefined;
  let isClosed = false;
  const limits = {
    checks: pLimit(JOBS_AT_ONCE),
    transfers: pLimit(JOBS_AT_ONCE),
    stops: pLimit(STOPS_AT_ONCE),
  };
  const open = async (): Promise<ClientContext> => {
    const link = await Link.open(parseConnection(connectOptions, options));
    return { link, subqueues: new Subqueues(link), poller: new Poller(link), limits };
  };
  const opening = (): Promise<ClientContext> => {
    if (isClosed) return Promise.reject(new QueueError('the connection to the queue was closed'));
    return (opened ??= open().catch((error: unknown) => {
      opened = undefined;
      throw error;
    }));
  };
  const warn = (message: string): void => parseConnection(connectOptions, options).onWarning(message);
  const runOf = (id: string, job: () => JobRef, model?: Model, log?: unknown): Queued<AnyRun> => {
    const decorate = model && (readersOf(model) as (answer: object) => void);
    const run = new Run<AnyIncumbent, AnyResult>(
      withLog(log, id, (events) => new JobDriver(job(), events, warn)),
      decorate,
    );
    return Object.assign(run, { id });
  };

  const client: QueueClient = {
    solve: ((problem: Problem | Model, given?: JobOptions) => {
      const id = given?.id ?? randomUUID();
      const job = (): JobRef =>
        new NewJob(id, prepareLater(problem, given), given?.signal, opening(), limits);
      return runOf(id, job, problem instanceof Model ? problem : undefined, given?.log);
    }) as QueueClient['solve'],
    attach: (id, given = {}) =>
      runOf(id, () =>
        existingJob(parse(jobId, id, 'id'), parse(attachOptions, given, 'options').signal, opening()),
      ),
    async workers() {
      const { link } = await opening();
      return link.guard(liveWorkers(link));
    },
    async close() {
      isClosed = true;
      const context = await opened?.catch(() => undefined);
      if (!context) return;
      // Stops that are still waiting are sent first.
      await context.link.guard(limits.stops(() => {})).catch(() => {});
      await Promise.race([context.subqueues.flush(), sleep(FLUSH_MS, undefined, { ref: false })]);
      context.link.close();
    },
  };
  const connected = opening().then(() => client);
  connected.catch(() => {}); // A caller who does not await it gets the failure from the first call.
  return Object.assign(connected, client);
}
