/** Worker threads that run a script which is held in memory, so that no bundler has a file to lose. */
import type { Worker } from 'node:worker_threads';

export { defaultThreads } from './cpu-quota.js';

/** Its events are `message`, `error` and `exit`, which follows each `error`. */
export type Thread = Pick<Worker, 'postMessage' | 'ref' | 'unref' | 'terminate' | 'on' | 'once' | 'off'>;

/** A small solve needs no thread, and Node takes milliseconds to load this. */
export const workerThreads = (): typeof import('node:worker_threads') =>
  process.getBuiltinModule('node:worker_threads');

export function startThread(script: string): Thread {
  return new (workerThreads().Worker)(script, { eval: true, execArgv: [] });
}

/** Memory that other threads see change. In a page that is not cross-origin isolated they get a copy. */
export function sharedBytes(length: number): ArrayBufferLike {
  return new SharedArrayBuffer(length);
}

/** Undoes what scripts/embed.js did to it. */
export function unpackModule(text: string): Uint8Array<ArrayBuffer> {
  return process
    .getBuiltinModule('node:zlib')
    .gunzipSync(Buffer.from(text, 'base64'), { chunkSize: 1 << 22 });
}
