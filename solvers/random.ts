/** A seeded generator, so that scheduling repeats with the seed. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = (seed % 2 ** 32) ^ Math.floor(seed / 2 ** 32);
  }

  /** A whole number below 2^31, which also serves as another generator's seed. */
  seed(): number {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    for (const shift of [16, 15]) bits = Math.imul(bits ^ (bits >>> shift), 0x2c1b3c6d);
    return (bits ^ (bits >>> 15)) >>> 1;
  }

  fraction(): number {
    return this.seed() / 2 ** 31;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.fraction() * choices.length)];
  }
}
