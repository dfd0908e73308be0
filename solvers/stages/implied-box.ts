/** Bounds that hold at every feasible point of a problem with indicators, by propagation that allows for its own rounding. */
import { append } from '../../core/input/lists.js';
import { signOf } from '../../core/linear/answers.js';
import type { PackedLinearProblem } from '../../core/linear/problem.js';
import { rowOf } from '../../core/logic/sums.js';
import type { Condition, Indicator } from '../../core/logic/types.js';
import { isBinary } from '../../core/logic/validate.js';
import type { Steps } from '../../core/run/slices.js';
import type { Box } from '../exact/boxes.js';

type Row = Required<Condition>;

/** A side is 2j for a variable's lower bound, and 2j + 1 for the negative of its upper bound. */
type OnBound = (side: number, bound: number) => void;

const ROUNDING = 1e-12;
/** Passes go on while a bound becomes finite, or gains this share, until they have read so many entries. */
const PASSES = { leastGain: 0.01, work: { least: 1e6, perNonzero: 20 }, mostWhenFinite: 10 };

export interface ImpliedBox extends Box {
  /** The sides that a choice between rows has bounded, which an LP would not see. */
  byChoice: Set<number>;
}

/** The most that a row's terms, times `way`, can sum to: the finite part, the count of the rest, and the rounding error. */
export function mostOf(
  { columns, values }: Condition,
  way: number,
  { lower, upper }: Box,
): { most: number; infinite: number; error: number } {
  let [most, infinite, size, isExact] = [0, 0, 0, true];
  for (let k = 0; k < columns.length; k++) {
    const value = way * values[k];
    const term = value === 0 ? 0 : value * (value > 0 ? upper : lower)[columns[k]];
    if (!Number.isFinite(term)) infinite++;
    else
      [most, size, isExact] = [
        most + term,
        size + Math.abs(term),
        isExact && Number.isInteger(value) && Number.isInteger(term),
      ];
  }
  return { most, infinite, error: isExact && size < 2 ** 52 ? 0 : ROUNDING * size };
}

function propagate(row: Row, box: Box, integer: Uint8Array | undefined, onBound: OnBound): void {
  for (const way of [1, -1]) {
    const limit = way > 0 ? row.lower : -row.upper;
    if (!Number.isFinite(limit)) continue;
    const { most, infinite, error } = mostOf(row, way, box);
    for (let k = 0; infinite < 2 && k < row.columns.length; k++) {
      const [column, value] = [row.columns[k], way * row.values[k]];
      const term = value * (value > 0 ? box.upper : box.lower)[column];
      if (value === 0 || (infinite === 1 && Number.isFinite(term))) continue;
      const bound = (limit - (infinite ? most : most - term)) / Math.abs(value);
      const isExact = error === 0 && Number.isInteger(limit) && Number.isInteger(bound);
      const safe = isExact
        ? bound
        : bound - (error + ROUNDING * Math.abs(limit)) / Math.abs(value) - ROUNDING * Math.abs(bound);
      onBound(2 * column + Number(value < 0), integer?.[column] ? Math.ceil(safe - 1e-6) : safe);
    }
  }
}

/** Lists of sets of rows, of which at least one set holds: the two values of a binary, or binaries that sum to 1 or more. */
function choicesOf(
  problem: PackedLinearProblem,
  rows: Row[],
  conditional: Map<number, Indicator>,
): Row[][][] {
  const bySide = new Map<number, Row[]>();
  for (const { row, column, value } of conditional.values()) {
    append(bySide, 2 * column + 1 - value, rows[row]);
  }
  const pairs = [...bySide].flatMap(([side, own]) =>
    side % 2 === 0 && bySide.has(side + 1) ? [[own, bySide.get(side + 1)!]] : [],
  );
  const covers = rows.filter(
    ({ columns, values, lower }, row) =>
      lower > 0.5 &&
      !conditional.has(row) &&
      columns.every((column, k) => values[k] > 0 && bySide.has(2 * column) && isBinary(problem, column)),
  );
  return [...pairs, ...covers.map(({ columns }) => columns.map((column) => bySide.get(2 * column)!))];
}

/** With a cutoff, it holds only for the points whose objective is that or better. */
export function* impliedBox(problem: PackedLinearProblem, cutoff?: number): Steps<ImpliedBox> {
  const { objective, offset, integer } = problem;
  const box: ImpliedBox = { lower: problem.lower.slice(), upper: problem.upper.slice(), byChoice: new Set() };
  const conditional = new Map((problem.logic as Indicator[]).map((part) => [part.row, part]));
  const rows: Row[] = [];
  for (let row = 0; row < problem.rowLower.length; row++)
    if (rows.push(rowOf(problem, row)) % 256 === 0) yield;
  // A convex objective is at least its linear part, so the cutoff limits that too.
  if (cutoff !== undefined) {
    const [lower, upper] = signOf(problem) > 0 ? [-Infinity, cutoff - offset] : [cutoff - offset, Infinity];
    rows.push({ columns: [...objective.keys()], values: [...objective], lower, upper });
  }
  const choices = choicesOf(problem, rows, conditional);

  let [turnedFinite, hasGained] = [true, true];
  const tighten = (side: number, bound: number): boolean => {
    const column = side >> 1;
    const [own, other] =
      side % 2 ? [-box.upper[column], -box.lower[column]] : [box.lower[column], box.upper[column]];
    // Bounds that would cross show that there is no point, which is for a solver to prove.
    if (!(bound > own && bound <= other && Math.abs(bound) < 1e18)) return false;
    turnedFinite ||= own === -Infinity;
    hasGained ||= bound - own > PASSES.leastGain * Math.min(other - bound, Math.max(1, Math.abs(bound)));
    (side % 2 ? box.upper : box.lower)[column] = (side % 2 ? -bound : bound) + 0;
    return true;
  };
  const entries = problem.matrix.values.length + rows.length + objective.length;
  const mostPasses = PASSES.work.perNonzero + PASSES.work.least / entries;
  for (
    let pass = 0;
    pass < mostPasses && (turnedFinite || (hasGained && pass < PASSES.mostWhenFinite));
    pass++
  ) {
    turnedFinite = hasGained = false;
    for (let at = 0; at < rows.length; at++) {
      const row = pass % 2 ? at : rows.length - 1 - at;
      const part = conditional.get(row);
      if (!part || (box.lower[part.column] === part.value && box.upper[part.column] === part.value))
        propagate(rows[row], box, integer, tighten);
      if (at % 256 === 255) yield;
    }
    for (const [at, options] of choices.entries()) {
      let weakest: Map<number, number> | undefined;
      for (const option of options) {
        const bounds = new Map<number, number>();
        for (const row of option) {
          propagate(row, box, integer, (side, bound) => {
            if (!weakest || weakest.has(side))
              bounds.set(
                side,
                Math.max(bounds.get(side) ?? -Infinity, Math.min(bound, weakest?.get(side) ?? Infinity)),
              );
          });
        }
        weakest = bounds;
      }
      weakest?.forEach((bound, side) => tighten(side, bound) && box.byChoice.add(side));
      if (at % 256 === 255) yield;
    }
  }
  return box;
}
