/** Finds an instance in a local folder or in the cache, or else downloads or generates it into the cache. */
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { checkArguments } from '../../core/input/arguments.js';
import { InputError } from '../../core/input/errors.js';
import { callback, closedObject, parse } from '../../core/input/schema.js';
import { fetchable, webAddress, type DatasetInstance } from '../catalogue/instance.js';
import { manifestIn, readManifest } from '../catalogue/manifest.js';
import { isGzipped } from '../../formats/files/names.js';
import { generateProblem } from '../generators/generate.js';
import { fileOptions } from '../../formats/files/options.js';
import { makeFolder, writeChunks } from '../../core/platform/files/write.js';
import { writeProblem } from '../../formats/write-problem.js';
import { cachedFile } from './cache.js';
import { checkedContent, sha256OfFile, wrongContent } from './content.js';
import { download, DownloadError } from './download.js';

export interface FetchProgress {
  name: string;
  /** Received so far. A generated instance reports 0, then the size of its file. */
  bytes: number;
  total?: number;
}

export interface FetchOptions {
  /** Default: `cacheFolder()`. */
  cache?: string;
  /** A folder with a `manifest.json`, whose files are used where they are, before any other source. */
  data?: string;
  /** A base URL that replaces the scheme and host of each instance's URL. Default: `INCUMBENT_MIRROR`. */
  mirror?: string;
  /** Makes the fetch reject with the signal's reason, and leave no file. */
  signal?: AbortSignal;
  /** Not called for a file that is already there. */
  onProgress?: (progress: FetchProgress) => void;
}

export const folderOption = z.string().min(1, "expected a folder's path").optional();

export const fetchOptions = closedObject('option', {
  cache: folderOption,
  data: folderOption,
  mirror: webAddress.optional(),
  signal: fileOptions.signal,
  onProgress: callback.optional(),
});

/** Room for compressed data that is longer than its content. */
const SPARE_BYTES = 1 << 16;

async function localFile(
  { suite, origin, name, format, sha256 }: DatasetInstance,
  data: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const namesakes = (await readManifest(manifestIn(data))).filter((entry) => entry.name === name);
  const entry = namesakes.find((it) => it.suite === suite) ?? namesakes.find((it) => it.suite === origin);
  const plain = resolve(data, `${suite}/${name}.${format}`);
  const file = entry ? resolve(data, entry.file) : existsSync(plain) ? plain : `${plain}.gz`;
  // Only its hash vouches for a file that the manifest does not list.
  if (!entry && !(sha256 && existsSync(file))) return undefined;
  if (!existsSync(file)) throw new InputError('the manifest lists this file, but it is missing', { file });
  if (!sha256) return file;
  const found = await sha256OfFile(file, signal);
  if (found !== sha256) throw new InputError(wrongContent(found, sha256), { file });
  return file;
}

/** A download that was damaged since counts as absent, and is replaced. */
async function isCached(file: string, { sha256 }: DatasetInstance, signal?: AbortSignal): Promise<boolean> {
  if (!sha256) return existsSync(file);
  const found = await sha256OfFile(file, signal).catch(() => signal?.throwIfAborted());
  return found === sha256;
}

function mirrored(url: string, given?: string): string {
  const mirror =
    given ?? parse(webAddress.optional(), process.env.INCUMBENT_MIRROR || undefined, 'INCUMBENT_MIRROR');
  return mirror ? mirror.replace(/\/+$/, '') + new URL(url).pathname : url;
}

async function downloadTo(
  file: string,
  instance: DatasetInstance,
  { mirror, signal, onProgress }: FetchOptions,
): Promise<void> {
  const { name, sha256, bytes = Infinity } = instance;
  if (!instance.url) {
    throw new DownloadError(
      `${name} has no source to download; give a data folder whose manifest.json lists it`,
    );
  }
  if (!sha256) throw new InputError('an instance with a URL needs one', { path: 'sha256' });
  const url = mirrored(instance.url, mirror);
  const body = await download(url, {
    mostBytes: bytes + SPARE_BYTES,
    signal,
    onBytes: (bytes, total) => onProgress?.({ name, bytes, ...(total && { total }) }),
  });
  await makeFolder(dirname(file));
  await writeChunks(file, checkedContent(body, url, sha256), { gzip: isGzipped(file), signal });
}

/**
 * The path of a file that `readProblem` reads. It appears in the cache whole, by a rename, so any number of
 * processes may fetch at once.
 */
export async function fetchInstance(instance: DatasetInstance, options: FetchOptions = {}): Promise<string> {
  checkArguments('fetchInstance', arguments, 2);
  parse(fetchable, instance, 'instance');
  parse(fetchOptions, options, 'options');
  const { cache, data, signal, onProgress } = options;
  signal?.throwIfAborted();

  const local = data && (await localFile(instance, data, signal));
  if (local) return local;
  const file = cachedFile(instance, cache);
  if (await isCached(file, instance, signal)) return file;

  const { name, generator } = instance;
  if (generator) {
    const { family, ...settings } = generator;
    onProgress?.({ name, bytes: 0 });
    await makeFolder(dirname(file));
    await writeProblem(file, await generateProblem(family, { ...settings, signal }), { signal });
    const { size } = await stat(file);
    onProgress?.({ name, bytes: size, total: size });
  } else await downloadTo(file, instance, options);
  return file;
}
