/** The bytes of a file, plain or gzipped, with failures to read it as `InputError`s. */
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { InputError } from '../core/errors.js';

const CHUNK_BYTES = 1 << 20;

type Consumer = (chunk: Uint8Array) => Promise<void> | void;

/** Hands the file to `consume` chunk by chunk. The next chunk is read and unpacked meanwhile. */
export async function streamFile(
  file: string,
  { gzipped, signal }: { gzipped: boolean; signal?: AbortSignal },
  consume: Consumer,
): Promise<void> {
  let refusal: InputError | undefined;
  async function drain(chunks: AsyncIterable<Uint8Array>): Promise<void> {
    for await (const chunk of chunks) {
      try {
        if (!refusal) await consume(chunk);
      } catch (error) {
        // Damaged gzip data can unpack to nonsense, and only the checksum at its end tells the true cause.
        if (!gzipped || !(error instanceof InputError)) throw error;
        refusal = error;
      }
    }
  }

  try {
    const source = createReadStream(file, { highWaterMark: CHUNK_BYTES });
    if (gzipped) await pipeline(source, createGunzip({ chunkSize: CHUNK_BYTES }), drain, { signal });
    else await pipeline(source, drain, { signal });
  } catch (cause) {
    const reason = reasonOf(cause);
    throw reason ? new InputError(reason, { file }, { cause }) : cause;
  }
  if (refusal) throw refusal;
}

function reasonOf(error: unknown): string | undefined {
  const { code, errno, syscall, message } = error as NodeJS.ErrnoException;
  if (code === 'Z_BUF_ERROR') return 'the gzip data is truncated';
  if (code?.startsWith('Z_')) return `the file is corrupt, or is not gzip data (${message})`;
  if (code === 'EISDIR') return 'this is a directory, not a file';
  if (!syscall || errno === undefined) return undefined;
  return `the file cannot be read: ${getSystemErrorMap().get(errno)?.[1] ?? message}`;
}
