import type { Kind } from '../run/kind.js';
import { isExtendedRouting } from '../stored/routing-version.js';
import { completenessTest, copyOfPlan, rankOfPlan, withPlan, strippedPlan } from './answers.js';
import { compile } from './compile.js';
import { evaluatePlan } from './evaluate.js';
import { routingFeaturesOf } from './fields.js';
import { stopCountOf } from './plan-parts.js';
import { routeLines, unassignedLines } from './report.js';
import { RoutingRunState } from './state.js';

/** Vehicle routing. */
export const routing: Kind<'routing'> = {
  name: 'routing',
  solutionNoun: 'plan',
  filtersOffers: false,
  validate: (source) => new Promise((resolve) => resolve(compile(source).problem)),
  begin: (source, settings) => new RoutingRunState(source, settings),
  evaluate: evaluatePlan,
  featuresOf: routingFeaturesOf,
  isContinuous: () => false,
  isExtended: isExtendedRouting,
  solutionBytes: (problem) => 4 * stopCountOf(problem),
  rank: rankOfPlan,
  isComplete: (problem, plan) => completenessTest(problem)(plan),
  holdsSolution: (answer) => 'routes' in answer,
  strip: strippedPlan,
  copy: copyOfPlan,
  emptyResult: (base) => ({ status: 'no-solution', ...base, objective: 0, routes: [], unassigned: [] }),
  improve: withPlan,
  describeSize: (problem) => `${stopCountOf(problem)} stops`,
  describeSolution: ({ routes, unassigned }) => [...routeLines(routes), ...unassignedLines(unassigned)],
  describeEvaluation: ({ routes }) => routeLines(routes),
};
