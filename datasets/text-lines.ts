/** The lines of a file that was read whole. */
import { InputError } from '../core/errors.js';
import { MIB, MOST_RECORDS, requireHeap } from './limits.js';

/** A line that is not blank, trimmed. */
export interface Line {
  line: number;
  text: string;
}

const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];
/** Room for all the weights between 3,000 nodes. */
const LONGEST_LINE = 64 * MIB;
const LINES_BETWEEN_CHECKS = 1 << 16;
/** Of a `Line`, and of what a reader makes of it at first. */
const BYTES_OF_LINE = 200;

/** The number, from 1, of the line in which a position lies. */
export function lineAt(text: string, position: number, from = 0, line = 1): number {
  for (let at = from; at < position; at++) {
    const code = text.charCodeAt(at);
    if (code === LINE_FEED || (code === CARRIAGE_RETURN && text.charCodeAt(at + 1) !== LINE_FEED)) line++;
  }
  return line;
}

/** Lines end in LF, CRLF or CR. Blank ones take no memory. */
export function linesOf(text: string, longest = LONGEST_LINE): Line[] {
  const lines: Line[] = [];
  let [line, end] = [1, 0];
  for (const { 0: found, index } of text.matchAll(/\S[^\r\n]*/g)) {
    line = lineAt(text, index, end, line);
    end = index + found.length;
    if (found.length > longest)
      throw new InputError(`the line is longer than the limit of ${longest} characters`, { line });
    if (lines.push({ line, text: found.trimEnd() }) > MOST_RECORDS) {
      throw new InputError(`this format holds at most ${MOST_RECORDS} lines that are not blank`, { line });
    }
    if (lines.length % LINES_BETWEEN_CHECKS === 0)
      requireHeap(lines.length * BYTES_OF_LINE, "the file's lines");
  }
  if (lines.length === 0) throw new InputError('the file is empty');
  return lines;
}
