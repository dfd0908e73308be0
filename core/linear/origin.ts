/**
 * Variables that lie far from zero, such as times in Unix seconds, are measured from an origin near them: in the checks
 * (native/lp/check/origin.h), and in the problem that built-in solvers are given.
 */
import { withChecker, type Checker } from './checker.js';
import { withoutSharedCoefficients } from './choices.js';
import { objectiveOriginAt, type ObjectiveOrigin } from './objective-origin.js';
import type { PackedLinearProblem } from './problem.js';
import type { Numbers } from '../input/number-arrays.js';
import type { Incumbent } from './result.js';
import type { Outcome, SolverContext } from '../run/solver.js';

interface Translation {
  origin: Float64Array;
  /** In the variables `x − origin`, with the same objective values. */
  problem: PackedLinearProblem;
}

const translations = new WeakMap<PackedLinearProblem, Translation>();
/** From a translated problem back to the user's. */
const sources = new WeakMap<PackedLinearProblem, Translation>();

async function readTranslation(
  problem: PackedLinearProblem,
  checker: Checker,
  offset?: number,
): Promise<Translation> {
  const like = (array: Float64Array): Float64Array => new Float64Array(array.length);
  if (offset === undefined) return { origin: like(problem.lower), problem };
  const [origin, lower, upper, objective] = [0, 1, 2, 3].map(() => like(problem.lower));
  const [rowLower, rowUpper] = [problem.rowLower, problem.rowUpper].map(like);
  await checker.readTranslation(origin, lower, upper, rowLower, rowUpper, objective);
  return { origin, problem: { ...problem, objective, offset, lower, upper, rowLower, rowUpper } };
}

/** Prepares `runFromOrigin` for a problem. `atOrigin` is what the checker's `findOrigin` gave. */
export async function translateForSolvers(
  problem: PackedLinearProblem,
  checker: Checker,
  atOrigin?: number,
): Promise<void> {
  const plainer = withoutSharedCoefficients(problem);
  if (plainer === problem && atOrigin === undefined) return;
  const translation = await (plainer === problem
    ? readTranslation(problem, checker, atOrigin)
    : withChecker(plainer, async (own) => readTranslation(plainer, own, await own.findOrigin())));
  translations.set(problem, translation);
  sources.set(translation.problem, { origin: translation.origin, problem });
}

/** The objective's origin at a point of the problem that a solver was given, translated or not. */
export function objectiveOriginFor(given: PackedLinearProblem, x: Float64Array): ObjectiveOrigin | undefined {
  const source = sources.get(given);
  if (!source) return objectiveOriginAt(given, x);
  return objectiveOriginAt(
    source.problem,
    x.map((value, column) => value + source.origin[column]),
  );
}

/** Runs a solver on the translated problem, if there is one, and moves its points to and fro. */
export async function runFromOrigin(
  run: (context: SolverContext) => Outcome | void | Promise<Outcome | void>,
  context: SolverContext,
): Promise<Outcome | void> {
  const translation = translations.get(context.problem);
  if (!translation) return run(context);
  const { origin, problem } = translation;
  const moved =
    (way: number) =>
    <Holder extends object>(holder: Holder): Holder => {
      const { x } = holder as { x?: Numbers };
      return x ? { ...holder, x: origin.map((from, column) => x[column] + way * from) } : holder;
    };
  const [inward, outward] = [moved(-1), moved(1)];
  const { start } = context.options;
  const outcome = await run({
    ...context,
    problem,
    options: { ...context.options, start: start && inward(start) },
    best: (): Incumbent | undefined => {
      const best = context.best();
      return best && inward(best);
    },
    onIncumbent: (listener) => context.onIncumbent((incumbent) => listener(inward(incumbent))),
    offer: (solution, method) => context.offer(outward(solution), method),
    prove: (claim) => context.prove(outward(claim)),
    record: (facts) =>
      context.record({ ...facts, ...(facts.lastIterate && { lastIterate: outward(facts.lastIterate) }) }),
  });
  return outcome && outward(outcome);
}
