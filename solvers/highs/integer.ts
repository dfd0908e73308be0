/** Solves a MIP: settles whether it is unbounded, searches the tree, and makes the claim. */
import { relativeGap } from '../../core/criteria.js';
import type { Outcome } from '../../core/solver.js';
import { withoutObjective } from '../without-matrix.js';
import { attempts } from './attempts.js';
import { withoutFixedTerms } from './boxes.js';
import type { Conversation } from './conversation.js';
import { directionsOf, mayBeUnbounded } from './rays.js';
import { DISTORTED } from './scaling.js';
import { Tree } from './tree.js';

/** A feasible MIP is unbounded just when its relaxation has a ray. HiGHS's own word on that is not reliable. */
async function findRay(conversation: Conversation): Promise<Float64Array | undefined> {
  const { problem, options } = conversation.context;
  if (!mayBeUnbounded(problem)) return undefined;
  const answer = await conversation.ask(
    withoutFixedTerms(directionsOf(problem)),
    attempts(problem, options)[0],
  );
  return answer?.status === 'optimal' && Math.abs(answer.bound ?? 0) > 1e-9 ? answer.x : undefined;
}

function claimOf({ context }: Conversation, bound: number): Outcome | undefined {
  const best = context.best();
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
  let tree = new Tree(conversation, ray ? withoutObjective(context.problem) : context.problem);
  let bound = ray && context.best() ? undefined : await tree.search();
  if (ray && context.best()) {
    if ((await context.prove({ status: 'unbounded', ray })).kept) return undefined;
    tree = new Tree(conversation, context.problem);
    bound = await tree.search();
  } else if (ray && Number.isFinite(bound)) {
    bound = undefined; // It bounds another objective.
  }

  const claim = bound === undefined ? undefined : claimOf(conversation, bound);
  const reply = claim && (await context.prove(claim));
  if (reply?.kept || context.signal.aborted) return undefined;
  if (conversation.isSpent) return { stopReason: 'iteration-limit' };
  const refusal = claim && `its claim of '${claim.status}' failed the check: ${reply?.reason}`;
  context.warn(tree.isDistorted ? DISTORTED : (tree.trouble ?? refusal ?? 'it reached no conclusion'));
  return { stopReason: 'numerical-trouble' };
}
