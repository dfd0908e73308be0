/** The lines of a routing file and the numbers in them, with errors that name the line. */
import { InputError } from '../../core/errors.js';
import type { Window } from '../../core/routing/problem.js';
import { show } from '../../core/schema.js';
import { numberIn } from '../text-numbers.js';

/** A line that is not blank, trimmed. */
export interface Line {
  line: number;
  text: string;
}

export type Warn = (line: number, text: string) => void;

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  for (const [index, raw] of text.split(/\r\n?|\n/).entries()) {
    const trimmed = raw.trim();
    if (trimmed !== '') lines.push({ line: index + 1, text: trimmed });
  }
  if (lines.length === 0) throw new InputError('the file is empty');
  return lines;
}

export function refusal({ line }: Pick<Line, 'line'>, reason: string): InputError {
  return new InputError(reason, { line });
}

export function numbersIn({ line, text }: Line): number[] {
  return text.split(/\s+/).map((word) => numberIn(word, { line }));
}

/** One number for each of the named columns. */
export function columnsIn(row: Line, columns: readonly string[]): number[] {
  const numbers = numbersIn(row);
  if (numbers.length === columns.length) return numbers;
  const expected = columns.length === 1 ? 'one number' : `${columns.length} numbers`;
  throw refusal(row, `expected ${expected} (${columns.join(', ')}), but found ${show(row.text)}`);
}

export function whole(row: Line, what: string, value: number, least: number, most = 2 ** 31 - 1): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw refusal(row, `${what} must be a whole number from ${least} to ${most}, but is ${value}`);
}

export function notNegative(row: Line, what: string, value: number): number {
  if (value >= 0) return value;
  throw refusal(row, `${what} must not be negative, but is ${value}`);
}

export function windowOf(row: Line, opens: number, closes: number): Window {
  if (opens <= closes) return [opens, closes];
  throw refusal(row, `the time window closes at ${closes}, before it opens at ${opens}`);
}
