/** When a walker restarts, from where, and with what weights. Nothing here reads the clock. */
import type { Random } from '../random.js';
import type { Orders, WalkerReport } from './session.js';

export interface Walker {
  orders: Orders;
  restarts: number;
  /** Batches since its last progress, and how many it may go without. */
  idle: number;
  patience: number;
  best: number;
  fewestViolated: number;
}

export interface Situation {
  /** What the shared point is, if there is one. */
  shared?: 'incumbent' | 'hint';
  canJump: boolean;
  columns: number;
}

const PATIENCE = 20;

/** 1, 1, 2, 1, 1, 2, 4, …: within a logarithmic factor of the best schedule of restarts, whatever that is. */
export function luby(index: number): number {
  const size = 2 ** Math.floor(Math.log2(index + 2));
  return index + 2 === size ? size / 2 : luby(index + 1 - size);
}

/** `number` tells a swarm's walkers apart, so that they begin in different ways. */
export function restart(number: number, restarts: number, situation: Situation, random: Random): Walker {
  const { shared, canJump, columns } = situation;
  const turn = number + restarts;
  const fromShared =
    shared === 'hint' || (shared === 'incumbent' && (restarts === 0 || random.fraction() < 0.85));
  const jump = canJump && shared !== 'incumbent' && turn % 2 === 0;
  const shake =
    shared === 'incumbent' && fromShared
      ? random.pick([0, 0, 3, 10, 30]) / columns
      : turn < 2
        ? 0
        : random.pick([0, 0, 0.01]);
  const orders: Orders = {
    origin: fromShared ? 'shared' : 'zero',
    seed: random.seed(),
    shake,
    jump,
    proportional: random.fraction() < 0.5,
    samples: random.pick([64, 256, 256, 1024]),
    smoothing: random.pick([0, 3e-4, 3e-4, 3e-3]),
    growth: turn === 0 ? 1 : random.pick([1, 1.001, 1.02]),
  };
  const patience = PATIENCE * luby(Math.floor(restarts / 2)) * (turn === 0 && jump ? 0.4 : 1);
  return { orders, restarts, idle: 0, patience, best: Infinity, fewestViolated: Infinity };
}

/** A walker after a batch. Its sums are recomputed now and then, since they drift. */
export function review(walker: Walker, { best, fewestViolated }: WalkerReport, refresh: boolean): Walker {
  const progressed = best < walker.best || fewestViolated < walker.fewestViolated;
  const orders: Orders = { ...walker.orders, origin: refresh ? 'refresh' : 'stay' };
  return { ...walker, orders, best, fewestViolated, idle: progressed ? 0 : walker.idle + 1 };
}

/** A walker that is behind the incumbent gets less time, since it could be working from there. */
export function isStuck(walker: Walker, incumbent: number): boolean {
  const behind = walker.best > incumbent + 1e-9 * Math.abs(incumbent);
  const fromIncumbent = walker.restarts > 0 && walker.best === Infinity;
  return walker.idle >= (behind && !fromIncumbent ? walker.patience / 4 : walker.patience);
}
