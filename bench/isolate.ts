/** One request, answered by a process of its own. */
import { fork } from 'node:child_process';
import { messageOf } from '../core/errors.js';

export type Reply<Value> = { value: Value } | { error: string };

export interface Limits {
  killAfterSeconds: number;
  /** Takes the place of `killAfterSeconds`, on a new clock, when the child calls `announceStart`. */
  killAfterStartSeconds?: number;
  signal?: AbortSignal;
}

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const STARTED = 'started';

/** Runs a module that calls `answer`, and waits for its process to end. A crash is a reply too. */
export function ask<Value>(module: URL, request: object, limits: Limits): Promise<Reply<Value>> {
  const child = fork(module, [JSON.stringify(request)], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    serialization: 'advanced',
    signal: limits.signal,
    killSignal: 'SIGKILL',
  });
  let reply: Reply<Value> | undefined;
  let failure: string | undefined;
  let timer: NodeJS.Timeout | undefined;
  const killAfter = (seconds: number): void => {
    const kill = (): void => {
      failure = `killed after ${seconds} s`;
      child.kill('SIGKILL');
    };
    clearTimeout(timer);
    timer = setTimeout(kill, Math.min(1000 * seconds, LONGEST_TIMER_MS));
  };
  killAfter(limits.killAfterSeconds);
  child.on('message', (message) => {
    if (message !== STARTED) reply = message as Reply<Value>;
    else if (limits.killAfterStartSeconds !== undefined) killAfter(limits.killAfterStartSeconds);
  });
  child.on('error', (error) => (failure ??= error.message));
  return new Promise((resolve) => {
    child.on('close', (status, signal) => {
      clearTimeout(timer);
      if (reply && status === 0) resolve(reply);
      else resolve({ error: failure ?? `the process ended with ${signal ?? `status ${status}`}` });
    });
  });
}

/** Tells `ask` that loading and reading are over. Await it before blocking the thread. */
export function announceStart(): Promise<void> {
  return new Promise((resolve) => process.send?.(STARTED, () => resolve()));
}

/** The child's side of `ask`. */
export async function answer<Request, Value>(work: (request: Request) => Promise<Value>): Promise<void> {
  // Work that nobody waits for must not go on using the machine.
  const orphaned = (): never => process.exit(1);
  process.once('disconnect', orphaned);
  const reply: Reply<Value> = await work(JSON.parse(process.argv[2]) as Request).then(
    (value) => ({ value }),
    (error: unknown) => ({ error: messageOf(error) }),
  );
  process.send?.(reply, () => process.off('disconnect', orphaned));
}
