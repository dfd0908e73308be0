import { z } from 'zod';
import { InputError } from '../../core/input/errors.js';
import { parse } from '../../core/input/schema.js';
import { numbers } from '../../core/input/numbers.js';
import type { KindFormats } from '../kind-formats.js';
import { lpPieces } from '../lp/writer.js';
import { mpsPieces } from '../mps/writer.js';
import { parseSol } from '../sol/point.js';
import { isRoutingSol } from '../sol/routes.js';
import { linearJsonPieces, linearProblemIn } from './json.js';
import { pointIn, pointPieces } from './point-file.js';
import { readLinearFile } from './read.js';
import { withWritableLogic } from './writable-logic.js';

const writers = { mps: mpsPieces, lp: lpPieces };
/** QPS is MPS under the name that quadratic programs go by. */
const SYNTAXES = { mps: 'mps', qps: 'mps', lp: 'lp' } as const;

type TextFormat = keyof typeof SYNTAXES;

export const linearFormats: KindFormats<'linear'> = {
  extensions: Object.keys(SYNTAXES),
  writable: Object.keys(SYNTAXES),
  readProblem: (format: TextFormat, input, settings) => readLinearFile(SYNTAXES[format], input, settings),
  problemFromJson: linearProblemIn,
  writeProblem(format: TextFormat | 'json', problem, warn) {
    if (format === 'json') return linearJsonPieces(problem);
    const syntax = SYNTAXES[format];
    return writers[syntax](withWritableLogic(problem, syntax, warn), warn);
  },
  checkProblem: (problem) =>
    void parse(z.object({ objective: numbers, rowLower: numbers }), problem, 'problem'),
  checkSol() {},
  solutionFromJson: pointIn,
  solutionFromSol(text, problem) {
    if (!isRoutingSol(text)) return parseSol(text, problem);
    throw new InputError('the file holds routes, which can be read only with their routing problem');
  },
  writeSolution: pointPieces,
};
