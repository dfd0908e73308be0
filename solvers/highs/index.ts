import type { PackedLinearProblem } from '../../core/problem.js';
import { defineBuiltIn, type Outcome, type Solver, type SolverContext } from '../../core/solver.js';
import { solveWithoutMatrix, withoutObjective } from '../without-matrix.js';
import { attempts, LARGEST_INT } from './attempts.js';
import { callHighs } from './pool.js';
import type { Answer, Request } from './protocol.js';

function mayBeUnbounded({ objective, sense, lower, upper }: PackedLinearProblem): boolean {
  const sign = sense === 'minimize' ? 1 : -1;
  return objective.some(
    (cost, column) => cost !== 0 && !Number.isFinite((sign * cost > 0 ? lower : upper)[column]),
  );
}

/** One solve's calls to HiGHS, with their iterations added up. */
class Conversation {
  #iterations = 0;

  constructor(private readonly context: SolverContext) {}

  async ask(problem: PackedLinearProblem, options: Request['options']): Promise<Answer | undefined> {
    const { context } = this;
    const left = Math.min(LARGEST_INT, Math.max(0, context.options.iterationLimit - this.#iterations));
    const request = {
      problem,
      options: { ...options, [problem.integer ? 'mip_max_nodes' : 'simplex_iteration_limit']: left },
      start: problem.integer && context.best()?.x,
    };
    const answer = await callHighs(request, context.signal, (update) => {
      if (update.type === 'started') return context.record({ ready: true });
      if (update.type === 'solution') return void context.offer(update);
      const bound = problem === context.problem ? update.bound : undefined;
      context.report({ iterations: this.#iterations + update.iterations, bound });
    });
    if (answer) context.report({ iterations: (this.#iterations += answer.iterations) });
    return answer;
  }

  /**
   * Presolve can confuse an unbounded problem with an infeasible one, so where the objective leaves room for
   * that, the question of feasibility is put again without it.
   */
  async claimOf(answer: Answer, options: Request['options']): Promise<Outcome | undefined> {
    const { context } = this;
    const { status, x, duals, bound } = answer;
    if (status === 'optimal') return { status, x, duals, bound };
    // The interior-point method only guesses at infeasibility, from iterates that diverge.
    if (options.solver === 'ipm') return undefined;
    if (status === 'unknown' || status === 'iteration-limit' || answer.distorted) return undefined;
    if (!mayBeUnbounded(context.problem))
      return status === 'unbounded' ? undefined : { status: 'infeasible' };

    const second = await this.ask(withoutObjective(context.problem), options);
    if (second?.status === 'infeasible' || second?.status === 'infeasible-or-unbounded')
      return { status: 'infeasible' };
    if (second?.x) await context.offer({ x: second.x });
    return status !== 'infeasible' && context.best() ? { status: 'unbounded' } : undefined;
  }
}

async function run(context: SolverContext): Promise<Outcome | void> {
  const conversation = new Conversation(context);
  let trouble = 'it reached no conclusion';
  for (const options of attempts(context.problem, context.options)) {
    const answer = await conversation.ask(context.problem, options);
    if (!answer) return undefined;
    if (answer.status === 'iteration-limit' && options.solver !== 'ipm')
      return { x: answer.x, bound: answer.bound, stopReason: 'iteration-limit' };
    if (answer.distorted)
      trouble = 'HiGHS takes coefficients of 1e-12 or less for zero, so it proves nothing here';
    const claim = await conversation.claimOf(answer, options);
    const reply = claim && (await context.prove(claim));
    if (reply?.kept || context.signal.aborted) return undefined;
    if (reply) trouble = `its claim of '${claim.status}' failed the check: ${reply.reason}`;
  }
  context.warn(trouble);
  return { stopReason: 'numerical-trouble' };
}

/**
 * Simplex and branch and cut from the `highs` package, on a worker thread. Its unit for `iterationLimit` is a
 * simplex iteration for an LP, and a node for a MIP.
 */
export function highs(): Solver {
  return defineBuiltIn({
    name: 'highs',
    threads: 'one',
    trusted: true,
    async run(context) {
      const immediate = solveWithoutMatrix(context);
      if (immediate) return immediate;
      return context.resources.occupy(context.signal, () => run(context));
    },
  });
}
