/** Shares time among heuristics, with more for those that have lately paid. */

export interface Arm {
  /** Its share of the time while nothing pays; zero while it has nothing to do. */
  readonly weight: number;
  /** How many threads may run it at once. Default 1. */
  readonly lanes?: number;
  /** Works for a moment: from a few milliseconds to a second or two. */
  pull(): Promise<void>;
}

interface Account {
  /** Time spent, each second divided by the arm's share then. The arm that is furthest behind goes next. */
  pass: number;
  gain: number;
  seconds: number;
  running: number;
}

const HALF_LIFE_SECONDS = 1.5;
/** The best-paying arm gets this many times its weight. */
const MOST_BOOST = 4;

export class Bandit {
  readonly #accounts: Map<Arm, Account>;

  constructor(arms: readonly Arm[]) {
    this.#accounts = new Map(arms.map((arm) => [arm, { pass: 0, gain: 0, seconds: 0, running: 0 }]));
  }

  /** The arm whose turn it is. `settle` must follow. */
  choose(): Arm | undefined {
    const ready = [...this.#accounts].filter(
      ([arm, { running }]) => arm.weight > 0 && running < (arm.lanes ?? 1),
    );
    if (ready.length === 0) return undefined;
    const [arm, account] = ready.reduce((first, next) => (next[1].pass < first[1].pass ? next : first));
    // An arm that has nothing to do saves up no turns.
    for (const other of this.#accounts.values()) other.pass = Math.max(other.pass, account.pass);
    account.running++;
    return arm;
  }

  /** `gain` is the relative improvement that the pull made to the incumbent. */
  settle(arm: Arm, seconds: number, gain: number): void {
    const account = this.#accounts.get(arm)!;
    const fade = 0.5 ** (seconds / HALF_LIFE_SECONDS);
    for (const each of this.#accounts.values()) {
      each.gain *= fade;
      each.seconds *= fade;
    }
    account.running--;
    account.gain += gain;
    account.seconds += seconds;
    const rate = ({ gain, seconds }: Account): number => gain / (seconds + 0.1);
    const best = Math.max(1e-9, ...[...this.#accounts.values()].map(rate));
    account.pass += seconds / ((arm.weight || 1) * (1 + ((MOST_BOOST - 1) * rate(account)) / best));
  }
}
