import { checkArguments } from '../input/arguments.js';
import { InputError } from '../input/errors.js';

/** What one solve leaves for the next. It serves one solve at a time, and one that is dropped is freed like any object. */
export class Session {
  /** @internal The last one that had a solution. */
  lastResult?: object;
  /** @internal Native state, which a solver puts here. */
  kept?: { close(): void };
  /** @internal */
  keptByPdlp?: { close(): void };
  #state: 'idle' | 'busy' | 'closing' | 'closed' = 'idle';

  /** Frees what it holds, once any solve that is using it has ended. */
  close(): void {
    if (this.#state === 'busy' || this.#state === 'closing') return void (this.#state = 'closing');
    this.#state = 'closed';
    this.kept?.close();
    this.keptByPdlp?.close();
    this.kept = this.keptByPdlp = this.lastResult = undefined;
  }

  /** @internal */
  get isClosed(): boolean {
    return this.#state === 'closed';
  }

  /** @internal */
  enter(): void {
    const cause =
      this.#state === 'busy'
        ? 'another solve is using it; await that one, or create a session for each'
        : 'it is closed';
    if (this.#state !== 'idle') throw new InputError(cause, { path: 'session' });
    this.#state = 'busy';
  }

  /** @internal */
  leave(result?: object): void {
    const isClosing = this.#state === 'closing';
    this.#state = 'idle';
    this.lastResult = result ?? this.lastResult;
    if (isClosing) this.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

export function createSession(): Session {
  checkArguments('createSession', arguments, 0);
  return new Session();
}
