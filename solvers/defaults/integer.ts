/** The default solvers for mixed-integer programs. */
import { delay } from '../../core/platform/event-loop.js';
import { defineLinearSolver } from '../../core/linear/solver.js';
import type { Choice } from '../../core/run/portfolio.js';
import type { Outcome, Solver, SolverContext } from '../../core/run/solver.js';
import { gate } from '../../core/run/waiting.js';
import { nativeEngine } from '../branch-and-cut/engine.js';
import { branchAndCut } from '../branch-and-cut/index.js';
import { exactSolver } from '../exact/solver.js';
import { highs } from '../highs/index.js';
import { lpGuided, openingSearch, sharingSearch } from '../lp-guided/index.js';
import { onCue } from './on-cue.js';
import { runFor } from './run-for.js';
import { ThreadShare } from './thread-share.js';
import { TREE_FIRST } from './tuning.js';

type Run = (context: SolverContext) => Promise<Outcome | void>;

function isTreeFirst(context: SolverContext): boolean {
  const isSmall = context.problem.matrix.values.length <= TREE_FIRST.nonzeros;
  return isSmall && context.best() !== undefined && context.options.iterationLimit === Infinity;
}

/** On one thread, the tree's head start is a search of its own. */
function briefTree(): Solver {
  const tree = branchAndCut();
  const run: Run = async (context) => {
    if (!isTreeFirst(context)) return undefined;
    return (await runFor(TREE_FIRST.ms, tree, context)).outcome;
  };
  return defineLinearSolver({ ...tree, run });
}

function sideBySide(threads: number): Solver[] {
  let hasIncumbent = false;
  const share = new ThreadShare(threads, () => hasIncumbent);
  const tree = exactSolver(nativeEngine, { threads: () => share.forTree() });
  const [began, gaveUp] = [gate<number>(), gate<number>()];

  const run: Run = async (context) => {
    hasIncumbent = context.best() !== undefined;
    context.onIncumbent(() => (hasIncumbent = true));
    const record: SolverContext['record'] = (facts) => {
      share.nodes = facts.nodes ?? share.nodes;
      context.record(facts);
    };
    const begin = (): void => began.open(context.options.threads);
    if (isTreeFirst(context)) void delay(TREE_FIRST.ms, context.signal).then(begin);
    else begin();
    let outcome: Outcome | void = undefined;
    try {
      return (outcome = await tree.run({ ...context, record }));
    } finally {
      share.isBranching = false;
      gaveUp.open(outcome?.stopReason === 'iteration-limit' ? 0 : 1);
    }
  };
  return [
    defineLinearSolver({ ...tree, run }),
    onCue(sharingSearch(share), began.opened),
    onCue(highs(), gaveUp.opened),
  ];
}

export function integerDefaults(threads: number): Choice {
  const solvers = threads > 1 ? sideBySide(threads) : [openingSearch(), branchAndCut(), highs(), lpGuided()];
  return {
    entries: solvers.map((solver) => ({ solver })),
    ...(threads === 1 && { opening: briefTree() }),
    why:
      threads > 1
        ? 'branch and cut proves, the heuristics have threads while they pay, and highs takes over if the tree gives up'
        : 'on one thread a short search comes before branch and cut, and the rest run only if that gives up',
  };
}
