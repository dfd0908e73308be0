/**
 * What passes between the HiGHS engine and its worker threads. A worker receives no message while HiGHS runs, so stops,
 * pauses and points go through shared memory. A library of remote calls would carry only the request and its replies.
 */
import type { EngineCall, EngineEvent, EngineResult } from '../exact/engine.js';

/**
 * Places in the shared flags, which a worker reads however busy it is. It answers `PAUSE` by setting `PAUSED`.
 * `VERSION` is a sequence lock on `incumbent`: it is odd while a point is being written, and nobody waits.
 */
export const [STOP, PAUSE, PAUSED, VERSION, FLAG_COUNT] = [0, 1, 2, 3, 4];

export interface SharedMemory {
  flags: Int32Array;
  /** Where better points of a MIP arrive while HiGHS runs. */
  incumbent?: Float64Array;
}

export interface Request extends SharedMemory, Pick<EngineCall, 'problem' | 'start' | 'basis' | 'iterate'> {
  options: Record<string, string | number | boolean>;
}

export type Reply =
  | EngineEvent
  /** Sent once, when HiGHS has loaded. */
  | { type: 'loaded' }
  | { type: 'log'; line: string }
  /** `memoryBytes` is the worker's WebAssembly memory, which never shrinks. */
  | { type: 'result'; result: EngineResult; memoryBytes: number };
