import { checkNoOptions } from '../../core/input/arguments.js';
import { madeFrom, type Solver } from '../../core/run/solver.js';
import { defineLinearSolver } from '../../core/linear/solver.js';
import type { MipSearch } from '../mip/search.js';
import type { Turns } from './run.js';
import { OPENING } from './tuning.js';

function searchUntil(shouldStop: (mip: MipSearch) => boolean, turns?: Turns): Solver {
  return defineLinearSolver({
    name: 'lp-guided',
    features: ['integers'],
    threads: 'many',
    run: async (context) => (await import('./run.js')).run(context, shouldStop, turns),
  });
}

/**
 * All the MIP heuristics, with time going to those that pay: feasibility jump, fix-and-propagate from a PDLP
 * relaxation, an LP over the continuous variables, and RINS, RENS and other neighbourhoods solved by branch and cut.
 * It proves nothing. Its unit for `iterationLimit` is one call of one heuristic.
 */
export function lpGuided(): Solver {
  checkNoOptions('lpGuided', arguments);
  return madeFrom({}, sharingSearch());
}

/** The same, on threads that it shares if it is given turns. */
export function sharingSearch(turns?: Turns): Solver {
  return searchUntil((mip) => mip.shouldGiveUp, turns);
}

/** The same until it stalls, or for half of the time, so that one thread can then go on to branch and cut. */
export function openingSearch(): Solver {
  return searchUntil((mip) => {
    const stall = OPENING.secondsPerNonzero * mip.nonzeros * (mip.incumbent ? 1 : OPENING.noIncumbentFactor);
    return mip.seconds > mip.secondsLeft || mip.hasStalled(OPENING.seconds + stall);
  });
}
