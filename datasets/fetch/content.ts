/** An instance's uncompressed content, checked against its SHA-256. */
import { createHash } from 'node:crypto';
import { PassThrough, pipeline, Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import unbzip2 from 'unbzip2-stream';
import { streamFile } from '../../formats/files/chunks.js';
import { isGzipped } from '../../formats/files/names.js';
import { DownloadError } from './download.js';

export function wrongContent(found: string, expected: string): string {
  return `this is not the expected file: its content has SHA-256 ${found}, not ${expected}`;
}

export async function sha256OfFile(
  file: string,
  signal?: AbortSignal,
  gzipped = isGzipped(file),
): Promise<string> {
  const hash = createHash('sha256');
  await streamFile(file, { gzipped, signal }, (chunk) => void hash.update(chunk));
  return hash.digest('hex');
}

/** bzip2 is undone on the event loop, which therefore gets a turn after each chunk. */
async function* inTurns(body: Uint8Array[]): AsyncGenerator<Uint8Array> {
  for (const chunk of body) yield await setImmediate(chunk);
}

async function* unpacked(body: Uint8Array[], url: string): AsyncGenerator<Uint8Array> {
  const { pathname } = new URL(url);
  const packing = isGzipped(pathname) ? 'gzip' : /\.bz2$/i.test(pathname) ? 'bzip2' : undefined;
  if (!packing) return yield* body;
  try {
    // The bzip2 stream is of the old kind, which cannot be iterated. A failure surfaces in the iteration.
    yield* pipeline(
      Readable.from(inTurns(body)),
      packing === 'gzip' ? createGunzip() : unbzip2(),
      new PassThrough(),
      () => {},
    );
  } catch (cause) {
    throw new DownloadError(`${url}: the ${packing} data is truncated or corrupt`, { cause });
  }
}

/** Throws after the last chunk if the hash is wrong, so that a file written from it is never completed. */
export async function* checkedContent(
  body: Uint8Array[],
  url: string,
  sha256: string,
): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  for await (const chunk of unpacked(body, url)) {
    hash.update(chunk);
    yield chunk;
  }
  const found = hash.digest('hex');
  if (found !== sha256) throw new DownloadError(`${url}: ${wrongContent(found, sha256)}`);
}
