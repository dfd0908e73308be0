/** Solves an LP, trying other options until a claim passes the check. */
import type { Outcome } from '../../core/solver.js';
import { withoutObjective } from '../without-matrix.js';
import { attempts } from './attempts.js';
import type { Conversation } from './conversation.js';
import type { Answer, Request } from './protocol.js';
import { findRay, mayBeUnbounded } from './rays.js';
import { DISTORTED } from './scaling.js';

/**
 * Presolve can confuse an unbounded problem with an infeasible one, so where the objective leaves room for
 * that, the question of feasibility is put again without it.
 */
async function claimOf(
  conversation: Conversation,
  answer: Answer,
  options: Request['options'],
): Promise<Outcome | undefined> {
  const { context } = conversation;
  const { status, x, duals, bound } = answer;
  if (status === 'optimal') return { status, x, duals, bound };
  // The interior-point method only guesses at infeasibility, from iterates that diverge.
  if (options.solver === 'ipm') return undefined;
  if (status === 'unknown' || status === 'iteration-limit' || answer.distorted) return undefined;
  if (!mayBeUnbounded(context.problem)) return status === 'unbounded' ? undefined : { status: 'infeasible' };

  const second = await conversation.ask(withoutObjective(context.problem), options);
  if (second?.status === 'infeasible' || second?.status === 'infeasible-or-unbounded')
    return { status: 'infeasible' };
  if (second?.x) await context.offer({ x: second.x });
  const ray = context.best() && (await findRay(conversation));
  return ray && { status: 'unbounded', ray };
}

export async function solveLinear(conversation: Conversation): Promise<Outcome | void> {
  const { context } = conversation;
  let trouble = 'it reached no conclusion';
  for (const options of attempts(context.problem, context.options)) {
    const answer = await conversation.ask(context.problem, options);
    if (!answer) return undefined;
    if (answer.status === 'iteration-limit' && options.solver !== 'ipm')
      return { x: answer.x, bound: answer.bound, stopReason: 'iteration-limit' };
    if (answer.distorted) trouble = DISTORTED;
    const claim = await claimOf(conversation, answer, options);
    const reply = claim && (await context.prove(claim));
    if (reply?.kept || context.signal.aborted) return undefined;
    if (reply) trouble = `its claim of '${claim.status}' failed the check: ${reply.reason}`;
  }
  context.warn(trouble);
  return { stopReason: 'numerical-trouble' };
}
