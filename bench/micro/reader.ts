import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readProblem } from '../../datasets/read-problem.js';
import { time } from './timing.js';

/** Lends some MPS text as a plain file and a gzipped one. */
export async function withFiles(
  text: Buffer,
  use: (files: Record<'plain' | 'gzip', string>) => Promise<void>,
): Promise<void> {
  const directory = await mkdtemp(join(tmpdir(), 'incumbent-'));
  const files = { plain: join(directory, 'problem.mps'), gzip: join(directory, 'problem.mps.gz') };
  try {
    await writeFile(files.plain, text);
    await writeFile(files.gzip, gzipSync(text));
    await use(files);
  } finally {
    await rm(directory, { recursive: true });
  }
}

/** Rates are of the uncompressed text. */
export async function timeReader(files: Record<string, string>, bytes: number): Promise<object[]> {
  const rows = [];
  for (const [format, file] of Object.entries(files)) {
    for (const names of [true, false]) {
      const { medianMilliseconds, spread } = await time(() => readProblem(file, { names }));
      rows.push({ format, names, 'MB/s': Math.round(bytes / 1000 / medianMilliseconds), spread });
    }
  }
  return rows;
}
