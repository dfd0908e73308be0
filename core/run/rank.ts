/** How good an answer is: what it leaves undone, what it uses up, and last its cost. Compared in order; lower is better. */
export type Rank = readonly number[];

/** Whether `rank` is strictly better. A cost must be lower by more than the share `noise`. Any rank beats none. */
export function outranks(rank: Rank, other: Rank | undefined, noise = 0): boolean {
  if (!other) return true;
  const last = rank.length - 1;
  for (let at = 0; at < last; at++) if (rank[at] !== other[at]) return rank[at] < other[at];
  return rank[last] < other[last] * (1 - noise * Math.sign(other[last]));
}
