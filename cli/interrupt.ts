export const INTERRUPTED = 130;

/** npm and npx pass on a Ctrl-C that the terminal has already delivered, so one press can arrive twice. */
const ECHO_MS = 200;

/** The first Ctrl-C aborts the signal. A second finds no listener, so the system ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (): void => {
    process.exitCode = INTERRUPTED;
    controller.abort();
    setTimeout(() => process.off('SIGINT', interrupt), ECHO_MS).unref();
  };
  process.on('SIGINT', interrupt);
  return controller.signal;
}
