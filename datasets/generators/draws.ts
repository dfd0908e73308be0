/** Seeded random draws. Every generated problem depends on their exact sequence. */

/** Gives the next number in (0, 1). */
export type Draw = () => number;

const MODULUS = 2147483647;

/** Lehmer's generator, whose products stay exact in doubles. */
export function seeded(seed: number): Draw {
  let state = 1 + ((seed * 7919 + 104729) % (MODULUS - 1));
  return () => (state = (state * 48271) % MODULUS) / MODULUS;
}

/** A whole number from `least` to `most`, both included. */
export function between(random: Draw, least: number, most: number): number {
  return least + Math.floor(random() * (most - least + 1));
}

export function listOf<Item>(length: number, make: (position: number) => Item): Item[] {
  return Array.from({ length }, (_, position) => make(position));
}
