/**
 * The WebAssembly modules, each with the script of the worker that runs it. scripts/embed.js writes them as JavaScript,
 * which every bundler can carry, and each is loaded only when it is needed.
 */
import { unpackModule, startThread, type Thread } from './threads.js';

const SOURCES = {
  highs: () => import('#embedded/highs'),
  linear: () => import('#embedded/linear'),
  routing: () => import('#embedded/routing'),
};

export type ProgramName = keyof typeof SOURCES;

export interface Program {
  script: string;
  module: WebAssembly.Module;
}

const loaded = new Map<ProgramName, Promise<Program>>();

async function compile(name: ProgramName): Promise<Program> {
  const { script, base64 } = (await SOURCES[name]()).default;
  if (!base64)
    throw new Error(
      'this copy was built without WebAssembly; run `npm run build:webassembly` in its checkout',
    );
  return { script, module: await WebAssembly.compile(unpackModule(base64)) };
}

/** One that fails, as a download may, is tried again the next time. */
export function loadProgram(name: ProgramName): Promise<Program> {
  if (!loaded.has(name)) {
    loaded.set(name, compile(name));
    loaded.get(name)!.catch(() => loaded.delete(name));
  }
  return loaded.get(name)!;
}

/** The script must call `serve` of worker-scope.ts. */
export function startProgram(program: Program): Thread {
  const thread = startThread(program.script);
  thread.postMessage(program);
  return thread;
}
