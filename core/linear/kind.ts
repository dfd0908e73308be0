import type { Model } from '../model/model.js';
import { toProblem } from '../model/to-problem.js';
import type { Kind } from '../run/kind.js';
import { copyOfPoint, rankOfPoint, withPoint } from './answers.js';
import { validProblem } from './checker.js';
import { evaluatePoint } from './evaluate.js';
import { linearFeaturesOf, needsVersion2, type LinearProblem } from './problem.js';
import { variableLines } from './report.js';
import { LinearRunState } from './state.js';
import { describeSize } from './statistics.js';

type Source = LinearProblem | Model;

/** Linear and quadratic programs, with or without integers. */
export const linear: Kind<'linear'> = {
  name: 'linear',
  solutionNoun: 'point',
  filtersOffers: true,
  validate: (source: Source) => validProblem(toProblem(source), false),
  begin: (source: Source, settings) => new LinearRunState(source, settings),
  evaluate: evaluatePoint,
  featuresOf: linearFeaturesOf,
  isContinuous: ({ integer, logic }) => !integer && !logic,
  isExtended: needsVersion2,
  solutionBytes: ({ objective }) => objective.byteLength,
  rank: rankOfPoint,
  isComplete: () => true,
  holdsSolution: (answer) => 'x' in answer,
  strip: ({ objective, seconds, solver, x, objectives }) => ({
    objective,
    seconds,
    solver,
    x,
    ...(objectives && { objectives }),
  }),
  copy: copyOfPoint,
  emptyResult: (base) => ({ status: 'no-solution', ...base }),
  improve: withPoint,
  describeSize,
  describeSolution: (answer, problem) =>
    'x' in answer ? variableLines(answer.x, problem?.variableNames) : [],
  describeEvaluation: () => [],
};
