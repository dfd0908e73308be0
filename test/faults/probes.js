// What a child process uses to time its faults, and to look at itself. It reads Linux's /proc.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promiseHooks } from 'node:v8';

/** The worker threads that are alive, oldest first. */
export const workers = new Set();
process.on('worker', (worker) => workers.add(worker.once('exit', () => workers.delete(worker))));

/** Acts just before the code resumes from its `count`th wait from now, wherever that is. Returns a function that cancels. */
export function atStep(count, act) {
  const cancel = promiseHooks.onBefore(() => {
    if (--count !== 0) return;
    cancel();
    act();
  });
  return cancel;
}

/**
 * Calls `attempt(signal)` with an abort at step 0, 1, 2 and so on, more sparsely later, until it ends before its abort.
 * Resolves to how many were aborted.
 */
export async function abortAtEachStep(attempt) {
  for (let step = 0, aborted = 0; ; step += 1 + Math.floor(step / 12), aborted++) {
    const controller = new globalThis.AbortController();
    const cancel = step > 0 ? atStep(step, () => controller.abort()) : controller.abort();
    await attempt(controller.signal);
    if (controller.signal.aborted) continue;
    cancel();
    return aborted;
  }
}

function isRunning(thread) {
  try {
    return /\) R /.test(readFileSync(`/proc/self/task/${thread}/stat`, 'utf8'));
  } catch {
    return true; // It is just ending.
  }
}

function census() {
  const threads = readdirSync('/proc/self/task');
  const files = readdirSync('/proc/self/fd').filter((descriptor) => {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`).startsWith('/');
    } catch {
      return false; // That of the listing itself.
    }
  });
  // Warm workers may stay, but asleep. The thread that counts is running.
  return {
    threads: threads.length - workers.size,
    files: files.length,
    busy: threads.filter(isRunning).length - 1,
  };
}

/**
 * Takes stock. The function that it gives waits until the process holds no more than now, apart from the helpers that a
 * pool may start, and otherwise throws.
 */
export async function watchForStrays(helpers) {
  await stat('.'); // Starts libuv's threads.
  const before = census();
  return async () => {
    let now;
    for (let tries = 0; tries < 1000; tries++, await sleep(10)) {
      now = census();
      if (now.threads <= before.threads + helpers && now.files <= before.files && now.busy === 0) return;
    }
    throw new Error(`strays: the process had ${JSON.stringify(before)}, and now ${JSON.stringify(now)}`);
  };
}
