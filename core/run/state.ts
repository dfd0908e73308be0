/** One problem as a run holds it: how its answers are read, checked, kept and reported. */
import type { KindName, Of } from '../kinds/types.js';
import type { Resources } from './resources.js';
import type { Progress } from './result.js';
import type { Steps } from './slices.js';
import type { OfferReply, Outcome, Solver } from './solver.js';
import type { RunEnd } from './summary.js';

export interface StoreEvents<Answer> {
  seconds(): number;
  /** The incumbent is not a copy, and must be left alone. */
  improved(incumbent: Answer): void;
  decided(): void;
  /** An offer has failed the check. */
  faulted(solver: string, fault: string): void;
  warn(message: string): void;
}

/** Something that has been read and copied, and is verified by this call: in its turn, once the store is open. */
export type Submission = () => OfferReply | Promise<OfferReply>;

export interface PendingClaim {
  stopReason?: Outcome['stopReason'];
  verify: Submission;
}

/** Its constructor copies all that the caller may change afterwards. */
export interface RunState<Name extends KindName = KindName> {
  /** Such as `linear program`. */
  readonly noun: string;
  readonly problem: Of<Name, 'given'>;
  /** About how many milliseconds its set-up takes. Only large ones wait their turn for it. */
  readonly setUpMs: number;
  /** For `options.start`. */
  readonly start?: Of<Name, 'start'>;
  /** The time limit if the caller sets no limit at all. Default: none. */
  readonly defaultSeconds?: number;
  /** Present once it is open. */
  readonly store?: {
    best?: Of<Name, 'verified'>;
    verdict?: object;
    subscribers: Pick<Subscribers<Of<Name, 'incumbent'>>, 'add'>;
  };
  /** A part of validation that `open` has left to run beside the solvers. It is false if the run's end cut it short. */
  readonly lateValidation?: Promise<boolean>;
  /** Finishes validation and checks the start. It emits no incumbent synchronously. */
  open(events: StoreEvents<Of<Name, 'incumbent'>>, resources: Resources, signal: AbortSignal): Promise<void>;
  /** Both throw an `InputError` for what cannot be read. */
  readOffer(solution: unknown, solver: string): Submission;
  readClaim(outcome: unknown, solver: Solver): PendingClaim;
  progress(): Pick<Progress, 'objective' | 'bound' | 'gap'>;
  /** The problem for a user's solver, which must not be able to change what its answers are checked against. */
  copyProblem(): Promise<Of<Name, 'given'>>;
  /** The lines of the log on the problem's size and numbers. */
  describe(): Steps<string[]>;
  summarize(end: RunEnd): Of<Name, 'result'>;
  close?(): void;
}

export function replyTo(refusal: string | undefined): OfferReply {
  return refusal === undefined ? { kept: true } : { kept: false, reason: refusal };
}

/** The solvers that want a copy of each new incumbent. */
export class Subscribers<Answer> {
  readonly #listeners = new Set<(incumbent: Answer) => void>();

  constructor(private readonly copy: (incumbent: Answer) => Answer) {}

  get isEmpty(): boolean {
    return this.#listeners.size === 0;
  }

  /** Returns a function that cancels. */
  add(listener: (incumbent: Answer) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  tell(incumbent: Answer): void {
    for (const listener of [...this.#listeners]) listener(this.copy(incumbent));
  }
}
