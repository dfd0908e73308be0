/** Files that are read whole, as text or as JSON. */
import { constants } from 'node:buffer';
import { InputError, messageOf } from '../core/errors.js';
import { streamFile } from './file-chunks.js';
import { isGzipped } from './file-names.js';

export async function readText(file: string, signal?: AbortSignal): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  await streamFile(file, { gzipped: isGzipped(file), signal }, (chunk) => {
    if ((bytes += chunk.length) > constants.MAX_STRING_LENGTH) {
      throw new InputError(`this format holds at most ${constants.MAX_STRING_LENGTH} bytes`, { file });
    }
    chunks.push(chunk);
  });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (cause) {
    throw new InputError('the file is not UTF-8 text; save it as UTF-8', { file }, { cause });
  }
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // V8 gives a position for some mistakes, and for others quotes the text, line breaks and all.
    const message = messageOf(cause).replace(/\s+/g, ' ');
    const position = /at position (\d+)/.exec(message)?.[1];
    const place = position ? { file, line: text.slice(0, Number(position)).split('\n').length } : { file };
    throw new InputError(`not JSON: ${message}`, place, { cause });
  }
}
