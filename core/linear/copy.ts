/** Copies a problem without stalling the event loop. */
import { nextTurn } from '../platform/event-loop.js';
import { bytesOf, type Packed } from '../platform/copy.js';
import type { PackedLinearProblem, PackedMatrix } from './problem.js';

/** What is copied between two turns of the event loop. */
const SLICE_BYTES = 2 ** 22;

/** A copy in which every array has a buffer of its own, without names. */
export async function copyInSlices(problem: PackedLinearProblem): Promise<PackedLinearProblem> {
  let sinceTurn = 0;
  async function fill<T extends Packed>(source: T, Type: new (length: number) => T): Promise<T> {
    const target = new Type(source.length);
    for (let at = 0; at < source.byteLength; at += SLICE_BYTES) {
      const slice = bytesOf(source).subarray(at, at + SLICE_BYTES);
      if ((sinceTurn += slice.length) > SLICE_BYTES) sinceTurn = await nextTurn(slice.length);
      bytesOf(target).set(slice, at);
    }
    return target;
  }
  const fillMatrix = async ({ rowStart, columns, values }: PackedMatrix): Promise<PackedMatrix> => ({
    rowStart: await fill(rowStart, Int32Array),
    columns: await fill(columns, Int32Array),
    values: await fill(values, Float64Array),
  });
  const { kind, sense, offset, quadratic, matrix, integer } = problem;
  return {
    kind,
    sense,
    offset,
    objective: await fill(problem.objective, Float64Array),
    ...(quadratic && { quadratic: await fillMatrix(quadratic) }),
    matrix: await fillMatrix(matrix),
    rowLower: await fill(problem.rowLower, Float64Array),
    rowUpper: await fill(problem.rowUpper, Float64Array),
    lower: await fill(problem.lower, Float64Array),
    upper: await fill(problem.upper, Float64Array),
    ...(integer && { integer: await fill(integer, Uint8Array) }),
  };
}

/** The buffers of a copy, for `postMessage` to transfer. */
export function buffersOf(copy: PackedLinearProblem): ArrayBuffer[] {
  const fields = [copy, copy.matrix, copy.quadratic].flatMap((part) => Object.values<unknown>({ ...part }));
  return fields.filter((field) => ArrayBuffer.isView(field)).map((array) => array.buffer as ArrayBuffer);
}
