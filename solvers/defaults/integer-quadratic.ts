/** The default solvers for an MIQP. */
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { defineLinearSolver } from '../../core/linear/solver.js';
import type { Choice } from '../../core/run/portfolio.js';
import { gate } from '../../core/run/waiting.js';
import { branchAndCut } from '../branch-and-cut/index.js';
import type { Chooser } from '../nested.js';
import { outerApproximation } from '../outer-approximation/index.js';
import { squaresOf } from '../outer-approximation/squares.js';
import { onCue } from './on-cue.js';
import { QUADRATIC } from './tuning.js';

/** `choose` picks the solvers for the QPs and MIPs that serve it. */
export function integerQuadraticDefaults(problem: PackedLinearProblem, choose: Chooser): Choice {
  const squares = squaresOf(problem);
  const approximation = (isBrief: boolean): ReturnType<typeof outerApproximation> =>
    outerApproximation({ squares, isBrief, choose });
  const tree = branchAndCut();
  const isLarge = squares.count > QUADRATIC.mostSquaresForTreeAlone;
  if (squares.isSeparable && (squares.areAllInteger || isLarge)) {
    const why = squares.areAllInteger
      ? 'the squares of integers are exactly piecewise linear, so it is solved as a MIP'
      : 'a QP at each node would be slow, so it is solved as MIPs with tangents for its squares';
    return { opening: approximation(false), entries: [{ solver: tree }], why };
  }
  const gaveUp = gate<number>();
  const first = defineLinearSolver({
    ...tree,
    run: async (context) => {
      let outcome;
      try {
        return (outcome = await tree.run(context));
      } finally {
        gaveUp.open(outcome?.stopReason === 'numerical-trouble' ? context.options.threads : 0);
      }
    },
  });
  return {
    ...(isLarge && { opening: approximation(true) }),
    entries: [first, ...(squares.isSeparable ? [onCue(approximation(false), gaveUp.opened)] : [])].map(
      (solver) => ({ solver }),
    ),
    why: 'branch and cut solves a QP at each node, and outer approximation helps where those are large',
  };
}
