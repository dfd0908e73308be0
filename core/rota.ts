/** Shares a number of threads among workers that the native pool cannot lend out batch by batch. */

/** How long a worker runs before it makes way, while others are held. */
const TURN_MS = 100;

/** Holds a worker at its next chance, or lets it go on. */
export type Gate = (isOpen: boolean) => void;

export class Rota {
  /** Those that can be held. The first ones run. */
  #gates: Gate[] = [];
  /** The threads of those that cannot. */
  #fixed = 0;
  #timer?: NodeJS.Timeout;

  constructor(private readonly threads: number) {}

  get hasRoom(): boolean {
    return this.#gates.length + this.#fixed < this.threads;
  }

  /** A newcomer runs at once, so a short solve never waits for a long one. Returns a function that leaves. */
  join(threads: number, gate?: Gate): () => void {
    if (gate) this.#gates.unshift(gate);
    else this.#fixed += threads;
    this.#apply();
    return () => {
      if (gate) this.#gates = this.#gates.filter((other) => other !== gate);
      else this.#fixed -= threads;
      gate?.(true);
      this.#apply();
    };
  }

  #apply(): void {
    const seats = Math.max(1, this.threads - this.#fixed);
    this.#gates.forEach((gate, place) => gate(place < seats));
    clearTimeout(this.#timer);
    if (this.#gates.length <= seats) return;
    this.#timer = setTimeout(() => {
      this.#gates.push(...this.#gates.splice(0, seats));
      this.#apply();
    }, TURN_MS).unref();
  }
}
