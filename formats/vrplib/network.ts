import type { Window } from '../../core/routing/problem.js';
import { refusal, type Line } from '../routing/lines.js';

/** What the fleet needs to know of the nodes, each of which is given by its number less one. */
export interface Network {
  variant: string;
  depots: number[];
  clients: number[];
  locationOf: number[];
  service: number[];
  windows?: Window[];
}

/** Returns a function that turns a node's number in a row into its index, and refuses any node but a depot. */
export function depotReader({ depots }: Network): (node: number, row: Line) => number {
  const isDepot = new Set(depots);
  return (node, row) => {
    if (!isDepot.has(node - 1)) throw refusal(row, `node ${node} is not a depot`);
    return node - 1;
  };
}
