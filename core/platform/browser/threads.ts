import { EventEmitter } from 'eventemitter3';
import { gunzipSync } from 'fflate';
import type * as node from '../threads.js';

const canShare = typeof SharedArrayBuffer === 'function';
const addresses = new Map<string, string>();

class WebThread extends EventEmitter {
  readonly #worker: Worker;
  #hasEnded = false;

  constructor(address: string) {
    super();
    this.#worker = new Worker(address);
    this.#worker.onmessage = ({ data }) => this.emit('message', data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      // A worker that is forbidden gives an event without a message.
      const text =
        event.message ?? 'a worker could not start; a Content-Security-Policy needs `worker-src blob:`';
      const [, name = 'Error', message] = /^(?:Uncaught )*(?:(\w*Error): )?(.*)/s.exec(text)!;
      this.emit('error', Object.assign(new Error(message), { name }));
      void this.terminate();
    };
  }

  postMessage(message: unknown, transfer: Transferable[] = []): void {
    this.#worker.postMessage(message, transfer);
  }

  async terminate(): Promise<number> {
    if (this.#hasEnded) return 1;
    this.#hasEnded = true;
    this.#worker.terminate();
    await Promise.resolve();
    this.emit('exit', 1);
    return 1;
  }

  ref(): void {}
  unref(): void {}
}

export const startThread: typeof node.startThread = (script) => {
  if (!addresses.has(script))
    addresses.set(script, URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
  return new WebThread(addresses.get(script)!) as unknown as node.Thread;
};

export const defaultThreads: typeof node.defaultThreads = () =>
  canShare ? navigator.hardwareConcurrency : 1;

export const sharedBytes: typeof node.sharedBytes = (length) =>
  canShare ? new SharedArrayBuffer(length) : new ArrayBuffer(length);

export const unpackModule: typeof node.unpackModule = (text) => {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return gunzipSync(bytes);
};
