/** Holds a process to limits of time and memory. */
import { spawn, type ChildProcess } from 'node:child_process';
import pidusage from 'pidusage';
import { atDeadline, onAbort } from '../../core/run/waiting.js';

export interface Limits {
  seconds: number;
  /** Resident memory. */
  megabytes?: number;
  signal?: AbortSignal;
}

export interface Ending {
  /** Absent if it ended by itself, with status 0. */
  failure?: string;
  /** Whether it ended by itself, whatever its status. */
  exited: boolean;
  /** The most that was seen. A process may end before it is first polled. */
  peakBytes?: number;
}

const POLL_MS = 50;

/** How long its last output may take to arrive. A process that has left its group can hold the pipes for ever. */
const DRAIN_MS = 200;

/** Kills a group when this process ends, however it ends: its end closes the pipe that the shell is reading. */
function watchdogOf(group: number): ChildProcess {
  const script = `read line; kill -s KILL -- -${group}`;
  return spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'], detached: true }).on(
    'error',
    () => {},
  );
}

/** The child must be `detached`: it then leads a group, which ends with it. */
export class Supervisor {
  readonly ending: Promise<Ending>;
  #cancelTimer?: () => void;
  #cause?: string;
  #peakBytes?: number;

  constructor(
    private readonly child: ChildProcess,
    private readonly limits: Limits,
  ) {
    const polling = setInterval(() => void this.#checkMemory(), POLL_MS);
    this.setTimeLimit(limits.seconds);
    const unlisten = onAbort(limits.signal, () => this.#kill('interrupted'));
    const watchdog = child.pid ? watchdogOf(child.pid) : undefined;
    child.on('error', (error) => (this.#cause ??= error.message));
    child.on('exit', () => {
      this.#kill();
      this.#setTimer(DRAIN_MS, () => [child.stdout, child.stderr].forEach((pipe) => pipe?.destroy()));
    });
    this.ending = new Promise((resolve) => {
      child.on('close', (status, signal) => {
        clearInterval(polling);
        this.#cancelTimer?.();
        unlisten();
        watchdog?.kill('SIGKILL');
        pidusage.clear();
        const own = status === 0 ? undefined : `the process ended with ${signal ?? `status ${status}`}`;
        resolve({ failure: this.#cause ?? own, exited: !this.#cause && !signal, peakBytes: this.#peakBytes });
      });
    });
  }

  /** Sets the time limit anew, from now. */
  setTimeLimit(seconds: number): void {
    this.#setTimer(1000 * seconds, () => this.#kill(`killed after ${seconds} s`));
  }

  #setTimer(ms: number, callback: () => void): void {
    this.#cancelTimer?.();
    this.#cancelTimer = atDeadline(performance.now() + ms, callback);
  }

  async #checkMemory(): Promise<void> {
    const { megabytes = Infinity } = this.limits;
    const usage = await pidusage(this.child.pid!).catch(() => undefined); // It has just ended.
    if (!usage?.memory) return;
    this.#peakBytes = Math.max(this.#peakBytes ?? 0, usage.memory);
    if (usage.memory > 1e6 * megabytes) this.#kill(`killed for using more than ${megabytes} MB`);
  }

  #kill(cause?: string): void {
    this.#cause ??= cause;
    try {
      if (this.child.pid) process.kill(-this.child.pid, 'SIGKILL');
    } catch {
      this.child.kill('SIGKILL'); // The group is empty, or the system has no groups.
    }
  }
}
