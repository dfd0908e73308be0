/**
 * What passes between a run and the worker thread of one of its solvers. A busy solver never turns its event loop, so its
 * calls block until the run replies. Comlink's and birpc's calls need that loop, and synckit blocks only the thread that
 * starts the worker.
 */
import type { Port } from '../../core/platform/modules.js';
import type { AnyContext } from '../../core/run/solver.js';

/** Places in the shared flags, which a worker can read however busy it is. `VERSION` counts the run's incumbents. */
export const [STARTED, ABORTED, REPLIED, VERSION, FLAG_COUNT] = [0, 1, 2, 3, 4];

export interface WorkerData extends Pick<AnyContext, 'problem' | 'options'> {
  /** The solver's module. */
  url: string;
  /** When `options.timeLimitSeconds` held, by `Date.now()`. */
  sentAt: number;
  flags: Int32Array;
  /** Carries calls, and their replies. A bare message on `parentPort` says that the flags have changed. */
  calls: Port;
}

export type Method = 'best' | 'offer' | 'prove' | 'report' | 'record' | 'warn';

export interface Call {
  method: Method;
  argument: unknown;
}

export type Reply = { value: unknown } | { error: unknown };

/** Sent on `parentPort`. A solver that fails ends its worker with the error. */
export type Message = { type: 'returned'; outcome: unknown };
