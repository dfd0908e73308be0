/** Solves a MIP: settles whether it is unbounded, searches the tree, and makes the claim. */
import { relativeGap } from '../../core/criteria.js';
import type { Outcome } from '../../core/solver.js';
import { withoutObjective } from '../without-matrix.js';
import type { Conversation } from './conversation.js';
import { findRay } from './rays.js';
import { DISTORTED } from './scaling.js';
import { Tree } from './tree.js';

function claimOf({ context }: Conversation, bound?: number, ray?: Float64Array): Outcome | undefined {
  const best = context.best();
  if (best && ray) return { status: 'unbounded', ray };
  if (bound === undefined) return undefined;
  const isEmpty = bound === (context.problem.sense === 'minimize' ? Infinity : -Infinity);
  if (!best) return isEmpty ? { status: 'infeasible' } : undefined;
  if (!Number.isFinite(bound) && !isEmpty) return undefined;
  // The tree looks only at what could beat the incumbent, and cannot tell objectives apart within the tolerance.
  const isPast = context.problem.sense === 'minimize' ? bound > best.objective : bound < best.objective;
  const meets = isPast || relativeGap(best.objective, bound) <= context.options.tolerance;
  return { status: 'optimal', x: best.x, bound: meets ? best.objective : bound };
}

export async function solveInteger(conversation: Conversation): Promise<Outcome | void> {
  const { context } = conversation;
  const ray = await findRay(conversation);
  // With a ray, any point makes it unbounded, so the tree needs no objective.
  const tree = new Tree(conversation, ray ? withoutObjective(context.problem) : context.problem);
  const bound = ray && context.best() ? undefined : await tree.search();
  const claim = claimOf(conversation, bound, ray);
  const reply = claim && (await context.prove(claim));
  if (reply?.kept || context.signal.aborted) return undefined;
  if (conversation.isSpent) return { stopReason: 'iteration-limit' };
  const refusal = claim && `its claim of '${claim.status}' failed the check: ${reply?.reason}`;
  context.warn(tree.isDistorted ? DISTORTED : (tree.trouble ?? refusal ?? 'it reached no conclusion'));
  return { stopReason: 'numerical-trouble' };
}
