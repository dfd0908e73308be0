/** Where fetched and generated files are kept. */
import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { DatasetInstance } from '../catalogue/instance.js';
import { EDITION } from '../generators/families.js';

function userCache(): string {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  return (
    process.env.XDG_CACHE_HOME || join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache')
  );
}

/** `INCUMBENT_CACHE`, or else `incumbent` in the user's cache folder. */
export function cacheFolder(): string {
  return resolve(process.env.INCUMBENT_CACHE || join(userCache(), 'incumbent'));
}

/** The name tells the content, so that suites share a file and a changed instance never finds a stale one. */
export function cachedFile(
  { name, format, sha256, generator }: DatasetInstance,
  cache = cacheFolder(),
): string {
  const key =
    sha256 ??
    createHash('sha256')
      .update(JSON.stringify([EDITION, generator]))
      .digest('hex');
  const gzipped = !generator && (format === 'mps' || format === 'qps');
  return resolve(cache, `${name}-${key.slice(0, 12)}.${format}${gzipped ? '.gz' : ''}`);
}
