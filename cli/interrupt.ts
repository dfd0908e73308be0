import { constants } from 'node:os';

/** npm and npx pass on a Ctrl-C that the terminal has already delivered, so one press can arrive twice. */
const ECHO_MS = 200;

/** The first Ctrl-C aborts the signal. A second finds no listener, so the system ends the process at once. */
export function interruption(signals: NodeJS.Signals[] = ['SIGINT']): AbortSignal {
  const controller = new AbortController();
  for (const signal of signals) {
    const interrupt = (): void => {
      process.exitCode = 128 + constants.signals[signal];
      controller.abort();
      setTimeout(() => process.off(signal, interrupt), ECHO_MS).unref();
    };
    process.on(signal, interrupt);
  }
  return controller.signal;
}
