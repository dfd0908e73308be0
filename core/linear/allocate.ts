import type { PackedLinearProblem, PackedMatrix } from './problem.js';

export interface ProblemShape {
  rows: number;
  columns: number;
  nonzeros: number;
  /** Of the lower triangle of Q. Default 0. */
  quadraticNonzeros?: number;
  maximize: boolean;
  offset: number;
  hasIntegers: boolean;
}

function allocateMatrix(rows: number, nonzeros: number): PackedMatrix {
  return {
    rowStart: new Int32Array(rows + 1),
    columns: new Int32Array(nonzeros),
    values: new Float64Array(nonzeros),
  };
}

/** A problem of zeros, for native code to fill. */
export function allocateProblem({
  rows,
  columns,
  nonzeros,
  quadraticNonzeros = 0,
  maximize,
  offset,
  hasIntegers,
}: ProblemShape): PackedLinearProblem {
  return {
    kind: 'linear',
    sense: maximize ? 'maximize' : 'minimize',
    objective: new Float64Array(columns),
    offset,
    ...(quadraticNonzeros > 0 && { quadratic: allocateMatrix(columns, quadraticNonzeros) }),
    matrix: allocateMatrix(rows, nonzeros),
    rowLower: new Float64Array(rows),
    rowUpper: new Float64Array(rows),
    lower: new Float64Array(columns),
    upper: new Float64Array(columns),
    ...(hasIntegers && { integer: new Uint8Array(columns) }),
  };
}
