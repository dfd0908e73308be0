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

/** A number from `least` to `most` with four decimals, which keeps files short. */
export function decimal(random: Draw, least: number, most: number): number {
  return between(random, Math.round(1e4 * least), Math.round(1e4 * most)) / 1e4;
}

/** A number with four decimals, from `-most` to `most`, that is never 0 and so can be a matrix's entry. */
export function nonzero(random: Draw, most: number): number {
  const steps = Math.round(1e4 * most);
  const step = between(random, -steps, steps - 1);
  return (step < 0 ? step : step + 1) / 1e4;
}

/** Close to a standard normal, with four decimals. It needs no logarithm, whose last digit may differ by platform. */
export function bell(random: Draw): number {
  return (Math.round(2e4 * (random() + random() + random())) - 3e4) / 1e4;
}

/** A whole number from one of `parts` equal parts of those below `count`, so that draws from two parts never collide. */
export function inPart(random: Draw, part: number, parts: number, count: number): number {
  return between(random, Math.floor((part * count) / parts), Math.floor(((part + 1) * count) / parts) - 1);
}

export function listOf<Item>(length: number, make: (position: number) => Item): Item[] {
  return Array.from({ length }, (_, position) => make(position));
}
